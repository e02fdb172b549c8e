"""The five classifiers, behind one fit and one call for probabilities."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..progress import SILENT, Progress
from ..threads import thread_budget
from .scaling import capped_rows
from .settings import Settings

# Beyond these, training takes minutes for little gain, so each class is thinned evenly.
MOST_ROWS = {"network": 5_000, "svm": 3_000, "neighbours": 20_000, "forest": 10_000}
_EXACT_SPLIT_ROWS = 400
_CALIBRATION_FOLDS = 3

# The network stops at its iteration limit by design; its held-out score says if that is enough.
warnings.filterwarnings("ignore", message="(?s).*converge", module=r"sklearn\.neural_network")


@dataclass(frozen=True)
class Classifier:
    present: np.ndarray  # the classes that it has seen
    class_count: int
    estimator: Any = None  # None where it has seen one class only

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        """[row, class], zero for a class that it never saw."""
        probabilities = np.zeros((len(rows), self.class_count))
        if self.estimator is None:
            probabilities[:, self.present] = 1
        elif hasattr(self.estimator, "inplace_predict"):
            probabilities[:, self.present] = self.estimator.inplace_predict(rows, validate_features=False)
        else:
            probabilities[:, self.present] = self.estimator.predict_proba(rows)
        return probabilities


def fit_classifier(
    rows: np.ndarray, labels: np.ndarray, class_count: int, settings: Settings, progress: Progress = SILENT
) -> Classifier:
    present, labels = np.unique(labels, return_inverse=True)
    if len(present) == 1:
        return Classifier(present, class_count)
    if settings.classifier == "xgboost":
        return Classifier(present, class_count, _boost(rows, labels, settings.parameters, progress))
    kept = capped_rows(labels, MOST_ROWS[settings.classifier])
    if settings.classifier == "svm":  # every class must reach every calibration fold
        members = (kept[labels[kept] == label] for label in range(len(present)))
        kept = np.concatenate([np.resize(each, max(len(each), _CALIBRATION_FOLDS)) for each in members])
    return Classifier(present, class_count, _estimator(settings, rows[kept]).fit(rows[kept], labels[kept]))


def _boost(rows: np.ndarray, labels: np.ndarray, parameters: Mapping[str, float], progress: Progress) -> Any:
    import xgboost

    options: dict[str, Any] = {**parameters, "objective": "multi:softprob", "num_class": labels.max() + 1}
    trees = options.pop("n_estimators")
    # Exact splits fall midway between classes. Binned ones hug a class's edge, which matters with few rows.
    few_bins = {"max_bin": 64} if len(rows) < 10_000 else {}
    options |= {"tree_method": "exact"} if len(rows) <= _EXACT_SPLIT_ROWS else few_bins
    matrix = xgboost.DMatrix(rows, labels, nthread=1)
    booster = xgboost.Booster(
        {**options, "seed": 0, "nthread": thread_budget() if len(rows) > 5_000 else 1}, [matrix]
    )
    for tree in range(trees):
        progress(tree / trees)
        booster.update(matrix, tree)
    return booster


def _estimator(settings: Settings, rows: np.ndarray) -> Any:
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.neural_network import MLPClassifier
    from sklearn.svm import SVC

    given = settings.parameters
    match settings.classifier:
        case "network":
            return MLPClassifier(
                (given["hidden_units"],),
                "tanh",
                solver="lbfgs",
                alpha=given["alpha"],
                max_iter=200,
                random_state=0,
            )
        case "svm":
            machine = SVC(C=given["C"], gamma=given["gamma_factor"] / (rows.var(axis=0).sum() or 1))
            return CalibratedClassifierCV(machine, cv=_CALIBRATION_FOLDS, ensemble=False)
        case "neighbours":
            return KNeighborsClassifier(min(given["n_neighbors"], len(rows)), weights="distance")
    return RandomForestClassifier(**given, random_state=0)
