"""The draped surfaces, the block and the maps."""

from dataclasses import astuple
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import InputError
from core.render.charts import round_step
from core.render.interactive import to_plotly
from core.render.maps.files import map_file
from core.render.maps.picture import MapPicture, Marker
from core.render.profiles import position_text
from core.render.shallow.boreholes import ground_chart, place_chart, place_sentence
from core.render.shallow.report import HOT_SPOT
from core.render.shallow.scenes import (
    MOST_EXAGGERATION,
    draped_scene,
    usual_exaggeration,
    volume_scene,
)
from core.render.shallow.view import LabelledScene
from core.temperature.grid import MapGrid
from core.temperature.shallow.choice import ShallowChoice
from core.temperature.shallow.mapping import ShallowMap, map_shallow
from core.temperature.shallow.samples import MOST_DEPTHS
from core.temperature.shallow.saved import saved_surfaces_m
from core.temperature.shallow.terrain import Terrain
from core.wells.gather import DEEPEST_M

from .. import controls, messages
from ..exports import PLOTLY_CONFIG, csv_maker, image_makers, show_chart
from ..jobs import is_finished, run_job
from ..map_view import show_map
from ..maps.views import HOLD_COLOURS_HELP, show_regions
from ..scene_view import show_scene
from ..state import project, units
from .data import depths_input
from .scores import coverage_line

_LAYERS = {"temperature": "Temperature", "width": "Uncertainty (interval width)", "hot-spots": "Hot spots"}


def field_control(terrain: Terrain, sidebar: DeltaGenerator) -> Terrain | None:
    """The terrain of the field in view."""
    if len(terrain.fields) < 2:
        return terrain
    names = {
        number: f"{number}: {position_text(*astuple(field.centre))} ({len(field.wells)})"
        for number, field in enumerate(terrain.fields, 1)
    }
    with sidebar:
        help_text = "Separate groups of boreholes, counted in brackets. The model learns from all of them."
        number = controls.choice(
            "Field", "shallow.field", {0: "All fields", **names}, terrain.field_in_view(None), help=help_text
        )
    inputs = (terrain.survey.key, terrain.grid.outline_km, terrain.raster, number)
    return run_job("shallow.field", "Outlining the field", inputs, lambda _: terrain.focused(number))


def project_atlas(terrain: Terrain, choice: ShallowChoice, level: float) -> ShallowMap | None:
    """None while the model is trained, with the terrain on view in the meantime."""
    inputs = (terrain.survey.key, terrain.grid.outline_km, terrain.raster, choice, level)
    status, preview = st.container(), st.empty()

    if not is_finished("shallow.fit", inputs):  # drawn first, because loading torch holds everything up
        preview.plotly_chart(
            to_plotly(ground_chart(terrain, units()), 520), config=PLOTLY_CONFIG, alt="The ground"
        )
    with status:
        atlas = run_job("shallow.fit", "Mapping", inputs, partial(map_shallow, terrain, choice, level))
        if atlas and atlas.caution:
            messages.warning(f"{atlas.caution} Scores compares it with Auto.")
    if atlas:
        preview.empty()
    return atlas


def _show_scene(view: LabelledScene, atlas: ShallowMap, depths_m: np.ndarray) -> None:
    note = f"{view.note} {atlas.caption}"
    cells = csv_maker(partial(atlas.table, depths_m), atlas.terrain.survey.synthetic)
    show_scene(view.plotly(), view.scene.title, note, {**image_makers(view.still, note), **cells})


def _width_toggle() -> bool:
    return controls.toggle("Colour by uncertainty", "shallow.colour_by_width")


def _depth_control(atlas: ShallowMap, label: str, key: str, default_m: float) -> float:
    step_m = round_step(atlas.floor_m, 60)
    return controls.number(
        label, key, default_m, 0.0, atlas.floor_m, step_m, unit=units().length, slider=True
    )


def _check_surfaces(depths_m: list[float]) -> None:
    if len(depths_m) > MOST_DEPTHS + 1 or depths_m[-1] > DEEPEST_M:
        raise InputError(
            f"Give at most {MOST_DEPTHS + 1} depths, none deeper than {units().length.text(DEEPEST_M)}."
        )


def surfaces_view(atlas: ShallowMap, sidebar: DeltaGenerator) -> None:
    depths_m = saved_surfaces_m(project(), atlas)
    with sidebar:
        help_text = "Any depths; 0 is the surface. Those below the deepest learned depth are extrapolated."
        depths_input("Surfaces to show", "shallow.surfaces_m", depths_m, _check_surfaces, help_text)
        usual = usual_exaggeration(atlas.terrain)
        exaggeration = controls.number(
            "Vertical exaggeration",
            "shallow.exaggeration",
            usual,
            1.0,
            MOST_EXAGGERATION * usual,
            1.0,
            slider=True,
        )
        apart = controls.toggle(
            "Pull the surfaces apart", "shallow.apart", True, help="Off, they lie at their true elevations."
        )
        width = _width_toggle()
    _show_scene(draped_scene(atlas, depths_m, units(), exaggeration, apart, width), atlas, np.array(depths_m))


def _upright_control(grid: MapGrid, axis: int, usual_km: float) -> float:
    side, step_km, along_km = (
        ("east", "north")[axis],
        round_step(2 * grid.cell_km, 1),
        grid.points_km[:, axis],
    )
    usual_km, low_km, high_km = (
        step_km * round(each / step_km) for each in (usual_km, along_km.min(), along_km.max())
    )
    label, key = f"Upright slice, {side}", f"shallow.slice_{side}_km"
    return controls.number(label, key, usual_km, low_km, high_km, step_km, unit=units().distance, slider=True)


def volume_view(atlas: ShallowMap, sidebar: DeltaGenerator) -> None:
    grid = atlas.grid
    hottest_km = grid.points_km[atlas.at(atlas.deepest_learned_m).temperature_c.argmax()]
    with sidebar:
        depth_m = _depth_control(atlas, "Level slice at depth", "shallow.slice_m", atlas.deepest_learned_m)
        east_km, north_km = (_upright_control(grid, axis, hottest_km[axis]) for axis in (0, 1))
        width = _width_toggle()
    view = volume_scene(atlas, depth_m, east_km, north_km, units(), width)
    _show_scene(view, atlas, np.linspace(0, atlas.floor_m, 11))


def map_view(atlas: ShallowMap, choice: ShallowChoice, sidebar: DeltaGenerator) -> None:
    shown, synthetic, limits = units(), atlas.terrain.survey.synthetic, None
    with sidebar:
        name = controls.choice("Layer", "shallow.layer", _LAYERS)
        depth_m = _depth_control(atlas, "Depth", "shallow.depth_m", atlas.deepest_learned_m)
        if name == "hot-spots":
            help_text = "A hot spot is where even the lower bound of the interval is warmer than this."
            usual_c = atlas.usual_threshold_c(depth_m)
            threshold_c = controls.number(
                "Warmer than",
                "shallow.threshold_c",
                usual_c,
                -200.0,
                700.0,
                1.0,
                unit=shown.temperature,
                help=help_text,
            )
            layer = atlas.hot_spot_layer(depth_m, threshold_c)
        else:
            layer = atlas.width_layer(depth_m) if name == "width" else atlas.temperature_layer(depth_m)
            if controls.toggle(
                "Hold colours for all depths", "shallow.hold_colours", True, help=HOLD_COLOURS_HELP
            ):
                values = 2 * atlas.landmarks.margin_c if name == "width" else atlas.landmarks.temperature_c
                limits = min(values.min(), layer.values.min()), float(values.max())
    place = project().get("shallow.place")
    if not (place and atlas.grid.covers(*place)):
        place = atlas.grid.places.iloc[atlas.landmarks.temperature_c[:, 1].argmax()].tolist()
    plain = MapPicture(layer, atlas.caption, shown, synthetic, regions_name=HOT_SPOT)
    left, right = st.columns([7, 3])
    with left:
        show_map(
            MapPicture(
                layer, atlas.caption, shown, synthetic, limits, (Marker(*place),), regions_name=HOT_SPOT
            ),
            "shallow.map",
            on_click=lambda *at: project().set("shallow.place", list(at)),
            make_file=lambda _, kind: map_file(plain, kind),
        )
    with right:
        longitude, latitude = place
        figure = place_sentence(atlas, longitude, latitude, depth_m, shown)
        show_chart(
            place_chart(atlas, longitude, latitude, shown), atlas.caption, 500, name="Temperature profile"
        )
        messages.caption(f"{figure} Click the map for another place.")
    if name == "hot-spots":
        show_regions(layer, synthetic)
    if name != "temperature":
        with messages.explained():
            coverage_line(atlas, choice)
    messages.caption(atlas.caption)
