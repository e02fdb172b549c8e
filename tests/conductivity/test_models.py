from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.conductivity import Augmentation, Study, Validation, models
from core.conductivity.comparison import Change, Pair, bootstrap_changes, compare, verdict
from core.conductivity.mixing import MixingLaw, geometric_mean
from core.conductivity.models import MODELS, Recipe, fit_model
from core.conductivity.network import Network
from core.conductivity.quantities import further_predictor
from core.conductivity.residual import ResidualModel
from core.conductivity.validation import cross_validate
from core.errors import InputError
from core.learning.metrics import coverage, regression_scores
from core.progress import Cancelled, Progress
from tests.conductivity.laws import LAWS, cracked, geometric, layered, rocks

THREE_FOLDS = Validation(folds=3)


def with_conductivity(samples, values):
    return replace(samples, values=samples.values.assign(conductivity_w_mk=values))


def rmse(model, samples):
    return regression_scores(samples.conductivity_w_mk, model.predict(samples.inputs))["rmse"]


def test_the_geometric_mean_by_hand():
    np.testing.assert_allclose(geometric_mean(np.array([0, 0.5, 1]), 4.0, 0.25), [4, 1, 0.25])


@given(st.floats(1.5, 6), st.floats(0.03, 1.2))
def test_the_law_and_the_default_recover_an_exact_law(matrix, pore):
    inputs = rocks(geometric, 0).inputs
    exact = geometric_mean(inputs["porosity_fraction"].to_numpy(), matrix, pore)
    law = MixingLaw().fit(inputs, exact)
    assert (law.matrix_w_mk, law.pore_w_mk) == pytest.approx((matrix, pore))
    np.testing.assert_allclose(ResidualModel().fit(inputs, exact).predict(inputs), exact, rtol=1e-6)


def test_the_law_never_lets_pores_conduct_better_than_the_matrix():
    inputs = rocks(geometric, 0).inputs
    law = MixingLaw().fit(inputs, 2 + inputs["porosity_fraction"].to_numpy())
    assert law.pore_w_mk == law.matrix_w_mk


def test_levenberg_marquardt_finds_a_function_that_the_network_can_hold():
    inputs = np.random.default_rng(0).normal(size=(300, 2))
    target = np.abs(inputs[:, 0]) - inputs[:, 1]
    predicted = Network().fit(inputs[:200], target[:200]).predict(inputs[200:])
    assert np.abs(predicted - target[200:]).mean() < 0.005


def test_the_papers_settings():
    svr, forest, network = (
        fit_model(rocks(geometric, 0), Recipe(name)).learner for name in ("svr", "random-forest", "network")
    )
    assert (svr.kernel, svr.C, svr.epsilon) == ("rbf", 1, 0.1)
    assert (len(forest.estimators_), len(network.weights)) == (100, (3 + 1) * 10 + 11)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_learns_a_real_law_and_shows_no_skill_on_a_shuffled_target(model):
    samples, recipe = rocks(layered, 0), Recipe(model, Augmentation())
    shuffled = with_conductivity(samples, np.random.default_rng(0).permutation(samples.conductivity_w_mk))
    assert cross_validate(samples, recipe, THREE_FOLDS).scores()["r2"] > 0.45
    held_out = cross_validate(shuffled, recipe, THREE_FOLDS)
    assert held_out.scores()["r2"] < 0.05
    assert "no skill" in held_out.caution()


@pytest.mark.parametrize("recipe", [Recipe(), Recipe("svr", Augmentation(), search=True)])
def test_a_samples_own_conductivity_has_no_part_in_its_prediction(recipe):
    samples = rocks(cracked, 1)
    tested = THREE_FOLDS.splits(samples)[0][1]
    altered = with_conductivity(
        samples, samples.conductivity_w_mk * np.where(np.isin(range(47), tested), 2, 1)
    )
    before, after = (cross_validate(each, recipe, THREE_FOLDS).predicted_w_mk for each in (samples, altered))
    np.testing.assert_array_equal(before[tested], after[tested])
    assert not np.allclose(before, after)


@pytest.mark.parametrize("validation", [Validation(), Validation(single_split=True)])
def test_repeated_measurements_stay_on_one_side(validation):
    twice = rocks(geometric, 0).take(np.tile(np.arange(47), 2))
    for train, test in validation.splits(twice):
        assert not set(train % 47) & set(test % 47)


def test_the_papers_split_tests_15_of_47():
    assert len(cross_validate(rocks(geometric, 0), validation=Validation(single_split=True)).samples) == 15


@pytest.mark.parametrize("model", ["auto", "network"])
def test_row_order_changes_no_score(model):
    samples = rocks(cracked, 3)
    scores = [
        Study(each, model).held_out().scores()["rmse"]
        for each in (samples, samples.take(np.arange(47)[::-1]))
    ]
    assert scores[0] == pytest.approx(scores[1], rel=1e-9)


def test_the_default_beats_the_papers_augmented_forest_on_every_law():
    for seed, law in enumerate(LAWS):
        samples, fresh = rocks(law, seed), rocks(law, seed, 1000)
        forest = fit_model(samples, Recipe("random-forest", Augmentation()))
        assert rmse(fit_model(samples, Recipe()), fresh) < 0.9 * rmse(forest, fresh)


@pytest.mark.parametrize("count", [12, 47, 300])
def test_the_interval_holds_nine_samples_in_ten(count):
    covered = []
    for seed in range(30):
        fresh = rocks(LAWS[seed % 5], seed, 200)
        _, low, high = fit_model(rocks(LAWS[seed % 5], seed, count), Recipe()).predict_interval(fresh.inputs)
        covered.append(coverage(fresh.conductivity_w_mk, low, high))
    assert np.mean(covered) == pytest.approx(0.9, abs=0.045)


def test_one_bad_measurement_hardly_moves_the_default():
    samples, fresh = rocks(cracked, 0), rocks(cracked, 0, 500)
    spoilt = with_conductivity(samples, samples.conductivity_w_mk * np.r_[3, np.ones(46)])
    assert rmse(fit_model(spoilt, Recipe()), fresh) < 1.15 * rmse(fit_model(samples, Recipe()), fresh)


def test_the_search_picks_the_settings_that_predict_best(monkeypatch):
    monkeypatch.setitem(models.CANDIDATES, "svr", [{"C": 1e-6}, {"C": 3.0}, {"C": 1e-5}])
    assert fit_model(rocks(geometric, 0), Recipe("svr", search=True)).learner.C == 3
    with pytest.raises(InputError, match="no settings to search"):
        Recipe(search=True)


def test_importance_finds_the_one_predictor_that_matters():
    samples, random = rocks(geometric, 0), np.random.default_rng(0)
    quartz = random.uniform(10, 50, 47)
    values = samples.values.assign(
        Quartz=quartz, conductivity_w_mk=1.5 + quartz / 30 + random.normal(0, 0.03, 47)
    )
    found = Study(
        replace(samples, values=values, predictors=(*samples.predictors, further_predictor("Quartz")))
    ).importance()
    assert found["predictor"][0] == "Quartz"
    # Shuffling the only cause leaves an error of √2 standard deviations.
    assert found["permutation_w_mk"][0] == pytest.approx(np.sqrt(2) * quartz.std() / 30 - 0.03, rel=0.1)
    assert found["permutation_w_mk"][1:].abs().max() < 0.03
    assert found["impurity"][0] > 0.9
    assert found["impurity_augmented"].sum() == pytest.approx(1)


def test_the_bootstrap_agrees_with_the_normal_interval():
    random = np.random.default_rng(0)
    plain, difference = random.uniform(1, 2, 400), random.normal(-0.1, 0.2, 400)
    rmse_change, mae_change = bootstrap_changes(plain, plain + difference)
    reach = 1.96 * difference.std() / 20
    assert mae_change.value == pytest.approx(difference.mean())
    assert (mae_change.low, mae_change.high) == pytest.approx(
        difference.mean() + np.array([-reach, reach]), abs=0.003
    )
    assert rmse_change.value == pytest.approx(
        np.sqrt(np.mean((plain + difference) ** 2)) - np.sqrt(np.mean(plain**2))
    )


def test_the_verdict_follows_both_intervals():
    run = cross_validate(rocks(geometric, 0))
    better, worse, unsure = Change(-0.2, -0.3, -0.1), Change(0.2, 0.1, 0.3), Change(-0.1, -0.3, 0.1)
    pairs = [Pair(run, run, *changes) for changes in ((better, better), (worse, worse), (better, unsure))]
    assert [pair.effect for pair in pairs] == ["helped", "hurt", "no clear effect"]
    assert verdict(pairs[:1]).startswith("Augmentation helped: it changed the held-out RMSE by -0.200")
    assert verdict(pairs).startswith("Augmentation helped 1 of the 3 models.")


def test_a_comparison_can_be_cancelled():
    def cancel(fraction, *_):
        if fraction > 0.01:
            raise Cancelled

    with pytest.raises(Cancelled):
        compare(rocks(geometric, 0), progress=Progress(cancel))


def test_ten_samples_and_one_predictor_are_enough():
    samples = rocks(geometric, 0, 10)
    for predictor in samples.predictors:
        study = Study(samples.with_predictors([predictor]))
        assert pd.Series(study.held_out().scores()).notna().all()
