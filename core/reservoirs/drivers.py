"""Which features drove an answer: Shapley values, sampled through the whole pipeline."""

import numpy as np

from ..progress import SILENT, Progress
from .model import Model
from .scaling import spaced_rows

BACKGROUND_ROWS = 24
_BATCH_ROWS = 20_000


def contributions(
    model: Model, values: np.ndarray, labels: np.ndarray, progress: Progress = SILENT
) -> np.ndarray:
    """[row, feature]: what each known feature adds to the probability of the row's class in `labels`.

    Each background reservoir is turned into the row one feature at a time, in a random order and in
    its reverse. The steps add up to the row's probability less the background's. Unknown features get 0.
    """
    reservoirs, count = model.classes.reservoirs, values.shape[1]
    by_class = reservoirs.order[np.argsort(model.classes.labels[reservoirs.order], kind="stable")]
    scaler = model.pipeline.scaler
    background = reservoirs.values[by_class[spaced_rows(len(by_class), BACKGROUND_ROWS)]]
    background = scaler.low + scaler.filled(background) * np.nan_to_num(scaler.span, posinf=0)
    turns = np.random.default_rng(0).permuted(np.tile(np.arange(count), (len(background), 1)), axis=1)
    turns, background = np.r_[turns, count - 1 - turns], np.r_[background, background]
    taken = turns[:, None] < np.arange(count + 1)[:, None]  # [path, step, feature]

    added = np.zeros(values.shape)
    batch = max(1, _BATCH_ROWS // taken[..., 0].size)
    for first in range(0, len(values), batch):
        progress(first / len(values), "weighing the features")
        rows = slice(first, first + batch)
        own = values[rows, None, None]
        mixed = np.where(taken | np.isnan(own), own, background[:, None])
        every = model.pipeline.probabilities(mixed.reshape(-1, count)).reshape(*mixed.shape[:3], -1)
        steps = np.diff(np.take_along_axis(every, labels[rows, None, None, None], axis=3)[..., 0])
        added[rows] = np.take_along_axis(steps, turns[None], axis=2).mean(axis=1)
    return np.where(np.isnan(values), 0.0, added)
