from dataclasses import replace

import numpy as np
import pytest

from core.errors import InputError
from core.temperature.log_check import check_logs
from core.temperature.mapping import ModelChoice
from core.temperature.predictors import reason_to_keep_out
from core.temperature.schemes import make_schemes
from core.temperature.validation import (
    compare_models,
    predictor_importance,
    search_settings,
    with_baseline,
)
from core.wells.neighbours import GaussianNeighbours
from core.wells.study import example_wells, prepare
from core.wells.synthetic import SyntheticBasin

BASIN = SyntheticBasin(seed=7, wells=400)
WELLS = prepare(example_wells(BASIN), synthetic=True)


def test_no_held_out_well_or_depth_is_in_training():
    readings = WELLS.readings
    (wells, blocks, deepest), notes = make_schemes(readings)
    for scheme in (wells, blocks):
        assert sorted(np.concatenate([held for _, held in scheme.folds])) == list(range(len(readings)))
        assert not any(
            set(readings["well"].iloc[kept]) & set(readings["well"].iloc[held]) for kept, held in scheme.folds
        )
    [(kept, held)] = deepest.folds
    assert readings["depth_m"].iloc[kept].max() < readings["depth_m"].iloc[held].min()
    assert (blocks.title, notes) == ("50 km blocks", [])


def test_the_comparison_finds_the_better_model_and_says_it_is_no_chance():
    comparison = compare_models(WELLS, [ModelChoice("auto"), ModelChoice("mean-gradient")])
    mae = comparison.scores().pivot_table("mae", "scheme", "model")
    assert (mae["auto"] < mae["mean-gradient"]).all()
    assert comparison.paired_tests().set_index("scheme")["p_value"]["wells"] < 0.05
    assert comparison.error_by_depth("wells", "auto")["sparse"].iloc[-1]


def test_what_the_data_cannot_bear_gets_a_sentence_and_the_rest_runs():
    with pytest.raises(InputError, match="at least 10 wells"):
        make_schemes(WELLS.readings.tail(6))
    gathered = example_wells(SyntheticBasin(wells=40, logs=0))
    gathered.readings["depth_m"] = 2000.0
    comparison = compare_models(prepare(gathered), [ModelChoice("conduction"), ModelChoice("ridge")])
    assert set(comparison.scores()["model"]) == {"conduction"}
    assert "deepest readings needs" in comparison.notes[0]
    assert "one depth" in comparison.notes[1]


def test_the_search_finds_the_planted_heat_production_and_depth_matters_most():
    assert search_settings(WELLS, ModelChoice("conduction"))["heat_production_uw_m3"].iloc[0] == 0
    assert predictor_importance(WELLS, ModelChoice("auto", predictors=("elevation_m",))).idxmax() == "depth"


def test_logs_are_predicted_without_their_own_readings():
    errors = check_logs(WELLS, [ModelChoice("auto")]).errors
    assert len(errors) == BASIN.logs
    assert errors["nearest_well_km"].min() > 0
    assert errors["mae_c"].median() < 2


def test_columns_made_from_the_target_are_kept_out_whatever_their_name():
    readings = SyntheticBasin(seed=7, wells=2000, logs=0).readings
    gradient = ((readings["temperature_c"] - 10) / readings["depth_m"]).to_numpy()
    geology = np.sin(3 * readings["longitude"]) * np.cos(4 * readings["latitude"])
    assert "name" in reason_to_keep_out("HeatFlow", geology.to_numpy(), readings)
    for leak in (gradient, readings["temperature_c"].to_numpy() / readings["depth_m"].to_numpy() ** 0.5):
        assert "comes from the temperature" in reason_to_keep_out("x7", leak, readings)
    assert "depth" in reason_to_keep_out("x7", readings["depth_m"].to_numpy() / 0.3048, readings)
    assert reason_to_keep_out("sediment", geology.to_numpy(), readings) == ""


def test_neighbours_average_more_where_values_are_noisier():
    random = np.random.default_rng(0)
    points_km = random.uniform(0, 100, (600, 2))
    smooth = np.sin(points_km[:, :1] / 8)
    exact, noisy = (
        GaussianNeighbours(points_km, smooth),
        GaussianNeighbours(points_km, smooth + random.normal(0, 1, (600, 1))),
    )
    assert noisy.width_km > exact.width_km
    assert np.abs(exact(points_km) - smooth).mean() < 0.05


def test_a_forest_loses_to_one_gradient_where_that_is_the_truth_and_not_among_hot_spots():
    choices, gathered = with_baseline([ModelChoice("random-forest")]), example_wells(BASIN)
    plain = gathered.readings.assign(
        temperature_c=10 + 0.03 * gathered.readings["depth_m"], surface_temperature_c=10.0
    )
    comparison = compare_models(prepare(replace(gathered, readings=plain, formations=None)), choices)
    assert comparison.lost_to_baseline("random-forest") == comparison.schemes
    assert not compare_models(WELLS, choices).lost_to_baseline("random-forest")
