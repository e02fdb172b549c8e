"""Local kriging under many places at once."""

from dataclasses import dataclass

import numpy as np

from .batched import cholesky, solve_lower, solve_upper
from .covariance import JITTER, Covariance, pair_terms
from .support import Observations

# Of one packed array. In smaller batches threads wait for Python, and larger ones only take memory.
BATCH_ELEMENTS = 600_000
SCALE_PRIOR_COUNT = 12
ANOMALY_SPREADS = 2.0  # a departure of this many standard deviations doubles the variance between wells


@dataclass(frozen=True)
class Batch:
    """Factorised systems. Neighbouring places often have the same neighbours, and share one."""

    covariance: Covariance
    observations: Observations
    points_km: np.ndarray
    neighbours: np.ndarray  # [neighbour, system]
    system_of_place: np.ndarray
    factor: np.ndarray
    whitened: np.ndarray  # L⁻¹ departures
    weights: np.ndarray  # K⁻¹ departures

    @classmethod
    def prepare(
        cls, covariance: Covariance, observations: Observations, points_km: np.ndarray, neighbours: np.ndarray
    ) -> "Batch":
        ordered = np.ascontiguousarray(np.sort(neighbours, axis=0).T, np.int32)
        _, first, system_of_place = np.unique(ordered.view(f"V{4 * ordered.shape[1]}").ravel(), True, True)
        neighbours = ordered[first].T.copy()
        group = observations[neighbours]
        factor = cholesky(covariance.within(group, pair_terms(group, covariance.ranges_km)), len(neighbours))
        whitened = solve_lower(factor, group.departure[:, None].copy())
        weights = solve_upper(factor, whitened.copy())
        points_km = points_km.astype(np.float32)
        return cls(
            covariance,
            observations,
            points_km,
            neighbours,
            system_of_place,
            factor,
            whitened[:, 0],
            weights[:, 0],
        )

    def _towards(self, depth: np.ndarray) -> np.ndarray:
        group = self.observations[self.neighbours.take(self.system_of_place, 1)]
        return self.covariance.towards(group, self.points_km, np.ascontiguousarray(depth.T, np.float32))

    def mean(self, depth: np.ndarray) -> np.ndarray:
        """The departure at depth[place, depth]."""
        return np.einsum("kmb,kb->bm", self._towards(depth), self.weights.take(self.system_of_place, 1))

    def mean_and_variance(self, depth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The variance is that of a new reading. It is larger where the neighbours disagree."""
        towards = solve_lower(self.factor.take(self.system_of_place, 1), self._towards(depth))
        whitened = self.whitened.take(self.system_of_place, 1)
        usual = self.covariance.of_a_reading(depth)
        variance = usual - np.einsum("kmb,kmb->bm", towards, towards)
        used = (self.observations.doubt[self.neighbours] < 1e7).sum(axis=0)[self.system_of_place]
        roughness = (SCALE_PRIOR_COUNT + np.minimum(whitened**2, 9).sum(axis=0)) / (SCALE_PRIOR_COUNT + used)
        mean = np.einsum("kmb,kb->bm", towards, whitened)
        # Anomalies are rougher than the quiet ground that sets the weights, and kriging blunts their peaks.
        between_wells = np.maximum(variance - self.covariance.of_a_reading(depth, ranges=2), 0)
        in_anomaly = between_wells * mean**2 / (ANOMALY_SPREADS**2 * usual)
        return mean, np.maximum(variance, JITTER) * roughness[:, None] + in_anomaly


def batch_slices(places: int, neighbours: int) -> list[slice]:
    size = max(128, 2 * BATCH_ELEMENTS // neighbours**2)
    return [slice(start, start + size) for start in range(0, places, size)]
