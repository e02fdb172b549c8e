"""The map with its profile, the 3D view and the section."""

from functools import partial

import numpy as np
import streamlit as st

from core.errors import InputError
from core.render.charts import contour_levels, round_step
from core.render.maps.files import map_file
from core.render.maps.picture import MapPicture, Marker
from core.render.maps.scene import isotherm_scene, scene_to_matplotlib, scene_to_plotly, slice_scene
from core.render.profiles import profile_chart, transect_chart
from core.render.wells import in_units
from core.tables.units import METRES_PER_FOOT
from core.temperature.gis_inputs import sample_raster
from core.temperature.layer import Layer
from core.temperature.layers import (
    DEFAULT_THRESHOLD_C_KM,
    LAYERS,
    LayerRequest,
    horizon_depth_m,
    limits_over_all_depths,
    make_layer,
)
from core.temperature.mapping import TemperatureMap

from .. import controls, messages
from ..exports import image_makers, show_chart, show_table
from ..map_view import show_map
from ..scene_view import show_scene
from ..state import project, units
from ..uploads import file_input, saved_file

HOLD_COLOURS_HELP = "Off, the colours span this depth alone. Exports always do."
_HORIZON_KINDS = {
    "depth_m": "Depth below ground, m",
    "depth_ft": "Depth below ground, ft",
    "elevation_m": "Elevation, m",
    "elevation_ft": "Elevation, ft",
}


def depth_control(atlas: TemperatureMap) -> float:
    deepest_m = atlas.deepest_m
    return controls.number(
        "Depth",
        "maps.depth_m",
        min(3000.0, 0.6 * deepest_m),
        0.0,
        deepest_m,
        round_step(deepest_m, 100),
        unit=units().length,
        slider=True,
    )


def threshold_control() -> float:
    return controls.number(
        "Gradient threshold",
        "maps.threshold_c_km",
        DEFAULT_THRESHOLD_C_KM,
        0.0,
        1000.0,
        1.0,
        unit=units().gradient,
    )


def layer_controls(atlas: TemperatureMap) -> LayerRequest:
    name = controls.choice("Layer", "maps.layer", {name: title for name, (title, _) in LAYERS.items()})
    request: dict = {
        "threshold_c_km": project().get("maps.threshold_c_km", DEFAULT_THRESHOLD_C_KM),
        "depth_m": atlas.deepest_m,
    }
    if name in ("temperature", "interval-width", "probability"):
        request["depth_m"] = depth_control(atlas)
    if name in ("temperature", "interval-width"):
        controls.toggle(
            "Hold colours for all depths",
            "maps.hold_colours",
            True,
            help=HOLD_COLOURS_HELP,
        )
    if name in ("probability", "isotherm-depth"):
        request["target_c"] = controls.number(
            "Temperature", "maps.target_c", 100.0, 0.0, 600.0, 5.0, unit=units().temperature
        )
    if name == "regions":
        request["threshold_c_km"] = threshold_control()
    if name == "horizon":
        request["horizon_m"] = _horizon_m(atlas)
    return LayerRequest(name, **request)


def _horizon_m(atlas: TemperatureMap) -> np.ndarray | None:
    longitude, latitude = atlas.grid.places.to_numpy().T
    file = file_input(
        "Horizon (GeoTIFF)",
        "maps.horizon",
        lambda data, name: sample_raster(data, name, longitude[:1], latitude[:1]),
    )
    kind = controls.choice("Its values are", "maps.horizon_kind", {"": "Choose", **_HORIZON_KINDS})
    if not (file and kind):
        return None
    values_m = sample_raster(file.read(), file.name, longitude, latitude) * (
        METRES_PER_FOOT if kind.endswith("ft") else 1
    )
    return horizon_depth_m(atlas, values_m, kind.startswith("elevation"))


def show_regions(layer: Layer, synthetic: bool) -> None:
    if not layer.regions_km:
        messages.info("No region passes the threshold.")
        return
    columns = {
        "region": ("Region", "", 0),
        "area_km2": ("Area", "area", 1),
        f"peak_{layer.column}": ("Peak", layer.quantity, 1),
        "longitude": ("Longitude", "plain", 4),
        "latitude": ("Latitude", "plain", 4),
        "wells": ("Wells inside", "", 0),
    }
    show_table(
        in_units(layer.region_table(), columns, units()),
        "Regions",
        synthetic,
        height=240 if len(layer.regions_km) > 6 else "content",
    )


def map_view(atlas: TemperatureMap, request: LayerRequest) -> None:
    if request.name == "horizon" and request.horizon_m is None:
        uploaded = saved_file("maps.horizon")
        messages.info(
            "Now say on the left what the horizon's values are."
            if uploaded
            else "Upload the horizon as a GeoTIFF on the left."
        )
        return
    layer = make_layer(atlas, request)
    place = project().get("maps.place")
    if not (place and atlas.grid.covers(*place)):
        place = atlas.grid.places.iloc[atlas.landmarks.temperature_c[:, 1].argmax()].tolist()
    limits = limits_over_all_depths(atlas, layer) if project().get("maps.hold_colours", True) else None
    picture = MapPicture(layer, atlas.caption, units(), atlas.wells.synthetic, limits, (Marker(*place),))

    def unmarked(_: MapPicture, kind: str) -> bytes | str:
        return map_file(
            MapPicture(layer, atlas.caption, picture.units, picture.synthetic), kind, atlas, request
        )

    left, right = st.columns([7, 3])
    with left:
        show_map(
            picture, "maps", on_click=lambda *at: project().set("maps.place", list(at)), make_file=unmarked
        )
    with right:
        profile = atlas.profile(*place)
        show_chart(profile_chart(profile, units()), atlas.caption, 500, name="Temperature profile")
        st.caption("Click the map for another place's profile.")
    if layer.regions_km is not None:
        show_regions(layer, atlas.wells.synthetic)
    messages.caption(atlas.caption)


def scene_view(atlas: TemperatureMap) -> None:
    shown = units()
    kind = controls.choice(
        "Show",
        "maps.scene",
        ["Depth slices", "Isotherm surfaces"],
        widget=st.radio,
        horizontal=True,
        label_visibility="collapsed",
    )
    if kind == "Depth slices":
        scene = slice_scene(atlas, atlas.deepest_m * np.array([0.2, 0.4, 0.6, 0.8]), shown)
    else:
        span = shown.temperature(np.median(atlas.volume[1].temperature_c[:, [2, -1]], axis=0))
        levels = contour_levels(span, round_step(np.ptp(span), 8))
        if not levels.size:
            raise InputError(
                "Temperature hardly changes with depth in this model, so it has no isotherms to show."
            )
        options = {float(level): f"{level:g} {shown.temperature.symbol}" for level in levels}
        chosen = (
            controls.several(
                "Isotherms", f"maps.isotherms.{shown.temperature.symbol}", options, list(options)[1::2]
            )
            or list(options)[:1]
        )
        scene = isotherm_scene(atlas, [shown.temperature.to_metric(level) for level in sorted(chosen)], shown)
    note = f"{atlas.caption} Depth is exaggerated; grey lines are some of the wells."
    makers = image_makers(partial(scene_to_matplotlib, scene), note)
    show_scene(scene_to_plotly(scene), scene.title, note, makers)


def section_view(atlas: TemperatureMap, depth_m: float) -> None:
    ends = project().get("maps.section", [])
    if not all(atlas.grid.covers(*end) for end in ends) or not ends:
        layer_c = atlas.landmarks.temperature_c[:, 1]
        row = (
            atlas.grid.points_km[:, 1] == atlas.grid.points_km[layer_c.argmax(), 1]
        )  # through the hottest cell
        ends = atlas.grid.places[row].iloc[[0, -1]].to_numpy().tolist()

    def click(longitude: float, latitude: float) -> None:
        project().set("maps.section", [*(ends if len(ends) == 1 else []), [longitude, latitude]])

    markers = tuple(Marker(end[0], end[1], label) for end, label in zip(ends, "AB", strict=False))
    layer = make_layer(atlas, LayerRequest("temperature", depth_m))
    picture = MapPicture(
        layer, atlas.caption, units(), atlas.wells.synthetic, markers=markers, line=tuple(ends)
    )
    left, right = st.columns([2, 3])
    with left:
        show_map(picture, "maps.section_map", on_click=click, width_px=370, height_px=420)
    with right:
        if len(ends) == 1:
            messages.info("Now click the other end of the section.")
            return
        width = controls.toggle("Show the uncertainty", "maps.section_width")
        show_chart(transect_chart(atlas.transect(*ends), units(), width), atlas.caption, 440)
        st.caption("Click two places on the map to draw another section.")
