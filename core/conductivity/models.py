"""The models by name, and how one is augmented, tuned and fitted on training samples."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..learning.folds import group_folds
from ..progress import SILENT, Progress
from .augmentation import Augmentation, augment
from .mixing import MixingLaw
from .network import Network
from .quantities import CONDUCTIVITY
from .residual import ResidualModel
from .samples import Samples

DEFAULT = "auto"
BASELINE = "mixing-law"
MODELS = {
    DEFAULT: "Mixing law + residual",
    BASELINE: "Mixing law",
    "svr": "Support vectors",
    "random-forest": "Random forest",
    "network": "Neural network",
    "xgboost": "XGBoost",
}
Settings = dict[str, Any]
# What a search tries. The first of each is the paper's, where the paper has the model.
CANDIDATES: dict[str, list[Settings]] = {
    "svr": [{"C": c, "gamma": gamma} for c in (1.0, 10.0, 100.0) for gamma in ("auto", 0.1, 0.02)],
    "random-forest": [
        {"min_samples_leaf": 1, "max_features": 1.0},
        {"min_samples_leaf": 1, "max_features": 0.4},
        {"min_samples_leaf": 4, "max_features": 1.0},
    ],
    "network": [{"neurons": neurons} for neurons in (10, 5, 2)],
    "xgboost": [{"max_depth": depth} for depth in (3, 1, 5)],
}
SEARCH_FOLDS = 3
SEARCH_TREES = 15  # enough to rank settings; the winner is grown with the paper's 100


class Model(Protocol):
    def fit(self, inputs: pd.DataFrame, conductivity_w_mk: np.ndarray) -> Self: ...
    def predict(self, inputs: pd.DataFrame) -> np.ndarray: ...


@dataclass(frozen=True)
class Recipe:
    model: str = DEFAULT
    augmentation: Augmentation | None = None
    search: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise InputError(f"There is no model '{self.model}'; use {listed(MODELS, last='or')}.")
        if self.search and self.model not in CANDIDATES:
            raise InputError(
                f"{MODELS[self.model]} has no settings to search; choose another model for that."
            )

    @property
    def name(self) -> str:
        return MODELS[self.model] + ", tuned" * self.search

    @property
    def label(self) -> str:
        return self.name + ", augmented" * bool(self.augmentation)

    @property
    def has_own_interval(self) -> bool:
        """Generated samples would pass for evidence, and narrow the default's interval."""
        return self.model == DEFAULT and not self.augmentation


class Standardised:
    """A learner between z-scores of the training samples, as in the paper."""

    def __init__(self, learner: Any) -> None:
        self.learner = learner

    def fit(self, inputs: pd.DataFrame, conductivity_w_mk: np.ndarray) -> Self:
        values = np.column_stack([inputs, conductivity_w_mk])
        self._centre = values.mean(axis=0)
        self._scale = np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), 1.0)
        standard = (values - self._centre) / self._scale
        self.learner.fit(standard[:, :-1], standard[:, -1])
        return self

    def predict(self, inputs: pd.DataFrame) -> np.ndarray:
        standard = self.learner.predict((inputs.to_numpy() - self._centre[:-1]) / self._scale[:-1])
        values = self._centre[-1] + self._scale[-1] * standard.astype(float)
        return values.clip(CONDUCTIVITY.low, CONDUCTIVITY.high)


def _learner(model: str, settings: Settings, seed: int, trees: int = 100) -> Standardised:
    if model == "svr":
        from sklearn.svm import SVR

        learner = SVR(kernel="rbf", epsilon=0.1, **settings)  # a tenth of the standard deviation
    elif model == "random-forest":
        from sklearn.ensemble import RandomForestRegressor

        learner = RandomForestRegressor(trees, random_state=seed, **settings)
    elif model == "xgboost":
        from xgboost import XGBRegressor

        boosting = {"n_estimators": 100, "learning_rate": 0.08, "subsample": 0.8, "max_bin": 64}
        learner = XGBRegressor(**boosting, **settings, random_state=seed, n_jobs=1)
    else:
        learner = Network(seed=seed, **settings)
    return Standardised(learner)


def fit_model(samples: Samples, recipe: Recipe, progress: Progress = SILENT) -> Model:
    """Everything that learns from data happens in here, so a fold's test samples cannot leak in."""
    model: Model
    samples = samples.in_order()
    if recipe.model in CANDIDATES:
        settings = _searched(samples, recipe, progress) if recipe.search else CANDIDATES[recipe.model][0]
        model = _learner(recipe.model, settings, recipe.seed)
    else:
        model = ResidualModel() if recipe.model == DEFAULT else MixingLaw()
    training = _training_set(samples, recipe)
    return model.fit(training.inputs, training.conductivity_w_mk)


def _training_set(samples: Samples, recipe: Recipe) -> Samples:
    return augment(samples, recipe.augmentation, recipe.seed).samples if recipe.augmentation else samples


def _searched(samples: Samples, recipe: Recipe, progress: Progress) -> Settings:
    """The settings that best predict measured samples, in folds within the training samples."""
    candidates = CANDIDATES[recipe.model]
    squares = np.zeros(len(candidates))
    for fold, (train, test) in enumerate(group_folds(samples.repeats(), SEARCH_FOLDS, recipe.seed)):
        training, held_out = _training_set(samples.take(train), recipe), samples.take(test)
        inputs, held_out_inputs = training.inputs, held_out.inputs
        for number, settings in enumerate(candidates):
            progress(fold / SEARCH_FOLDS)
            model = _learner(recipe.model, settings, recipe.seed, SEARCH_TREES)
            predicted = model.fit(inputs, training.conductivity_w_mk).predict(held_out_inputs)
            squares[number] += np.sum((predicted - held_out.conductivity_w_mk) ** 2)
    return candidates[int(squares.argmin())]
