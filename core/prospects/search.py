"""The areas of a map that meet a target."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import shapely
from scipy import ndimage
from scipy.spatial import cKDTree

from ..progress import SILENT, Progress
from ..temperature.base import Profiles
from ..temperature.grid import MapGrid
from ..temperature.layers import depth_to_m
from ..temperature.mapping import TemperatureMap
from ..wells.gather import DEEPEST_M
from .evidence import Evidence, bear_out
from .heat import Body
from .hills import hill_numbers, middle_of_top
from .target import Target

SMOOTHING_CELLS = 1.5
TOP_SHARE = 0.4  # of a hill's height above the map's median, over which its peak is centred
WITNESSES = 9  # the wells nearest an area's peak, which must bear it out
RESOLVED_CELLS = 4  # a smaller area must clear the target by its whole margin
PROFILED_CELLS = 24


@dataclass(frozen=True)
class Site:
    """One place against the target. Triples are the estimate and its 90% interval, least first."""

    longitude: float
    latitude: float
    temperature_c: tuple[float, float, float]  # at the drilling depth
    assured_c: float  # reached there with the target's confidence
    chance: float
    target_depth_m: tuple[float, float, float]  # NaN if not reached by `searched_m`
    assured_depth_m: float  # where the target is met with its confidence
    searched_m: float
    drilled_m: float  # by the deepest nearby well


@dataclass(frozen=True, eq=False)
class Prospect:
    outline_km: shapely.Geometry
    peak: Site
    wells: pd.DataFrame  # those inside, nearest the peak first, with `supports`
    extrapolated_share: float  # of the area, where nearby wells stop short of the drilling depth
    at_map_edge: bool
    body: Body

    @property
    def supporting(self) -> pd.DataFrame:
        return self.wells[self.wells["supports"]]


@dataclass(frozen=True, eq=False)
class Search:
    atlas: TemperatureMap
    target: Target
    at_depth: Profiles  # every cell at the drilling depth
    prospects: list[Prospect]
    specks: int  # areas that pass on the map, but are too slight or are not borne out by the wells
    in_speck: np.ndarray  # for each cell
    nearest_miss: Site | None  # where there is no prospect


def find_prospects(atlas: TemperatureMap, target: Target, progress: Progress = SILENT) -> Search:
    grid, at_depth = atlas.grid, atlas.at(target.depth_m)
    mapped_c, margin_c = at_depth.temperature_c[:, 0], at_depth.margin_c[:, 0]
    excess_c = at_depth.quantile_c(1 - target.confidence)[:, 0] - target.temperature_c
    progress(0.2, "weighing the wells")
    evidence = Evidence.at(atlas, target.depth_m, at_depth)
    # Peaks are sought on a surface that no single reading can raise.
    trusted_c = np.minimum(mapped_c, evidence.seconded_c)
    relief_c = ndimage.gaussian_filter(grid.padded(trusted_c), SMOOTHING_CELLS)[grid.inside]
    land = _Land(grid, relief_c, margin_c, evidence.wells[evidence.wells["on_map"]])

    progress(0.6, "outlining the prospects")
    areas = _groups(ndimage.label(grid.raster(excess_c) >= 0)[0][grid.inside] - 1)
    kept, in_speck, specks = np.zeros(len(mapped_c), bool), np.zeros(len(mapped_c), bool), 0
    for cells in areas:
        clear = len(cells) >= RESOLVED_CELLS or (mapped_c - margin_c)[cells].max() >= target.temperature_c
        if clear and land.is_borne_out(cells, target.temperature_c):
            kept[cells] = True
        else:
            in_speck[cells], specks = True, specks + 1
    if not kept.any():
        # The shortfall that is left once single readings are discounted.
        closeness_c = excess_c - (mapped_c - trusted_c) - 1e6 * in_speck
        (best,) = sites_at(atlas, target, [int(np.argmax(closeness_c))])
        return Search(atlas, target, at_depth, [], specks, in_speck, best)

    summits = hill_numbers(grid.raster(np.where(kept, relief_c, np.nan)), grid.raster(margin_c))
    hills = land.joined_until_borne_out(_groups(summits[grid.inside]), target.temperature_c)
    peaks = [land.peak(cells) for cells in hills]
    outlines_km = [_outline_km(grid, cells, excess_c) for cells in hills]
    prospects = []
    for cells, peak, site, outline_km, profile in zip(
        hills,
        peaks,
        sites_at(atlas, target, peaks),
        outlines_km,
        _mean_profiles(atlas, target, at_depth, hills),
        strict=True,
    ):
        wells = land.wells_in(cells, peak)
        prospects.append(
            Prospect(
                outline_km,
                site,
                wells.assign(supports=wells["projected_c"] >= target.temperature_c),
                float(np.mean(grid.drilled_m[cells] < target.depth_m)),
                not grid.outline_km.contains_properly(outline_km.buffer(grid.cell_km / 10, quad_segs=1)),
                Body(outline_km.area, *profile),
            )
        )
    return Search(atlas, target, at_depth, prospects, specks, in_speck, None)


def _groups(numbers: np.ndarray) -> list[np.ndarray]:
    """The cells of each number that is not negative."""
    return [cells for number, cells in pd.Series(numbers).groupby(numbers).indices.items() if number >= 0]


@dataclass(frozen=True)
class _Land:
    grid: MapGrid
    relief_c: np.ndarray
    margin_c: np.ndarray
    wells: pd.DataFrame

    def peak(self, cells: np.ndarray) -> int:
        points_km = self.grid.points_km[cells]
        column, row = np.rint((points_km - points_km.min(axis=0)) / self.grid.cell_km).astype(int).T
        height = np.full((row.max() + 1, column.max() + 1), np.nan)
        height[row, column] = self.relief_c[cells]
        drop_c = TOP_SHARE * (self.relief_c[cells].max() - np.median(self.relief_c))
        top_row, top_column = middle_of_top(height, max(drop_c, 0))
        return int(cells[(row == top_row) & (column == top_column)][0])

    def wells_in(self, cells: np.ndarray, peak: int) -> pd.DataFrame:
        wells = self.wells[np.isin(self.wells["cell"].to_numpy(), cells)]
        x_km, y_km = self.grid.points_km[peak]
        distance_km = np.hypot(wells["x_km"] - x_km, wells["y_km"] - y_km)
        return wells.assign(distance_km=distance_km).sort_values("distance_km", kind="stable")

    def is_borne_out(self, cells: np.ndarray, target_c: float) -> bool:
        inside = np.isin(self.wells["cell"].to_numpy(), cells)
        if (1 + self.wells["logged"].to_numpy())[inside].sum() < 2:
            return False
        wells = self.wells_in(cells, self.peak(cells))
        return bear_out(wells.head(WITNESSES), target_c) or bear_out(wells, target_c)

    def joined_until_borne_out(self, hills: list[np.ndarray], target_c: float) -> list[np.ndarray]:
        """A hill that cannot stand on its own wells becomes part of one that it touches."""
        points_km, side_km = self.grid.points_km, 1.1 * self.grid.cell_km
        standing = [self.is_borne_out(cells, target_c) for cells in hills]
        while not all(standing):  # ends, as each whole area is borne out
            weak = hills.pop(standing.index(False))
            standing.remove(False)
            tree = cKDTree(points_km[weak])
            border = [
                tree.query_ball_point(points_km[each], side_km, return_length=True).sum() for each in hills
            ]
            host = int(np.argmax(border))
            hills[host] = np.union1d(hills[host], weak)
            standing[host] = self.is_borne_out(hills[host], target_c)
        return hills


def _outline_km(grid: MapGrid, cells: np.ndarray, excess_c: np.ndarray) -> shapely.Geometry:
    """Other prospects' cells are mirrored below zero, so that neighbours share one border."""
    signed_c = -np.abs(excess_c) - 1e-9
    signed_c[cells] *= -1
    if parts := grid.areas_above_km(signed_c, 0):
        return shapely.union_all(parts)
    return shapely.multipoints(grid.points_km[cells]).buffer(grid.cell_km / 2, cap_style="square")


def sites_at(atlas: TemperatureMap, target: Target, cells: list[int]) -> list[Site]:
    searched_m = min(max(atlas.deepest_m, 2 * target.depth_m), DEEPEST_M)
    levels_m = np.union1d(np.linspace(0, target.depth_m, 61), np.linspace(target.depth_m, searched_m, 41))
    places, base = atlas.grid.places.iloc[cells], np.searchsorted(levels_m, target.depth_m)
    down = atlas.model.columns(places)(levels_m)
    assured_c, chance = down.quantile_c(1 - target.confidence), down.chance_above(target.temperature_c)
    bounds_c = [down.temperature_c + side * down.margin_c for side in (-1, 0, 1)]
    *depths_m, assured_m = (
        depth_to_m(levels_m, each, target.temperature_c) for each in (*bounds_c[::-1], assured_c)
    )
    return [
        Site(
            float(places["longitude"].iloc[row]),
            float(places["latitude"].iloc[row]),
            (bounds_c[0].item(row, base), bounds_c[1].item(row, base), bounds_c[2].item(row, base)),
            assured_c.item(row, base),
            chance.item(row, base),
            (depths_m[0].item(row), depths_m[1].item(row), depths_m[2].item(row)),
            assured_m.item(row),
            searched_m,
            atlas.grid.drilled_m.item(cell),
        )
        for row, cell in enumerate(cells)
    ]


def _mean_profiles(
    atlas: TemperatureMap, target: Target, at_depth: Profiles, hills: list[np.ndarray]
) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Depths, and each hill's mean temperature and margin there.

    All of its cells fix the base; a few spread through it give the change up to the middle of any slab.
    """
    depth_m = np.linspace(target.depth_m / 2, target.depth_m, 9)
    chosen = np.concatenate(
        [cells[np.linspace(0, len(cells) - 1, PROFILED_CELLS, dtype=int)] for cells in hills]
    )
    down = atlas.model.columns(atlas.grid.places.iloc[chosen])(depth_m)
    temperature_c, margin_c = (
        each.reshape(len(hills), PROFILED_CELLS, -1).mean(axis=1)
        for each in (down.temperature_c, down.margin_c)
    )
    return [
        (
            depth_m,
            temperature - temperature[-1] + at_depth.temperature_c[cells].mean(),
            margin / max(margin[-1], 1e-9) * at_depth.margin_c[cells].mean(),
        )
        for cells, temperature, margin in zip(hills, temperature_c, margin_c, strict=True)
    ]
