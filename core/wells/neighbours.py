"""Gaussian-weighted nearest neighbours, which carry values from wells to any place."""

from itertools import product

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

NEIGHBOUR_COUNTS = (1, 3, 5, 8, 16, 32)
WIDTHS_IN_SPACINGS = (0.5, 1, 2, 4, 8, 32)
TRIAL_PLACES = 1500


class GaussianNeighbours:
    """The count and the width are those that best predict each place from the others."""

    def __init__(self, points_km: np.ndarray, values: np.ndarray) -> None:
        """`values` is [point, any]; points at one position are averaged."""
        by_place = pd.DataFrame(values).groupby([points_km[:, 0].round(3), points_km[:, 1].round(3)]).mean()
        self.values = by_place.to_numpy()
        self._tree = cKDTree(by_place.index.to_frame().to_numpy())
        self.count, self.width_km = 1, 1.0
        if len(self.values) > 2:
            self._cross_validate()

    def _cross_validate(self) -> None:
        trial = np.arange(len(self.values))[:: len(self.values) // TRIAL_PLACES + 1]
        most = min(NEIGHBOUR_COUNTS[-1], len(self.values) - 1)
        distance_km, near = self._tree.query(self._tree.data[trial], np.arange(2, most + 2))
        judged = self.values[:, :: self.values.shape[1] // 8 + 1]
        judged = judged / (judged.std(axis=0) + 1e-12)
        spacing_km = float(np.median(distance_km[:, 0]))

        def error(choice: tuple[int, float]) -> float:
            count, width_km = choice
            guess = np.einsum(
                "pk,pkv->pv", _weights(distance_km[:, :count], width_km), judged[near[:, :count]]
            )
            return float(np.abs(guess - judged[trial]).mean())

        counts = sorted({min(count, most) for count in NEIGHBOUR_COUNTS})
        self.count, self.width_km = min(
            product(counts, (spacing_km * each for each in WIDTHS_IN_SPACINGS)), key=error
        )

    def weights(self, points_km: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Rows of `values` and their weights, as [point, neighbour]."""
        distance_km, near = self._tree.query(points_km, np.arange(1, self.count + 1))
        return near, _weights(distance_km, self.width_km)

    def __call__(self, points_km: np.ndarray) -> np.ndarray:
        near, weights = self.weights(points_km)
        return sum(
            (weights[:, [rank]] * self.values[near[:, rank]] for rank in range(self.count)), np.zeros(1)
        )


def _weights(distance_km: np.ndarray, width_km: float) -> np.ndarray:
    # Measured from the nearest, so that the weights do not all vanish far from the wells.
    weights = np.exp((distance_km[:, :1] ** 2 - distance_km**2) / (2 * width_km**2))
    return weights / weights.sum(axis=1, keepdims=True)
