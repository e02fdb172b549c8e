"""Scores on boreholes that a model never saw, with every model on the same folds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import InputError
from ...learning.folds import Fold, group_folds
from ...learning.metrics import coverage, regression_scores
from ...progress import SILENT, Progress
from ...threads import parallel_map
from ..schemes import LEAST_WELLS
from .choice import ShallowChoice, columns_at_level
from .samples import GROUND_FACTS
from .survey import Survey

CLASSES = 10
WARM_SHARE = 0.25


def outer_folds(survey: Survey) -> list[Fold]:
    """Of `survey.teaching`. Searches keep to the training part of the first."""
    if (count := len(survey.teaching.places)) < LEAST_WELLS:
        raise InputError(
            f"Scores and searches need at least {LEAST_WELLS} boreholes and there are {count}; add more."
        )
    return group_folds(np.arange(count), 5, seed=1)


def held_out(
    survey: Survey,
    choices: Sequence[ShallowChoice],
    known: tuple[str, ...] = (),
    level: float = 0.95,
    reserved_only: bool = False,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """A row for each model, unseen borehole and learned depth.

    The unseen boreholes bring only the `known` ground facts; the rest are carried from the others,
    as on a map. `reserved_only` keeps to the fifth that no search has seen.
    """
    samples = survey.teaching
    # Readings off the learned depth would flatter R² with the spread that depth alone causes.
    scored = np.where(samples.exact.sum(axis=0) >= LEAST_WELLS, samples.exact, samples.known)

    def judge(task: tuple[ShallowChoice, Fold]) -> pd.DataFrame:
        choice, (kept, held) = task
        unseen, cells = samples.subset(held), scored[held]
        places = unseen.places.drop(columns=[name for name in GROUND_FACTS if name not in known])
        model = choice.fit(samples.subset(kept), known, progress.silent())
        profiles = columns_at_level(model, places, level)(np.nan_to_num(unseen.depth_m))
        rows, depths = np.nonzero(cells)
        value_c, margin_c = profiles.temperature_c[cells], profiles.margin_c[cells]
        return places.iloc[rows][["well", "longitude", "latitude"]].assign(
            model=choice.name,
            learned_m=samples.learned_m[depths],
            depth_m=unseen.depth_m[cells],
            measured_c=unseen.temperature_c[cells],
            temperature_c=value_c,
            low_c=value_c - margin_c,
            high_c=value_c + margin_c,
        )

    tasks = [
        (choice, fold) for choice in choices for fold in outer_folds(survey)[: 1 if reserved_only else None]
    ]
    return pd.concat(parallel_map(judge, tasks, progress), ignore_index=True)


def class_edges_c(measured_c: np.ndarray) -> np.ndarray:
    """Equal classes over the measured range, as in the paper."""
    return np.histogram_bin_edges(measured_c, CLASSES)


def confusion(measured_c: np.ndarray, predicted_c: np.ndarray) -> np.ndarray:
    """Counts as [measured class, predicted class]; the first and last columns are beyond the range."""
    edges_c = class_edges_c(measured_c)
    edges_c[-1] = np.nextafter(edges_c[-1], np.inf)
    return np.histogram2d(measured_c, predicted_c, [edges_c, np.r_[-np.inf, edges_c, np.inf]])[0].astype(int)


def correct_classification_rate(counts: np.ndarray) -> float:
    return float(np.trace(counts, 1) / counts.sum())


@dataclass(frozen=True)
class Curve:
    recall: np.ndarray
    precision: np.ndarray
    average_precision: float


def _curve(truth: np.ndarray, score: np.ndarray) -> Curve:
    from sklearn.metrics import average_precision_score, precision_recall_curve

    precision, recall, _ = precision_recall_curve(truth, score)
    return Curve(recall[:-1], precision[:-1], float(average_precision_score(truth, score)))


def class_curve(measured_c: np.ndarray, predicted_c: np.ndarray) -> Curve:
    """Over all classes at once: the nearer a prediction is to a class's middle, the firmer its claim."""
    edges_c = class_edges_c(measured_c)
    truth = np.digitize(measured_c, edges_c[1:-1])[:, None] == np.arange(CLASSES)
    return _curve(truth.ravel(), -np.abs(predicted_c[:, None] - (edges_c[1:] + edges_c[:-1]) / 2).ravel())


def warm_curve(measured_c: np.ndarray, predicted_c: np.ndarray) -> Curve:
    """For finding the warmest quarter of the boreholes."""
    return _curve(measured_c >= np.quantile(measured_c, 1 - WARM_SHARE), predicted_c)


def mae_by_model_c(predictions: pd.DataFrame) -> pd.Series:
    errors_c = (predictions["temperature_c"] - predictions["measured_c"]).abs()
    return errors_c.groupby(predictions["model"], sort=False).mean()


def score_table(predictions: pd.DataFrame) -> pd.DataFrame:
    table = []
    for (learned_m, model), rows in predictions.groupby(["learned_m", "model"], sort=False):
        measured_c, predicted_c = rows["measured_c"].to_numpy(), rows["temperature_c"].to_numpy()
        table.append(
            {
                "learned_m": learned_m,
                "model": model,
                **regression_scores(measured_c, predicted_c),
                "ccr": correct_classification_rate(confusion(measured_c, predicted_c)),
                "coverage": coverage(measured_c, rows["low_c"], rows["high_c"]),
                "width_c": (rows["high_c"] - rows["low_c"]).mean(),
                "boreholes": len(rows),
            }
        )
    return pd.DataFrame(table).sort_values("learned_m", kind="stable", ignore_index=True)
