import pytest
import shapely

from core import ROOT
from core.store.workspace import Workspace
from tests.app.driver import OWNER, open_page, saved_project, settle
from tests.wells.files import PLACED, las

TABLE = "well,lon,lat,depth,BHT (C)\n" + "".join(
    f"W{n},{5 + n % 5 / 9},{52 + n / 70},{2000 + 40 * n},{60 + n}\n" for n in range(20)
)


def text(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def select(app, label, value):
    return settle(next(box for box in app.selectbox if box.label == label).select(value).run())


def add(name, content, **options):
    project = saved_project()
    file = {
        "name": name,
        "digest": project.put_file(content.encode()),
        "las": name.endswith("las"),
        "options": options,
        "correction": "none",
    }
    project.change("wells.files", lambda files: [*(files or []), file])


def test_every_view_draws_the_example():
    app = open_page("wells")
    assert "Synthetic example" in text(app.markdown)
    for view in ("Overview", "Corrections", "Screening", "Logs"):
        saved_project().set("wells.view", view)
        assert settle(app).get("plotly_chart")


def test_the_page_asks_for_a_unit_then_corrects_and_remembers():
    add("a.csv", TABLE + "Bad,5,52,deep,60\n")
    app = open_page("wells")
    assert text(app.warning) == "a.csv does not say the unit of 'depth'."
    select(app, "Depth unit", "m")
    assert "20 readings from 20 wells in use**, 0 excluded, 1 rejected" in text(app.markdown)
    select(app, "Correction", "harrison")
    assert "Harrison correction" in text(open_page("temperature_maps").caption)


def test_a_log_without_a_position_is_named_and_a_typed_one_is_used():
    add("good.las", las(PLACED, "BHT.DEGC 80 :"))
    add("lost.las", las("WELL. Lost :", "", "TEMP.DEGC :"))
    assert "No position for Lost" in [each.label for each in open_page("wells").expander]
    saved_project().set("wells.positions", {"Lost": [-97.3, 31.4]})
    assert "3 readings from 2 wells" in text(open_page("wells").markdown)


def test_too_few_wells_is_a_sentence_on_the_map_page():
    add("a.csv", "\n".join(TABLE.splitlines()[:4]), units={"depth": "m"})
    assert "needs at least 5 wells" in text(open_page("temperature_maps").error)


@pytest.mark.parametrize(
    "settings",
    [
        {"maps.layer": "regions", "imperial": True},
        {"maps.layer": "isotherm-depth", "maps.model": "conduction"},
        {"maps.view": "3D", "maps.scene": "Isotherm surfaces"},
        {"maps.view": "Section"},
        {
            "maps.view": "Model maps",
            "maps.compared": ["ridge", "conduction"],
            "maps.versus": "Difference between two",
        },
        {"maps.view": "Model scores", "maps.compared": ["ridge", "conduction"]},
        {"maps.view": "Log check", "maps.compared": ["ridge"]},
    ],
    ids=lambda settings: next(iter(settings.values())),
)
def test_every_map_view_draws(settings):
    saved_project().replace_state({"maps.model": "ridge", **settings})
    app = open_page("temperature_maps")
    for button in (button for button in app.button if str(button.key).startswith("start.")):
        settle(button.click().run())
    assert not app.error
    assert app.get("plotly_chart") or app.get("deck_gl_json_chart") or app.get("bidi_component")


def test_a_project_of_format_1_opens_whole():
    data = (ROOT / "tests/fixtures/version-1.hotrock").read_bytes()
    Workspace(f"browser:{OWNER}").open_archive(data, "version-1.hotrock")
    app = open_page("temperature_maps")
    assert "Temperature at 8,202 ft" in text(app.markdown)
    assert "20 readings from 20 wells, 1 more excluded; Harrison correction. Model: Conduction" in text(
        app.caption
    )


def test_an_area_changes_nothing_until_its_correction_is_chosen():
    add("wells.csv", TABLE, units={"depth": "m"})
    app = select(open_page("wells"), "Correction", "harrison")
    saved_project().set("wells.view", "Corrections")
    saved_project().set(
        "wells.areas", [{"name": "West", "wkt": shapely.box(4, 51, 5.05, 53).wkt, "correction": ""}]
    )
    assert "Harrison correction. Model" in text(open_page("temperature_maps").caption)
    select(settle(app), "West", "none")
    assert "Harrison correction on 16 readings" in text(open_page("temperature_maps").caption)


def test_a_reading_that_another_file_repeats_at_nearly_its_depth_is_a_duplicate():
    add("wells.csv", TABLE, units={"depth": "m"})
    add("logs.csv", "well,lon,lat,depth (m),BHT (C)\nW0,5,52,2020,60\nW1,5.111,52.0143,2500,61\n")
    saved_project().set("wells.view", "Screening")
    assert open_page("wells").checkbox("wells.flag.duplicate").label == "Duplicate (1)"
