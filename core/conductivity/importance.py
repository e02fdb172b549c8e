"""Which predictors matter."""

from dataclasses import replace
from typing import cast

import numpy as np
import pandas as pd

from ..progress import SILENT, Progress
from ..store.cache import cached_arrays
from .augmentation import Augmentation
from .models import Recipe, Standardised, fit_model
from .samples import Samples
from .validation import Validation

SHUFFLES = 20


def importance(
    samples: Samples,
    recipe: Recipe | None = None,
    augmentation: Augmentation | None = None,
    validation: Validation | None = None,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """The forest's impurity shares, and the rise in held-out RMSE when a predictor is shuffled."""
    recipe, validation = recipe or Recipe(), validation or Validation()

    def measure() -> dict[str, np.ndarray]:
        rises = _permutation_rises(samples.in_order(), recipe, validation, progress.part(0, 0.7))
        forest = Recipe("random-forest", seed=recipe.seed)
        progress(0.7, "Random forest")
        return {
            "permutation_w_mk": rises.mean(axis=1),
            "permutation_sd_w_mk": rises.std(axis=1, ddof=1),
            "impurity": _impurity(samples, forest),
            "impurity_augmented": _impurity(
                samples, replace(forest, augmentation=augmentation or Augmentation())
            ),
        }

    found = cached_arrays(
        ("conductivity importance", samples.values, recipe, augmentation, validation), measure
    )
    table = pd.DataFrame({"predictor": [each.label for each in samples.predictors], **found})
    return table.sort_values("permutation_w_mk", ascending=False, ignore_index=True)


def _impurity(samples: Samples, forest: Recipe) -> np.ndarray:
    return cast(Standardised, fit_model(samples, forest)).learner.feature_importances_


def _permutation_rises(
    samples: Samples, recipe: Recipe, validation: Validation, progress: Progress
) -> np.ndarray:
    """By predictor and shuffle. Values are drawn from all samples, since a fold may hold only two."""
    random, inputs = np.random.default_rng(recipe.seed), samples.inputs
    values, count = inputs.to_numpy(), len(samples.predictors)
    orders = random.permuted(np.tile(np.arange(len(samples)), (SHUFFLES, 1)), axis=1)
    squares, tested = np.zeros((count + 1, SHUFFLES)), 0
    splits = validation.splits(samples)
    for (train, test), step in progress.each(splits):
        step(0, recipe.label)
        model = fit_model(samples.take(train), recipe, step)
        trials = np.tile(values[test], (count + 1, SHUFFLES, 1, 1))  # the last is left as measured
        for column in range(count):
            trials[column, :, :, column] = values[orders[:, test], column]
        predicted = model.predict(pd.DataFrame(trials.reshape(-1, count), columns=inputs.columns))
        squares += ((predicted.reshape(trials.shape[:3]) - samples.conductivity_w_mk[test]) ** 2).sum(axis=2)
        tested += len(test)
    rmse = np.sqrt(squares / tested)
    return rmse[:-1] - rmse[-1]
