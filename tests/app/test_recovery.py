"""A project whose file was edited gives a page or a message, and a way back."""

import pytest

from core import ROOT
from core.store.workspace import Workspace
from tests.app.driver import OWNER, failed, open_page, saved_project, settle

KEYS = ["wells.files", "wells.positions", "wells.exclusions", "wells.areas", "maps.model", "maps.depth_m"]


@pytest.fixture
def project():
    data = (ROOT / "tests/fixtures/version-1.hotrock").read_bytes()
    return Workspace(f"browser:{OWNER}").open_archive(data, "version-1.hotrock")


@pytest.mark.parametrize("value", ["text", -1e300, [[]], {"name": 1}])
@pytest.mark.parametrize("key", KEYS)
def test_any_value_gives_a_map_or_a_message(project, key, value):
    project.set(key, value)
    app = open_page("temperature_maps", may_fail=True)
    assert app.get("deck_gl_json_chart") or app.error or app.warning
    assert saved_project().get(key) == value


def test_a_copy_without_the_bad_settings_opens_and_the_original_is_kept(project):
    project.set("maps.predictors", 7)
    before = project.everything()
    app = open_page("temperature_maps", may_fail=True)
    assert failed(app)
    app.button("recover.maps").click()
    assert settle(app).get("deck_gl_json_chart")
    assert saved_project().name == "Copy of Format 1"
    assert saved_project().get("wells.files") == before["wells.files"]
    assert Workspace(f"browser:{OWNER}").open(project.id).everything() == before
