import pytest

from core.tables import csv_text, label_synthetic
from core.temperature.shallow.example import SyntheticRegion
from core.temperature.shallow.saved import saved_survey
from core.temperature.shallow.settings import Design
from tests.app.driver import open_page, save_upload, saved_project, settle
from tests.shallow.files import terrain_tiff

TABLE = SyntheticRegion(40).table()


@pytest.fixture(autouse=True)
def quick_training(private_home):
    saved_project().set("shallow.design.iterations", 3)
    saved_project().set("shallow.swarm.generations", 2)


def texts(elements):
    return " ".join(each.value for each in elements).replace("\\", "")


def show(app, view):
    saved_project().set("shallow.view", view)
    assert not settle(app).error
    return app


def test_the_example_is_labelled_and_leaves_nothing_for_the_report():
    app = open_page("shallow_3d")
    assert "Synthetic example" in texts(app.markdown) and len(app.get("bidi_component")) == 1
    assert saved_project().get("shallow.survey") is None


def test_every_view_of_an_uploaded_table_in_feet():
    save_upload("shallow.table", "holes *1*.csv", csv_text(TABLE).encode())
    saved_project().set("imperial", True)
    saved_project().set("shallow.searched", Design().title)  # one fold is scored, not five
    saved_project().set("shallow.layer", "hot-spots")
    app = open_page("shallow_3d")
    assert app.text_input("shallow.depths_m").value == "164, 492.1"
    assert "holes *1*.csv; 40 boreholes" in texts(show(app, "Volume").caption)
    assert "inside the 95% interval" in texts(show(app, "Maps").info)
    scores = show(app, "Scores").dataframe[-1].value
    assert len(scores) == 8 and "RMSE (°F)" in scores
    assert "The swarm" in texts(show(app, "Swarm").info)
    assert len(show(app, "Boreholes").dataframe[-1].value) == 40


def test_missing_units_are_asked_and_unreached_depths_explained():
    table = TABLE.drop(columns="Elevation (m)").set_axis(
        ["id", "lon", "lat", "Ts (C)", "T50 (C)", "T150 (C)"], axis=1
    )
    save_upload("shallow.table", "holes.csv", csv_text(table).encode())
    saved_project().set("shallow.view", "Boreholes")
    app = open_page("shallow_3d")
    assert "metres or feet" in texts(app.warning)
    app.selectbox("shallow.table.depth_unit").select("m")
    settle(app).text_input("shallow.depths_m").set_value("50, 900")
    assert "reach 900 m" in texts(settle(app).warning) and "elevations" in texts(app.warning)
    app.text_input("shallow.depths_m").set_value("deep").run()
    assert "not a list of numbers" in texts(app.error)
    assert saved_project().get("shallow.depths_m") == [50, 900]


def test_a_geotiff_waits_for_its_unit_and_then_supplies_the_elevations():
    save_upload("shallow.table", "holes.csv", csv_text(TABLE.drop(columns="Elevation (m)")).encode())
    save_upload("shallow.terrain", "dem.tif", terrain_tiff())
    saved_project().set("shallow.model", "auto")
    app = open_page("shallow_3d")
    assert "say its unit" in texts(app.warning) and "drawn flat" in texts(app.caption)
    app.selectbox("shallow.terrain.unit").select("m")
    assert not settle(app).warning and "Model: Auto. Terrain from dem.tif" in texts(app.caption)


def test_logs_from_the_wells_page_and_the_search():
    project = saved_project()
    digest = project.put_file(csv_text(SyntheticRegion(40).readings()).encode())
    project.set(
        "wells.files",
        [{"name": "logs.csv", "digest": digest, "las": False, "options": {}, "correction": "none"}],
    )
    project.set("shallow.view", "Network search")
    app = open_page("shallow_3d")
    app.button("start.shallow.search").click()
    next(button for button in settle(app).button if button.label == "Use this network").click()
    assert saved_project().get("shallow.search")["trials"]
    assert "one fifth" in texts(show(settle(app), "Scores").caption) and "logs.csv" in texts(app.caption)
    saved_project().set("shallow.design.iterations", 7)
    assert show(app, "Network search").button("start.shallow.search")


def test_temperature_columns_that_are_left_out_are_named():
    table = TABLE.assign(**{"T 100 m 2021 (C)": 18.0, "BHT (C)": 22.0, "Temp gradient": 30})
    save_upload("shallow.table", "holes.csv", csv_text(table).encode())
    saved_project().set("shallow.view", "Boreholes")
    assert "Not used: 'T 100 m 2021 (C)' and 'BHT (C)'." in texts(open_page("shallow_3d").caption)


@pytest.mark.parametrize("source", ["table", "wells"])
def test_an_uploaded_synthetic_table_stays_synthetic_and_reaches_the_report(source):
    project = saved_project()
    if source == "table":
        save_upload("shallow.table", "holes.csv", csv_text(label_synthetic(TABLE)).encode())
    else:
        digest = project.put_file(csv_text(label_synthetic(SyntheticRegion(40).readings())).encode())
        file = {"name": "holes.csv", "digest": digest, "las": False, "options": {}, "correction": "none"}
        project.set("wells.files", [file])
    saved_project().set("shallow.view", "Boreholes")
    assert "Synthetic example" in texts(open_page("shallow_3d").markdown)
    assert saved_project().get("shallow.survey")["synthetic"]


def test_a_slipped_decimal_is_pointed_out():
    table = TABLE.copy()
    table.iloc[3, 5] = 152
    save_upload("shallow.table", "holes.csv", csv_text(table).encode())
    saved_project().set("shallow.view", "Boreholes")
    assert "slipped decimal point: 152 on line 5" in texts(open_page("shallow_3d").warning)


def test_captions_and_the_report_say_where_readings_are_not_corrected():
    table = SyntheticRegion(40).readings().rename(columns={"temperature_c": "BHT (C)"})
    save_upload("shallow.table", "holes.csv", csv_text(table).encode())
    assert "not corrected" in texts(open_page("shallow_3d").caption)
    assert "not corrected" in saved_survey(saved_project()).caption
