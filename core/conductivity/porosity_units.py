"""Fractions among per cents. 0.2 is a fair porosity in both, so the rock's other properties must tell."""

import numpy as np

from ..tables.porosity import LARGEST_FRACTION

# How fast the logarithms of density, velocity and conductivity fall with each per cent of porosity,
# and the least scatter that real rock has about that trend.
STEEPEST, GENTLEST = np.array([-0.016, -0.05, -0.05]), np.array([-0.005, -0.008, -0.01])
LEAST_SCATTER = np.array([0.015, 0.06, 0.05])
# In log-likelihood: what it costs to call a column mixed, and for each row of its rarer unit.
COLUMN_COST, ROW_COST = 5.0, 1.0
SIZE_WEIGHT, LEAST_SIZE_VARIANCE = 0.6, 0.5


def hundredfold_rows(percent: np.ndarray, companions: np.ndarray) -> np.ndarray:
    """The rows whose density, velocity and conductivity, in that order, call for 100 times their porosity."""
    small = (percent > 0) & (percent < LARGEST_FRACTION)
    measured = np.isfinite(companions).sum(axis=0) >= 5
    unchanged = np.zeros(len(percent), bool)
    if not small.any() or not measured.any():
        return unchanged
    logs = np.log(companions[:, measured])

    def fitted(raised: np.ndarray) -> tuple[float, np.ndarray]:
        """The misfit of this reading of the column, and the reading that its trends suggest."""
        porosity = np.where(raised, 100 * percent, percent)[:, None] + 0 * logs
        centre = np.nanmean(porosity, axis=0)
        offsets, centred = porosity - centre, logs - np.nanmean(logs, axis=0)
        slopes = np.nansum(offsets * centred, axis=0) / (np.nansum(offsets**2, axis=0) + 1e-12)
        slopes = slopes.clip(STEEPEST[measured], GENTLEST[measured])
        variance = np.nanmean((centred - slopes * offsets) ** 2, axis=0) + LEAST_SCATTER[measured] ** 2
        as_is, times_100 = (
            np.nansum((centred - slopes * (factor * percent[:, None] - centre)) ** 2 / variance, axis=1) / 2
            for factor in (1, 100)
        )
        misfit = np.isfinite(logs).sum(axis=0) @ np.log(variance) / 2
        # Fractions among per cents also stand apart from the rest of their own column.
        sizes = np.log(np.where(raised, 100 * percent, percent)[percent > 0])
        size_variance = sizes.var() + LEAST_SIZE_VARIANCE
        misfit += SIZE_WEIGHT * len(sizes) * np.log(size_variance) / 2
        as_is[small] += SIZE_WEIGHT * (np.log(percent[small]) - sizes.mean()) ** 2 / size_variance / 2
        times_100[small] += (
            SIZE_WEIGHT * (np.log(100 * percent[small]) - sizes.mean()) ** 2 / size_variance / 2
        )
        misfit += COLUMN_COST * raised.any() + ROW_COST * min(raised.sum(), (~raised).sum())
        return misfit, small & (times_100 + ROW_COST * (raised.mean() < 0.5) < as_is)

    readings = [unchanged, small]
    for reading in (unchanged, small):
        for _ in range(3):
            reading = fitted(reading)[1]
            readings.append(reading)
    return min(readings, key=lambda reading: fitted(reading)[0])
