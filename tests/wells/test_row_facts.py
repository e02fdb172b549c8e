"""What a table says row by row, and depths that are not what they first seem."""

import numpy as np
import pyproj
import pytest

from tests.wells.files import PLACED, las, read

PLACES = np.array([(-113.7, 38.8), (-113.6, 38.9), (-114.2, 38.8)])


def gridded(header, cells, codes, places=PLACES):
    rows = [
        f"W{number},{cell},{x},{y},2000,70"
        for number, (cell, code, place) in enumerate(zip(cells, codes, places, strict=True))
        for x, y in [pyproj.Transformer.from_crs(4326, code, always_xy=True).transform(*place)]
    ]
    x_and_y = "Easting,Northing" if codes[0] > 5000 else "Longitude,Latitude"
    return "\n".join([f"well,{header},{x_and_y},depth_m,temperature_c", *rows])


def placed(headers, *rows):
    lines = (f"W{number},-100.{number},40.{number},{row}" for number, row in enumerate(rows))
    return "\n".join([f"well,longitude,latitude,{headers}", *lines])


def positions(gathered):
    return gathered.readings[["longitude", "latitude"]].to_numpy()


@pytest.mark.parametrize(
    ("header", "cells", "codes", "named"),
    [
        ("UTM Zone", ["12", "12", "11"], [26912, 26912, 26911], "EPSG:26912"),
        ("Zone", ["12S", "12S", "11S"], [32612, 32612, 32611], "EPSG:32612"),
        ("Zone", ["1", "2", "3"], [32612] * 3, "EPSG:32612"),  # of the reservoir
        ("UTM_Zone_NAD83", ["12", "12", "11"], [26912, 26912, 26911], "EPSG:26911"),
        ("Zone,Datum", ["12,NAD83", "12,NAD27", "11,NAD27"], [26912, 26712, 26711], "EPSG:26912"),
        ("Coordinate system", ["ours", "ours", "NAD27-UTM11"], [32612, 32612, 26711], "EPSG:32612"),
        ("wlbGeodeticDatum", ["NAD27"] * 3, [4267] * 3, ""),
        ("EPSG", ["26912", "32 612", "26711.0"], [26912, 32612, 26711], ""),
        ("CRS", ["", "EPSG:26912", "NAD83 UTM 11N"], [32612, 26912, 26911], "EPSG:32612"),
        ("Datum", ["NAD27", "", "WGS 84"], [4267, 4326, 4326], ""),
        ("Datum", ["NAD27", "", "WGS 84"], [4267, 4267, 4326], "EPSG:4267"),
        ("Datum", ["4267", "KB", "2020-01-02"], [4326] * 3, ""),  # an elevation, a zero, a German date
    ],
)
def test_each_row_is_read_in_its_own_system(header, cells, codes, named):
    assert positions(read(gridded(header, cells, codes), crs=named)) == pytest.approx(PLACES, abs=3e-5)


@pytest.mark.parametrize("cells", [["36N", "36S", "37S"], ["36N", "36M", "37M"]])
def test_zones_on_both_sides_of_the_equator(cells):
    rift = np.array([(35.9, 0.4), (35.9, -0.2), (36.3, -0.9)])
    table = gridded("UTM zone", cells, [32636, 32736, 32737], rift)
    assert positions(read(table, crs="EPSG:32737")) == pytest.approx(rift)


def test_a_system_that_is_unknown_or_contradicted_places_nothing():
    unknown = read(gridded("EPSG", ["26912", "26912", "local"], [26912] * 3))
    assert unknown.rejected[["well", "reason"]].values.tolist() == [
        ["W2", "its coordinate system is not known"]
    ]
    [part] = read(gridded("UTM zone", ["11"] * 3, [26911] * 3), crs="EPSG:26912").parts
    assert part.answerable and "says NAD83 / UTM zone 11N" in part.problem


@pytest.mark.parametrize(
    ("headers", "rows"),
    [
        ("Depth (m),Depth type,GL (m)", ["2000,TVD,500", "1500,TVDSS,500", "2000,MD,500"]),
        (
            "Depth (m),Depth Reference,KB (m),GL (m)",
            ["2010,KB,510,500", "2000,GL,510,500", "1500,MSL,510,500"],
        ),
        ("TVDSS (m),Depth Reference,KB (m),GL (m)", ["1500,KB,510,500", "1400,GL,610,600"]),
        ("TVD RKB (m),Depth Datum,KB (m),GL (m)", ["2010,MSL,510,500"]),
        ("Depth (mKB),Elev (mKB),Elev (mGL)", ["2010,510,500", "2005,605,600"]),
        ("TVD (m),Datum elevation (m),Ground elevation (m)", ["2010,510,500", "2000,500,500"]),
        ("TVD (m),KB (m),Water depth (m)", ["2130,30,-100", "2325,25,300"]),
        ("TVD (m),Elevation (m),Water depth (m)", ["2000,900,40", "2000,,35"]),  # the water table
        ("TVD (m),GL (m),KB (m),Water depth (m)", ["2005,45,50,20", "2005,-30,-25,20"]),
        ("Depth (m),Datum,KB (m),GL (m)", ["2010,KB,510,500", "2000,GL,510,500", "1500,MSL,510,500"]),
        ("Depth (m),Datum,GL (m)", ["2000,MSL,500"]),
        ("Depth (mRL),GL (m)", ["-1500,500", "300,2300"]),
        ("Depth (mbsl),GL (m)", ["1500,500"]),
        ("Log depth (m),True vertical depth (m)", ["2000,2900"]),
        ("Total depth (m),Final vertical depth (m)", ["2000,", "2100,2000"]),
        ("Test type,Interval top (m),Total depth (m)", ["DST,2000,3000", "BHT,,2000"]),
        ("Type,Top (m),Base (m),Total depth (m)", ["DST,2000,2020,3000"]),
        ("Depth,Depth unit,KB,GL,Elev unit", ["2030.48,m,1100,1000,ft"]),
        ("TVD,Depth unit,KB (m),Water depth,Water depth unit", ["2334.8,m,30,1000,ft"]),
        ("TD (m),DST depth (m)", ["2000,900", "2000,1500"]),
    ],
)
def test_depths_become_2000_m_below_the_ground(headers, rows):
    gathered = read(placed(f"{headers},BHT (C)", *(f"{row},70" for row in rows)))
    assert gathered.readings["depth_m"].tolist() == pytest.approx([2000] * len(rows))


def test_water_is_taken_off_at_sea_without_a_rig():
    gathered = read("well,lon,lat,TVD (m),Water depth (m),BHT (C)\nA,2,57,2090,90,70")
    assert gathered.readings[["depth_m", "elevation_m"]].values.tolist() == [[2000, -90]]


@pytest.mark.parametrize("header", ["Subsea elevation (m)", "Level of reading (m asl)"])
def test_an_elevation_counts_upward(header):
    table = placed(f"{header},Ground elevation (m),BHT (C)", "500,2500,70", "300,2300,70", "-100,1900,70")
    assert read(table, columns={"depth": header}).readings["depth_m"].tolist() == [2000] * 3


def test_a_drill_stem_test_is_at_its_interval():
    table = placed("TD (m),DST top (m),DST bottom (m),DST temp (C)", "3000,1990,2010,70")
    assert read(table).readings[["depth_m", "kind"]].values.tolist() == [[1990, "dst"]]


def test_every_run_on_a_row_is_a_reading_with_an_id_of_its_own():
    table = placed("Depth1 (m),BHT1 (C),Depth2 (ft),BHT2 (F)", "1000,40,10000,212", ",,5000,122", ",,,")
    gathered = read(table)
    found = gathered.readings[["line", "depth_m", "temperature_c"]].to_numpy()
    assert found == pytest.approx(np.array([[2, 1000, 40], [2, 3048, 100], [3, 1524, 50]]))
    assert gathered.readings.index.is_unique and gathered.rejected["line"].tolist() == [4]
    assert read(table, columns={"temperature": "BHT2 (F)"}).readings["depth_m"].tolist() == [3048, 1524]


def test_runs_at_one_depth_keep_their_times():
    readings = read(placed("Depth (m),BHT1 (C),TSC1 (h),BHT2 (C),TSC2 (h)", "2000,60,5,64,11")).readings
    found = readings[["depth_m", "temperature_c", "since_circulation_h"]].values.tolist()
    assert found == [[2000, 60, 5], [2000, 64, 11]]


def test_columns_that_are_not_runs_are_named_and_give_no_readings():
    twins = read("lon,lat,Depth,Depth,BHT,BHT\ndeg,deg,m,ft,C,F\n-100,40,3048,10000,100,212")
    assert twins.readings["depth_m"].tolist() == [3048]
    [part] = read(placed("Depth (m),BHT1 (C),BHT2 (C)", "2000,60,64")).parts
    assert len(part.rows) == 1 and "not used: 'BHT2 (C)'" in part.notes[-1]


def test_a_header_that_its_column_of_units_contradicts_is_asked_about():
    table = placed("Depth (m),Depth UOM,BHT (C)", "2000,m,70", "6562,ft,70")
    [part] = read(table).parts
    assert part.answerable and "'Depth UOM' disagrees" in part.problem
    assert read(table, units={"depth": "m"}).readings["depth_m"].tolist() == [2000, 6562]
    assert len(read(placed("depth_m,depth_unit,temperature_c", "2000,ft,70")).readings) == 1


def test_packed_angles_and_999_fahrenheit_are_not_taken_as_numbers():
    [part] = read("Lat (DD.MMSS),Long (DD.MMSS),depth_m,temperature_c\n40.3000,-100.3000,2000,70").parts
    assert "runs degrees and minutes together" in part.problem
    assert "placeholder" in read(placed("Depth (ft),BHT (F)", "6500,999")).rejected["reason"].item()


@pytest.mark.parametrize(
    ("curve", "values"), [("TVD.M", (1800, 1900)), ("TVD.FT", (5905.51, 6233.6)), ("TVDSS.M", (-1290, -1390))]
)
def test_a_log_follows_its_vertical_depth_curve(curve, values):
    well, (upper, lower) = f"{PLACED}\nEGL.M 500 :\nEKB.M 510 :", values
    curves, rows = f"{curve} :\nTEMP.DEGC :", ((2000, upper, 60), (2200, lower, 64))
    assert read(las(well, "", curves, rows)).readings["depth_m"].tolist() == pytest.approx([1790, 1890], 1e-5)
    header_only = las(well, "TDL.M 2400 :\nBHT.DEGC 70 :", f"{curve} :", [row[:2] for row in rows])
    reading = read(header_only).readings.iloc[0]
    assert (reading["depth_m"], reading["measured_depth_m"]) == pytest.approx((1990, 2400), 1e-5)


def test_a_vertical_depth_longer_than_the_hole_is_passed_over():
    gathered = read(las(PLACED, "", "TVD.M :\nTEMP.DEGC :", ((2000, 5900, 60), (2200, 6200, 64))))
    assert gathered.readings["depth_m"].tolist() == [2000, 2200]
    assert "TVD was not used" in gathered.parts[0].notes[1]


def test_rows_that_cannot_be_in_the_named_system_are_not_placed():
    heading = "well,Easting,Northing,depth_m,temperature_c"
    strips = read(f"{heading}\nA,3500000,5400000,1000,50\nB,4470000,5330000,1200,60", crs="EPSG:31467")
    assert strips.rejected["well"].tolist() == ["B"] and "far outside" in strips.rejected["reason"].item()
    planes = f"Zone,{heading}\n4203,A,2000000,500000,1000,50\n4204,B,2000000,500000,1200,60"
    assert "several systems" in read(planes, crs="EPSG:32039").parts[0].problem


def test_a_subsea_depth_that_is_underground_with_either_sign_is_asked_about():
    table = placed("TVDSS (m),GL (m),BHT (C)", "-1200,1700,40", "-200,1700,80")
    assert read(table).parts[0].answerable
    assert read(table, depth_type="subsea").readings["depth_m"].tolist() == [500, 1500]
    assert read(table, depth_type="elevation").readings["depth_m"].tolist() == [2900, 1900]


def test_a_method_beside_a_bht_tells_only_tests_apart():
    table = placed("Depth (m),BHT (C),Method", "2000,70,DST", "2000,70,Horner", "2000,70,Log")
    assert read(table).readings["kind"].tolist() == ["dst", "bht", "bht"]


def test_columns_that_are_only_numbered_are_no_runs():
    columns, units = {"depth": "Field3", "temperature": "Field4"}, {"depth": "m", "temperature": "C"}
    table = "lon,lat,Field3,Field4,Field5\n-100,40,2000,70,12"
    assert read(table, columns=columns, units=units).readings[
        ["depth_m", "temperature_c"]
    ].values.tolist() == [[2000, 70]]
