"""Learns the covariance weights from how well readings are predicted by other wells."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from scipy.special import ndtr

from ...progress import Progress
from ...threads import parallel_map
from .batched import cholesky, factor_row, packed_pairs, solve_lower, solve_upper
from .covariance import RANGES, Covariance, pair_terms, size_at
from .kriging import batch_slices
from .support import Observations

STARTING_WEIGHTS = np.append(np.repeat([0.06, 0.02, 0.04, 0.02, 0.01], RANGES), [0.05, 0.05]).astype(
    np.float32
)
PRIOR_PULL = 0.5  # towards the starting weights, in log space; it decides when wells are few

Score = Callable[[Covariance], tuple[float, np.ndarray]]


def tune(start: Covariance, trials: Observations, steps: int, progress: Progress) -> Covariance:
    """`trials` is [member, trial]: each trial's neighbours, and last the reading to predict.

    The score is the CRPS. It rewards honest spreads as a likelihood does, but grows only in
    proportion to an error, so wrong values and exact duplicates cannot steer it.
    """
    members, count = trials.depth.shape
    scores = [_scorer(trials[:, part], start.ranges_km) for part in batch_slices(count, members)]
    centre, done = np.log(STARTING_WEIGHTS), 0

    def objective(log_weights: np.ndarray) -> tuple[float, np.ndarray]:
        nonlocal done
        progress((done := done + 1) / steps, "learning how far one well speaks for another")
        covariance = Covariance(start.ranges_km, np.exp(log_weights).astype(np.float32))
        totals, slopes = zip(*parallel_map(lambda score: score(covariance), scores), strict=True)
        away = log_weights - centre
        gradient = count * sum(slopes) / sum(totals) * covariance.weights + PRIOR_PULL * away
        return count * np.log(sum(totals)) + PRIOR_PULL / 2 * away @ away, gradient

    limits = {"maxfun": steps, "maxiter": steps}
    best = minimize(
        objective,
        np.log(start.weights),
        jac=True,
        method="L-BFGS-B",
        bounds=[(-12, 5)] * len(centre),
        options=limits,
    )
    return Covariance(start.ranges_km, np.exp(best.x).astype(np.float32))


def _scorer(trials: Observations, ranges_km: np.ndarray) -> Score:
    """The summed CRPS of these trials, and its derivative by each weight."""
    horizontal, vertical, noise = terms = pair_terms(trials, ranges_km)
    last = len(trials.depth) - 1
    rows, columns, diagonal = packed_pairs(last + 1)
    importance = size_at(trials.depth[last]) ** -0.5

    def score(covariance: Covariance) -> tuple[float, np.ndarray]:
        factor = cholesky(covariance.within(trials, terms), last + 1)
        towards, spread = factor_row(factor, last)[:-1], factor[-1]
        whitened = solve_lower(factor, trials.departure[:last, None].copy())[:, 0]
        error = trials.departure[last] - (towards * whitened).sum(axis=0)
        by_error = 2 * ndtr(error / spread) - 1
        by_spread = np.sqrt(np.float32(2 / np.pi)) * np.exp(-0.5 * (error / spread) ** 2) - np.float32(
            np.pi**-0.5
        )

        # With a = (−K⁻¹k, 1) and b = (K⁻¹y, 0), a term J moves the variance by aᵀJa and the mean by aᵀJb.
        solved = solve_upper(factor, np.stack([towards, whitened], axis=1))
        a = np.vstack([-solved[:, 0], np.ones_like(spread)])
        pull = importance * by_spread / (2 * spread) * a
        pull[:last] -= importance * by_error * solved[:, 1]
        by_pair = a[rows] * pull[columns] + a[columns] * pull[rows]
        by_pair[diagonal] /= 2
        by_range = horizontal.reshape(RANGES, -1)  # one product with each vector beats one with a thin matrix
        by_weight = [by_range @ each.ravel() for each in (*(shape * by_pair for shape in vertical), by_pair)]
        slopes = np.append(by_weight, (noise * by_pair[diagonal]).sum(axis=(1, 2)))
        return float(importance @ (error * by_error + spread * by_spread)), slopes.astype(float)

    return score
