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
    scaler, reservoirs = model.pipeline.scaler, model.classes.reservoirs
    training, scaled = scaler.filled(reservoirs.values), scaler.scale(values)
    sample = training[reservoirs.order[capped_rows(model.classes.labels[reservoirs.order], REFERENCE_ROWS)]]
    reasons = np.full(len(values), "", object)
    patterns, pattern_of_row = np.unique(np.isfinite(scaled), axis=0, return_inverse=True)
    for number, known in enumerate(patterns):
        progress(number / len(patterns), "looking for unusual reservoirs")
        if known.any():
            rows = np.flatnonzero(pattern_of_row == number)
            far = _far_rows(scaled[rows][:, known], sample[:, known], training, known)
            reasons[rows[far]] = "no training reservoir has this combination of features"
    beyond = np.nan_to_num(np.abs(scaled - 0.5)) - 0.5
    for row in np.flatnonzero((beyond > RANGE_MARGIN).any(axis=1)):
        worst = beyond[row].argmax()
        side = "above" if scaled[row, worst] > 1 else "below"
        reasons[row] = f"{reservoirs.features[worst].label} is far {side} the training range"
    return reasons.tolist()


def _far_rows(rows: np.ndarray, sample: np.ndarray, training: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Rows further from every training reservoir than nearly any of those is from its neighbour."""
    from scipy.spatial import KDTree
    from sklearn.metrics import pairwise_distances_argmin_min

    tree = KDTree(sample)
    apart = tree.query(sample[spaced_rows(len(sample), 500)], k=2)[0][:, 1]
    reach = max(_DISTANCE_MARGIN * np.quantile(apart, _USUAL_QUANTILE), _LEAST_REACH)
    far = np.flatnonzero(tree.query(rows, distance_upper_bound=reach)[0] > reach)
    if len(far) and len(sample) < len(training):  # the neighbour may be outside the sample
        return far[pairwise_distances_argmin_min(rows[far], training[:, known])[1] > reach]
    return far
