"""The steps after clustering in one call, for the command and for scripts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .classes import Classes, compare_methods
from .comparison import Comparison, compare
from .model import Model, fit_model
from .newcomers import Newcomers
from .prediction import EXPLAINED_ROWS, Prediction, predict
from .ranking import feature_weights, rank_basis, rank_classes
from .scores import Scores
from .settings import Settings
from .tuning import Search, search
from .validation import Validation


@dataclass(frozen=True, eq=False)
class Study:
    classes: Classes
    ranking: pd.DataFrame
    weights: np.ndarray
    validation: Validation
    scores: Scores  # after a search, its nested score
    model: Model
    search: Search | None = None
    methods: pd.DataFrame | None = None
    comparison: Comparison | None = None
    prediction: Prediction | None = None
    prediction_scores: Scores | None = None  # with the features hidden that the new reservoirs lack

    def messages(self) -> list[str]:
        reservoirs = self.classes.reservoirs
        said = [*reservoirs.notes, *reservoirs.remarks(), *self.classes.warnings()]
        said.append(rank_basis(reservoirs.features, self.weights))
        said += [*self.validation.notes(self.scores.settings), self.scores.warning()]
        if self.search:
            said.append(self.search.summary())
        if self.prediction and self.prediction_scores:
            said += [*self.prediction.warnings(), *self.prediction.notes()]
            said.append(self.prediction.reliability(self.prediction_scores))
        return list(filter(None, said))


def run_study(
    classes: Classes,
    settings: Settings | None = None,
    *,
    weights: np.ndarray | None = None,
    split: str = "folds",
    search_kind: str | None = None,
    comparing: bool = False,
    newcomers: Newcomers | None = None,
    explained: int = EXPLAINED_ROWS,
) -> Study:
    settings = settings or Settings()
    validation = Validation(classes, split, repeats=1 if search_kind else None)
    found = search(validation, settings, search_kind) if search_kind else None
    scores = found.nested if found else validation.score(settings)
    model = fit_model(classes, scores.settings)
    # Searched settings have seen every reservoir, so comparisons and checks start from the given ones.
    comparison = compare(validation, settings) if comparing else None
    methods = compare_methods(classes, len(classes.names)) if comparing and classes.evidence else None
    prediction = predict(model, newcomers, explained) if newcomers else None
    unknown = prediction.unknown_features if prediction else []
    checked = validation.score(settings, unknown=unknown) if unknown else scores
    weights = feature_weights(classes.reservoirs.features, {}) if weights is None else weights
    ranking = rank_classes(classes, weights)
    return Study(
        classes, ranking, weights, validation, scores, model, found, methods, comparison, prediction, checked
    )
