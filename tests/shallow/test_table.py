import numpy as np
import pandas as pd
import pyproj
import pytest

from core.errors import InputError
from core.tables import Mapping, csv_text, read_table
from core.temperature.shallow.example import SyntheticRegion
from core.temperature.shallow.table import SLIPPED, TableOptions, describe_column, read_boreholes

REGION = SyntheticRegion(12)
COLUMNS = ["longitude", "latitude", "depth_m", "temperature_c", "elevation_m", "surface_temperature_c"]


def read(table, options=None, **writing):
    text = table.to_csv(index=False, **writing) if writing else csv_text(table)
    return read_boreholes(read_table(text.encode(), "holes.csv"), options)


def assert_same_as_clean(gathered):
    np.testing.assert_allclose(gathered.readings[COLUMNS], REGION.readings()[COLUMNS], atol=1e-4)
    assert gathered.rejected.empty


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("T50", (50, "", "")),
        ("T50 F", (50, "", "F")),
        ("T_492ft_F", (492, "ft", "F")),
        ("Temp at 12,5 m (°C)", (12.5, "m", "C")),
        ("Temperature (°F) at 1,000 ft", (1000, "ft", "F")),
        ("T 100' (degF)", (100, "ft", "F")),
        ("T (50 m)", (50, "m", "")),
        ("T 50 cm", (50, "cm", "")),
        ("T 50 m 2021", (None, "", "")),
    ],
)
def test_headers(header, said):
    table = read_table(csv_text(pd.DataFrame({"id": list("abc"), header: [1, 2, 3]})).encode(), "t.csv")
    column = describe_column(table, header)
    assert (column.depth, column.depth_unit, column.temperature_unit) == said


def test_a_row_for_each_borehole_however_it_is_saved():
    assert_same_as_clean(read(REGION.table()))
    assert_same_as_clean(read(REGION.table(), sep=";", decimal=",", na_rep="n/a"))


def test_a_row_for_each_reading():
    assert_same_as_clean(read(REGION.readings()))


def test_the_papers_columns_need_their_units_and_system():
    table = REGION.table().set_axis(["id", "X", "Y", "Z", "Ts", "T50", "T150"], axis=1)
    table["X"], table["Y"] = pyproj.Transformer.from_crs(4326, 25831, always_xy=True).transform(
        table["X"], table["Y"]
    )
    answers = {"mapping": Mapping(units={"elevation": "m", "surface_temperature": "C"})}
    for question, answer in (
        ("metres or feet", {"depth_unit": "m"}),
        ("°C or °F", {"temperature_unit": "C"}),
        ("coordinate system", {"crs": "EPSG:25831"}),
    ):
        with pytest.raises(InputError, match=question):
            read(table, TableOptions(**answers))
        answers |= answer
    assert_same_as_clean(read(table, TableOptions(**answers)))


def test_a_headers_feet_and_fahrenheit_win():
    table = REGION.table().iloc[:, :5].assign(**{"T 100 ft (°F)": 50, "T 200": 20})
    readings = read(table, TableOptions(depth_unit="m", temperature_unit="C")).readings
    np.testing.assert_allclose(readings[["depth_m", "temperature_c"]][:2], [[30.48, 10], [200, 20]])


def test_unusable_cells_are_reported_and_cost_only_themselves():
    table = REGION.table().fillna(20.0).astype(object)
    table.iloc[0, 5], table.iloc[1, 5:] = "broken", None
    gathered = read(table)
    assert gathered.rejected["reason"].tolist() == [
        f"temperature 'broken' is not a number (column '{table.columns[5]}')",
        "no temperature",
    ]
    assert len(gathered.readings) == 21


def test_placeholders_for_the_ground_are_blanked_and_noted():
    table = REGION.table()
    table.iloc[0, 3], table.iloc[1, 4], table.iloc[2, 4] = 88888, 0, 250
    gathered = read(table)
    ground = gathered.readings.groupby("line")[["elevation_m", "surface_temperature_c"]].first()
    assert np.argwhere(ground.isna()).tolist() == [[0, 0], [1, 1], [2, 1]]
    assert "on line 3 and 4" in gathered.parts[0].notes[-1]


def test_two_columns_at_one_depth_are_refused():
    with pytest.raises(InputError, match="same depth"):
        read(REGION.table().assign(**{"T 164 ft (C)": 12.0}))


@pytest.mark.parametrize("header", ["T 80 m asl (C)", "T80masl (C)", "Temp at -80 m a.s.l. (C)"])
def test_a_level_above_the_sea_is_not_taken_for_a_depth(header):
    with pytest.raises(InputError, match="is an elevation"):
        read(REGION.table().assign(**{header: 12.0}))


def test_a_placeholder_is_reported_with_its_column():
    table = REGION.table().fillna(20.0)
    table.iloc[3, 6] = 0
    [(line, reason)] = read(table).rejected[["line", "reason"]].to_numpy()
    assert line == 5 and reason.endswith(f"a placeholder (column '{table.columns[6]}')")


def test_depths_in_centimetres():
    readings = read(REGION.table().assign(**{"T 10 cm (C)": 14.0, "T 50 cm (C)": 14.5})).readings
    np.testing.assert_allclose(readings["depth_m"][:3], [0.1, 0.5, 50])


def test_cells_of_minus_999_are_listed():
    table = REGION.table()
    table.iloc[3, 5] = table.iloc[4, 3] = -999
    gathered = read(table)
    assert gathered.rejected[["line", "reason"]].to_numpy().tolist() == [
        [5, "temperature of -999, a placeholder (column 'T at 50 m (C)')"]
    ]
    assert "elevation" in gathered.parts[0].notes[-1] and "on line 6" in gathered.parts[0].notes[-1]


def slips(table):
    return " ".join(note for note in read(table).notes if note.startswith(SLIPPED))


@pytest.mark.parametrize("slip", [152, 1.52])
def test_a_slipped_decimal_is_named_in_either_layout(slip):
    wide, long = REGION.table(), REGION.readings()
    wide.iloc[3, 5] = long.loc[0, "temperature_c"] = slip
    assert f": {slip} on line 5 of 'T at 50 m (C)'." in slips(wide)
    assert f": {slip} on line 2 of 'temperature_c'." in slips(long)


def test_a_hot_district_or_a_winter_is_no_slip():
    table = SyntheticRegion(100).table()
    assert not slips(table)
    table.iloc[:4, 5:] = [[40, 60], [60, 90], [90, 120], [100, 130]]
    table["T at 2 m (C)"] = [0.4, *[14.0] * 99]
    assert not slips(table)
