"""The area that the wells can speak for."""

import numpy as np
import pandas as pd
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial import cKDTree

from ..errors import InputError

DEFAULT_TIGHTNESS = 0.6
MOST_POINTS = 2500


def thinned(points_km: np.ndarray, most: int) -> np.ndarray:
    """Row numbers of at most `most` points: one for each cell of the finest lattice that allows it."""
    size_km = 1e-3 if len(points_km) <= most else np.ptp(points_km, axis=0).max() / 4000 + 1e-3
    rows = np.arange(len(points_km))
    while True:
        rows = rows[~pd.Series(np.floor(points_km[rows] / size_km) @ [1e8, 1]).duplicated().to_numpy()]
        if len(rows) <= most:
            return rows
        size_km *= max(1.2, np.sqrt(len(rows) / most))


def _links(points_km: np.ndarray) -> coo_array:
    """The shortest network that joins each well to its neighbours."""
    distance_km, near = cKDTree(points_km).query(points_km, np.arange(2, min(13, len(points_km) + 1)))
    starts = np.repeat(np.arange(len(points_km)), near.shape[1])
    ends = np.array([starts, near.ravel()], np.int32)  # the spanning tree takes no wider integers
    return coo_array(
        minimum_spanning_tree(coo_array((distance_km.ravel(), tuple(ends)), (len(points_km),) * 2))
    )


def _fields(points_km: np.ndarray, gap_km: float) -> list[np.ndarray]:
    pairs = cKDTree(points_km).query_pairs(gap_km, output_type="ndarray")
    count, field = connected_components(
        coo_array((np.ones(len(pairs)), pairs.T), (len(points_km),) * 2), directed=False
    )
    return [points_km[field == number] for number in range(count)]


def reach_of_wells_km(points_km: np.ndarray) -> float:
    """How far from a well a map may go: by the wells' spacing, and the size of their largest field."""
    spacing_km = float(np.quantile(_links(points_km).data, 0.85, method="lower"))
    largest_km = max(np.hypot(*np.ptp(field, axis=0)) for field in _fields(points_km, 6 * spacing_km))
    # The last keeps small, scattered fields large enough to be seen.
    return max(2.0 * spacing_km, 0.06 * largest_km, 0.015 * np.hypot(*np.ptp(points_km, axis=0)))


def footprint_km(
    wells_km: np.ndarray, tightness: float = DEFAULT_TIGHTNESS, outline_km: shapely.Geometry | None = None
) -> tuple[shapely.Geometry, float]:
    """A smooth hull round each field, or the user's outline, less what is out of reach; and that reach.

    Tightness runs from 0, a convex hull with a long reach, to 1.
    """
    if not 0 <= tightness <= 1:
        raise InputError("Set the tightness between 0 and 1.")
    points_km = wells_km[thinned(wells_km, MOST_POINTS)]
    if len(points_km) < 2:
        raise InputError("All readings are at one spot; a map needs wells at several places.")
    reach_km = reach_of_wells_km(points_km) * 3 ** (DEFAULT_TIGHTNESS - tightness)
    in_reach = shapely.union_all(
        shapely.buffer(shapely.points(points_km[thinned(points_km, 600)]), reach_km, quad_segs=6)
    )
    if outline_km is not None:
        area = outline_km.intersection(in_reach)
        if not area.area:
            raise InputError("The outline lies far from every well; check that it covers the same area.")
        return area, reach_km
    margin_km, hulls = reach_km / 4, []
    for field in _fields(points_km, 1.5 * reach_km):
        ratio = min(
            1.0, (1 - tightness) ** 2 * max(1, 150 / len(field))
        )  # a few wells have no bays to follow
        hulls.append(shapely.concave_hull(shapely.multipoints(field), ratio))
    hull = shapely.union_all(shapely.buffer(hulls, 3 * margin_km)).buffer(
        -2 * margin_km
    )  # rounds bays and corners
    area = hull.intersection(in_reach).buffer(-margin_km / 2).buffer(margin_km / 2)
    every_well = shapely.union_all(
        shapely.buffer(shapely.points(points_km[~shapely.contains_xy(area, *points_km.T)]), margin_km)
    )
    return shapely.union(area, every_well).simplify(margin_km / 60), reach_km
