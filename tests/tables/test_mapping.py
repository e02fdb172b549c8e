import pytest

from core.errors import InputError
from core.tables import Mapping, Role, propose_mapping, read_role, read_table, require_complete
from core.tables.units import LENGTH, TEMPERATURE, split_unit

DEPTH = Role("depth", "Depth", ("depth|tvd",), LENGTH, required=True)


@pytest.mark.parametrize(
    ("header", "units", "symbol"),
    [
        ("TVD_ft", LENGTH, "ft"),
        ("Depth (m)", LENGTH, "m"),
        ("DepthInFeet", LENGTH, "ft"),
        ("SampleDepth_mMD", LENGTH, "m"),
        ("DepthOfM", LENGTH, None),
        ("M depth", LENGTH, None),
        ("BHT [degF]", TEMPERATURE, "F"),
        ("BHT oF", TEMPERATURE, "F"),
        ("Température (°C)", TEMPERATURE, "C"),
        ("Temperature of water", TEMPERATURE, None),
    ],
)
def test_units_come_from_headers(header, units, symbol):
    unit = split_unit(header, units)[1]
    assert (unit and unit.symbol) == symbol


def test_a_unit_that_nothing_proves_is_asked_for():
    table = read_table(b"well,depth\nA,1000\nB,2000\n", "a.csv")
    with pytest.raises(InputError, match="--unit depth=m or --unit depth=ft"):
        require_complete(table, [DEPTH], propose_mapping(table, [DEPTH]))
    mapping = propose_mapping(table, [DEPTH], Mapping({"depth": "DEPTH"}, {"depth": "feet"}))
    assert read_role(table, DEPTH, mapping)[0].tolist() == pytest.approx([304.8, 609.6])


def test_a_twin_column_proves_the_unit():
    table = read_table(b"depth,other\n1000,304.8\n2000,609.6\n3500,1066.8\n", "a.csv")
    assert propose_mapping(table, [DEPTH]).units == {"depth": "ft"}


def test_a_unit_in_a_cell_wins_and_an_unknown_one_is_unreadable():
    table = read_table(b"well,depth_m\nA,100\nB,1000 ft\nC,5 fathom\n", "a.csv")
    values, unreadable = read_role(table, DEPTH, propose_mapping(table, [DEPTH]))
    assert values.tolist()[:2] == pytest.approx([100, 304.8])
    assert unreadable.to_dict() == {4: "5 fathom"}


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        (Mapping({"deep": "x"}), "no role 'deep'"),
        (Mapping({"depth": "x"}), "no column 'x'"),
        (Mapping({}, {"depth": "C"}), "not a unit"),
    ],
)
def test_wrong_choices_are_named(chosen, cause):
    with pytest.raises(InputError, match=cause):
        propose_mapping(read_table(b"well,depth\nA,1\n", "a.csv"), [DEPTH], chosen)
