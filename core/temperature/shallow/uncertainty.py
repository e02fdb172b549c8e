"""Margins: shaped by an ensemble with deactivated weights, and sized by errors on unseen boreholes."""

import numpy as np
import torch
from scipy.spatial import cKDTree

from ...learning.intervals import conformal_quantile
from .network import Network

MEMBERS = 32
DEACTIVATED_SHARE = 0.05
PLACES_AT_ONCE = 2000
NEIGHBOURS = 12
REGIONAL_VOTES = 8  # the region's usual error counts as this many neighbours
LEAST_ERRORS = 30  # a depth with fewer borrows those of the others
WIDEST_FAR_FACTOR = 4.0


def ensemble_spread(network: Network, weights: torch.Tensor, inputs: torch.Tensor) -> np.ndarray:
    """[place, output]: the standard deviation among copies that each lose some connections at random."""
    chance = torch.rand((MEMBERS, len(weights)), generator=torch.Generator().manual_seed(0))
    members = weights * (1 - (chance < DEACTIVATED_SHARE) * network.connections())
    spreads = [network(members, part).var(0) for part in inputs.split(PLACES_AT_ONCE, dim=1)]
    return torch.cat(spreads, dim=1).sqrt().numpy().T.astype(float)


def relative_spread(spread: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """About 1 at a usual place, and never near 0: no ensemble sees the noise of the ground itself."""
    return 0.5 + 0.5 * spread / (usual + 1e-9)


class Calibration:
    """From errors_c[borehole, depth] on unseen boreholes, already divided by the relative spread."""

    def __init__(self, points_km: np.ndarray, errors_c: np.ndarray) -> None:
        self._tree = cKDTree(points_km)
        sizes_c = np.abs(errors_c)
        self._known = np.isfinite(sizes_c)
        self._usual_c = np.nansum(sizes_c, axis=0) / self._known.sum(axis=0).clip(1) + 1e-6
        self._sizes = np.nan_to_num(sizes_c / self._usual_c)
        self._ranks = np.arange(1, min(NEIGHBOURS, len(points_km) - 1) + 1)
        distance_km, near = self._tree.query(points_km, self._ranks + 1)
        self._reach_km = float(np.quantile(distance_km[:, 0], 0.95)) + 1e-3
        self._scores = np.where(self._known, self._sizes / self._local_size(distance_km, near), np.nan)

    def _local_size(self, distance_km: np.ndarray, near: np.ndarray) -> np.ndarray:
        """Wider where the nearby boreholes were predicted badly, and far from any."""
        weight = (1.0 - (distance_km / (distance_km[:, -1:] + 1e-9)) ** 4)[
            ..., None
        ]  # no jump as neighbours change
        votes = (weight * self._known[near]).sum(axis=1) + REGIONAL_VOTES
        nearby = ((weight * self._sizes[near]).sum(axis=1) + REGIONAL_VOTES) / votes
        return nearby * np.sqrt(distance_km[:, :1] / self._reach_km).clip(1, WIDEST_FAR_FACTOR)

    def margins_c(self, points_km: np.ndarray, level: float) -> np.ndarray:
        quantiles = [
            conformal_quantile(
                scores[known] if known.sum() >= LEAST_ERRORS else self._scores[self._known], level
            )
            for scores, known in zip(self._scores.T, self._known.T, strict=True)
        ]
        return self._usual_c * quantiles * self._local_size(*self._tree.query(points_km, self._ranks))
