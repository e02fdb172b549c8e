"""Scores of predictions against measurements."""

import numpy as np
from numpy.typing import ArrayLike


def regression_scores(measured: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """MAE and RMSE in the target's unit, MAPE in %, R², and Willmott's index of agreement.

    MAPE leaves out measurements of zero. R² and agreement are NaN where nothing varies.
    """
    truth, guess = np.asarray(measured, float).ravel(), np.asarray(predicted, float).ravel()
    error = guess - truth
    squares = float(error @ error)
    spread = np.abs(truth - truth.mean())
    potential = float(np.sum((np.abs(guess - truth.mean()) + spread) ** 2))
    nonzero = truth != 0
    return {
        "mae": float(np.abs(error).mean()),
        "rmse": float(np.sqrt(squares / len(truth))),
        "mape": float(100 * np.abs(error[nonzero] / truth[nonzero]).mean()) if nonzero.any() else np.nan,
        "r2": 1 - squares / float(spread @ spread) if spread.any() else np.nan,
        "agreement": 1 - squares / potential if potential else np.nan,
    }


def coverage(measured: ArrayLike, low: ArrayLike, high: ArrayLike) -> float:
    """The share of measurements inside their intervals."""
    truth = np.asarray(measured, float)
    return float(np.mean((truth >= np.asarray(low)) & (truth <= np.asarray(high))))


def paired_p_value(first: ArrayLike, second: ArrayLike, test_to_train: float = 0.0) -> float:
    """Two-sided paired t-test of scores on the same folds.

    Folds share training data, which makes the plain test overconfident. Passing the ratio of
    test to training size applies the correction of Nadeau and Bengio (2003).
    """
    from scipy.special import stdtr

    difference = np.asarray(first, float) - np.asarray(second, float)
    count = len(difference)
    if count < 2:
        return np.nan
    variance = difference.var(ddof=1) * (1 / count + test_to_train)
    if variance == 0:
        return float(difference[0] == 0)
    return float(2 * stdtr(count - 1, -abs(difference.mean()) / np.sqrt(variance)))
