"""The main map, by pydeck. It needs no network.

Without a graphics card, as on a remote desktop, each shader takes a third of a second to compile.
So the map is drawn with the four simplest kinds of layer, and not with PathLayer or TextLayer.
"""

import base64
import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pydeck
from matplotlib.colors import to_rgb
from pydeck.bindings.json_tools import default_serialize
from pydeck.types import String

from ...temperature.footprint import thinned
from ...wells.geography import longitude_near
from ..borders import border_paths
from ..style import for_html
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
    data = [{"a": start, "b": end} for path in paths for start, end in pairwise(path)]
    ends = {"get_source_position": "a", "get_target_position": "b"}
    return pydeck.Layer("LineLayer", data, id=name, get_color=colour, get_width=width_px, **ends)


def _plate(text: str, weight: str) -> dict[str, Any]:
    """An icon of the text on white, at over twice the size shown so that it stays sharp."""
    width, height = 18 * len(text) + 10, 34
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        '<rect width="100%" height="100%" rx="5" fill="white" opacity="0.85"/>'
        f'<text x="50%" y="27" text-anchor="middle" font-family="sans-serif" font-size="27" '
        f'font-weight="{weight}" fill="#141414">{for_html(text)}</text></svg>'
    )
    uri = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return {"url": uri, "width": width, "height": height}


def _label(at: list[float], text: str, offset_px: Sequence[float] | None = None) -> dict[str, Any]:
    """Markers' labels stand off from them, and are bolder."""
    if offset_px is None:
        return {"at": at, "icon": _plate(text, "normal"), "size": 14, "offset": [0, 0]}
    return {"at": at, "icon": _plate(text, "bold"), "size": 17, "offset": offset_px}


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
    """Clicks land on cells and wells, whose objects hold their position in `at`."""
    grid, plane = picture.grid, picture.grid.plane
    west, south, east, north = bounds = warp_of(grid).bounds
    pad = max(east - west, north - south, 3.0)
    borders = [
        path.round(4).tolist() for path in border_paths(west - pad, south - pad, east + pad, north + pad)
    ]
    labels = [
        _label(plane.to_degrees(np.array(spot.coords[0]), continuous=True).tolist(), text)
        for text, spot in (picture.contour_labels_km() if width_px >= LABELLED_WIDTH_PX else [])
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
        places = wells[["longitude", "latitude"]].to_numpy()
        on_dark = picture.dark_at(plane.to_km(*places.T))
        for name, chosen, colour in (
            ("wells", ~on_dark, [20, 20, 20, 160]),
            ("pale wells", on_dark, [255, 255, 255, 100]),
        ):
            data = [
                {"at": at, "label": label}
                for at, label in zip(places[chosen].round(5).tolist(), wells["label"][chosen], strict=True)
            ]
            radius_px = 1.1 if len(wells) > 500 else 2.8
            layers.append(_points(name, data, radius_px, "pixels", get_fill_color=colour, pickable=True))

    def near(longitude: float, latitude: float) -> list[float]:
        return [float(longitude_near(np.array(longitude), plane.longitude)), float(latitude)]

    markers = [{"at": near(marker.longitude, marker.latitude)} for marker in picture.markers]
    labels += [
        _label(near(marker.longitude, marker.latitude), marker.label, [15 * east, -15 * north])
        for marker, (east, north) in zip(picture.markers, picture.label_directions().tolist(), strict=True)
        if marker.label
    ]
    ring = {
        "stroked": True,
        "get_line_color": [0, 0, 0],
        "line_width_min_pixels": 1.5,
        "get_fill_color": [255, 255, 255],
    }
    layers += [
        _paths(
            "line", [[near(*point) for point in picture.line]] if picture.line else [], [0, 229, 255], 2.5
        ),
        _points("markers", markers, 3 if picture.layer.regions_km else 5, "pixels", **ring),
        pydeck.Layer(
            "IconLayer",
            labels,
            id="labels",
            get_position="at",
            get_icon="icon",
            get_size="size",
            get_pixel_offset="offset",
        ),
    ]
    top, bottom = mercator_y(north), mercator_y(south)
    zoom = np.log2(0.93 * 360 / _TILE_PX * min(width_px / (east - west), height_px / (top - bottom)))
    middle = np.degrees(np.arctan(np.sinh(np.radians((top + bottom) / 2))))
    view = pydeck.ViewState((west + east) / 2, float(middle), float(zoom))
    return _Deck(layers, initial_view_state=view, map_provider=None, tooltip={"text": "{label}"})
