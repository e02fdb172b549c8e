"""Scores on measured samples that had no part in augmenting, tuning or training."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from ..learning.folds import Fold, group_folds
from ..learning.metrics import coverage, regression_scores
from ..progress import SILENT, Progress
from ..store.cache import cached_arrays
from .models import Recipe, fit_model
from .residual import ResidualModel
from .samples import Samples

MOST_FOLDS = 20
PAPER_TEST_SHARE = 0.3
SKILFUL_R2 = 0.2


@dataclass(frozen=True)
class Validation:
    folds: int = 5
    single_split: bool = False  # the paper's 70:30
    seed: int = 0

    def __post_init__(self) -> None:
        if not 2 <= self.folds <= MOST_FOLDS:
            raise InputError(f"Validation takes 2 to {MOST_FOLDS} folds, not {self.folds}.")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"The seed must lie between 0 and {2**31 - 1:,}.")

    @property
    def label(self) -> str:
        return "one 70:30 split" if self.single_split else f"{self.folds} folds"

    def splits(self, samples: Samples) -> list[Fold]:
        """Drawn on the samples sorted by value, so the file's row order has no say."""
        groups = samples.repeats()
        if not self.single_split:
            return group_folds(groups, self.folds, self.seed)
        count = groups.max() + 1
        tested = np.random.default_rng(self.seed).permutation(count)[groups] < PAPER_TEST_SHARE * count
        return [(np.flatnonzero(~tested), np.flatnonzero(tested))]


@dataclass(frozen=True)
class HeldOut:
    recipe: Recipe
    samples: Samples  # those tested
    predicted_w_mk: np.ndarray
    interval_w_mk: np.ndarray  # low and high rows; NaN where the model has no interval of its own

    @property
    def errors_w_mk(self) -> np.ndarray:
        return self.predicted_w_mk - self.samples.conductivity_w_mk

    def scores(self) -> dict[str, float]:
        measured = self.samples.conductivity_w_mk
        scores = regression_scores(measured, self.predicted_w_mk)
        covered = coverage(measured, *self.interval_w_mk) if self.recipe.has_own_interval else np.nan
        return {"rmse": scores["rmse"], "mae": scores["mae"], "r2": scores["r2"], "coverage": covered}

    def caution(self) -> str:
        if (r2 := self.scores()["r2"]) >= SKILFUL_R2:
            return ""
        return (
            f"The model has little or no skill on held-out samples (R² {r2:.2f}): "
            "its predictions say no more than the samples' average does."
        )

    def table(self) -> pd.DataFrame:
        table = self.samples.values.assign(held_out_w_mk=self.predicted_w_mk, error_w_mk=self.errors_w_mk)
        return table.rename_axis("sample").reset_index()


def cross_validate(
    samples: Samples,
    recipe: Recipe | None = None,
    validation: Validation | None = None,
    progress: Progress = SILENT,
) -> HeldOut:
    recipe, splits = recipe or Recipe(), (validation or Validation()).splits(samples)

    def predict() -> dict[str, np.ndarray]:
        predicted = np.full((3, len(samples)), np.nan)
        for (train, test), step in progress.each(splits):
            step(0, recipe.label)
            model, inputs = fit_model(samples.take(train), recipe, step), samples.inputs.iloc[test]
            if isinstance(model, ResidualModel) and recipe.has_own_interval:
                predicted[:, test] = model.predict_interval(inputs)
            else:
                predicted[0, test] = model.predict(inputs)
        return {"predicted": predicted}

    predicted = cached_arrays(("conductivity held out", samples.values, recipe, splits), predict)["predicted"]
    tested = np.sort(np.concatenate([test for _, test in splits]))
    return HeldOut(recipe, samples.take(tested), predicted[0, tested], predicted[1:, tested])
