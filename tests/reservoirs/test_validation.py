import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from core.errors import InputError
from core.progress import Cancelled, Progress
from core.reservoirs import Scores, Settings, Validation, compare, history, search, tuning
from core.reservoirs.preparation import oversample, prepare
from core.reservoirs.settings import CLASSIFIERS
from core.reservoirs.splits import stratified_folds, stratified_split
from tests.reservoirs.tables import QUICK, blobs, labelled_classes, labelled_example, noise

seeds = st.integers(0, 10_000)


def test_the_defaults_are_table_5():
    assert list(Settings().parameters.values()) == [100, 8, 0.05, 0.1, 0.001, 0.001, 2, 0.8, 1]


def test_separate_classes_of_the_papers_sizes_reach_its_accuracy():
    scores = Validation(labelled_classes(labelled_example())).score(Settings())
    assert scores.accuracy >= 0.96
    assert scores.baseline == pytest.approx(35 / 102)
    assert np.bincount(scores.rows).tolist() == [3] * 102


def shuffled_classes(seed):
    frame = labelled_example().drop(columns="Well")
    return labelled_classes(frame.assign(Kind=np.random.default_rng(seed).permutation(list(frame["Kind"]))))


@pytest.mark.parametrize("reduction", ["none", "pca", "sae"])
def test_shuffled_labels_score_at_chance(reduction):
    """With SMOTE before the split, as in the paper, mean recall here is over 0.5."""
    settings = replace(QUICK, reduction=reduction)
    runs = [Validation(shuffled_classes(seed), repeats=1).score(settings).overall() for seed in range(2)]
    assert np.mean([run["recall"] for run in runs]) < 0.28  # chance is 0.2
    assert np.mean([run["accuracy"] for run in runs]) < 35 / 102


def test_a_search_on_shuffled_labels_scores_at_chance():
    found = search(Validation(shuffled_classes(0)), Settings("neighbours"), "grid")
    assert found.nested.overall()["recall"] < 0.3
    assert "not clearly better" in found.nested.warning()


@pytest.mark.parametrize("reduction", ["pca", "sae"])
def test_held_out_rows_cannot_change_what_a_fold_learns(reduction):
    frame = labelled_example()
    frame.loc[::7, "Porosity (%)"] = np.nan
    honest, spoiled = (Validation(labelled_classes(frame), repeats=1) for _ in range(2))
    spoiled.values[spoiled.folds[0][1]] *= 50
    first, second = (each.prepared(Settings(reduction=reduction)) for each in (honest, spoiled))
    np.testing.assert_allclose(first[0].rows, second[0].rows, atol=1e-6)
    assert not np.allclose(first[1].rows, second[1].rows, atol=1e-3)


def test_wells_and_copies_do_not_leak():
    sites = noise(30).assign(Kind=list("ab") * 15, Well=[f"W{number}" for number in range(30)])
    copies = pd.concat([sites] * 4, ignore_index=True)
    near_copies = copies.assign(**(copies.iloc[:, :4] + 0.001 * noise(120, seed=1)))

    def accuracy(frame):
        return Validation(labelled_classes(frame), repeats=1).score(Settings("neighbours")).accuracy

    assert accuracy(near_copies.drop(columns="Well")) > 0.9
    assert accuracy(near_copies) < 0.7
    assert accuracy(copies.drop(columns="Well")) < 0.7


@given(seeds)
def test_folds_are_stratified_and_keep_groups_whole(seed):
    random = np.random.default_rng(seed)
    labels, groups = random.integers(4, size=40), random.integers(12, size=40)
    folds = stratified_folds(labels, groups, seed=seed)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(40))
    assert not any(
        set(groups[train]) & set(groups[test]) for train, test in [*folds, stratified_split(labels, groups)]
    )
    counts = [
        np.bincount(labels[test], minlength=4)
        for _, test in stratified_folds(labels, np.arange(40), seed=seed)
    ]
    assert np.ptp(counts, axis=0).max() <= 1
    held_out = np.bincount(labels[stratified_split(labels, np.arange(40))[1]], minlength=4)
    assert np.abs(held_out - 0.3 * np.bincount(labels, minlength=4)).max() < 1


def test_smote_copes_with_classes_of_one_two_and_four():
    labels = np.repeat(np.arange(4), [20, 1, 2, 4])
    rows = np.random.default_rng(0).random((27, 2)) + 10 * labels[:, None]
    more_rows, more_labels = oversample(rows, labels)
    assert np.bincount(more_labels).tolist() == [20] * 4
    assert (more_rows // 10 == more_labels[:, None]).all()
    assert [len(np.unique(more_rows[more_labels == label], axis=0)) for label in (1, 2, 3)] == [1, 20, 20]


@pytest.mark.parametrize("smote", [True, False])
@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_every_classifier_takes_tiny_classes_and_gaps(classifier, smote):
    frame = blobs([20, 16, 4, 2, 1])
    frame.loc[::5, "feature p"] = np.nan
    validation = Validation(labelled_classes(frame), repeats=1)
    parameters = {"n_estimators": 15} if classifier in ("xgboost", "forest") else {}
    settings = Settings(classifier, smote=smote, parameters=parameters)
    scores = validation.score(settings)
    np.testing.assert_allclose(scores.probabilities.sum(axis=1), 1, rtol=1e-5)
    assert scores.by_class()["recall"].iloc[:2].min() >= 0.85
    assert scores.by_class().loc["k4", "recall"] == 0
    assert [note.split(",")[0] for note in validation.notes(settings)] == [
        "Imputed 9 gaps",
        "A class of one reservoir or one well cannot be found when held out: k4.",
    ]


@given(seeds)
def test_scores_match_scikit_learn(seed):
    random = np.random.default_rng(seed)
    truth, chances = np.r_[0, 1, 2, random.integers(3, size=17)], random.dirichlet(np.ones(3), 20)
    scores = Scores(Settings(), tuple("abc"), np.arange(20), np.arange(20) % 2, truth, chances, 0.5, 0.25)
    expected = metrics.precision_recall_fscore_support(
        truth, scores.predicted, average="macro", zero_division=0
    )
    assert list(scores.overall().values()) == pytest.approx(
        [*expected[:3], np.mean(truth == chances.argmax(1))]
    )
    assert scores.roc()[2] == pytest.approx(metrics.roc_auc_score(np.eye(3)[truth], chances, average="micro"))


def test_the_accuracy_range_is_wilsons_and_repeats_do_not_narrow_it():
    truth = np.tile(np.r_[np.zeros(8, int), 1, 1], 3)
    scores = Scores(
        Settings(), ("a", "b"), np.tile(np.arange(10), 3), truth, truth, np.eye(2)[0 * truth], 0.8, 0.25
    )
    assert scores.accuracy_range == pytest.approx((0.4902, 0.9433), abs=1e-4)


def test_the_autoencoder_learns_a_sparse_code():
    classes = labelled_classes(labelled_example())
    (prepared,) = prepare([(classes.reservoirs.values, classes.labels)], Settings(reduction="sae", width=3))
    first, last = prepared.reduction.curves[[0, -1]]
    assert prepared.rows.shape == (175, 3)
    assert last[0] < first[0] / 5
    assert last[1] < first[1] / 2
    assert prepared.rows[:102].sum(axis=1).mean() == pytest.approx(
        last[1], rel=0.02
    )  # numpy agrees with torch


def test_the_comparison_has_the_papers_tables():
    validation = Validation(labelled_classes(blobs([12, 12, 12], columns=5)), "70/30")
    comparison = compare(
        validation, replace(QUICK, reduction="pca", width=3), {"forest": {"n_estimators": 5}}
    )
    assert [(each.settings.reduction, each.settings.width) for each in comparison.widths] == [
        ("pca", 3),
        ("pca", 4),
        ("sae", 3),
        ("sae", 4),
    ]
    assert [each.settings.name for each in comparison.reductions] == ["XGBoost", "PCA-XGBoost", "SAE-XGBoost"]
    assert [each.settings.name for each in comparison.classifiers] == [
        f"PCA-{name}" for name in CLASSIFIERS.values()
    ]
    assert min(each.accuracy for each in comparison.classifiers) > 0.9


@pytest.mark.parametrize("kind", ["fast", "grid"])
def test_a_search_mends_bad_settings(kind, monkeypatch):
    monkeypatch.setattr(tuning, "FAST_CANDIDATES", 4)
    start = QUICK.with_parameters({"min_child_weight": 100})
    found = search(Validation(labelled_classes(blobs([15, 15, 15]))), start, kind, ["min_child_weight"])
    assert found.best.parameters["min_child_weight"] < 100
    assert found.nested.accuracy > 0.9
    assert found.summary().endswith("better.")


@pytest.mark.parametrize("split", ["folds", "70/30"])
def test_the_history_tells_real_changes_from_chance(split):
    validation, runs = Validation(labelled_classes(labelled_example()), split, repeats=1), []
    for change in ({}, {}, {"min_child_weight": 100}, {}, {"reg_alpha": 0.002}):
        runs = json.loads(
            json.dumps(history.with_run(runs, validation, validation.score(QUICK.with_parameters(change))))
        )
    table = history.history_table(history.runs_on(runs, validation), validation)
    assert table["Against the last"].tolist()[1:3] == ["worse", "better"]
    assert table["Against the last"].iloc[3] in ("no change", "within chance")
    assert table["Change"].iloc[1] == "Least leaf weight 100"
    assert not history.runs_on(runs, Validation(shuffled_classes(0)))


def test_bad_settings_get_one_sentence():
    validation = Validation(labelled_classes(blobs([9, 9], columns=3)))
    with pytest.raises(InputError, match="max_depth must be a whole number from 1 to 16"):
        Settings(parameters={"max_depth": 2.5})
    with pytest.raises(InputError, match="has no setting 'depth'"):
        Settings(parameters={"depth": 2})
    with pytest.raises(InputError, match="cannot reduce 3 features to 4"):
        validation.score(Settings(reduction="pca"))
    with pytest.raises(InputError, match="19,683 combinations"):
        search(validation, Settings(), "grid", list(Settings().parameters))


def test_a_search_can_be_cancelled():
    def stop(fraction, *_):
        if fraction > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        search(Validation(labelled_classes(blobs([9, 9]))), QUICK, progress=Progress(stop))
