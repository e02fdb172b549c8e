import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.section import solve_section
from core.section.network.generator import random_model
from tests.section.references import YEAR_S, finite_elements, time_stepping


def uniform(rows, columns=3, conductivity=2.5):
    return [np.full((rows, columns), value) for value in (conductivity, 2500.0, 1000.0)]


def depths(rows, depth_m=16_000):
    return (np.arange(rows) + 0.5) * depth_m / rows


def slab_c(depth_m, years):
    """Carslaw and Jaeger's series for a slab whose base jumps from 20 to 800 °C; diffusivity 1e-6."""
    n, share = np.arange(1, 400)[:, None], depth_m / 16_000
    decay = np.exp(-((n * np.pi / 16_000) ** 2) * 1e-6 * years * YEAR_S)
    return 20 + 780 * (share + 2 / np.pi * ((-1.0) ** n / n * np.sin(n * np.pi * share) * decay).sum(0))


def test_layers_conduct_in_series():
    conductivity, *rest = uniform(8)
    conductivity[:2], conductivity[2:] = 1, 3  # 1 km and 3 km, with equal resistance
    field = solve_section(conductivity, *rest, 500, 4_000, 10, 110, None)
    assert field[:, 1] == pytest.approx(np.interp(depths(8, 4_000), [0, 1_000, 4_000], [10, 60, 110]))


def test_heat_production_and_basal_heat_flow_give_the_parabola():
    z = depths(100, 10_000)
    field = solve_section(
        *uniform(100), 1e3, 1e4, 10, years=None, base_heat_flow_mw_m2=30, heat_production_uw_m3=3
    )
    assert field[:, 0] == pytest.approx(10 + (0.03 + 3e-6 * 1e4) * z / 2.5 - 3e-6 * z**2 / 5, abs=0.002)


@pytest.mark.parametrize("years", [50_000, 600_000, 5e6, 4e9])
def test_the_transient_slab(years):
    assert solve_section(*uniform(400), years=years)[:, 0] == pytest.approx(
        slab_c(depths(400), years), abs=0.04
    )


def test_a_heat_flow_switched_on_warms_a_half_space():
    from scipy.special import erfc

    spread_m, height_m = np.sqrt(1e-6 * 1e5 * YEAR_S), 16_000 - depths(400)
    u = height_m / (2 * spread_m)
    rise = 2 * 0.1 / 2.5 * spread_m * (np.exp(-(u**2)) / np.sqrt(np.pi) - u * erfc(u))
    field = solve_section(*uniform(400), years=1e5, base_heat_flow_mw_m2=100)
    assert field[:, 0] == pytest.approx(20 + rise, abs=0.01)


@pytest.mark.parametrize("base", [{"base_c": 420}, {"base_heat_flow_mw_m2": 62.5}])
@pytest.mark.parametrize("years", [0, 1_000])
def test_a_linear_start_in_uniform_rock_is_already_steady(base, years):
    field = solve_section(*uniform(20), years=years, start="linear", **base)
    assert field[:, 0] == pytest.approx(20 + 0.025 * depths(20))


def test_the_error_falls_with_the_square_of_the_cell_size():
    def field(cells):
        z, x = (np.indices((cells, cells)) + 0.5) / cells
        return solve_section(3 + 2 * np.sin(5 * x + 3 * z), *uniform(cells, cells)[1:], width_m=9_000)

    coarse, middle, fine = field(10), field(30)[1::3, 1::3], field(90)[4::9, 4::9]
    order = np.log(np.std(coarse - middle) / np.std(middle - fine)) / np.log(3)
    assert order == pytest.approx(2, abs=0.1)


def test_the_heat_stored_is_the_heat_put_in():
    conductivity, density, heat_capacity = random_model(1, 40)
    made = np.where(depths(40) > 12_000, 2.0, 0)[:, None]  # and too early for any to reach the surface
    field = solve_section(
        conductivity, density, heat_capacity, years=2e4, base_heat_flow_mw_m2=80, heat_production_uw_m3=made
    )
    stored_j_m2 = (density * heat_capacity * (field - 20)).mean() * 16_000
    assert stored_j_m2 == pytest.approx((0.08 + 2e-6 * 4_000) * 2e4 * YEAR_S, rel=1e-3)


@pytest.mark.parametrize(("number", "years"), [(1, 600_000), (2, 2_000), (4, 3e7)])
def test_it_matches_converged_time_stepping(number, years):
    model = random_model(number, 40)
    assert solve_section(*model, years=years) == pytest.approx(time_stepping(*model, years), abs=0.02)


def test_it_matches_finite_elements():
    model = random_model(2, 20).repeat(4, 1).repeat(4, 2)
    difference = np.abs(solve_section(*model) - finite_elements(*model))
    assert difference.mean() < 0.4
    assert difference.max() < 4


@given(
    st.integers(0, 999),
    st.integers(1, 12),
    st.integers(1, 12),
    st.none() | st.floats(0, 5e9),
    st.floats(10, 1e6),
)
def test_any_rock_stays_between_its_boundaries_and_mirrors(seed, rows, columns, years, width_m):
    shares = np.random.default_rng(seed).random((3, rows, columns))
    model = np.array([0.02 * 5_000 ** shares[0], 1_000 + 3_000 * shares[1], 500 + 2_000 * shares[2]])
    field = solve_section(*model, width_m, years=years)
    assert 19.9 < field.min() <= field.max() < 800.1
    assert solve_section(*model[..., ::-1], width_m, years=years)[:, ::-1] == pytest.approx(field, abs=0.1)


def test_the_inputs_are_left_as_they_were():
    model = np.array(uniform(5))
    solve_section(*model, heat_production_uw_m3=model[0])
    assert np.array_equal(model, uniform(5))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"density": np.full((4, 3), 2.65)}, "density of row 0, column 0 is 2.65"),
        ({"conductivity": np.full((4, 3), np.nan)}, "is nan"),
        ({"conductivity": np.zeros((4, 3))}, "conductivity of row 0, column 0 is 0"),
        ({"heat_capacity": np.ones((3, 4))}, "same .rows, columns. shape"),
        ({"conductivity": "granite"}, "arrays of numbers"),
        ({"conductivity": np.ma.masked_equal([[2, 9, 2]] * 4, 9)}, "column 1 is nan"),
        ({"heat_production_uw_m3": [3, 2, 1]}, "down or across"),
        ({"years": -1}, "time is -1"),
        ({"width_m": 0}, "width of the section"),
        ({"start": "warm"}, "'cold' or 'linear'"),
        ({"heat_production_uw_m3": [1, 2]}, "one for each cell"),
        (
            dict.fromkeys(["conductivity", "density", "heat_capacity"], np.broadcast_to(1.0, (2000, 2000))),
            "limit",
        ),
    ],
)
def test_bad_input_is_refused(changes, words):
    good = dict(zip(["conductivity", "density", "heat_capacity"], uniform(4), strict=True))
    with pytest.raises(InputError, match=words):
        solve_section(**good | changes)
