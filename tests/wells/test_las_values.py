"""Logs whose numbers are easily misread."""

import numpy as np
import pytest

from core.errors import InputError
from core.wells.las import read_las
from tests.wells.files import las, read

WHOLE_DEGREES = "LATI. 38 :\nLONG. -112 :"  # proves no decimal mark
TWO_CURVES = "GR.API :\nTEMP.DEGC :"


def pairs(text, **options):
    return read(text, **options).readings[["depth_m", "temperature_c"]].to_numpy()


def problem(text, **options):
    return read(text, **options).parts[0].problem


def with_data(data, version="WRAP. NO :", curves="DEPT.M :\n" + TWO_CURVES, null="NULL. -999.25 :"):
    return f"~V\nVERS. 2.0 :\n{version}\n~W\n{null}\n{WHOLE_DEGREES}\n~C\n{curves}\n~A\n{data}\n"


@pytest.mark.parametrize(
    ("curves", "first"),
    [
        ("TEMP.DEGF : Cartridge temperature\nTEMP.DEGC : Borehole temperature", (120, 170)),
        ("TEMP.DEGC :\nTEMP.DEGC :", (-999.25, -999.25)),
    ],
)
def test_a_repeated_mnemonic_reads_its_own_column(curves, first):
    text = las(WHOLE_DEGREES, "", curves, [(1000, first[0], 40), (2000, first[1], 70)])
    np.testing.assert_allclose(pairs(text), [[1000, 40], [2000, 70]])


@pytest.mark.parametrize("written", ["8,500", "8,500.0", "8.500,0", "8500,0"])
def test_the_log_shows_that_a_total_depth_is_in_thousands(written):
    text = las(WHOLE_DEGREES, f"BHT.DEGC 80 :\nTDL.F {written} :", rows=[(8000, 1), (8400, 2)], unit="F")
    np.testing.assert_allclose(pairs(text), [[2590.8, 80]])


@pytest.mark.parametrize(
    ("items", "elevation_m"),
    [
        ("EGL.F 5,280 :\nBS.IN 8.5 :", 1609.344),
        ("EGL.M 5,280 :\nBS.IN 8,5 :", 5.28),
        ("EGL.M 152,800 :\nBS.IN 8.5 :", 152.8),
        ("EGL.M 5.280 :", 5.28),
    ],
)
def test_an_elevation_is_settled_by_its_range_or_the_other_items(items, elevation_m):
    readings = read(las(WHOLE_DEGREES, f"BHT.DEGC 80 :\n{items}")).readings
    assert readings["elevation_m"].tolist() == pytest.approx([elevation_m])


@pytest.mark.parametrize("others", ["", "BS.IN 8.5 :\nDFD. 1,2 :"])
def test_a_comma_that_nothing_settles_is_refused_by_name(others):
    assert "EGL of file0 is 5,280" in problem(las(WHOLE_DEGREES, f"BHT.DEGC 80 :\nEGL.F 5,280 :\n{others}"))


@pytest.mark.parametrize(
    ("data", "version", "cause"),
    [
        ("100 80 15\n200 18\n300 21\n400 24\n500 84 27", "WRAP. NO :", "row 2 of its data holds 2 values"),
        ("100 80\n200 95\n300 60", "WRAP. NO :", "row 1 of its data holds 2 values"),
        ("100\n80 15\n200\n18\n300\n21\n400\n24", "WRAP. YES :", "wrapped rows"),
        ("1,000 80 15.5\n2,000 81 18.5", "WRAP. NO :", "depth 1,000"),
    ],
)
def test_columns_that_may_be_misread_are_refused(data, version, cause):
    assert cause in problem(with_data(data, version))


@pytest.mark.parametrize(
    ("data", "version"),
    [
        ("100,80,15.5\n200,81,18", "WRAP. NO :\nDLM. COMMA :"),
        ('100, "sand, wet", 15.5\n200,,18\n~Tops_Data\nA,1', "WRAP. NO :\nDLM. COMMA :"),
        ("100\tfine sand\t15.5\n200\t\t18", "WRAP. NO :\nDLM. TAB :"),
        ("100\t80\t15.5\n200\t\t18", "WRAP. NO :"),
        ("100,0 80 15,5\n200,0 81 18", "WRAP. NO :"),
        ('100.0-999.25 15.5\n# note\n200 "fine sand" 18\n\x1a', "WRAP. NO :"),
        ("100\n80 15.5\n200\n81 18", ""),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_layout_keeps_its_columns(data, version, encoding):
    text = with_data(data, version)
    text = text.replace("\x1a", "") if encoding == "utf-16" else text
    np.testing.assert_allclose(pairs(text.encode(encoding)), [[100, 15.5], [200, 18]])


@pytest.mark.parametrize("index", ["TIME.S", "TIME.M", "INDEX."])
def test_a_log_against_time_uses_its_depth_curve(index):
    text = with_data("1 1000 40\n2 2000 70", curves=f"{index} :\nDEPT.F :\nTEMP.DEGC :")
    np.testing.assert_allclose(pairs(text, units={"depth": "m"}), [[304.8, 40], [609.6, 70]])


@pytest.mark.parametrize(("index", "cause"), [("TIME.S", "no depth curve"), ("DEPT.FATHOM", "'FATHOM'")])
def test_an_answered_unit_makes_no_metres_of_something_else(index, cause):
    text = with_data("1 40\n2 70", curves=f"{index} :\nTEMP.DEGC :")
    assert cause in problem(text, units={"depth": "m"})
    with pytest.raises(InputError, match=cause):
        read_las(text.encode(), "log").depths_m()


@pytest.mark.parametrize("index", ["DEPT..1IN", "DEPT ..1IN", "DEPT.0.1IN"])
def test_tenths_of_an_inch(index):
    text = with_data("12000 15\n24000 18", curves=f"{index} :\nTEMP.DEGC :")
    np.testing.assert_allclose(pairs(text, units={"depth": "ft"}), [[30.48, 15], [60.96, 18]])


@pytest.mark.parametrize("null", ["NULL.999.25 :", "NULL.999.25: null", "NULL. 999,250 :"])
def test_a_null_is_known_however_it_is_written(null):
    text = with_data("100 50\n200 999.25\n300 68", curves="DEPT.M :\nTEMP.DEGF :", null=null)
    np.testing.assert_allclose(pairs(text), [[100, 10], [300, 20]])


def test_the_null_is_no_header_temperature():
    text = las(WHOLE_DEGREES, "BHT.DEGF 999.25 :\nMRT.DEGF 212 :").replace("-999.25", "999.25")
    np.testing.assert_allclose(pairs(text), [[2000, 100]])
