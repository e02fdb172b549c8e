"""Covariance of departures from the geotherm: a weighted sum of horizontal ranges × vertical shapes.

Only the weights are learnt. A sum of fixed ranges can mimic any roughness, and keeps the fit linear.
"""

from dataclasses import dataclass

import numpy as np

from .batched import packed_pairs
from .support import Observations

SHAPES = 5  # a gradient anomaly, one that levels off as over a convecting reservoir, two layers, an offset
RANGES = 6
THICK, THIN = 1.0, 0.15  # vertical ranges, in typical well depths
LEVELLING = 0.4
BOREHOLE_RANGE_KM = 0.02
JITTER = 1e-4


def size_at(depth: np.ndarray) -> np.ndarray:
    """Departures and noise grow with depth, a little slower than in proportion."""
    return (depth + 0.1) ** 0.7


def horizontal_ranges_km(spacing_km: float, extent_km: float) -> np.ndarray:
    shortest_km = max(min(1.2 * spacing_km, extent_km / 40), 0.05)
    return np.append(BOREHOLE_RANGE_KM, np.geomspace(shortest_km, max(extent_km / 2, 0.1), RANGES - 1))


def horizontal_terms(distance2_km2: np.ndarray, ranges_km: np.ndarray) -> np.ndarray:
    """Cauchy correlations 1 / (1 + d²/ℓ²), as [range, ...]."""
    range2 = (ranges_km**2).astype(np.float32).reshape(-1, *[1] * distance2_km2.ndim)
    terms = distance2_km2 + range2
    return np.divide(range2, terms, out=terms)


def vertical_terms(depth: np.ndarray, other: np.ndarray, sizes: np.ndarray) -> list[np.ndarray]:
    """The shapes that depend on depth; the offset is 1. `sizes` is the product of both `size_at`."""
    apart2, both = (depth - other) ** 2, depth * other
    levelling = 2 * both / ((depth + LEVELLING) * (other + LEVELLING))
    return [both, levelling, sizes * THICK**2 / (apart2 + THICK**2), sizes * THIN**2 / (apart2 + THIN**2)]


def pair_terms(group: Observations, ranges_km: np.ndarray) -> tuple[np.ndarray, list[np.ndarray], np.ndarray]:
    """Horizontal and vertical terms of every packed pair in group[member, batch], and its noise terms.

    An average acts as a blurred point: its squared radius adds to every squared distance.
    """
    rows, columns, diagonal = packed_pairs(len(group.depth))
    distance2 = (group.x_km[rows] - group.x_km[columns]) ** 2 + (group.y_km[rows] - group.y_km[columns]) ** 2
    horizontal = horizontal_terms(distance2 + group.radius2_km2[rows] + group.radius2_km2[columns], ranges_km)
    horizontal[:, diagonal] += (1 - horizontal[:, diagonal]) * group.per_member
    size = size_at(group.depth)
    vertical = vertical_terms(group.depth[rows], group.depth[columns], size[rows] * size[columns])
    return horizontal, vertical, np.stack([group.per_member, group.per_member * size**2])


def combined(by_shape: np.ndarray, vertical: list[np.ndarray]) -> np.ndarray:
    total = by_shape[0] * vertical[0]
    for horizontal, shape in zip(by_shape[1:], [*vertical[1:], None], strict=True):
        total += horizontal if shape is None else horizontal * shape
    return total


@dataclass(frozen=True)
class Covariance:
    ranges_km: np.ndarray
    weights: np.ndarray  # [shape, range] flattened, then constant noise and noise that grows with depth

    @property
    def _grid(self) -> np.ndarray:
        return self.weights[:-2].reshape(SHAPES, RANGES)

    def within(
        self, group: Observations, terms: tuple[np.ndarray, list[np.ndarray], np.ndarray]
    ) -> np.ndarray:
        """Packed covariance matrices, from the group's `pair_terms`."""
        horizontal, vertical, noise = terms
        packed = combined(np.tensordot(self._grid, horizontal, 1), vertical)
        packed[packed_pairs(len(group.depth))[2]] += (
            np.tensordot(self.weights[-2:], noise, 1) + group.doubt + JITTER
        )
        return packed

    def towards(self, group: Observations, points_km: np.ndarray, depth: np.ndarray) -> np.ndarray:
        """[member, depth, batch], between the group and depth[depth, batch] under each point."""
        distance2 = (
            (group.x_km - points_km[:, 0]) ** 2 + (group.y_km - points_km[:, 1]) ** 2 + group.radius2_km2
        )
        by_shape = np.tensordot(self._grid, horizontal_terms(distance2, self.ranges_km), 1)
        sizes = size_at(group.depth)[:, None] * size_at(depth)
        return combined(by_shape[:, :, None], vertical_terms(group.depth[:, None], depth, sizes))

    def of_a_reading(self, depth: np.ndarray, ranges: int = RANGES) -> np.ndarray:
        """Its variance, from noise and from the shortest `ranges`."""
        size2 = size_at(depth) ** 2
        signal = combined(self._grid[:, :ranges].sum(axis=1), vertical_terms(depth, depth, size2))
        return signal + self.weights[-2] + self.weights[-1] * size2
