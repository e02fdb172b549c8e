import pandas as pd

from pages.widgets.wells.files import _typed_positions
from tests.app.driver import open_page, saved_project, settle
from tests.app.test_wells import add, select, text


def test_a_subsea_depth_of_either_sign_is_asked_about_and_answered():
    project, table = saved_project(), b"well,lon,lat,TVDSS (m),GL (m),BHT (C)\nA,-113,38,-1200,1700,40"
    file = {
        "name": "a.csv",
        "digest": project.put_file(table),
        "las": False,
        "options": {},
        "correction": "none",
    }
    project.set("wells.files", [file])
    app = open_page("wells")
    assert "either sign" in app.warning[0].value and "--depths" not in app.warning[0].value
    [box] = [each for each in app.selectbox if each.label == "Depths are"]
    box.set_value("subsea")
    assert not any("either sign" in each.value for each in settle(app).warning)


def test_the_page_asks_which_way_x_runs():
    add("a.csv", "well,X,Y,depth_m,temperature_c\nA,-35000,-6000,1000,40\n", crs="EPSG:6677")
    app = open_page("wells")
    assert "may run north" in text(app.warning) and "--" not in text(app.warning)
    select(app, "X runs", "north")
    assert "1 reading from 1 well" in text(app.markdown)
    assert saved_project().get("wells.files")[0]["options"]["x_axis"] == "north"


def test_the_letters_of_a_typed_position_say_which_is_which():
    typed = pd.DataFrame([("A", "51 30 0 N", "0 30 0 W"), ("B", "-0,5", "51.5")])
    assert _typed_positions(typed) == {"A": [-0.5, 51.5], "B": [-0.5, 51.5]}
