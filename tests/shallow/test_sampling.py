import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.render.display import METRIC
from core.render.shallow.boreholes import sampling_notes, shortcomings
from core.temperature.shallow.profile import deep_gradient_c_m, margin_at_c, temperature_at_c
from core.temperature.shallow.samples import depths_from_data_m, sample_boreholes, supported
from core.temperature.shallow.saved import parse_list
from core.temperature.shallow.survey import make_survey


def logs(*depths_m):
    """A borehole for each list of depths, at 10 °C plus 30 °C/km."""
    rows = [
        (f"B{number}", 2 + 0.01 * number, 42 + 0.01 * (number % 3), depth, 10 + 0.03 * depth)
        for number, depths in enumerate(depths_m)
        for depth in depths
    ]
    return pd.DataFrame(rows, columns=["well", "longitude", "latitude", "depth_m", "temperature_c"])


def test_logs_are_interpolated_but_never_extrapolated():
    samples = sample_boreholes(logs([0, 40, 60, 140, 160], [0, 30, 70, 120], [0, 3000], [49.9]), [50, 150])
    np.testing.assert_array_equal(samples.depth_m, [[50, 150], [50, 120], [np.nan] * 2, [50, np.nan]])
    np.testing.assert_allclose(samples.temperature_c[:2], [[11.5, 14.5], [11.5, 13.6]])
    np.testing.assert_array_equal(samples.places["surface_temperature_c"], [10, 10, 10, np.nan])


@given(st.lists(st.lists(st.integers(2, 400), min_size=1, max_size=6), min_size=1, max_size=4))
def test_samples_lie_on_the_profile_and_within_the_borehole(depths_m):
    samples = sample_boreholes(logs(*depths_m).sample(frac=1, random_state=0).sort_values("well"), [50, 150])
    np.testing.assert_allclose(samples.temperature_c, 10 + 0.03 * samples.depth_m)
    for sampled_m, read_m in zip(samples.depth_m, depths_m, strict=True):
        assert not ((sampled_m < min(read_m)) | (sampled_m > max(read_m))).any()


def test_depths_come_from_the_data():
    assert depths_from_data_m(logs(*[[0, 30, 90]] * 8)) == (30, 90)
    assert depths_from_data_m(logs(*[range(0, 640, 10)] * 8)) == (50, 150, 300, 630)
    bottoms = logs(*np.random.default_rng(0).uniform(900, 3300, (60, 1)))
    samples = sample_boreholes(bottoms, depths_from_data_m(bottoms))
    assert supported(samples).all() and samples.known.sum() == 60


def test_a_depth_that_nothing_reaches_gives_way_to_the_nearest():
    survey = make_survey(logs(*[range(0, 101, 10)] * 8), [50, 150])
    assert survey.learned_m == (50, 100)
    unreached, no_elevation, no_surface = shortcomings(survey, METRIC)
    assert "reach 150 m" in unreached and "50 m and 100 m" in unreached
    assert "elevations" in no_elevation and "surface temperatures" in no_surface


def test_boreholes_that_teach_little_or_nothing_are_counted():
    survey = make_survey(logs(*[[50, 150]] * 6, [50], [50, 120], [2000]))
    assert sampling_notes(survey, METRIC)[1:] == [
        "150 m: read in 6 boreholes; 1 more teach it from their nearest reading; 2 lack it.",
        "1 borehole with no reading near any learned depth: not used to train.",
    ]


def test_an_unknown_surface_is_projected_from_the_profiles():
    survey = make_survey(logs(*[[50, 150]] * 6))
    np.testing.assert_allclose(survey.ground.surface_c(survey.samples.places, np.zeros(6)), 10, atol=0.02)


def test_too_few_boreholes_are_refused():
    with pytest.raises(InputError, match="at least 5 boreholes"):
        make_survey(logs(*[[50, 150]] * 4))


def test_other_depths_follow_the_profile_and_keep_warming():
    knots_m, knot_c = np.array([0, 50, 150.0]), np.array([[10, 12, 17.0], [10, 20, 15]])
    depth_m = np.tile([0, 25, 120, 180.0], (2, 1))
    found_c = temperature_at_c(knots_m, knot_c, deep_gradient_c_m(knots_m, knot_c, 0.05), depth_m)
    np.testing.assert_allclose(found_c, [[10, 11, 15.5, 18.5], [10, 15, 16.5, 15.3]])
    margin_c = margin_at_c(knots_m, np.ones((1, 3)), np.array([[0.01]]), np.array([[50, 100, 150, 300.0]]))
    np.testing.assert_allclose(margin_c, [[1, 1.25, 1, 2.5]])


def test_typed_lists():
    assert parse_list(" 12.5, 50;150 ", "") == [12.5, 50, 150]
    for text in ("1,000", "-50", "50 ft", ""):
        with pytest.raises(InputError):
            parse_list(text, "50, 150")
