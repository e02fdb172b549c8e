from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some

from core.errors import InputError
from core.learning.metrics import coverage
from core.temperature import make_model
from core.temperature.auto.batched import cholesky, packed_pairs, solve_lower, solve_upper
from core.temperature.auto.covariance import Covariance, horizontal_ranges_km
from core.temperature.auto.support import Observations
from core.temperature.auto.tuning import STARTING_WEIGHTS, _scorer
from core.temperature.models import MAPPING_MODELS
from core.wells.synthetic import SyntheticBasin

BASIN = SyntheticBasin(seed=11, wells=1100, logs=0)
KNOWN, UNSEEN = BASIN.readings[:700], BASIN.readings[700:]
POINT = ["longitude", "latitude", "depth_m"]


def error_c(model, points, truth_c=None):
    truth_c = BASIN.temperature_c(*points[POINT].to_numpy().T) if truth_c is None else truth_c
    return np.abs(model.predict(points[POINT])["temperature_c"] - truth_c).mean()


def linear_field(longitude, latitude, depth_m):
    return pd.DataFrame({"longitude": longitude, "latitude": latitude, "depth_m": depth_m}).eval(
        "temperature_c = 12 + 0.03 * depth_m"
    )


@pytest.fixture(scope="module")
def auto():
    return make_model("auto").fit(KNOWN)


@pytest.mark.parametrize("name", MAPPING_MODELS)
def test_every_model_predicts_unseen_wells_within_its_interval_and_returns_from_the_cache(name):
    predicted = make_model(name).fit(KNOWN, cached=True).predict(UNSEEN[POINT])
    assert predicted.index.equals(UNSEEN.index)
    assert np.abs(predicted["temperature_c"] - UNSEEN["temperature_c"]).mean() < (
        9 if name == "mean-gradient" else 6
    )
    assert 0.85 <= coverage(UNSEEN["temperature_c"], predicted["low_c"], predicted["high_c"]) <= 0.96
    again = make_model(name)
    again._learn = None
    pd.testing.assert_frame_equal(again.fit(KNOWN, cached=True).predict(UNSEEN[POINT]), predicted)


def test_auto_beats_xgboost_among_the_wells_and_far_below_them(auto):
    trees, deep = make_model("xgboost").fit(KNOWN), UNSEEN.assign(depth_m=5500.0)
    assert error_c(auto, UNSEEN) < 0.7 * error_c(trees, UNSEEN)
    assert error_c(auto, deep) < 0.3 * error_c(trees, deep)


def test_auto_keeps_warming_and_grows_less_sure_below_and_away(auto):
    profiles = auto.columns(UNSEEN)(np.arange(3000, 12_001, 250.0))
    assert (np.diff(profiles.temperature_c) > 1).all()
    assert (profiles.margin_c[:, -1] > 3 * profiles.margin_c[:, 0]).all()
    away = auto.columns(UNSEEN.assign(latitude=UNSEEN["latitude"] + 4))(np.array([3000.0]))
    assert np.median(away.margin_c) > 1.5 * np.median(profiles.margin_c[:, 0])


def test_points_in_any_order_and_grouping_get_the_same_answer(auto):
    points = pd.concat(
        [UNSEEN[POINT][:40], *(UNSEEN[POINT][:7].assign(depth_m=depth) for depth in (10.0, 900.0, 4000.0))]
    ).sample(frac=1, random_state=0)
    one_by_one = pd.concat([auto.predict(points.iloc[[row]]) for row in range(len(points))])
    np.testing.assert_allclose(auto.predict(points), one_by_one, atol=0.02)
    assert auto.predict(points[:0]).empty


def test_a_few_wrong_values_hardly_move_auto(auto):
    spoiled = KNOWN.copy()
    spoiled.loc[::40, "temperature_c"] = 1.8 * spoiled["temperature_c"][::40] + 32
    spoiled.loc[5::90, "temperature_c"] = 1.0
    assert error_c(make_model().fit(spoiled), KNOWN) < 1.3 * error_c(auto, KNOWN)


def test_one_dense_wrong_log_does_not_outvote_the_wells(auto):
    log = linear_field(KNOWN["longitude"][0] + 0.01, KNOWN["latitude"][0], np.linspace(0, 3000, 20_000))
    log = log.assign(well="Log", temperature_c=log["temperature_c"] * 1.5)
    assert error_c(make_model().fit(pd.concat([KNOWN, log])), UNSEEN) < 1.2 * error_c(auto, UNSEEN)


def test_fifteen_wells_give_honest_intervals():
    covered = []
    for seed in range(12):
        readings = replace(BASIN, seed=seed, wells=115).readings
        predicted = make_model().fit(readings[:15]).predict(readings[15:])
        covered.append(coverage(readings["temperature_c"][15:], predicted["low_c"], predicted["high_c"]))
    assert 0.85 <= np.mean(covered) <= 0.97


@pytest.mark.parametrize("layout", ["line", "one depth", "antimeridian"])
def test_awkward_layouts_give_the_plain_geotherm(layout):
    random = np.random.default_rng(0)
    east, north, depth_m = (
        random.uniform(-0.5, 0.5, 60),
        random.uniform(46, 47, 60),
        random.uniform(500, 2500, 60),
    )
    readings = {
        "line": linear_field(east, 46.5, depth_m),
        "one depth": linear_field(east, north, 2000.0),
        "antimeridian": linear_field((east + 360) % 360 - 180, north, depth_m),
    }[layout]
    assert error_c(make_model().fit(readings), readings.assign(depth_m=3000.0), 102) < 1


def test_a_real_predictor_and_the_stratigraphy_help():
    truth = KNOWN.assign(salt=np.random.default_rng(0).normal(size=len(KNOWN))).eval(
        "temperature_c = temperature_c + 5 * salt"
    )
    model = make_model("auto", predictors=["salt"]).fit(truth)
    shift_c = model.predict(UNSEEN.assign(salt=1.0)) - model.predict(UNSEEN.assign(salt=0.0))
    assert shift_c["temperature_c"].mean() == pytest.approx(5, abs=0.7)
    layered = make_model("conduction", formations=BASIN.formations, heat_production_uw_m3=0).fit(KNOWN)
    deep = UNSEEN.assign(depth_m=5000.0)
    assert error_c(layered, deep) < 0.4 * error_c(
        make_model("conduction", heat_production_uw_m3=0).fit(KNOWN), deep
    )


@pytest.mark.parametrize(
    ("name", "readings", "cause"),
    [
        ("auto", KNOWN[:3], "at least 5 wells"),
        ("auto", KNOWN[:0], "at least 5 wells"),
        ("auto", KNOWN.assign(longitude=5.0, latitude=50.0), "one spot"),
        ("auto", KNOWN.drop(columns="latitude"), "lacks the column latitude"),
        ("auto", KNOWN.assign(depth_m=KNOWN["depth_m"].mask(KNOWN.index == 4)), "row 4"),
        ("ridge", KNOWN.assign(depth_m=1000.0), "one depth"),
        ("kriging", KNOWN, "no model 'kriging'"),
    ],
)
def test_bad_input_names_its_cause(name, readings, cause):
    with pytest.raises(InputError, match=cause):
        make_model(name).fit(readings)


@given(some.integers(1, 12), some.integers(0, 1000))
def test_batched_solves_match_lapack(size, seed):
    random = np.random.default_rng(seed)
    roots, right = random.normal(size=(3, size, size)), random.normal(size=(3, size, 2))
    matrices = roots @ roots.transpose(0, 2, 1) + np.eye(size)
    factor = cholesky(matrices.transpose(1, 2, 0)[packed_pairs(size)[:2]], size)
    solved = solve_upper(factor, solve_lower(factor, right.transpose(1, 2, 0).copy()))
    np.testing.assert_allclose(solved.transpose(2, 0, 1), np.linalg.solve(matrices, right), atol=1e-9)


def test_the_tuning_gradient_matches_finite_differences():
    x_km, y_km, depth, departure, radius2, members = np.random.default_rng(1).uniform(0.1, 2, (6, 7, 30))
    ranges_km, weights = horizontal_ranges_km(0.2, 4), STARTING_WEIGHTS.astype(float)
    score = _scorer(Observations(x_km, y_km, depth, departure, radius2, members / 2, 0 * depth), ranges_km)
    total, slopes = score(Covariance(ranges_km, weights))
    differences = [
        (score(Covariance(ranges_km, weights + step))[0] - total) / 1e-7
        for step in 1e-7 * np.eye(len(weights))
    ]
    np.testing.assert_allclose(slopes, differences, rtol=1e-3, atol=1e-3)
