"""Prediction intervals sized by errors on held-out data."""

import numpy as np
from numpy.typing import ArrayLike

LEVEL = 0.9  # of every interval whose level the user does not choose


def conformal_quantile(errors: ArrayLike, level: float = LEVEL) -> float:
    """The size that a new error stays within with probability `level`.

    Errors must come from data that the model never saw. Divide them by a predicted spread first,
    and multiply the result by it, for intervals of varying width. With too few errors to reach the
    level, the largest is stretched as a normal tail would be.
    """
    from scipy.special import ndtri

    sizes = np.sort(np.abs(np.asarray(errors, float).ravel()))
    rank = level * (len(sizes) + 1)
    if rank <= len(sizes):
        return float(np.interp(rank, np.arange(1, len(sizes) + 1), sizes))
    reached = len(sizes) / (len(sizes) + 1)
    return float(sizes[-1] * ndtri(0.5 + level / 2) / ndtri(0.5 + reached / 2))
