import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from core.wells.coordinates import parse_angle
from core.wells.depths import vertical_depth_m
from core.wells.study import prepare
from tests.wells.files import read

HEADER = "well,longitude,latitude,depth_m,temperature_c\n"
FIELD = "".join(
    f"W{number},{-78 + number / 50},{42 + number / 70},{1000 + number},40\n" for number in range(12)
)


def test_feet_and_fahrenheit_become_metric():
    row = read("API,Lat,Long,TVD_ft,BHT [degF]\n0042,31,-97,10000,212\n").readings.iloc[0]
    assert (row.well, row.longitude, row.kind, row.depth_basis) == ("0042", -97, "bht", "vertical")
    assert (row.depth_m, row.temperature_c) == pytest.approx((3048, 100))


def test_every_row_is_a_reading_or_has_its_reason():
    bad = {
        "A,0,0,100,20": "placeholder",
        "B,,42,100,20": "no position",
        "C,-78,42,deep,20": "'deep' is not a number",
        "D,-78,42,100,-999.25": "no temperature",
        "E,-78,42,20000,20": "deeper than any",
        "F,-78,42.5,100,0": "placeholder",
        "G,-78,42.6,0,35": "placeholder",
        "H,-78,95,100,20": "out of range",
        "I,-78,42,100,900": "such a temperature",
    }
    gathered = read(HEADER + FIELD + "\n".join(bad))
    assert gathered.readings["well"].tolist() == [f"W{number}" for number in range(12)]
    assert gathered.rejected["line"].tolist() == list(range(14, 23))
    assert all(
        cause in reason for cause, reason in zip(bad.values(), gathered.rejected["reason"], strict=True)
    )


@pytest.mark.parametrize(
    ("text", "degrees"),
    [
        ("38° 30' 36\" N", 38.51),
        ("112\ufffd 52' 30 W", -112.875),
        ("W 112:52:30", -112.875),
        ("-0 30 0", -0.5),
        ("38d30m36s", 38.51),
        ("38.5 degrees", 38.5),
        ("38°30,6' South", -38.51),
        ("38 75 00", np.nan),
        ("NW corner", np.nan),
        ("104.5-", np.nan),
    ],
)
def test_angles(text, degrees):
    assert parse_angle(text)[0] == pytest.approx(degrees, nan_ok=True)


@given(some.integers(0, 179), some.integers(0, 59), some.integers(0, 5999), some.sampled_from("EW"))
def test_any_degrees_minutes_and_seconds(degrees, minutes, hundredths, letter):
    expected = (degrees + minutes / 60 + hundredths / 360_000) * (-1 if letter == "W" else 1)
    assert parse_angle(f"{degrees}°{minutes:02}'{hundredths / 100}\"{letter}") == (
        pytest.approx(expected),
        letter,
    )


@given(some.text("0123456789 .,-°'\"NSEWdms", max_size=20))
def test_any_text_is_an_angle_or_nan(text):
    degrees, _ = parse_angle(text)
    assert np.isnan(degrees) or abs(degrees) < 1001


def test_degrees_minutes_seconds_in_a_table():
    row = read(
        HEADER.replace(",", ";") + "A;112°52'30\"W;38 30 36 N;1000;50\nB;112.5 W;38.5N;900;40\n"
    ).readings
    np.testing.assert_allclose(row[["longitude", "latitude"]], [[-112.875, 38.51], [-112.5, 38.5]])


def test_projected_coordinates_need_their_system_and_survive_swapping():
    table = "well,easting,northing,depth_m,temperature_c\nA,{},{},1000,40\n"
    assert "--crs" in read(table.format(500000, 4649776.22)).parts[0].problem
    for axes in ((500000, 4649776.22), (4649776.22, 500000)):
        row = read(table.format(*axes), crs="EPSG:32617").readings.iloc[0]
        assert (row.longitude, row.latitude) == pytest.approx((-81, 42), abs=1e-6)


def test_slips_in_single_positions_are_mended_and_said():
    gathered = read(HEADER + FIELD + "X,77.9,42.1,1000,40\nY,42.1,-77.9,1000,40\nFar,10,50,1000,40\n")
    np.testing.assert_allclose(
        gathered.readings[["longitude", "latitude"]].tail(3), [[-77.9, 42.1], [-77.9, 42.1], [10, 50]]
    )
    assert "sign of longitude restored" in " ".join(gathered.notes)


def test_slips_in_a_whole_file_are_caught():
    assert read(HEADER + "A,38.5,-112.9,1000,40\n").readings.iloc[0].longitude == -112.9
    assert "Antarctic" in read(HEADER + "A,42,-78,1000,40\n").parts[0].problem
    assert "Kyrgyzstan" in read(HEADER + "A,76,41.7,1000,40\n").notes[0]
    assert read(HEADER + "A,76,41.7,1000,40\n", west=True).readings.iloc[0].longitude == -76


def test_ruined_and_reused_ids_do_not_merge_wells():
    rows = (
        "3.10E+13,-78,42,1000,40\n3.10E+13,-78.001,42,1000,40\nSmith,-78,42.2,900,35\n"
        "Smith,-77,42,900,35\nSmith,-77,42,950,36\n"
    )
    assert read(HEADER + rows).readings["well"].nunique() == 4


def test_readings_join_well_headers_by_id():
    readings = "API,MD (ft),BHT (F)\n42-041-30422,1030,122\n4204199999,1000,100\n3.1E+13,1000,100\n"
    headers = "UWI,lon,lat,GL (ft),KB (ft)\n42041304220000,-96,31,260,290\n3.1E+13,-96,31,0,0\n"
    gathered = read(readings, headers)
    row = gathered.readings.iloc[0]
    assert (row.longitude, row.depth_m, row.measured_depth_m, row.elevation_m) == pytest.approx(
        (-96, 304.8, 313.944, 79.248)
    )
    assert gathered.unplaced_wells() == ["4204199999", "3.1E+13"]
    assert len(read(readings, headers, positions={"4204199999": (-96.1, 31)}).readings) == 2


@pytest.mark.parametrize(
    ("columns", "cells", "depth_m", "basis"),
    [
        ("MD (m),TVD (m)", "1200,1000", 1000, "vertical"),
        ("MD (m),TVD (m)", "1200,", 1200, "assumed vertical"),
        ("TVDSS (m),elevation (m)", "-800,300", 1100, "vertical"),
        ("TVD (m),KB (m),water depth (m)", "1000,25,100", 875, "vertical"),
        ("depth (m),KB (m),elevation (m)", "1000,6,300", 994, "assumed vertical"),
        ("depth_m,KB (m),elevation (m)", "1000,306,300", 1000, "vertical"),
        ("depth (m)", "-1000", 1000, "assumed vertical"),
    ],
)
def test_depths_are_referred_to_the_ground(columns, cells, depth_m, basis):
    row = read(f"well,lon,lat,temperature_c,{columns}\nA,5,52,40,{cells}\n").readings.iloc[0]
    assert (row.depth_m, row.depth_basis) == (pytest.approx(depth_m), basis)


@given(some.floats(100, 3000), some.floats(0, 1), some.floats(0, 360))
def test_minimum_curvature_is_exact_on_a_circular_arc(radius_m, share, azimuth):
    angles = np.array([0, 35, 90.0])
    along_m = share * radius_m * np.pi / 2
    found_m = vertical_depth_m(
        np.array([along_m]), radius_m * np.radians(angles), angles, np.full(3, azimuth)
    )
    assert found_m[0] == pytest.approx(radius_m * np.sin(along_m / radius_m), abs=1e-3)


def test_a_survey_turns_measured_depth_into_vertical():
    survey = "well,MD (m),inclination,azimuth\nA,0,60,90\nA,500,60,90\n"
    readings = read("well,lon,lat,MD (m),temperature_c\nA,5,52,1000,40\nB,5.1,52,1000,40\n", survey).readings
    assert readings["depth_m"].tolist() == pytest.approx([500, 1000])
    assert readings["depth_basis"].tolist() == ["deviation survey", "assumed vertical"]


def test_a_unit_given_for_many_files_does_not_override_a_stated_one():
    unlabelled = "well,lon,lat,depth,temperature_c\nB,5,52,1000,40\n"
    gathered = read(HEADER + "A,5.1,52,1000,40\n", unlabelled, units={"depth": "ft"}, shared=True)
    assert gathered.readings["depth_m"].tolist() == pytest.approx([1000, 304.8])


def test_the_same_file_twice_counts_once():
    assert len(read(HEADER + FIELD, HEADER + FIELD).readings) == 12


def test_the_depth_of_the_reading_wins_over_the_vertical_depth_of_the_well():
    header = (
        "WellName,LatDegree,LongDegree,TrueVerticalDepth,DepthOfMeasurement,LengthUnits,BHT,TemperatureUnits\n"
        ""
    )
    readings = read(header + "A,42,-77,8900,5000,ft,122,F\nB,42.1,-77,2000,2000,m,65,C\n").readings
    np.testing.assert_allclose(readings[["depth_m", "temperature_c"]], [[1524, 50], [2000, 65]])


def test_subsea_depths_take_the_sign_that_puts_them_underground():
    table = (
        "well,lon,lat,elevation (m),TVDSS (m),temperature_c\nA,-111,50,900,-1100,65\nB,-111.1,50,900,200,30\n"
    )
    assert read(table).readings["depth_m"].tolist() == [2000, 700]


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Lat_deg,Lat_min,Lat_sec,Lon_deg,Lon_min,Lon_sec", "-27,30,0,-60,45,0"),
        ("Latitude,NS,Longitude,EW", "27.5,S,60.75,W"),
    ],
)
def test_an_angle_spread_over_several_columns_is_joined(columns, cells):
    row = read(f"well,{columns},depth_m,temperature_c\nA,{cells},1000,40\n").readings.iloc[0]
    assert (row.longitude, row.latitude) == pytest.approx((-60.75, -27.5))


def test_packed_minutes_are_not_taken_for_decimals():
    assert (
        "runs degrees"
        in read("Lat_DDMM,Lon_DDMM,depth_m,temperature_c\n35.30,-100.45,1000,40\n").parts[0].problem
    )


def test_a_corrected_further_column_changes_the_key():
    table = "well,longitude,latitude,depth_m,temperature_c,gravity\nA,5,52,1000,40,{}\n"
    first, again, corrected = (prepare(read(table.format(value))).key for value in (10, 10, 20))
    assert first == again != corrected
