"""A project saved by release 0.1.0, with work in each study, shows what it showed then."""

import pytest

from core import ROOT
from core.store.workspace import Workspace
from tests.app.driver import OWNER, open_page, saved_project


@pytest.fixture(autouse=True)
def saved_work(private_home):
    data = (ROOT / "tests/fixtures/version-1-studies.hotrock").read_bytes()
    Workspace(f"browser:{OWNER}").open_archive(data, "version-1-studies.hotrock")


def test_the_network_search():
    words = " ".join(each.value for each in open_page("shallow_3d").markdown)
    assert "Rprop at 0.03**. Its error is 0.698 °C" in words


def test_the_section():
    assert [each.value for each in open_page("rock_model").metric][:3] == [
        "22.6 mW/m²",
        "26.9 mW/m²",
        "67 °C",
    ]


def test_the_tuning_history():
    changes = open_page("reservoirs").dataframe[0].value["Change"]
    assert changes.tolist() == ["SMOTE off", "The paper's XGBoost settings"]


def test_the_conductivity_and_its_rock():
    assert open_page("conductivity").metric[0].value == "2.44 W/m·K"
    assert saved_project().get("rocks.added")[0]["name"] == "Granite A"


def test_the_assumptions():
    assert open_page("prospects").number_input("prospects.heat.recovery.likely").value == 15
