"""The main map, by pydeck. It needs no network."""

import json
from typing import Any

import numpy as np
import pydeck
from matplotlib.colors import to_rgb
from pydeck.bindings.json_tools import default_serialize
from pydeck.types import String

from ...temperature.footprint import thinned
from ...wells.geography import longitude_near
from ..borders import border_paths
from .picture import REGION_COLOUR, MapPicture
from .web import image_uri, mercator_y, paths_in_degrees, shown_wells, warp_of

CLICK_TARGETS = 2500
LABELLED_WIDTH_PX = 450
_TILE_PX = 512


class _Deck(pydeck.Deck):
    def to_json(self) -> str:
        """pydeck's own indents, which takes Python's slow encoder and triples the size."""
        return json.dumps(self, default=default_serialize, separators=(",", ":"))


def _paths(name: str, paths: list[Any], colour: list[int], width_px: float) -> pydeck.Layer:
    data = [{"path": path} for path in paths]
    return pydeck.Layer(
        "PathLayer",
        data,
        id=name,
        get_path="path",
        get_color=colour,
        get_width=width_px,
        width_units=String("pixels"),
    )


def _labels(name: str, data: list[dict[str, Any]], size_px: int, **style: Any) -> pydeck.Layer:
    plate = {"background": True, "get_background_color": [255, 255, 255, 205], "background_padding": [2, 0]}
    font = {"font_family": String("sans-serif"), "character_set": String("auto"), "get_color": [20, 20, 20]}
    return pydeck.Layer(
        "TextLayer",
        data,
        id=name,
        get_position="at",
        get_text="text",
        get_size=size_px,
        **plate,
        **font,
        **style,
    )


def _points(name: str, data: list[dict[str, Any]], radius: float, unit: str, **style: Any) -> pydeck.Layer:
    return pydeck.Layer(
        "ScatterplotLayer",
        data,
        id=name,
        get_position="at",
        get_radius=radius,
        radius_units=String(unit),
        **style,
    )


def deck_map(picture: MapPicture, width_px: int, height_px: int, show_wells: bool = True) -> pydeck.Deck:
    """Clicks land on the layers 'cells' and 'wells', whose objects hold their position in `at`."""
    grid, plane = picture.grid, picture.grid.plane
    west, south, east, north = bounds = warp_of(grid).bounds
    pad = max(east - west, north - south, 3.0)
    borders = [
        path.round(4).tolist() for path in border_paths(west - pad, south - pad, east + pad, north + pad)
    ]
    contour_labels = [
        {"at": plane.to_degrees(np.array(spot.coords[0]), continuous=True).tolist(), "text": text}
        for text, spot in picture.contour_labels_km()
    ]
    # A bitmap cannot be picked, so unseen discs tile it.
    targets = thinned(grid.points_km, CLICK_TARGETS)
    target_m = 850 * grid.cell_km * np.sqrt(len(grid.points_km) / len(targets))
    decimals = max(0, 1 - int(np.floor(np.log10(picture.contour_step))))
    cells = [
        {"at": at, "label": picture.unit.text(value, decimals) if np.isfinite(value) else picture.blank_label}
        for at, value in zip(
            plane.to_degrees(grid.points_km[targets], True).round(4).tolist(),
            picture.layer.values[targets].tolist(),
            strict=True,
        )
    ]
    layers = [
        pydeck.Layer("BitmapLayer", id="layer", image=String(image_uri(picture)), bounds=list(bounds)),
        _paths("borders", borders, [130, 130, 130, 220], 1.2),
        _paths(
            "contours",
            paths_in_degrees(plane, [lines for _, lines in picture.contours_km]),
            [255, 255, 255, 170],
            1,
        ),
        _paths(
            "regions",
            paths_in_degrees(plane, list(picture.layer.regions_km or ())),
            [int(255 * part) for part in to_rgb(REGION_COLOUR)],
            2.2,
        ),
        _points("cells", cells, target_m, "meters", get_fill_color=[0, 0, 0, 0], pickable=True),
    ]
    if show_wells:
        wells = shown_wells(grid.wells, plane, picture.units)
        positions = wells[["longitude", "latitude"]].to_numpy().round(5).tolist()
        data = [{"at": at, "label": label} for at, label in zip(positions, wells["label"], strict=True)]
        radius_px = 1.2 if len(data) > 500 else 2.8
        layers.append(
            _points("wells", data, radius_px, "pixels", get_fill_color=[20, 20, 20, 150], pickable=True)
        )

    def near(longitude: float, latitude: float) -> list[float]:
        return [float(longitude_near(np.array(longitude), plane.longitude)), float(latitude)]

    markers = [
        {"at": near(marker.longitude, marker.latitude), "text": marker.label} for marker in picture.markers
    ]
    ring = {
        "stroked": True,
        "get_line_color": [0, 0, 0],
        "line_width_min_pixels": 1.5,
        "get_fill_color": [255, 255, 255],
    }
    layers += [
        _labels("contour labels", contour_labels if width_px >= LABELLED_WIDTH_PX else [], 11),
        _paths(
            "line", [[near(*point) for point in picture.line]] if picture.line else [], [0, 229, 255], 2.5
        ),
        _points("markers", markers, 5, "pixels", **ring),
        _labels(
            "marker labels",
            [each for each in markers if each["text"]],
            14,
            get_pixel_offset=[0, -16],
            font_weight=700,
        ),
    ]
    top, bottom = mercator_y(north), mercator_y(south)
    zoom = np.log2(0.93 * 360 / _TILE_PX * min(width_px / (east - west), height_px / (top - bottom)))
    middle = np.degrees(np.arctan(np.sinh(np.radians((top + bottom) / 2))))
    view = pydeck.ViewState((west + east) / 2, float(middle), float(zoom))
    return _Deck(layers, initial_view_state=view, map_provider=None, tooltip={"text": "{label}"})
