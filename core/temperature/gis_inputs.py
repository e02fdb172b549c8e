"""Outlines and surfaces that the user uploads."""

import io
import json
import re
import warnings
import zipfile
from typing import TYPE_CHECKING

import numpy as np
import shapely

from ..errors import InputError, listed
from ..store.archives import check_file_size, open_zip
from ..tables.numbers import SENTINELS
from ..wells.geography import longitude_near

if TYPE_CHECKING:
    import geopandas

MOST_RASTER_CELLS_ACROSS = 3000
EDGE_PIECES_ACROSS = 200
_VOIDS = (*SENTINELS, -32768, -32767, 32767, 65535)  # the ends of 16 bits, often left untagged
_OWN_LAYERS = {"hull", "regions", "extrapolated"}  # of an exported map, whose outline is its hull


def read_outline(data: bytes, name: str) -> shapely.Geometry:
    """All polygons of a GeoJSON, GeoPackage or zipped shapefile, as one shape in WGS84 degrees.

    Longitudes may run past ±180°, so that a shape across that meridian stays in one piece.
    """
    import geopandas
    from pyogrio.errors import DataLayerError, DataSourceError

    refusal = InputError(
        f"{name} holds no polygons; give an outline as GeoJSON, GeoPackage or a zipped shapefile."
    )
    check_file_size(name, len(data))
    if data.startswith(b"PK"):
        data = _only_shapefiles(data, name)
    # GDAL also knows formats that point at other files and hosts; only these three are let through.
    elif not data.startswith(b"SQLite format 3"):
        data = _only_geojson(data, refusal)
    try:
        with warnings.catch_warnings(action="ignore"):
            layers = geopandas.list_layers(io.BytesIO(data))
            polygonal = layers["name"][~layers["geometry_type"].fillna("Point").str.contains("Point|Line")]
            found = {
                layer: geopandas.read_file(io.BytesIO(data), layer=int(number), columns=[]).geometry.dropna()
                for number, layer in polygonal.items()
            }
            found = {layer: shapes for layer, shapes in found.items() if shapes.area.any()}
    except (DataSourceError, DataLayerError, shapely.errors.GEOSException) as error:
        raise refusal from error
    if not found:
        raise refusal
    if len(found) > 1 and not {"hull"} <= set(found) <= _OWN_LAYERS:
        raise InputError(
            f"{name} has polygons in layers {listed(found)}; save the outline's layer by itself."
        )
    shapes = found.get("hull", next(iter(found.values())))
    shapes = _in_degrees(shapes, name) if shapes.crs else shapes
    if not np.all(np.abs(shapes.total_bounds) <= [360, 90, 360, 90]):
        raise InputError(f"{name} is not in degrees and names no coordinate system; save it with one.")
    outline = shapely.union_all(shapes.force_2d().make_valid().buffer(0).to_numpy())
    if not outline.area:
        raise refusal
    return outline


def _in_degrees(shapes: "geopandas.GeoSeries", name: str) -> "geopandas.GeoSeries":
    import pyproj

    west, south, east, north = shapes.total_bounds
    refusal = InputError(
        f"{name} cannot be placed on the Earth from its system, {shapes.crs.name}; save it in an EPSG system."
    )
    try:
        transformer = pyproj.Transformer.from_crs(shapes.crs, 4326, always_xy=True)
    except pyproj.exceptions.ProjError as error:
        raise refusal from error
    centre, _ = transformer.transform((west + east) / 2, (south + north) / 2)

    def unwrapped(points: np.ndarray) -> np.ndarray:
        longitude, latitude = transformer.transform(*points.T)
        if not np.isfinite(longitude + latitude + centre).all():
            raise refusal
        return np.column_stack([longitude_near(longitude, centre), latitude])

    if shapes.crs.is_projected:  # a straight edge there is a curve in degrees
        shapes = shapes.segmentize(max(east - west, north - south) / EDGE_PIECES_ACROSS)
    return shapes.transform(unwrapped).set_crs(4326, allow_override=True)


def _only_shapefiles(data: bytes, name: str) -> bytes:
    repacked = io.BytesIO()
    with open_zip(data, name) as archive, zipfile.ZipFile(repacked, "w") as flat:
        names = [member for member in archive.namelist() if "__MACOSX" not in member]
        stems = [member[:-4] for member in names if member.lower().endswith(".shp")]
        for member in names:
            if member[:-4] in stems and member[-4:].lower() in (".shp", ".shx", ".dbf", ".prj"):
                layer = re.sub(r"\W", "_", member[:-4], flags=re.ASCII)[-100:]
                flat.writestr(layer + member[-4:].lower(), archive.read(member))
    return repacked.getvalue()


def _only_geojson(data: bytes, refusal: InputError) -> bytes:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise refusal from error
    match document:
        case {"crs": {"type": kind}} if kind != "name":  # a linked system would be fetched
            raise refusal
        case {"type": "FeatureCollection" | "Feature" | "Polygon" | "MultiPolygon" | "GeometryCollection"}:
            return json.dumps(document).encode()
    raise refusal


def sample_raster(data: bytes, name: str, longitude: np.ndarray, latitude: np.ndarray) -> np.ndarray:
    """A GeoTIFF's first band at these positions, bilinear; NaN off its edge and where it has no data."""
    import pyproj
    import rasterio
    from scipy.ndimage import map_coordinates

    check_file_size(name, len(data))
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            rasterio.MemoryFile(data) as file,
            file.open(driver="GTiff") as raster,
        ):
            if not raster.crs:
                raise InputError(f"{name} names no coordinate system; save it as a GeoTIFF with one.")
            shrink = max(1, max(raster.shape) / MOST_RASTER_CELLS_ACROSS)
            shape = [max(1, round(size / shrink)) for size in raster.shape]
            values = raster.read(1, out_shape=tuple(shape), masked=True).astype(np.float32).filled(np.nan)
            values[np.isin(values, np.array(_VOIDS, np.float32))] = np.nan
            values = values * raster.scales[0] + raster.offsets[0]
            values[np.abs(values) > 1e6] = np.nan
            to_cells = ~(
                raster.transform * rasterio.Affine.scale(raster.width / shape[1], raster.height / shape[0])
            )
            x, y = pyproj.Transformer.from_crs(4326, raster.crs.to_wkt(), always_xy=True).transform(
                longitude, latitude
            )
            if raster.crs.is_geographic:  # it may run from 0 to 360°
                x = longitude_near(x, (raster.bounds.left + raster.bounds.right) / 2)
    except (rasterio.errors.RasterioError, pyproj.exceptions.ProjError) as error:
        raise InputError(f"{name} is not a GeoTIFF that can be read; export it again.") from error
    column, row = np.nan_to_num(
        np.reshape(tuple(to_cells), (3, 3))[:2] @ [x, y, np.ones(len(x))], nan=-1, posinf=-1, neginf=-1
    )
    sampled = map_coordinates(values, [row - 0.5, column - 0.5], order=1, mode="nearest")
    return np.where(
        (row >= 0) & (row <= shape[0]) & (column >= 0) & (column <= shape[1]), sampled, np.nan
    ).astype(float)
