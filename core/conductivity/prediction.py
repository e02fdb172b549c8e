"""Conductivity for new rock, with its interval and a flag on inputs unlike the samples."""

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..learning.intervals import conformal_quantile
from ..progress import SILENT, Progress
from .models import Recipe, fit_model
from .novelty import Envelope
from .quantities import CONDUCTIVITY, Quantity
from .residual import ResidualModel
from .samples import Samples
from .validation import cross_validate

MOST_ROWS = 2_000_000
MOST_INPUT_SETS = 32
RESULTS = [CONDUCTIVITY.name, "low_w_mk", "high_w_mk"]
COMBINATION = "combination"


def predict(
    samples: Samples, inputs: pd.DataFrame, recipe: Recipe | None = None, progress: Progress = SILENT
) -> pd.DataFrame:
    """`inputs` with conductivity, its 90% interval, and the text columns `outside_range` and `inputs_used`.

    No gap is filled in: a row that lacks a predictor gets a model trained without that one.
    """
    recipe = recipe or Recipe()
    given = [each for each in samples.predictors if each.name in inputs]
    _check(samples, inputs, given)
    inputs = inputs[[each.name for each in given]].astype(float)
    sets, set_of_row = _distinct(inputs.notna().to_numpy())
    if len(sets) > MOST_INPUT_SETS:
        raise InputError(
            f"The rows have gaps in {len(sets)} different patterns and each needs its own model; "
            f"the limit is {MOST_INPUT_SETS}, so use fewer predictors."
        )
    results, novel = np.full((3, len(inputs)), np.nan), np.zeros(len(inputs), bool)
    for number, present in enumerate(sets):
        if present.any():
            known = samples.with_predictors([each for each, has in zip(given, present, strict=True) if has])
            rows = set_of_row == number
            part = inputs.loc[rows, present]
            step = progress.part(number / len(sets), (number + 1) / len(sets))
            results[:, rows] = _with_interval(known, part, recipe, step)
            novel[rows] = Envelope(known.inputs.to_numpy()).reach(part.to_numpy()) > 1
    lowest, highest = samples.values[inputs.columns].min(), samples.values[inputs.columns].max()
    slack = 1e-9 * (highest - lowest)
    outside = ((inputs < lowest - slack) | (inputs > highest + slack)).to_numpy()
    names = [each.in_sentence for each in given]
    flags = np.column_stack([outside, novel & ~outside.any(axis=1)])
    return inputs.assign(
        **dict(zip(RESULTS, results, strict=True)),
        outside_range=_named(flags, [*names, COMBINATION]),
        inputs_used=_named(inputs.notna().to_numpy(), names),
    )


def _check(samples: Samples, inputs: pd.DataFrame, given: list[Quantity]) -> None:
    if len(inputs) > MOST_ROWS:
        raise InputError(
            f"There are {len(inputs):,} rows to predict; split them into parts of {MOST_ROWS:,}."
        )
    if not any(inputs[each.name].notna().any() for each in given):
        wanted = listed((each.in_sentence for each in samples.predictors), last="or")
        raise InputError(f"There is nothing to predict from; give values of {wanted}.")
    for each in given:
        values = inputs[each.name].to_numpy(float)
        if (wrong := each.impossible(values) | np.isinf(values)).any():
            raise InputError(
                f"No rock has a {each.in_sentence} of "
                f"{values[wrong][0] * each.shown_per_base:g} {each.symbol}; "
                f"give values from {each.span_text(each.low, each.high)}."
            )


def _with_interval(samples: Samples, inputs: pd.DataFrame, recipe: Recipe, progress: Progress) -> np.ndarray:
    progress(0, recipe.label)
    model = fit_model(samples, recipe, progress.part(0, 0.2))
    if isinstance(model, ResidualModel) and recipe.has_own_interval:
        return model.predict_interval(inputs)
    held_out = cross_validate(samples, recipe, progress=progress.part(0.2, 0.9))
    reach = conformal_quantile(np.log(held_out.predicted_w_mk / samples.conductivity_w_mk))
    return np.outer(np.exp([0, -reach, reach]), model.predict(inputs))


def _distinct(flags: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The different rows of a table of flags, and which of them each row is."""
    bits = 1 << np.arange(flags.shape[1])
    which, codes = pd.factorize(flags @ bits)
    return codes[:, None] & bits > 0, which


def _named(flags: np.ndarray, names: list[str]) -> pd.api.extensions.ExtensionArray:
    sets, which = _distinct(flags)
    return pd.array([", ".join(np.array(names)[chosen]) for chosen in sets], "str").take(which)
