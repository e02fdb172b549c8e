from tests.app.driver import open_page, saved_project
from tests.app.test_wells import add, select, text


def test_the_page_asks_which_way_x_runs():
    add("a.csv", "well,X,Y,depth_m,temperature_c\nA,-35000,-6000,1000,40\n", crs="EPSG:6677")
    app = open_page("wells")
    assert "may run north" in text(app.warning) and "--" not in text(app.warning)
    select(app, "X runs", "north")
    assert "1 reading from 1 well" in text(app.markdown)
    assert saved_project().get("wells.files")[0]["options"]["x_axis"] == "north"
