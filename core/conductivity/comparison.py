"""Every model with and without augmentation, and whether augmentation helped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..errors import listed
from ..progress import SILENT, Progress
from .augmentation import Augmentation
from .models import CANDIDATES, MODELS, Recipe
from .samples import Samples
from .validation import HeldOut, Validation, cross_validate

DRAWS = 1000
HELPED, HURT, UNCLEAR = "helped", "hurt", "no clear effect"


@dataclass(frozen=True)
class Change:
    """Augmented less plain, in W/m·K, with its 95% bootstrap interval. Below zero is better."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Pair:
    """One model on the same held-out samples, trained without and with augmentation."""

    plain: HeldOut
    augmented: HeldOut
    rmse: Change
    mae: Change

    @property
    def name(self) -> str:
        return self.plain.recipe.name

    @property
    def effect(self) -> str:
        """As in the paper, the intervals of both RMSE and MAE must exclude zero."""
        if max(self.rmse.high, self.mae.high) < 0:
            return HELPED
        return HURT if min(self.rmse.low, self.mae.low) > 0 else UNCLEAR


def bootstrap_changes(plain_errors: np.ndarray, augmented_errors: np.ndarray, seed: int = 0) -> list[Change]:
    """The changes in RMSE and in MAE. Each draw takes the same samples for both models."""
    errors = np.abs([plain_errors, augmented_errors])
    errors = errors[:, np.lexsort(errors)]
    count = errors.shape[1]
    taken = np.random.default_rng(seed).multinomial(count, np.full(count, 1 / count), DRAWS)
    shares = np.vstack([np.ones(count), taken]) / count
    changes = [np.diff(scores).ravel() for scores in (np.sqrt(shares @ errors.T**2), shares @ errors.T)]
    return [Change(float(each[0]), *np.quantile(each[1:], [0.025, 0.975]).tolist()) for each in changes]


def all_recipes(seed: int = 0) -> list[Recipe]:
    searches = {model: (False, True) if model in CANDIDATES else (False,) for model in MODELS}
    return [Recipe(model, None, tuned, seed) for model in MODELS for tuned in searches[model]]


def compare(
    samples: Samples,
    recipes: Sequence[Recipe] | None = None,
    augmentation: Augmentation | None = None,
    validation: Validation | None = None,
    progress: Progress = SILENT,
) -> list[Pair]:
    recipes, pairs = recipes or all_recipes(), []
    for recipe, step in progress.each(recipes):
        plain = cross_validate(samples, replace(recipe, augmentation=None), validation, step.part(0, 0.5))
        recipe = replace(recipe, augmentation=augmentation or Augmentation())
        augmented = cross_validate(samples, recipe, validation, step.part(0.5, 1))
        changes = bootstrap_changes(plain.errors_w_mk, augmented.errors_w_mk, recipe.seed)
        pairs.append(Pair(plain, augmented, *changes))
    return pairs


def comparison_table(pairs: Sequence[Pair]) -> pd.DataFrame:
    """Errors are in W/m·K."""
    rows = []
    for pair in pairs:
        row: dict[str, object] = {"model": pair.name}
        for score in ("rmse", "mae", "r2"):
            row[score], row[f"{score}_augmented"] = pair.plain.scores()[score], pair.augmented.scores()[score]
        for score, change in (("rmse", pair.rmse), ("mae", pair.mae)):
            ends = {f"{score}_change_low": change.low, f"{score}_change_high": change.high}
            row |= {f"{score}_change": change.value, **ends}
        rows.append(row | {"augmentation": pair.effect})
    return pd.DataFrame(rows)


def verdict(pairs: Sequence[Pair]) -> str:
    if len(pairs) == 1:
        change = pairs[0].rmse
        effect = "had no clear effect" if pairs[0].effect == UNCLEAR else pairs[0].effect
        return (
            f"Augmentation {effect}: it changed the held-out RMSE by {change.value:+.3f} W/m·K "
            f"(95% interval {change.low:+.3f} to {change.high:+.3f})."
        )
    names = {
        effect: listed(
            (pair.name.replace(", tuned", " (tuned)") for pair in pairs if pair.effect == effect), 10
        )
        for effect in (HELPED, HURT, UNCLEAR)
    }
    found = [f"It {effect} {names[effect]}." for effect in (HELPED, HURT) if names[effect]]
    if names[UNCLEAR]:
        found.append(f"For {'the others' if found else 'every model'}, the change is within chance.")
    helped = sum(pair.effect == HELPED for pair in pairs)
    runs = [run for pair in pairs for run in (pair.plain, pair.augmented)]
    best = min(runs, key=lambda run: run.scores()["rmse"])
    lowest = f"The lowest held-out RMSE, {best.scores()['rmse']:.3f} W/m·K, is that of {best.recipe.label}."
    return " ".join([f"Augmentation helped {helped or 'none'} of the {len(pairs)} models.", *found, lowest])
