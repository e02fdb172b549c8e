"""The regional geotherm: temperature against depth, before any local departure."""

from dataclasses import dataclass

import numpy as np

from ...wells.screening import MAD_TO_SIGMA

LEAST_GRADIENT_C_KM = 5.0
TYPICAL_GRADIENT_C_KM = 30.0
SEGMENTS = 5
BEND_SHARE = 0.1  # how much the gradient is expected to change at a knot
HUBER_SPREADS = 1.5


@dataclass(frozen=True)
class Trend:
    """Straight between knots, and straight on below the last. The first knot is the surface."""

    knots_km: np.ndarray
    temperatures_c: np.ndarray
    deep_gradient_c_km: np.ndarray
    covariate_effects_c: np.ndarray

    def __call__(self, depth_km: np.ndarray) -> np.ndarray:
        below_km = np.maximum(depth_km - self.knots_km[-1], 0)
        return np.interp(depth_km, self.knots_km, self.temperatures_c) + self.deep_gradient_c_km * below_km


def fit_trend(
    depth_km: np.ndarray,
    temperature_c: np.ndarray,
    covariates: np.ndarray,
    weight: np.ndarray,
    surface_c: float,
    surface_doubt_c: float,
) -> Trend:
    """A robust, stiff spline. `weight` sums to the number of independent places.

    Weak priors on the surface temperature and the gradient settle what the data leave open, as when
    every well ends at one depth. `covariates` are standardised, and act linearly.
    """
    order = np.argsort(depth_km)
    shares = np.cumsum(weight[order]) / weight.sum()
    top_km, middle_km, bottom_km = np.maximum(np.interp([0.02, 0.5, 0.97], shares, depth_km[order]), 1e-3)
    knots_km = np.append(0, np.linspace(top_km, max(bottom_km, top_km + 1e-3), SEGMENTS + 1))
    hinges = np.maximum(depth_km[:, None] - knots_km[:-1], 0)
    design = np.column_stack([np.ones_like(depth_km), hinges, covariates])
    spread_by_depth = (depth_km / middle_km + 0.2) ** 0.7

    gradient = max(
        np.median((temperature_c - surface_c) / np.maximum(depth_km, 1e-3)), TYPICAL_GRADIENT_C_KM / 2
    )
    prior = np.append([surface_c, gradient], np.zeros(design.shape[1] - 2))
    effect_doubt_c = np.full(covariates.shape[1], 0.2 * temperature_c.std() + 0.1)
    doubt = np.concatenate(
        [[surface_doubt_c, 10 * gradient], [BEND_SHARE * gradient] * SEGMENTS, effect_doubt_c]
    )
    fitted = prior
    for _ in range(8):
        misfit = np.abs(temperature_c - design @ fitted) / spread_by_depth
        sigma = MAD_TO_SIGMA * np.median(misfit) + 1e-3
        precision = weight / np.maximum(misfit / (HUBER_SPREADS * sigma), 1) / (sigma * spread_by_depth) ** 2
        normal = (design.T * precision) @ design + np.diag(doubt**-2)
        fitted = np.linalg.solve(normal, design.T @ (precision * temperature_c) + prior / doubt**2)

    knots_c = fitted[0] + np.maximum(knots_km[:, None] - knots_km[:-1], 0) @ fitted[1 : SEGMENTS + 2]
    # Compaction, heat production and convection all make gradients fall with depth, so of the whole
    # column's gradient and that of its deepest part, the gentler is continued.
    gradients = [(knots_c[-1] - knots_c[top]) / (knots_km[-1] - knots_km[top]) for top in (0, -2)]
    if top_km > 0.1:  # above the data, head for a credible surface temperature
        knots_c[0] = np.clip(knots_c[0], surface_c - surface_doubt_c, surface_c + surface_doubt_c)
    return Trend(
        knots_km, knots_c, np.array(max(min(gradients), LEAST_GRADIENT_C_KM)), fitted[SEGMENTS + 2 :]
    )
