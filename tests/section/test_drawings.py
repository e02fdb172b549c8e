"""From shapes to temperatures."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.section import solve_section
from core.section.anomaly import Geotherm, anomaly_c, temperature_range_c
from core.section.conditions import Conditions
from core.section.geometry import lay_out
from core.section.gridding import to_grid
from core.section.model import KINDS, Rock, Section, Shape
from core.section.presets import presets
from core.section.solution import solve_drawing, under
from tests.section.references import fitted_mesh_fault


def square(*shapes, other=4.0, cells=40):
    """4 × 4 km of conductivity 2 from 0 to 200 °C, which alone carries 100 mW/m²."""
    rocks = (Rock("host", 2, 2500, 900), Rock("other", other, 2000, 1000, 5), Rock("third", 1, 2200, 800))
    conditions = Conditions(0, 200, heat_production=False)
    return Section("Square", 4_000, 4_000, conditions, rocks, "host", shapes, rows=cells, columns=cells)


def shape(kind, *points_m, rock="other", **fault):
    return Shape(kind, "A", rock, points_m, **fault)


def rock_at(layout, x_m, depth_m):
    return next(name for name, region in layout.regions.items() if shapely.contains_xy(region, x_m, depth_m))


def test_a_drawing_that_follows_the_cells_matches_the_arrays():
    block = shape("body", (1000, 500), (2500, 500), (2500, 3000), (1000, 3000))
    properties = np.ones((3, 40, 40)) * np.array([2, 2500, 900])[:, None, None]
    properties[:, 5:30, 10:25] = np.array([4, 2000, 1000])[:, None, None]
    drawn = under(solve_drawing(square(block)), years=50_000).temperature_c
    assert drawn == pytest.approx(
        solve_section(*properties, 4_000, 4_000, 0, 200, 50_000), abs=0.1
    )  # its corners differ


@pytest.mark.parametrize("place_m", [1_000, 1_033, 1_050])
def test_a_thin_fault_adds_in_series_across_and_in_parallel_along(place_m):
    barrier = square(shape("fault", (0, place_m), (4000, place_m), width_m=5), other=0.02)
    assert solve_drawing(barrier).surface_heat_flow_mw_m2 == pytest.approx(2e5 / (3995 / 2 + 5 / 0.02))
    channel = square(shape("fault", (place_m, 0), (place_m, 4000), width_m=5), other=80)
    assert solve_drawing(channel).surface_heat_flow_mw_m2.mean() == pytest.approx(
        50 * (3995 * 2 + 5 * 80) / 4000
    )


@pytest.mark.parametrize("conductivity", [0.5, 8, 40])
@pytest.mark.parametrize("ends_m", [(1_400, 2_700), (3_500, 600)])
def test_a_thin_dipping_fault_matches_a_mesh_that_follows_it(conductivity, ends_m):
    fault = shape("fault", (ends_m[0], 0), (ends_m[1], 4000), width_m=10)  # a fifth of a cell
    solution = solve_drawing(square(fault, other=conductivity, cells=80))
    heat_flow_mw_m2, temperature_at = fitted_mesh_fault(conductivity, 10, *ends_m)
    assert solution.surface_heat_flow_mw_m2.mean() - 100 == pytest.approx(
        heat_flow_mw_m2 - 100, rel=0.1, abs=0.02
    )
    places = np.array([(300, 2000), (3700, 2000), (2000, 500), (2000, 3500)], float).T
    assert solution.at(*places) == pytest.approx(temperature_at(places), abs=0.06)


def test_heat_out_is_heat_in_plus_heat_made():
    section = presets()["gonghe"]
    solution = solve_drawing(section)
    regions = solution.layout.regions
    made = sum(section.rock(name).heat_production_uw_m3 * region.area for name, region in regions.items())
    assert solution.base_heat_flow_mw_m2 == pytest.approx(75)
    assert solution.surface_heat_flow_mw_m2.mean() == pytest.approx(75 + 1e-3 * made / section.width_m)


def test_heat_flow_arrows_follow_a_dipping_channel_and_carry_all_the_heat():
    solution = solve_drawing(square(shape("fault", (500, 0), (3500, 4000), width_m=20), other=60))
    right, up = solution.heat_flow_mw_m2
    assert up[5:-5].mean(1) == pytest.approx(solution.surface_heat_flow_mw_m2.mean(), rel=0.01)
    crossing = np.s_[18:22, 16:24]
    assert right[crossing].sum() / (up[crossing] - up[20, 5]).sum() == pytest.approx(-0.75, abs=0.2)


def test_wells_anomaly_and_range_in_two_layers():
    solution = solve_drawing(square(shape("layer", (1000, 2000), (3000, 2000))))
    assert solution.at([0, 777, 4000], [0, 1000, 4000]) == pytest.approx([0, 200 / 3, 200])
    assert np.isnan(solution.at([-1, 10], [10, 4001])).all()
    assert anomaly_c(solution, Geotherm("uniform"))[9] == pytest.approx(950 / 15 - 950 / 20)
    assert anomaly_c(solution, Geotherm("gradient", 30))[9] == pytest.approx(950 / 15 - 28.5)
    assert anomaly_c(solution, Geotherm("mean")) == pytest.approx(0, abs=1e-8)
    assert temperature_range_c(under(solution, years=100)) == temperature_range_c(solution) == (0, 200)


@pytest.mark.parametrize("throw_m", [500, -500])
@pytest.mark.parametrize(
    ("tips", "hanging_x_m"), [([(1000, 0), (3000, 4000)], 3900), ([(1000, 4000), (3000, 0)], 100)]
)
def test_a_throw_drops_the_hanging_wall_but_not_younger_shapes(throw_m, tips, hanging_x_m):
    younger = shape("layer", (0, 3500), (4000, 3500), rock="third")
    fault = shape("fault", *tips, throw_m=throw_m)
    layout = lay_out(square(shape("layer", (0, 2000), (4000, 2000)), fault, younger))
    for x_m, top_m in ((hanging_x_m, 2000 + throw_m), (4000 - hanging_x_m, 2000)):
        rocks = [rock_at(layout, x_m, depth_m) for depth_m in (top_m - 1, top_m + 1, 3499, 3501)]
        assert rocks == ["host", "other", "other", "third"]
    assert not layout.notes


def test_throws_add_up_and_every_fault_stays_where_it_was_drawn():
    inner = shape("fault", (2000, 0), (3000, 4000), rock="third", width_m=20, throw_m=300)
    outer = shape("fault", (0, 0), (2000, 4000), throw_m=800)
    layout = lay_out(square(shape("layer", (0, 2000), (4000, 2000)), inner, outer))
    assert [rock_at(layout, 2000 + depth_m / 4, depth_m) for depth_m in (1, 2000, 3999)] == ["third"] * 3
    for x_m, top_m in ((2650, 2800), (2830, 3100)):  # on either side of the inner fault
        assert [rock_at(layout, x_m, top_m + step_m) for step_m in (-1, 1)] == ["host", "other"]


@pytest.mark.parametrize(
    ("drawn", "area_km2", "words"),
    [
        (shape("body", (0, 0), (2000, 2000), (2000, 0), (0, 2000)), 2, "body 'A' crosses itself"),
        (shape("body", (3000, 0), (9000, 0), (9000, 1000), (3000, 1000)), 1, "body 'A' runs past the edge"),
        (shape("layer", (0, 5000), (4000, 5000)), 0, "layer 'A' has no effect: it lies outside"),
        (shape("fault", (0, 0), (4000, 4000)), 0, "neither a width nor a throw"),
        (shape("body", (1, 1), (3, 1), (3, 3)), 2e-6, "only 2 m across"),
    ],
)
def test_repairs_name_their_shape(drawn, area_km2, words):
    layout = lay_out(square(drawn))
    assert layout.regions["host"].area == pytest.approx(16e6 - 1e6 * area_km2)
    assert words in layout.notes[0]


@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        (shape("layer", (0, -1000), (4000, -2000)), "layer 'A' lies above the surface"),
        (shape("body", (5000, 0), (6000, 0), (6000, 900)), "body 'A' lies beside"),
        (shape("body", (0, 0), (1000, 1000), (2000, 2000)), "body 'A' encloses nothing"),
        (
            shape("layer", (0, 900), (3000, 1500), (2000, 500), (2000, 2000), (4000, 900)),
            "'A' crosses itself",
        ),
        (shape("fault", (0, 1000), (4000, 1100), throw_m=10), "fault 'A' dips less than 5°"),
        (shape("fault", (9, 9), (9, 9), width_m=10), "in one place"),
        (shape("body", *map(tuple, np.random.default_rng(0).uniform(0, 4000, (3_000, 2)))), "over 200 times"),
    ],
)
def test_refusals_name_their_shape(drawn, words):
    with pytest.raises(InputError, match=words):
        solve_drawing(square(drawn))


def test_doubtful_numbers_are_flagged():
    solution = solve_drawing(square())
    assert not solution.notes
    assert "less than two cells" in under(solution, years=100).notes[0]
    assert "melts" in under(solution, base_c=1_500).notes[0]


coordinates = st.integers(-1, 9).map(lambda step: 500.0 * step) | st.floats(-500, 4_500)
any_shape = st.builds(
    lambda kind, rock, points, width_m, throw_m: shape(
        kind, *points, rock=rock, **({"width_m": width_m, "throw_m": throw_m} if kind == "fault" else {})
    ),
    st.sampled_from(KINDS),
    st.sampled_from(["host", "other", "third"]),
    st.lists(st.tuples(coordinates, coordinates), min_size=3, max_size=5),
    st.floats(0, 600),
    st.floats(-3_000, 3_000),
)


@given(st.lists(any_shape, max_size=5))
def test_any_drawing_tiles_the_section_and_the_grid_keeps_its_mass(shapes):
    section = replace(square(*shapes), rows=9, columns=14)
    layout = lay_out(section)
    assert sum(region.area for region in layout.regions.values()) == pytest.approx(16e6)
    mass = sum(section.rock(name).density_kg_m3 * region.area for name, region in layout.regions.items())
    cells = to_grid(section, layout)[1]
    assert cells.density_kg_m3.mean() == pytest.approx(mass / 16e6)
    assert 1 - 1e-6 < cells.conductivity_w_mk.min() <= cells.conductivity_w_mk.max() < 4 + 1e-6
    if not layout.refusals:
        assert 50 - 1e-6 < solve_drawing(section).surface_heat_flow_mw_m2.mean() < 200 + 1e-6


@pytest.mark.parametrize("name", presets())
def test_the_examples_solve_cleanly_and_say_what_they_are(name):
    section = replace(presets()[name], rows=40, columns=40)
    assert section.synthetic
    assert not solve_drawing(section).notes
