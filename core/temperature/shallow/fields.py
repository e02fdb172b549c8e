"""Separate fields of boreholes. Seen all at once, those scattered over a country are specks."""

from dataclasses import dataclass

import numpy as np
import shapely

from ...wells.geography import LocalPlane
from ..grid import MapGrid

SCATTERED_BELOW = 0.12  # the hull's share of the rectangle round it


@dataclass(frozen=True)
class Field:
    outline_km: shapely.Geometry
    wells: np.ndarray  # rows of the grid's wells
    centre: LocalPlane


def fields_of(grid: MapGrid) -> list[Field]:
    """Parts of the hull, joined where they are within reach of each other; the most drilled first."""
    fields = []
    for surroundings in shapely.get_parts(grid.outline_km.buffer(grid.reach_km / 2, quad_segs=3)):
        if (wells := np.flatnonzero(shapely.contains_xy(surroundings, *grid.well_tree.data.T))).size:
            centre = LocalPlane.around(*grid.wells[["longitude", "latitude"]].to_numpy()[wells].T)
            fields.append(Field(grid.outline_km.intersection(surroundings), wells, centre))
    return sorted(fields, key=lambda field: -len(field.wells))


def is_scattered(grid: MapGrid) -> bool:
    return grid.outline_km.area < SCATTERED_BELOW * grid.outline_km.envelope.area


def field_grid(grid: MapGrid, field: Field) -> MapGrid:
    """As many cells as the whole map has, on a projection of the field's own, so that north is up."""
    outline_km = field.centre.shape_to_km(grid.plane.shape_to_degrees(field.outline_km))
    shapely.prepare(outline_km)
    wells = grid.wells.iloc[field.wells].copy()
    wells[["x_km", "y_km"]] = field.centre.to_km(wells["longitude"], wells["latitude"])
    cell_km = float(f"{np.sqrt(outline_km.area / len(grid.points_km)):.2g}")
    return MapGrid(field.centre, outline_km, grid.reach_km, cell_km, wells)
