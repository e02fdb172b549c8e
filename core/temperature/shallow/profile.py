"""Temperature and its margin at any depth, from their values at the surface and the learned depths."""

import numpy as np

LEAST_WARMING_SHARE = 0.2  # of the regional gradient, below the deepest learned depth
DEEP_GRADIENT_DOUBT = 0.5  # 90% margin on the gradient down there, as a share of it
BEND_DOUBT = 0.25  # margin added midway between two depths, as a share of that at the lower


def segments(knots_m: np.ndarray, depth_m: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The knot above each depth, and the share of the way to the next, which passes 1 below the last."""
    upper = np.clip(np.searchsorted(knots_m, depth_m) - 1, 0, len(knots_m) - 2)
    return upper, (depth_m - knots_m[upper]) / np.diff(knots_m)[upper]


def _between(knots_m: np.ndarray, values: np.ndarray, depth_m: np.ndarray, bend: float = 0.0) -> np.ndarray:
    upper, share = segments(knots_m, np.minimum(depth_m, knots_m[-1]))
    above, below = np.take_along_axis(values, upper, 1), np.take_along_axis(values, upper + 1, 1)
    return above + share * (below - above) + 4 * share * (1 - share) * bend * below


def deep_gradient_c_m(knots_m: np.ndarray, knot_c: np.ndarray, regional_c_m: float) -> np.ndarray:
    """The last stretch's gradient as [place, 1], kept warming: a cooling one cannot go on for ever."""
    upper = max(int(np.searchsorted(knots_m, 0.7 * knots_m[-1], "right")) - 1, 0)  # a short stretch is noise
    own_c_m = (knot_c[:, [-1]] - knot_c[:, [upper]]) / (knots_m[-1] - knots_m[upper])
    return np.maximum(own_c_m, LEAST_WARMING_SHARE * regional_c_m)


def temperature_at_c(
    knots_m: np.ndarray, knot_c: np.ndarray, gradient_c_m: np.ndarray, depth_m: np.ndarray
) -> np.ndarray:
    """From knot_c[place, knot] at depth_m[place, depth]."""
    return _between(knots_m, knot_c, depth_m) + gradient_c_m * np.maximum(depth_m - knots_m[-1], 0)


def margin_at_c(
    knots_m: np.ndarray, knot_margin_c: np.ndarray, gradient_doubt_c_m: np.ndarray, depth_m: np.ndarray
) -> np.ndarray:
    """Below the last knot, the error there grows in proportion to depth, and the gradient may change."""
    within_c = _between(knots_m, knot_margin_c, depth_m, BEND_DOUBT) * np.maximum(depth_m / knots_m[-1], 1)
    return np.hypot(within_c, gradient_doubt_c_m * np.maximum(depth_m - knots_m[-1], 0))
