"""Units, axes and datums of positions."""

import pyproj
import pytest

from tests.wells.files import las, read

# The origins of Pennsylvania North and of Japan's zone IX, by their definitions.
PENNSYLVANIA = (-77.75, 40 + 10 / 60)
JAPAN = (139 + 50 / 60, 36)


def table(headers, cells):
    return f"well,{headers},depth_m,temperature_c\nA,{cells},1000,40\n"


def log(items):
    return las(items, "BHT.DEGC 80 :")


def position(text, **options):
    return tuple(read(text, **options).readings[["longitude", "latitude"]].iloc[0])


def notes(text, **options):
    return " ".join(read(text, **options).parts[0].notes)


def shifted(code, longitude, latitude):
    moved = pyproj.Transformer.from_crs(code, 4326, always_xy=True).transform(longitude, latitude)
    assert abs(moved[0] - longitude) > 3e-4
    return pytest.approx(moved, abs=1e-7)


@pytest.mark.parametrize(
    ("text", "crs"),
    [
        (table("Easting (m),Northing (m)", "600000,0"), "EPSG:2271"),
        (table("Easting (km),Northing (km)", "600,0"), "EPSG:2271"),
        (table("Easting (ft),Northing (ft)", "1968500,0"), "EPSG:2271"),
        (table("Easting (US ft),Northing (US ft)", "1968500,0"), "EPSG:32128"),
        (log("X.M 600000 :\nY.M 0 :"), "EPSG:2271"),
    ],
)
def test_the_stated_unit_is_put_into_that_of_the_system(text, crs):
    assert position(text, crs=crs) == pytest.approx(PENNSYLVANIA, abs=5e-6)


@pytest.mark.parametrize("text", [table("X,Y", "-35000,0"), log("X. -35000 :\nY. 0 :")])
def test_a_bare_x_that_may_run_north_is_asked_about(text):
    part = read(text, crs="EPSG:6677").parts[0]
    assert part.answerable and "--x-axis" in part.problem
    assert position(text, crs="EPSG:6677", x_axis="north") == pytest.approx((JAPAN[0], 35.6845), abs=1e-3)
    assert position(text, crs="EPSG:6677", x_axis="east") == pytest.approx((139.4451, JAPAN[1]), abs=1e-3)


def test_clear_axes_are_not_asked_about():
    south = pytest.approx((JAPAN[0], 35.6845), abs=1e-3)
    assert position(table("easting,northing", "0,-35000"), crs="EPSG:6677", x_axis="north") == south
    crossed = {"crs": "EPSG:6677", "columns": {"longitude": "Y", "latitude": "X"}}
    assert position(table("X,Y", "-35000,0"), **crossed) == south
    assert position(table("X,Y", "-35000,0"), **crossed, x_axis="north") == south
    assert position(table("X,Y", "5540000,3500000"), crs="EPSG:31467") == pytest.approx((9, 50), abs=0.01)


def test_the_command_takes_the_answer(hotrock, tmp_path):
    (path := tmp_path / "wells.csv").write_text(table("X,Y", "480000,500000"))
    command = ("wells", path, "--crs", "EPSG:2180", "-o", "-")
    code, _, errors = hotrock(*command)
    assert code and "--x-axis north" in errors
    longitude = hotrock(*command, "--x-axis", "north")[1].splitlines()[1].split(",")[1]
    assert float(longitude) == pytest.approx(19)


@pytest.mark.parametrize(
    "item",
    [
        "GDAT. North American Datum 1927 :",
        "GDAT. NAD-27 CONUS :",
        "DATUM. NAD 1927 :",
        "HZCS. NAD27 :",
        "HZCS. NAD27 / UTM zone 12N :",
        "EPSG. 4267 :",
        "EPSG. 26712 :",
        "CRS. EPSG:4267 :",
    ],
)
def test_a_log_is_converted_from_its_datum(item):
    assert position(log(f"LATI. 38.5 :\nLONG. -112.9 :\n{item}")) == shifted(4267, -112.9, 38.5)


def test_the_named_datum_fills_in_for_a_log_that_states_none():
    place = "LATI. 52 :\nLONG. 5 :\n"
    assert position(log(place + "GDAT. ED50 :")) == shifted(4230, 5, 52)
    assert position(log(place), crs="EPSG:4230") == shifted(4230, 5, 52)
    assert position(log(place + "GDAT. WGS 84 :"), crs="EPSG:4230") == (5, 52)
    assert "ED50 was not applied" in notes(log(place + "GDAT. WGS 84 :"), crs="EPSG:4230")
    assert position(log(place + "DATUM. 4230 : elevation")) == (5, 52)


@pytest.mark.parametrize(
    ("headers", "code", "place"),
    [
        ("Longitude_NAD27,Latitude_NAD27", 4267, (-119, 39)),
        ("Long27,Lat27", 4267, (-119, 39)),
        ("Longitude (Tokyo),Latitude (Tokyo)", 4301, (139, 35.5)),
    ],
)
def test_a_table_is_converted_from_the_datum_in_its_header(headers, code, place):
    assert position(table(headers, "{},{}".format(*place))) == shifted(code, *place)


@pytest.mark.parametrize(
    ("longitude", "latitude", "datum"), [(5, 52, "Old survey"), (5, 52, "NAD27"), (44, 2, "EPSG:4001")]
)
def test_a_datum_that_was_not_converted_is_noted(longitude, latitude, datum):
    text = log(f"LATI. {latitude} :\nLONG. {longitude} :\nGDAT. {datum} :")
    assert position(text) == pytest.approx((longitude, latitude))
    assert "not converted" in notes(text)
