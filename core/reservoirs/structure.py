"""Are the classes real? Their stability under resampling, and the silhouette that noise would get."""

from collections.abc import Callable

import numpy as np

from ..progress import Progress
from .clustering import Silhouettes, kmeans
from .scaling import spaced_rows

RESAMPLES = 20
RESAMPLED_SHARE = 0.8
NOISE_TABLES = 8  # of each shape
NOISE_ROWS = 600
_NOISE_MARGIN_SD = 3.0
# Small tables scatter so widely that three deviations hide real classes. They get more draws, and the
# 95th percentile of the flat ones and the 99th of the skewed, whose skew is the harder to copy.
_FEW_ROWS, _FEW_ROWS_TABLES, _FEW_ROWS_MARGINS_SD = 60, 24, (1.65, 2.33)


def stability(
    scaled: np.ndarray, labels: np.ndarray, cluster: Callable[[np.ndarray], np.ndarray], progress: Progress
) -> np.ndarray:
    """Each class's mean Jaccard overlap with its best match when resamples are clustered (Hennig 2007)."""
    random = np.random.default_rng(0)
    classes = np.arange(labels.max() + 1)
    overlaps, seen = np.zeros(len(classes)), np.zeros(len(classes))
    for number in range(RESAMPLES):
        progress(number / RESAMPLES, "resampling")
        rows = random.permutation(len(labels))[: min(round(RESAMPLED_SHARE * len(labels)), 1_500)]
        again = cluster(scaled[rows])
        before = (labels[rows, None] == classes).astype(float)
        after = (again[:, None] == np.arange(max(again.max(), 0) + 1)).astype(float)
        shared = before.T @ after
        either = before.sum(axis=0)[:, None] + after.sum(axis=0) - shared
        overlaps += (shared / np.maximum(either, 1)).max(axis=1)
        seen += before.any(axis=0)
    return np.where(seen > 0, overlaps / np.maximum(seen, 1), np.nan)


def noise_silhouette(scaled: np.ndarray, count: int, progress: Progress) -> float:
    """The silhouette that k-means seldom passes on tables like this one that hold no classes.

    The tables keep each feature's spread and its correlations, because one long cloud cuts into tidy
    slices. They are drawn both flat, and single-peaked with each feature's skew; the higher counts.
    """
    from scipy.special import ndtr
    from scipy.stats import pearson3, skew

    varying = scaled[:, scaled.std(axis=0) > 0]
    sample = varying[spaced_rows(len(varying), 5_000)]
    spreads, skews = varying.std(axis=0), np.nan_to_num(skew(sample)).clip(-6, 6)
    correlations = np.atleast_2d(np.corrcoef(varying, rowvar=False))
    random = np.random.default_rng(0)
    few = len(scaled) <= _FEW_ROWS
    scores = np.empty((_FEW_ROWS_TABLES if few else NOISE_TABLES, 2))
    for number in range(len(scores)):
        progress(number / len(scores), "comparing with noise")
        normal = random.multivariate_normal(
            0 * spreads, correlations, min(len(scaled), NOISE_ROWS), method="eigh"
        )
        flat = ndtr(normal).clip(1e-9, 1 - 1e-9)
        for shape, noise in enumerate((flat, pearson3.ppf(flat, skews))):
            noise = noise * spreads / noise.std(axis=0).clip(1e-12)
            scores[number, shape] = Silhouettes(noise)(kmeans(noise, count, starts=2)[0])
    margins_sd = np.array(_FEW_ROWS_MARGINS_SD if few else _NOISE_MARGIN_SD)
    return float(np.max(scores.mean(axis=0) + margins_sd * scores.std(axis=0, ddof=1)))
