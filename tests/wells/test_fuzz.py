"""Any input gives readings or a reason. `read_part` turns an InputError into that reason, and no other."""

from hypothesis import given, settings
from hypothesis import strategies as some

from core.wells.gather import read_part
from core.wells.sources import Source, SourceOptions

MNEMONICS = (
    *("VERS", "WRAP", "DLM", "NULL", "STRT", "STOP", "WELL", "API", "BHT", "BHT1", "BHT2", "MRT"),
    *("TDL", "TDL1", "TDL2", "EGL", "EKB", "APD", "WD", "LMF", "TCS", "TLAB", "DCS", "DLAB"),
    *("LATI", "LONG", "X", "Y", "GDAT", "DATUM", "HZCS", "EPSG", "CRS"),
)
UNITS = some.sampled_from(["", "M", "F", "DEGC", "S", ".1IN", "NAD27", "999.25", "?"])
NUMBERS = some.one_of(
    some.sampled_from(["0", "38.5", "-112", "8,500", "1.250", "1,2", "-999.25", "1e99", "9" * 400, "600000"]),
    some.text("0123456789 .,-+e:°'\"NSEWm", max_size=14),
    some.floats().map(str),
)
VALUES = NUMBERS | some.text(max_size=12) | some.sampled_from(["YES", "COMMA", "TAB", "ED50", "4267", "4978"])
OPTIONS = some.fixed_dictionaries(
    {
        "crs": some.sampled_from(["", "", "EPSG:4267", "EPSG:2271", "EPSG:6677", "+proj=utm +zone=12"]),
        "units": some.sampled_from([{}, {"depth": "m", "temperature": "C"}]),
        "x_axis": some.sampled_from(["", "north"]),
    }
)


def lines(mnemonics, most):
    line = some.builds("{}.{} {} :".format, some.sampled_from(mnemonics), UNITS, VALUES)
    return some.lists(line, max_size=most).map("\n".join)


def assert_accounted_for(text, options):
    part = read_part(Source.of("file", text.encode(), SourceOptions(**options)))
    assert len(part.rows) or part.problem


@settings(max_examples=150)
@given(
    lines(MNEMONICS, 10),
    some.sampled_from(["", "BHT.DEGC 80 :\nLATI. 38 :\nLONG. -112 :", "BHT.DEGC 80 :\nX. 1 :\nY. 2 :"]),
    some.just("DEPT.M :\nTEMP.DEGC :") | lines(["DEPT", "TIME", "TVD", "TEMP", "GR"], 3),
    some.just("100 15\n200 18") | some.lists(NUMBERS, max_size=4).map("\n".join),
    OPTIONS,
)
def test_any_las_header(items, sound_items, curves, data, options):
    assert_accounted_for(f"~V\n{items}\n~W\n{sound_items}\n~C\n{curves}\n~A\n{data}\n", options)


@given(
    some.sampled_from(["lon\tlat", "X\tY", "Easting (m)\tNorthing (ft)", "Long_NAD27\tLat_NAD27"]),
    some.lists(some.tuples(VALUES, VALUES), min_size=1, max_size=3),
    OPTIONS,
)
def test_any_coordinate_text(headers, places, options):
    rows = "".join(f"W{number}\t{x}\t{y}\t1000\t40\n" for number, (x, y) in enumerate(places))
    assert_accounted_for(f"well\t{headers}\tdepth_m\ttemperature_c\n{rows}", options)
