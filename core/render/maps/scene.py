"""Surfaces in 3D, described once and drawn by plotly for the page and by matplotlib for export."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go
import shapely

from ...temperature.footprint import thinned
from ...temperature.grid import MapGrid
from ...temperature.layers import depth_to_m
from ...temperature.mapping import TemperatureMap
from ..borders import joined
from ..display import UnitSystem
from ..interactive import colour_axis
from ..style import MUTED, ColourScale, for_html, for_matplotlib

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_NODES_ACROSS = 80
WELLS_SHOWN = 90
NO_LINES = np.full((3, 1), np.nan)


@dataclass(frozen=True)
class Surface:
    """[row, column] arrays in the units shown; NaN in z leaves a hole."""

    name: str
    x: np.ndarray
    y: np.ndarray
    z: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class Scene:
    title: str
    axis_labels: tuple[str, str, str]
    scale: ColourScale
    surfaces: Sequence[Surface]
    lines: np.ndarray  # x, y and z of the wells as [3, point], with NaN between wells
    height_share: float = 0.6  # of the box's longest side
    z_downward: bool = True
    true_heights: bool = True  # if not, the upright axis has no numbers

    @property
    def drawn(self) -> list[Surface]:
        """An isotherm that the ground never reaches is all holes."""
        return [surface for surface in self.surfaces if np.isfinite(surface.z).any()]

    def box(self) -> tuple[float, float, float]:
        width, length = (
            float(np.ptp(np.concatenate([getattr(each, axis).ravel() for each in self.surfaces])))
            for axis in "xy"
        )
        return (
            max(width / max(width, length), 0.15),
            max(length / max(width, length), 0.15),
            self.height_share,
        )


def grid_surface(grid: MapGrid, name: str, z: np.ndarray, values: np.ndarray, units: UnitSystem) -> Surface:
    """From one z and one value for each cell, already in the units shown."""
    step = slice(None, None, -(-max(grid.inside.shape) // MOST_NODES_ACROSS))
    x, y = np.meshgrid(units.distance(grid.x_km[step]), units.distance(grid.y_km[step]))
    return Surface(name, x, y, grid.raster(z)[step, step], grid.padded(values)[step, step])


def well_lines(points_km: np.ndarray, top: np.ndarray, bottom: np.ndarray, units: UnitSystem) -> np.ndarray:
    if not len(points_km):
        return NO_LINES
    rows = thinned(points_km, WELLS_SHOWN)
    x, y = joined([np.repeat(units.distance(point)[None], 2, axis=0) for point in points_km[rows]])
    return np.stack([x, y, np.column_stack([top[rows], bottom[rows], np.full(len(rows), np.nan)]).ravel()])


def _depth_scene(
    atlas: TemperatureMap, title: str, surfaces: list[Surface], span_c: tuple[float, float], units: UnitSystem
) -> Scene:
    grid = atlas.grid
    on_map = shapely.intersects_xy(grid.outline_km, *grid.well_tree.data.T)
    bottom = units.length(grid.wells["depth_m"].to_numpy()[on_map].clip(0, atlas.deepest_m))
    labels = units.distance.label("East"), units.distance.label("North"), units.length.label("Depth")
    scale = ColourScale(
        units.temperature.label("Temperature"), units.temperature(span_c[0]), units.temperature(span_c[1])
    )
    return Scene(
        title, labels, scale, surfaces, well_lines(grid.well_tree.data[on_map], 0 * bottom, bottom, units)
    )


def slice_scene(atlas: TemperatureMap, depths_m: np.ndarray, units: UnitSystem) -> Scene:
    temperature_c = atlas.at(depths_m).temperature_c
    surfaces = [
        grid_surface(
            atlas.grid,
            units.length.text(depth),
            np.full(len(values), units.length(depth)),
            units.temperature(values),
            units,
        )
        for depth, values in zip(depths_m, temperature_c.T, strict=True)
    ]
    return _depth_scene(
        atlas, "Temperature on depth slices", surfaces, (temperature_c.min(), temperature_c.max()), units
    )


def isotherm_scene(atlas: TemperatureMap, targets_c: Sequence[float], units: UnitSystem) -> Scene:
    levels_m, volume = atlas.volume
    surfaces = []
    for target_c in targets_c:
        depth = units.length(depth_to_m(levels_m, volume.temperature_c, target_c))
        surfaces.append(
            grid_surface(
                atlas.grid,
                units.temperature.text(target_c),
                depth,
                np.full(len(depth), units.temperature(target_c)),
                units,
            )
        )
    title = f"Isotherms: {', '.join(surface.name for surface in surfaces)}"
    return _depth_scene(
        atlas, title, surfaces, (volume.temperature_c.min(), volume.temperature_c.max()), units
    )


def _mesh(surface: Surface) -> dict[str, Any]:
    """Triangles, which plotly draws in half the time of its own surfaces."""
    drawn = np.isfinite(surface.z)
    number = np.where(drawn, np.cumsum(drawn).reshape(drawn.shape) - 1, -1)
    halves = [
        [number[:-1, :-1], number[:-1, 1:], number[1:, :-1]],
        [number[:-1, 1:], number[1:, 1:], number[1:, :-1]],
    ]
    corners = np.hstack([np.reshape(half, (3, -1)) for half in halves])
    corners = corners[:, (corners >= 0).all(axis=0)].astype(np.min_scalar_type(drawn.size))
    return {
        "type": "mesh3d",
        **{axis: getattr(surface, axis)[drawn].astype(np.float32) for axis in "xyz"},
        **dict(zip("ijk", corners, strict=True)),
        "intensity": surface.values[drawn].astype(np.float32),
    }


def scene_to_plotly(scene: Scene, height_px: int = 620) -> go.Figure:
    reading = f"{scene.scale.label}: %{{intensity:.1f}}"
    reading += f"<br>{scene.axis_labels[2]}: %{{z:,.0f}}" if scene.true_heights else ""
    traces: list[dict[str, Any]] = [
        {
            **_mesh(surface),
            "hovertemplate": f"{for_html(surface.name)}<br>{reading}<extra></extra>",
            "lighting": {"ambient": 0.8, "diffuse": 0.4, "specular": 0.05},
            **colour_axis(scene.scale),
            "showscale": number == 0,
        }
        for number, surface in enumerate(scene.drawn)
    ]
    if np.isfinite(scene.lines).any():
        wells = {"type": "scatter3d", "mode": "lines", **dict(zip("xyz", scene.lines, strict=True))}
        traces.append(
            wells | {"line": {"color": MUTED, "width": 1.5}, "hoverinfo": "skip", "showlegend": False}
        )
    axes: dict[str, Any] = {
        f"{axis}axis": {"title": {"text": label}}
        for axis, label in zip("xyz", scene.axis_labels, strict=True)
    }
    axes["zaxis"] |= {
        "autorange": "reversed" if scene.z_downward else True,
        "showticklabels": scene.true_heights,
        "exponentformat": "none",
    }
    view = {
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", scene.box(), strict=True)),
        "camera": {"eye": {"x": 0.55, "y": -1.35, "z": 0.36}, "center": {"z": -0.12}},
    }
    layout = {
        "title": {"text": for_html(scene.title)},
        "height": height_px,
        "margin": {"l": 0, "r": 0, "t": 40, "b": 0},
        "uirevision": f"downward: {scene.z_downward}",
    }
    return go.Figure(traces, layout | {"scene": axes | view}, _validate=False)


def scene_to_matplotlib(scene: Scene) -> "Figure":
    from matplotlib.figure import Figure

    from ..still import add_colour_bar

    figure = Figure((8.6, 6.4), layout="constrained")
    axes: Any = figure.add_subplot(projection="3d", computed_zorder=False)
    upward = -1 if scene.z_downward else 1
    for order, surface in enumerate(sorted(scene.drawn, key=lambda each: upward * np.nanmean(each.z)), 2):
        colours = scene.scale.rgba(surface.values) / 255
        style = {
            "rstride": 1,
            "cstride": 1,
            "shade": False,
            "linewidth": 0,
            "antialiased": False,
            "rasterized": True,
        }
        axes.plot_surface(surface.x, surface.y, surface.z, facecolors=colours, zorder=order, **style)
    axes.plot(*scene.lines, color=MUTED, linewidth=0.25, alpha=0.6, zorder=1)
    axes.set(**dict(zip(("xlabel", "ylabel", "zlabel"), scene.axis_labels, strict=True)))
    axes.zaxis.set_inverted(scene.z_downward)
    if not scene.true_heights:
        axes.set_zticks([])
    axes.set_box_aspect(scene.box())
    axes.view_init(20, -68)
    axes.tick_params(labelsize=8)
    axes.set_title(for_matplotlib(scene.title), loc="left", fontweight="bold")
    add_colour_bar(axes, scene.scale, ax=axes, shrink=0.6, pad=0.08)
    return figure
