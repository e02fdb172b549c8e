"""The shallow study in 3D: surfaces draped under the terrain, and a block cut open by slices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go
import shapely

from ...temperature.shallow.mapping import ShallowMap
from ...temperature.shallow.samples import ELEVATION
from ...temperature.shallow.terrain import Terrain
from ..charts import round_step
from ..display import UnitSystem
from ..maps.scene import Scene, Surface, grid_surface, scene_to_matplotlib, scene_to_plotly, well_lines
from ..style import ColourScale, for_html, for_matplotlib

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RELIEF_SHARE = 0.13  # of the map's longer side, at the usual exaggeration
STACK_SHARE = 0.55  # the same for surfaces that are pulled apart
WALL_POINTS = 400
NO_LINES = np.full((3, 1), np.nan)


@dataclass(frozen=True)
class LabelledScene:
    scene: Scene
    note: str
    labelled: Sequence[Surface] = ()

    def labels(self) -> list[tuple[str, float, float, float]]:
        """Each surface's name, and the point of its edge that is furthest right on the screen."""
        labels = []
        for surface in self.labelled:
            if (drawn := np.isfinite(surface.z)).any():
                at = np.argmax(np.where(drawn, surface.x + 0.4 * surface.y, -np.inf))
                labels.append(
                    (surface.name, *(float(axis.flat[at]) for axis in (surface.x, surface.y, surface.z)))
                )
        return labels

    def plotly(self, height_px: int = 590) -> go.Figure:
        figure = scene_to_plotly(self.scene, height_px)
        figure.update_traces(hovertemplate="%{surfacecolor:.1f}", selector={"type": "surface"})
        style = {"showarrow": False, "xanchor": "left", "xshift": 6, "font": {"size": 13}}
        notes = [{"text": for_html(name), "x": x, "y": y, "z": z, **style} for name, x, y, z in self.labels()]
        away = 1.05 + 0.8 * self.scene.height_share
        eye = {"x": 0.42 * away, "y": -1.03 * away, "z": 0.42 * away}
        return figure.update_layout(
            scene={"annotations": notes, "camera": {"eye": eye, "center": {"z": -0.12}}}
        )

    def still(self) -> "Figure":
        figure = scene_to_matplotlib(self.scene)
        axes: Any = figure.axes[0]
        box = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 1.5}
        for name, *point in self.labels():
            axes.text(
                *point,
                for_matplotlib(name.replace(" (", "\n(")),
                fontsize=8,
                va="center",
                zorder=100,
                bbox=box,
            )
        axes.locator_params(axis="z", nbins=max(round(9 * min(self.scene.height_share, 0.8)), 2))
        return figure


def _side_m(terrain: Terrain) -> float:
    return 1000 * float(max(np.ptp(terrain.grid.x_km), np.ptp(terrain.grid.y_km)))


def usual_exaggeration(terrain: Terrain) -> float:
    span_m = np.ptp(terrain.elevation_m) + terrain.survey.learned_m[-1]
    return max(round_step(RELIEF_SHARE * _side_m(terrain) / span_m, 1), 1.0)


def depth_name(depth_m: float, units: UnitSystem) -> str:
    return (
        units.length.text(depth_m, int(round(units.length(depth_m), 1) % 1 != 0 and depth_m < 20))
        if depth_m
        else "Surface"
    )


def _titled(terrain: Terrain, title: str) -> str:
    return title + (" (synthetic)" if terrain.survey.synthetic else "")


def _axis_labels(units: UnitSystem, upward: str) -> tuple[str, str, str]:
    return units.distance.label("East"), units.distance.label("North"), units.length.label(upward)


def _values(
    atlas: ShallowMap, depths_m: np.ndarray, units: UnitSystem, width: bool
) -> tuple[np.ndarray, ColourScale]:
    profiles = atlas.at(depths_m)
    if width:
        values, label = (
            units.difference(2 * profiles.margin_c),
            units.difference.label(f"Width of the {atlas.level:.0%} interval"),
        )
    else:
        values, label = units.temperature(profiles.temperature_c), units.temperature.label("Temperature")
    return values, ColourScale(
        label, float(values.min()), float(values.max()), "viridis" if width else "inferno"
    )


def terrain_scene(terrain: Terrain, units: UnitSystem) -> LabelledScene:
    """Needs no model, so it is on view while one is trained."""
    height, grid = units.length(terrain.elevation_m), terrain.grid
    top_m = terrain.survey.ground.elevation_m(terrain.grounded(grid.wells))
    lines = well_lines(
        grid.well_tree.data,
        units.length(top_m),
        units.length(top_m - grid.wells["depth_m"].to_numpy()),
        units,
    )
    scale = ColourScale(
        units.length.label("Elevation"), height.min(), max(height.max(), height.min() + 1), "cividis"
    )
    surface = grid_surface(grid, "Ground", height, height, units)
    scene = Scene(
        _titled(terrain, "The ground and its boreholes"),
        _axis_labels(units, "Elevation"),
        scale,
        [surface],
        lines,
        0.2,
        False,
    )
    return LabelledScene(scene, terrain.caption)


def draped_scene(
    atlas: ShallowMap,
    depths_m: Sequence[float],
    units: UnitSystem,
    exaggeration: float,
    apart: bool = True,
    width: bool = False,
) -> LabelledScene:
    """`apart` stretches depth more than the terrain, which would otherwise hide what lies just under it."""
    terrain, grid, depths = atlas.terrain, atlas.grid, np.unique(depths_m)
    stretch = 1.0
    if apart and np.ptp(depths):
        stretch = max(float(f"{STACK_SHARE * _side_m(terrain) / exaggeration / np.ptp(depths):.2g}"), 1.0)
    values, scale = _values(atlas, depths, units, width)
    surfaces = [
        grid_surface(
            grid,
            depth_name(depth_m, units)
            + (" (extrapolated)" if atlas.extrapolated(depth_m).mean() > 0.5 else ""),
            units.length(terrain.elevation_m - stretch * depth_m),
            column,
            units,
        )
        for depth_m, column in zip(depths, values.T, strict=True)
    ]
    top_m = terrain.survey.ground.elevation_m(terrain.grounded(grid.wells))
    ends_m = (
        top_m - stretch * depth_m
        for depth_m in (depths[0], grid.wells["depth_m"].to_numpy().clip(*depths[[0, -1]]))
    )
    lines = well_lines(grid.well_tree.data, *map(units.length, ends_m), units=units)  # type: ignore[misc]
    ground = "Elevation" if terrain.survey.samples.places[ELEVATION].count() else "Height"
    span_m = np.ptp(terrain.elevation_m) + stretch * np.ptp(depths)
    scene = Scene(
        _titled(terrain, f"{'Interval width' if width else 'Temperature'} under the terrain"),
        _axis_labels(units, ground if stretch == 1 else f"{ground} − {stretch:g} × depth"),
        scale,
        surfaces,
        NO_LINES if stretch > 1 else lines,
        float(np.clip(exaggeration * span_m / _side_m(terrain), 1e-3, None)),
        z_downward=False,
    )
    pulled = (
        f", and depths are stretched a further {stretch:g} times to part the surfaces"
        if stretch > 1
        else "; grey lines are boreholes"
    )
    return LabelledScene(scene, f"Heights are exaggerated {exaggeration:g} times{pulled}.", surfaces)


def volume_scene(
    atlas: ShallowMap, depth_m: float, east_km: float, north_km: float, units: UnitSystem, width: bool = False
) -> LabelledScene:
    """A solid block below `depth_m`; above it, all is cut away but two upright slices."""
    grid = atlas.grid
    knots_m = np.union1d(np.linspace(0, atlas.floor_m, 13), [*atlas.terrain.survey.learned_m, depth_m])
    values, scale = _values(atlas, knots_m, units, width)
    cells = grid.padded(np.arange(len(values))).astype(int)

    def curtain(
        name: str, points_km: np.ndarray, drawn: np.ndarray, levels: np.ndarray, lift: float = 0
    ) -> Surface:
        column, row = np.rint((points_km - [grid.x_km[0], grid.y_km[0]]) / grid.cell_km).astype(int).T
        x, y = (np.tile(units.distance(axis), (levels.sum(), 1)) for axis in points_km.T)
        z = np.where(drawn, units.length(knots_m[levels, None]) - lift, np.nan)
        return Surface(name, x, y, z, values[cells[row, column]][:, levels].T)

    def upright(name: str, x_km: Any, y_km: Any, order: int) -> Surface:
        points_km = np.column_stack(np.broadcast_arrays(x_km, y_km))
        inside = shapely.contains_xy(grid.outline_km, *points_km.T)
        # The still image is painted in order of mean depth, so a hair's lift puts the nearer slice in front.
        return curtain(name, points_km, inside, knots_m <= depth_m, order * 1e-3)

    name = depth_name(depth_m, units) + (
        " (extrapolated)" if atlas.extrapolated(depth_m).mean() > 0.5 else ""
    )
    top = grid_surface(
        grid, name, np.full(len(values), units.length(depth_m)), values[:, knots_m == depth_m][:, 0], units
    )
    surfaces = [top]
    if depth_m < atlas.floor_m:
        surfaces.append(curtain("Side", *_outline_points_km(grid.outline_km), knots_m >= depth_m))
    if depth_m > 0:
        surfaces += [
            upright("South to north", east_km, np.r_[north_km, grid.y_km[grid.y_km > north_km]], 0),
            upright("West to east", grid.x_km, north_km, 1),
            upright("South to north", east_km, np.r_[grid.y_km[grid.y_km < north_km], north_km], 2),
        ]
    title = _titled(atlas.terrain, f"{'Interval width' if width else 'Temperature'} in the block")
    scene = Scene(title, _axis_labels(units, "Depth below ground"), scale, surfaces, NO_LINES, 0.45)
    note = (
        f"Depth is exaggerated {scene.height_share * _side_m(atlas.terrain) / atlas.floor_m:,.0f} times. "
        f"Everything below {depth_name(atlas.deepest_learned_m, units)} is extrapolated."
    )
    return LabelledScene(scene, note, [top])


def _outline_points_km(outline_km: shapely.Geometry) -> tuple[np.ndarray, np.ndarray]:
    """Points round every ring, and False at the break that follows each ring."""
    rings = [
        shapely.get_coordinates(
            ring.interpolate(
                np.linspace(0, 1, max(round(WALL_POINTS * ring.length / outline_km.length), 12)),
                normalized=True,
            )
        )
        for ring in shapely.get_rings(shapely.get_parts(outline_km))
    ]
    return (
        np.concatenate([np.r_[ring, ring[-1:]] for ring in rings]),
        np.concatenate([np.arange(len(ring) + 1) < len(ring) for ring in rings]),
    )
