"""Flags reservoirs unlike any in training, where a classifier is confident without cause."""

import numpy as np

from ..progress import Progress
from .model import Model
from .scaling import capped_rows, spaced_rows

REFERENCE_ROWS = 3_000
RANGE_MARGIN = 0.25  # of the training range
_USUAL_QUANTILE, _DISTANCE_MARGIN = 0.99, 1.25
_LEAST_REACH = 0.1  # in scaled units; features that take few values put every neighbour at zero


def novelty(model: Model, values: np.ndarray, progress: Progress) -> list[str]:
    """Why each reservoir is unlike the training ones, or ''. Only its known features are judged."""
    from scipy.spatial import KDTree

    scaler, reservoirs = model.pipeline.scaler, model.classes.reservoirs
    kept = reservoirs.order[capped_rows(model.classes.labels[reservoirs.order], REFERENCE_ROWS)]
    training, scaled = scaler.filled(reservoirs.values[kept]), scaler.scale(values)
    reasons = np.full(len(values), "", object)
    patterns, pattern_of_row = np.unique(np.isfinite(scaled), axis=0, return_inverse=True)
    for number, known in enumerate(patterns):
        progress(number / len(patterns), "looking for unusual reservoirs")
        if known.any():
            tree, rows = KDTree(training[:, known]), np.flatnonzero(pattern_of_row == number)
            apart = tree.query(tree.data[spaced_rows(tree.n, 500)], k=2)[0][:, 1]
            reach = max(_DISTANCE_MARGIN * np.quantile(apart, _USUAL_QUANTILE), _LEAST_REACH)
            distances = tree.query(scaled[rows][:, known], distance_upper_bound=reach)[0]
            reasons[rows[distances > reach]] = "no training reservoir has this combination of features"
    beyond = np.nan_to_num(np.abs(scaled - 0.5)) - 0.5
    for row in np.flatnonzero((beyond > RANGE_MARGIN).any(axis=1)):
        worst = beyond[row].argmax()
        side = "above" if scaled[row, worst] > 1 else "below"
        reasons[row] = f"{reservoirs.features[worst].label} is far {side} the training range"
    return reasons.tolist()
