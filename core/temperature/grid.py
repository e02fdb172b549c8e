"""The square cells of a map, and lines and areas traced from values on them."""

from dataclasses import dataclass
from functools import cached_property

import contourpy
import numpy as np
import pandas as pd
import shapely
from scipy import ndimage
from scipy.spatial import cKDTree

from ..wells.geography import LocalPlane, site_numbers
from .footprint import DEFAULT_TIGHTNESS, footprint_km

CELLS = 28_000
MOST_CELLS_ACROSS = 1500
NEARBY_WELLS = 25
SHORTEST_CONTOUR_CELLS = 10  # rings round a cell or two only clutter


@dataclass(frozen=True, eq=False)
class MapGrid:
    """Values on a grid are flat arrays, one for each cell inside the outline, from the south-west."""

    plane: LocalPlane
    outline_km: shapely.Geometry
    reach_km: float
    cell_km: float
    wells: pd.DataFrame  # the deepest reading at each position, with x_km and y_km

    @classmethod
    def around(
        cls,
        readings: pd.DataFrame,
        tightness: float = DEFAULT_TIGHTNESS,
        outline: shapely.Geometry | None = None,
        cells: int = CELLS,
    ) -> "MapGrid":
        """`outline`, in degrees, takes the place of the hull."""
        plane = LocalPlane.around(readings["longitude"], readings["latitude"])
        wells = deepest_readings(readings)
        wells[["x_km", "y_km"]] = points_km = plane.to_km(wells["longitude"], wells["latitude"])
        area_km, reach_km = footprint_km(
            points_km, tightness, outline and shapely.make_valid(plane.shape_to_km(outline))
        )
        west, south, east, north = area_km.bounds
        cell_km = max(np.sqrt(area_km.area / cells), max(east - west, north - south) / MOST_CELLS_ACROSS)
        shapely.prepare(area_km)
        return cls(plane, area_km, reach_km, float(f"{cell_km:.2g}"), wells)

    def _centres_km(self, low: float, high: float) -> np.ndarray:
        return (
            np.arange(np.floor(low / self.cell_km) - 1, np.ceil(high / self.cell_km) + 1) + 0.5
        ) * self.cell_km

    @cached_property
    def x_km(self) -> np.ndarray:
        return self._centres_km(*self.outline_km.bounds[::2])

    @cached_property
    def y_km(self) -> np.ndarray:
        return self._centres_km(*self.outline_km.bounds[1::2])

    @cached_property
    def inside(self) -> np.ndarray:
        """[row, column]"""
        return shapely.contains_xy(self.outline_km, *np.meshgrid(self.x_km, self.y_km))

    @cached_property
    def points_km(self) -> np.ndarray:
        rows, columns = np.nonzero(self.inside)
        return np.column_stack([self.x_km[columns], self.y_km[rows]])

    @cached_property
    def places(self) -> pd.DataFrame:
        return pd.DataFrame(self.plane.to_degrees(self.points_km), columns=["longitude", "latitude"])

    @cached_property
    def well_tree(self) -> cKDTree:
        return cKDTree(self.wells[["x_km", "y_km"]].to_numpy())

    @cached_property
    def drilled_m(self) -> np.ndarray:
        return self.drilled_near_m(self.points_km)

    def drilled_near_m(self, points_km: np.ndarray) -> np.ndarray:
        """The deepest reading of the nearby wells; below it, a temperature is extrapolated."""
        distance_km, near = self.well_tree.query(
            points_km, np.arange(1, min(NEARBY_WELLS, len(self.wells)) + 1)
        )
        nearby = distance_km <= np.maximum(distance_km[:, :1], self.reach_km)
        return (self.wells["depth_m"].to_numpy()[near] * nearby).max(axis=1)

    def covers(self, longitude: float, latitude: float) -> bool:
        return bool(shapely.intersects_xy(self.outline_km, *self.plane.to_km(longitude, latitude)))

    def nearest_cells(self, points_km: np.ndarray) -> np.ndarray:
        steps = np.rint((points_km - [self.x_km[0], self.y_km[0]]) / self.cell_km).astype(int)
        column, row = steps.clip(0, [len(self.x_km) - 1, len(self.y_km) - 1]).T
        return self._nearest_cell[row, column]

    def raster(self, values: np.ndarray) -> np.ndarray:
        """[row, column], NaN outside the outline."""
        raster = np.full(self.inside.shape, np.nan)
        raster[self.inside] = values
        return raster

    @cached_property
    def _nearest_cell(self) -> np.ndarray:
        rows, columns = ndimage.distance_transform_edt(
            ~self.inside, return_distances=False, return_indices=True
        )
        return (np.cumsum(self.inside).reshape(self.inside.shape) - 1)[rows, columns]

    def padded(self, values: np.ndarray) -> np.ndarray:
        """A raster whose edge values run on outward, to be cut to the outline when drawn."""
        return np.asarray(values, float)[self._nearest_cell]

    def contours_km(self, values: np.ndarray, levels: np.ndarray) -> list[tuple[float, shapely.Geometry]]:
        tracer = contourpy.contour_generator(
            self.x_km, self.y_km, np.ma.masked_invalid(self.raster(values)), line_type="Separate"
        )
        traced = [
            (float(level), [line for line in tracer.lines(level) if len(line) > SHORTEST_CONTOUR_CELLS])
            for level in levels
        ]
        return [
            (level, shapely.MultiLineString(lines).simplify(self.cell_km / 12))
            for level, lines in traced
            if lines
        ]

    def areas_above_km(self, values: np.ndarray, threshold: float) -> list[shapely.Polygon]:
        """Largest first. NaN counts as below."""
        padded = np.nan_to_num(self.padded(values), nan=threshold - 1)
        tracer = contourpy.contour_generator(self.x_km, self.y_km, padded, fill_type="OuterOffset")
        polygons = []
        for points, offsets in zip(*tracer.filled(threshold, np.inf), strict=True):
            shell, *holes = np.split(points, offsets[1:-1])
            polygon = shapely.Polygon(shell, holes).buffer(0)
            polygons.append(
                polygon if self.outline_km.contains(polygon) else polygon.intersection(self.outline_km)
            )
        parts = [
            part for part in shapely.get_parts(np.array(polygons, object)) if part.area > self.cell_km**2 / 2
        ]
        return sorted(parts, key=lambda part: -part.area)


def deepest_readings(readings: pd.DataFrame) -> pd.DataFrame:
    """One row for each position."""
    columns = [
        name for name in ("well", "longitude", "latitude", "depth_m", "temperature_c") if name in readings
    ]
    site = site_numbers(readings["longitude"], readings["latitude"])
    rows = pd.Series(readings["depth_m"].to_numpy()).groupby(site).idxmax().to_numpy()
    return readings[columns].iloc[rows].copy()
