import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from core.reservoirs import Settings, Validation, find_classes, fit_model, novelty, predict, read_newcomers
from core.reservoirs.drivers import contributions
from core.reservoirs.example import as_table, paper_reservoirs, synthetic_reservoirs
from core.reservoirs.model import load_model
from tests.reservoirs.tables import QUICK, labelled_classes, labelled_example, noise, reservoirs_of


@pytest.fixture(scope="module")
def model():
    return fit_model(labelled_classes(labelled_example()))


def classify(model, frame, **options):
    return predict(
        model, read_newcomers(as_table(frame, "new.csv"), model.classes.reservoirs.features), **options
    )


@pytest.mark.parametrize("seed", range(3))
def test_table_8_falls_in_the_hottest_class(seed):
    classes = find_classes(reservoirs_of(synthetic_reservoirs(seed=seed)[0]))
    prediction = predict(fit_model(classes), read_newcomers(paper_reservoirs(), classes.reservoirs.features))
    assert prediction.class_names == ["E"] * 4
    assert classes.means[:, 4].argmax() == 4


def test_fresh_reservoirs_are_classified_and_seldom_flagged(model):
    fresh = labelled_example(seed=1)
    prediction = classify(model, fresh, explained=2)
    assert np.mean(prediction.class_names == fresh["Kind"]) >= 0.96
    assert sum(map(bool, prediction.unlike)) <= 5
    assert "first 2 rows" in prediction.notes()[-1]


def test_strange_reservoirs_are_flagged(model):
    frame = pd.DataFrame(
        {"depth_m": [2600, 2600, 7000], "temperature_c": [127, 900, 110], "porosity": [16, 16, 21]}
    )
    assert classify(model, frame).unlike == [
        "",
        "Reservoir temperature is far above the training range",
        "no training reservoir has this combination of features",
    ]


def test_a_prospect_is_imputed_and_said_to_be(model):
    frame = pd.DataFrame(
        {"name": ["hot", "blank"], "temperature_c": [330, None], "gradient_c_per_km": [75, None]}
    )
    prediction = classify(model, frame)
    assert prediction.class_names == ["E", ""]
    assert prediction.imputed()[0].startswith("Heat flow, Fracturing structures, Reservoir depth, Porosity")
    assert set(prediction.drivers()[0].split(", ")) <= {"Geothermal gradient", "Reservoir temperature"}
    assert [warning.split()[0] for warning in prediction.warnings()] == ["Imputed", "No"]
    validation = Validation(model.classes, repeats=1)
    hidden = validation.score(QUICK, unknown=prediction.unknown_features)
    assert hidden.baseline < hidden.accuracy < validation.score(QUICK).accuracy - 0.03
    assert prediction.reliability(hidden).startswith("Given only these 2 of its 8 features")


def test_the_deciding_feature_is_named_and_contributions_add_up():
    frame = noise(120)
    model = fit_model(labelled_classes(frame.assign(Kind=np.where(frame["feature r"] > 0, "up", "down"))))
    values = np.array([[0.3, -1, 1.5, 0.2], [1, 1, -1.5, -1]])
    added = contributions(model, values, np.array([1, 1]))
    assert added[0, 2] > 0.4 and added[1, 2] < -0.4
    assert np.abs(added[:, [0, 1, 3]]).max() < 0.03
    assert np.diff(added.sum(axis=1)) == pytest.approx(np.diff(model.pipeline.probabilities(values)[:, 1]))


@pytest.mark.parametrize("settings", [QUICK, Settings("svm", "sae"), Settings("network", "pca", 3)])
def test_a_saved_model_answers_as_the_fitted_one(model, settings):
    fitted = fit_model(model.classes, settings)
    values = model.classes.reservoirs.values * 1.05
    values[::3, 1] = np.nan
    loaded = load_model(fitted.to_bytes(), model.classes, settings)
    np.testing.assert_allclose(loaded.pipeline.probabilities(values), fitted.pipeline.probabilities(values))


def test_a_damaged_model_is_refused(model):
    with pytest.raises(InputError, match="damaged"):
        load_model(model.to_bytes()[:500], model.classes, model.settings)


def test_a_training_reservoir_outside_the_sample_is_not_called_strange(model, monkeypatch):
    monkeypatch.setattr(novelty, "REFERENCE_ROWS", 15)
    monkeypatch.setattr(novelty, "_DISTANCE_MARGIN", 0.1)
    assert not any(classify(model, labelled_example(), explained=0).unlike)


def test_the_stated_accuracy_is_not_claimed_for_rows_with_more_gaps(model):
    scores = Validation(model.classes, repeats=1).score(QUICK)
    frame = pd.DataFrame({"name": ["a", "b"], "temperature_c": [330, 150], "depth_m": [4000, None]})
    assert (
        classify(model, frame).reliability(scores).endswith("Expect less for the rows with fewer features.")
    )
    assert "Expect less" not in classify(model, frame.head(1)).reliability(scores)
