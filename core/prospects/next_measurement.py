"""Where one more temperature, taken at the drilling depth, would settle the most doubt."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist
from scipy.special import ndtri

from ..temperature.footprint import thinned
from ..temperature.grid import MapGrid
from .search import Search, Site, sites_at

SUGGESTIONS = 3
CANDIDATES = 700
JUDGED_CELLS = 2500
WELLS_THAT_BOUND_AN_ERROR = 3
DEEP_SHARE = 0.75  # of the drilling depth; shallower wells leave the error there free
NOISE_SHARE = 0.9  # of the map's narrowest margin, which no further well would remove
LEAST_CHANCE = 0.02  # nearer certainty than this, a place is not in doubt


@dataclass(frozen=True)
class Suggestion:
    site: Site
    nearest_well_km: float
    worth: float  # the doubt that it settles, as a share of what the best site does


def _reach_km(grid: MapGrid, sites_km: np.ndarray, depth_m: float) -> np.ndarray:
    deep_km = grid.well_tree.data[grid.wells["depth_m"] >= DEEP_SHARE * depth_m]
    distance_km = cKDTree(deep_km).query(sites_km, WELLS_THAT_BOUND_AN_ERROR)[0]  # infinite where too few
    return np.maximum(np.minimum(distance_km, grid.reach_km).mean(axis=1), grid.cell_km)


def suggest_measurements(search: Search) -> list[Suggestion]:
    """Best first, each counting those before it as made. Empty where nothing is in doubt.

    Doubt at a cell is p(1 − p), for its chance p = Φ(z) of meeting the target. A reading whose error
    correlates with the cell's by ρ is expected to remove φ(z)² ρ² of it, to first order. ρ falls off
    over the distance to the deep wells round the site, and is low where the margin is mostly noise.
    """
    grid, margin_c = search.atlas.grid, search.at_depth.margin_c[:, 0]
    chance = np.where(search.in_speck, 0.5, search.at_depth.chance_above(search.target.temperature_c)[:, 0])
    doubtful = np.flatnonzero((chance > LEAST_CHANCE) & (chance < 1 - LEAST_CHANCE))
    if not doubtful.size:
        return []
    signal = 1 - (NOISE_SHARE * margin_c.min() / np.maximum(margin_c, 1e-9)) ** 2
    judged, sites = (doubtful[thinned(grid.points_km[doubtful], most)] for most in (JUDGED_CELLS, CANDIDATES))
    reach_km = _reach_km(grid, grid.points_km[sites], search.target.depth_m)[:, None]
    shared = np.exp(-cdist(grid.points_km[sites], grid.points_km[judged], "sqeuclidean") / reach_km**2)
    doubt = np.exp(-(ndtri(chance[judged]) ** 2)) * signal[judged]
    chosen, settled = [], []
    for _ in range(min(SUGGESTIONS, len(sites))):
        worth = signal[sites] * (shared @ doubt)
        best = int(np.argmax(worth))
        if best in chosen:
            break
        chosen.append(best)
        settled.append(worth[best])
        doubt = doubt * (1 - np.sqrt(shared[best])) ** 2
    return [
        Suggestion(
            site, float(grid.well_tree.query(grid.points_km[sites[row]])[0]), float(amount / settled[0])
        )
        for site, row, amount in zip(
            sites_at(search.atlas, search.target, sites[chosen].tolist()), chosen, settled, strict=True
        )
    ]
