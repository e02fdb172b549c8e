import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from core.errors import InputError
from core.prospects import Range, Target, assumptions_for
from core.prospects.heat import Body, Resource

POWER = Target(150, 3000)
WORKED_EXAMPLE = {
    "thickness_m": 800,
    "reference_c": 70,
    "porosity": 0.2,
    "rock_density_kg_m3": 2250,
    "rock_heat_capacity_j_kg_k": 910,
    "water_density_kg_m3": 968.955,
    "water_heat_capacity_j_kg_k": 4200,
    "recovery": 0.175,
    "efficiency": 0.175,
    "load_factor": 0.95,
    "lifetime_years": 25,
}


def resource(area_km2=9.0, temperatures_c=(175, 175), margin_c=0.0, **changes):
    body = Body(area_km2, np.array([1500.0, 3000.0]), np.array(temperatures_c, float), np.full(2, margin_c))
    return Resource(body, assumptions_for(POWER, WORKED_EXAMPLE | changes))


def test_the_worked_example():
    cases = resource().cases
    assert cases["stored_pj"] == pytest.approx(1854, abs=0.5)
    assert cases["recoverable_pj"] == pytest.approx(0.175 * 1854, abs=0.1)
    assert cases["electric_mw"] == pytest.approx(75.74, abs=0.01)
    assert cases["thermal_mw"] == pytest.approx(75.74 / 0.175, abs=0.1)


def test_the_slab_ends_at_the_drilling_depth():
    assert resource(temperatures_c=(115, 175)).cases["reservoir_c"] == pytest.approx(175 - 0.4 * 40)


@pytest.mark.parametrize("area_km2", [1, 10_000])
def test_temperature_error_does_not_average_away(area_km2):
    low, middle, high = resource(area_km2, margin_c=21).cases["stored_pj"]
    error_c = 21 * stats.t.ppf(0.9, 6) / stats.t.ppf(0.95, 6)
    assert (low / middle, high / middle) == pytest.approx((1 - error_c / 105, 1 + error_c / 105), abs=1e-3)


def test_spread_agrees_with_plain_monte_carlo():
    ranged = resource(margin_c=10, thickness_m=(200, 800, 900), recovery=(0.02, 0.175, 0.3))
    random, count = np.random.default_rng(1), 200_000
    factor = (
        random.triangular(200, 800, 900, count) / 800 * random.triangular(0.02, 0.175, 0.3, count) / 0.175
    )
    factor *= 1 + 10 / stats.t.ppf(0.95, 6) * random.standard_t(6, count) / 105
    assert ranged.cases["electric_mw"] == pytest.approx(
        75.74 * np.quantile(factor, [0.1, 0.5, 0.9]), rel=0.02
    )


def test_rock_cooler_than_the_reference_holds_no_heat():
    assert resource(temperatures_c=(72, 72), margin_c=30).trials()["stored_pj"].min() == 0


def test_the_widest_range_matters_most():
    swings = resource(margin_c=5, recovery=(0.02, 0.1, 0.3), porosity=(0.19, 0.2, 0.21)).swings()
    assert list(swings.index) == ["recovery", "temperature", "porosity"]
    low, middle = Range(0.02, 0.1, 0.3).quantile(np.array([0.1, 0.5]))
    assert swings["at_low_mw"]["recovery"] / swings["middle_mw"]["recovery"] == pytest.approx(low / middle)


@given(st.floats(-100, 100), st.floats(0, 1), st.floats(0.01, 100), st.floats(0, 1))
def test_ranges_are_triangular(low, mode, width, probability):
    found = Range(low, low + mode * width, low + width).quantile(np.array(probability))
    assert found == pytest.approx(stats.triang.ppf(probability, mode, low, width), abs=1e-5)


@given(st.floats(5, 600), st.floats(10, 13_000), st.sampled_from(["", "heat", "power"]))
def test_defaults_are_possible_for_any_target(temperature_c, depth_m, use):
    assume(use != "power" or temperature_c >= 70)
    target = Target(temperature_c, depth_m, use=use)
    chosen = assumptions_for(target)
    assert chosen["reference_c"].high < temperature_c and chosen["thickness_m"].high < depth_m
    assert ("efficiency" in chosen) == target.electric
    assert not target.electric or chosen["efficiency"].high < temperature_c / (temperature_c + 273.15)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"reference_c": 160}, "Reference temperature .* below the target"),
        ({"thickness_m": -5}, "Reservoir thickness cannot be -5 m"),
        ({"thickness_m": (100, 200, 4000)}, "Reservoir thickness .* drilling depth"),
        ({"porosity": 20}, "Porosity cannot be 2,000%"),
        ({"recovery": (0.3, 0.1, 0.2)}, "Recovery factor must run"),
        ({"lifetime_years": float("nan")}, "Lifetime cannot be"),
        ({"rock_density_kg_m3": 2.65}, "Rock density cannot be"),
        ({"efficiency": 0.6}, "Conversion efficiency .* beyond any engine"),
        ({"colour": 1}, "no assumption 'colour'"),
    ],
)
def test_impossible_assumptions_are_refused_by_name(changes, words):
    with pytest.raises(InputError, match=words):
        assumptions_for(POWER, changes)
