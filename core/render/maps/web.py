"""What the pydeck and folium maps share: a Web Mercator image, paths in degrees, and the legend."""

import base64
import io
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import shapely
from PIL import Image
from scipy import ndimage

from ...temperature.footprint import thinned
from ...temperature.grid import MapGrid
from ...wells.geography import LocalPlane, longitude_near
from ..charts import contour_levels, round_step
from ..display import UnitSystem
from ..style import ColourScale, for_html
from .picture import BLANK_GREY, EXTRAPOLATED, REGION_COLOUR, MapPicture

IMAGE_PIXELS = 450_000
WELLS_SHOWN = 3000


def mercator_y(latitude: np.ndarray | float) -> np.ndarray:
    """In degrees at the equator."""
    return np.degrees(np.arcsinh(np.tan(np.radians(np.clip(latitude, -85, 85)))))


@dataclass(frozen=True)
class Warp:
    """Which part of the grid each visible pixel shows. Unwarped, a map is kilometres off in its middle."""

    bounds: tuple[float, float, float, float]  # west, south, east, north
    visible: np.ndarray
    cells: np.ndarray  # fractional row and column of the grid
    stripes: np.ndarray


_warps: WeakKeyDictionary[MapGrid, Warp] = WeakKeyDictionary()


def warp_of(grid: MapGrid) -> Warp:
    if grid not in _warps:
        west, south, east, north = grid.plane.shape_to_degrees(grid.outline_km.segmentize(20)).bounds
        top, bottom = mercator_y(north), mercator_y(south)
        pixel = max(
            np.sqrt((east - west) * (top - bottom) / IMAGE_PIXELS), max(east - west, top - bottom) / 2000
        )
        width, height = max(round((east - west) / pixel), 2), max(round((top - bottom) / pixel), 2)
        # The projection is smooth, so it is found on a coarse lattice of pixel centres and stretched.
        across, down = (np.linspace(0.5 / size, 1 - 0.5 / size, 48) for size in (width, height))
        latitude = np.degrees(np.arctan(np.sinh(np.radians(top + (bottom - top) * down))))
        coarse_km = grid.plane.to_km(*np.meshgrid(west + (east - west) * across, latitude))
        x_km, y_km = (
            ndimage.zoom(coarse_km[..., axis], (height / 48, width / 48), order=1, mode="nearest")
            for axis in (0, 1)
        )
        visible = shapely.contains_xy(grid.outline_km, x_km, y_km)
        cells = np.stack([y_km[visible] - grid.y_km[0], x_km[visible] - grid.x_km[0]]) / grid.cell_km
        stripes = np.add(*np.nonzero(visible)) % 9 == 0
        _warps[grid] = Warp((west, south, east, north), visible, cells.astype(np.float32), stripes)
    return _warps[grid]


def image_uri(picture: MapPicture) -> str:
    grid, warp = picture.grid, warp_of(picture.grid)
    values = ndimage.map_coordinates(grid.padded(picture.values), warp.cells, order=1, mode="nearest")
    colours = picture.scale.rgba(values)
    colours[np.isnan(values)] = (BLANK_GREY, BLANK_GREY, BLANK_GREY, 255)
    striped = np.flatnonzero(warp.stripes)
    striped = striped[
        ndimage.map_coordinates(grid.padded(picture.layer.extrapolated), warp.cells[:, striped], order=1)
        > 0.5
    ]
    colours[striped, :3] = 0.6 * colours[striped, :3] + 0.4 * 255
    if picture.veiled_below is not None:
        colours[values < picture.veiled_below, 3] = 110
    pixels = np.zeros((*warp.visible.shape, 4), np.uint8)
    pixels[warp.visible] = colours
    image = io.BytesIO()
    Image.fromarray(pixels).save(image, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()


def paths_in_degrees(plane: LocalPlane, shapes_km: list[shapely.Geometry]) -> list[list[list[float]]]:
    """Lines, and the rings of polygons."""
    lines = [
        shape.boundary if shape.area else shape for shape in shapely.get_parts(np.array(shapes_km, object))
    ]
    parts = shapely.get_parts(plane.shape_to_degrees(np.array(lines, object)))
    return [shapely.get_coordinates(line).round(5).tolist() for line in parts]


def shown_wells(wells: pd.DataFrame, plane: LocalPlane, units: UnitSystem) -> pd.DataFrame:
    """Wells spread over the area, with continuous longitudes and a plain-text `label`."""
    wells = wells.iloc[thinned(plane.to_km(wells["longitude"], wells["latitude"]), WELLS_SHOWN)]
    facts = zip(wells["well"], wells["temperature_c"], wells["depth_m"], strict=True)
    labels = [
        f"Well {name}: {units.temperature.text(heat, 1)} at {units.length.text(depth)}"
        for name, heat, depth in facts
    ]
    return wells.assign(longitude=longitude_near(wells["longitude"], plane.longitude), label=labels)


def colour_bar_html(scale: ColourScale, keys: list[tuple[str, str]]) -> str:
    """`keys` are further legend entries: the CSS of a swatch, and its meaning."""
    levels = contour_levels(
        np.array([scale.low, scale.high]), max(round_step(scale.high - scale.low, 5), scale.least_tick_step)
    )
    ticks = "".join(
        f'<span style="position:absolute;left:{(level - scale.low) / (scale.high - scale.low):.1%};'
        f'transform:translateX(-50%)">{level:,g}</span>'
        for level in levels.round(9)
    )
    swatches = "".join(
        '<span><span style="display:inline-block;width:18px;height:11px;'
        f'{css}"></span> {for_html(text)}</span>'
        for css, text in keys
    )
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:2px 16px;align-items:flex-start;font-size:13px">'
        f"<b>{for_html(scale.label)}</b>"
        '<div style="width:260px"><div style="height:13px;margin-top:3px;'
        f'background:linear-gradient(to right,{",".join(scale.stops())})">'
        f'</div><div style="position:relative;height:18px">{ticks}</div></div>{swatches}</div>'
    )


def legend_html(picture: MapPicture) -> str:
    keys = []
    if picture.layer.extrapolated.any():
        keys.append(
            ("background:repeating-linear-gradient(135deg,#b5365a 0 4px,#e5b5c2 4px 5px)", EXTRAPOLATED)
        )
    if picture.blank_label:
        keys.append((f"background:rgb({BLANK_GREY},{BLANK_GREY},{BLANK_GREY})", picture.blank_label))
    if picture.layer.regions_km:
        keys.append((f"border:2px solid {REGION_COLOUR};box-sizing:border-box", picture.regions_name))
    return colour_bar_html(picture.scale, keys)
