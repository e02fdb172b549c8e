import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, silhouette_score

from core.errors import InputError
from core.reservoirs import clustering, compare_methods, feature_weights, find_classes, rank_classes
from core.reservoirs.example import synthetic_reservoirs
from core.reservoirs.scaling import Scaler, principal_axes
from tests.reservoirs.tables import blobs, labelled_classes, labelled_example, noise, reservoirs_of

seeds = st.integers(0, 10_000)


def test_the_example_is_recovered_and_lettered_from_cool_to_hot():
    frame, truth = synthetic_reservoirs()
    classes = find_classes(reservoirs_of(frame))
    assert classes.evidence.suggested == 5
    assert adjusted_rand_score(truth, classes.labels) == 1
    assert (np.diff(classes.means[:, 4]) > 0).all()
    assert not classes.warnings()
    methods = compare_methods(classes).set_index("Method")
    assert (methods["Agreement"] > 0.9).all()
    assert methods.loc["DBSCAN", "Unclustered"] == 4  # the hot class is too sparse for it


def test_letters_do_not_depend_on_the_order_of_rows_or_columns():
    frame = noise(50)
    shuffled = frame.sample(frac=1, random_state=1)
    labels = find_classes(reservoirs_of(frame), 4).labels
    assert (find_classes(reservoirs_of(shuffled), 4).labels == labels[shuffled.index]).all()
    apart = blobs([10, 20, 15]).drop(columns="Kind")
    assert (
        find_classes(reservoirs_of(apart)).labels == find_classes(reservoirs_of(apart.iloc[:, ::-1])).labels
    ).all()


@pytest.mark.parametrize("shape", ["normal", "flat", "skewed", "correlated"])
def test_tables_without_classes_are_called_noise(shape):
    frame = noise(100, 6)
    frame = {
        "normal": frame,
        "flat": pd.DataFrame(np.random.default_rng(0).random((100, 6)), columns=frame.columns),
        "skewed": np.exp(0.7 * frame),
        "correlated": frame.add(4 * frame["feature p"], axis=0),
    }[shape]
    assert "no better than noise" in find_classes(reservoirs_of(frame)).warnings()[0]


def test_splitting_a_real_class_is_unstable():
    rows = reservoirs_of(blobs([40, 40]))
    assert not find_classes(rows).warnings()
    assert find_classes(rows, 7).evidence.stability.min() < 0.6


def test_a_table_too_large_to_fit_whole_is_still_assigned(monkeypatch):
    monkeypatch.setattr(clustering, "FITTED_ROWS", 40)
    monkeypatch.setattr(clustering, "SILHOUETTE_ROWS", 40)
    rows = reservoirs_of(blobs([50, 30, 40]))
    for method in clustering.METHODS:
        assert find_classes(rows, 3, method).sizes.tolist() == [50, 30, 40]


@pytest.mark.parametrize(
    ("frame", "count", "message"),
    [
        (noise(8), 9, "9 clusters are too many for 8 rows; ask for 7 or fewer"),
        (pd.concat([noise(3)] * 4), 4, "too many for 3 different rows"),
        (noise(8), 1, "must be from 2 to 7"),
        (noise(8), 0, "must be from 2 to 7"),
    ],
)
def test_an_impossible_number_of_clusters_is_refused(frame, count, message):
    with pytest.raises(InputError, match=message):
        find_classes(reservoirs_of(frame), count)


def test_descriptions_and_ranks_follow_the_figures_and_weights():
    classes = labelled_classes(labelled_example())
    ranking = rank_classes(classes)
    assert ranking.loc["E", "rank"] == 1
    for name, word in {"A": "shallow", "B": "deep", "C": "thin cap", "D": "thick cap", "E": "hot"}.items():
        assert word in ranking.loc[name, "description"].split(", ")
    features = classes.reservoirs.features
    nothing = dict.fromkeys((feature.kind for feature in features), 0)
    assert rank_classes(classes, feature_weights(features, nothing))["rank"].isna().all()
    shallowest = rank_classes(classes, feature_weights(features, nothing | {"depth": -1}))
    assert shallowest.sort_values("rank").index.tolist() == list("ACDEB")


def test_a_score_by_hand():
    frame = pd.DataFrame({"p": [0, 1, 2, 8, 9, 10.0], "q": [5, 5, 20, 0, 1, 14.0], "Kind": list("aaabbb")})
    ranking = rank_classes(labelled_classes(frame), np.array([3, -1]))
    np.testing.assert_allclose(ranking["score"], [(3 * 10 + 50) / 4, (3 * 90 + 75) / 4])


@given(seeds, st.integers(2, 6))
def test_silhouettes_match_scikit_learn(seed, count):
    random = np.random.default_rng(seed)
    points, labels = random.random((20, 3)), np.r_[0, 1, 1, random.integers(-1, count, 17)]
    expected = silhouette_score(points[labels >= 0], labels[labels >= 0])
    assert clustering.Silhouettes(points)(labels) == pytest.approx(expected)


@given(seeds)
def test_principal_axes_match_scikit_learn(seed):
    points = np.random.default_rng(seed).normal(size=(30, 4)) * [1, 2, 4, 8]
    axes, shares = principal_axes(points)
    reference = PCA().fit(points)
    np.testing.assert_allclose(axes.T, reference.components_, atol=1e-7)
    np.testing.assert_allclose(shares, reference.explained_variance_ratio_)


@given(seeds)
def test_filling_keeps_known_values_and_stays_in_range(seed):
    random = np.random.default_rng(seed)
    values = np.where(random.random((15, 4)) < 0.3, np.nan, random.normal(size=(15, 4)) * 1e6)
    scaler = Scaler.fit(values)
    filled, known = scaler.filled(values), np.isfinite(values)
    assert ((filled >= 0) & (filled <= 1 + 1e-12)).all()
    np.testing.assert_equal(filled[known], scaler.scale(values)[known])


def test_a_gap_is_filled_from_similar_reservoirs_not_from_the_median():
    values = blobs([40, 6], columns=2, apart=100).iloc[:, :2].to_numpy()
    assert Scaler.fit(values).filled(np.array([[100.0, np.nan]]))[0, 1] > 0.95


@pytest.mark.parametrize("seed", range(4))
def test_forty_rows_tell_classes_from_noise(seed):
    real = blobs([14, 13, 13], apart=4, seed=seed).drop(columns="Kind")
    assert not find_classes(reservoirs_of(real), 3).noise_warning()
    assert find_classes(reservoirs_of(noise(40, seed=seed))).noise_warning()


def test_classes_with_the_same_words_are_told_apart():
    frame = pd.DataFrame({"p": [0, 1, 0, 1, 8, 9, 12, 13], "q": [1, 0, 0, 1.5, 9, 8, 8, 10]})
    described = rank_classes(labelled_classes(frame.assign(Kind=list("aaaabbcc"))))["description"]
    assert described.tolist() == [
        "low q, low p",
        "high q, high p, lower p than c",
        "high p, high q, higher p than b",
    ]
