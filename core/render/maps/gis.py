"""Layers as GIS files. These are always metric, whatever the page shows."""

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import shapely

from ...temperature.grid import MapGrid
from ...temperature.layer import Layer
from ..display import METRIC
from .picture import MapPicture

NODATA = -9999.0
Features = tuple[pd.DataFrame, list[shapely.Geometry]]  # attributes, and shapes in the grid's km


def geotiff_bytes(picture: MapPicture) -> bytes:
    import rasterio

    picture = replace(picture, units=METRIC)
    grid, cell_m = picture.grid, 1000 * picture.grid.cell_km
    corner = rasterio.Affine(
        cell_m, 0, 1000 * grid.x_km[0] - cell_m / 2, 0, -cell_m, 1000 * grid.y_km[-1] + cell_m / 2
    )
    values = np.nan_to_num(grid.raster(picture.layer.values)[::-1], nan=NODATA).astype(np.float32)
    layout = {
        "height": values.shape[0],
        "width": values.shape[1],
        "count": 1,
        "dtype": "float32",
        "compress": "deflate",
    }
    with rasterio.MemoryFile() as file:
        with file.open(
            driver="GTiff", crs=grid.plane.crs, transform=corner, nodata=NODATA, **layout
        ) as raster:
            raster.write(values, 1)
            raster.set_band_description(1, picture.layer.column)
            raster.update_tags(TIFFTAG_DOCUMENTNAME=picture.title, TIFFTAG_IMAGEDESCRIPTION=picture.caption)
        return file.read()


def geopackage_bytes(grid: MapGrid, layers: Mapping[str, Features], description: str) -> bytes:
    """In WGS84; a field across 180° stays in the map's own projection, where its shapes are whole."""
    import geopandas

    west, _, east, _ = grid.plane.shape_to_degrees(grid.outline_km).bounds
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "map.gpkg"
        for name, (table, shapes_km) in layers.items():
            shapes = shapely.transform(np.array(shapes_km, object), lambda points: 1000 * points)
            frame = geopandas.GeoDataFrame(table.reset_index(drop=True), geometry=shapes, crs=grid.plane.crs)
            frame = frame.to_crs(4326) if west >= -180 and east <= 180 else frame
            frame.to_file(path, layer=name, driver="GPKG", layer_options={"DESCRIPTION": description})
        return path.read_bytes()


def base_features(grid: MapGrid) -> dict[str, Features]:
    return {
        "wells": (grid.wells.drop(columns=["x_km", "y_km"]), list(shapely.points(grid.well_tree.data))),
        "hull": (pd.DataFrame({"area_km2": [grid.outline_km.area]}), [grid.outline_km]),
    }


def layer_geopackage(picture: MapPicture, outlined: Layer) -> bytes:
    """`outlined` is the layer that supplies the regions."""
    picture = replace(picture, units=METRIC)
    layer, grid = picture.layer, picture.grid
    contours = replace(picture, layer=replace(layer, regions_km=None)).contours_km
    levels = pd.DataFrame({layer.column: [picture.unit.to_metric(level) for level, _ in contours]})
    deep_areas = grid.areas_above_km(layer.extrapolated, 0.5)
    features = base_features(grid) | {
        "contours": (levels, [lines for _, lines in contours]),
        "regions": (outlined.region_table(), list(outlined.regions_km or ())),
        "extrapolated": (pd.DataFrame({"area_km2": [area.area for area in deep_areas]}), deep_areas),
    }
    return geopackage_bytes(grid, features, f"{picture.title}. {picture.caption}")
