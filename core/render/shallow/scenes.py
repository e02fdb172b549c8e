"""The shallow study in 3D: surfaces draped under the terrain, and a block cut open by slices."""

from collections.abc import Sequence

import numpy as np
import shapely

from ...temperature.shallow.mapping import ShallowMap
from ...temperature.shallow.terrain import Terrain
from ..charts import round_step
from ..display import UnitSystem
from ..maps.scene import NO_LINES, Scene, Surface, well_lines
from ..style import ColourScale
from .view import LabelledScene, outline_points_km, sheets

RELIEF_SHARE = 0.13  # of the map's longer side, at the usual exaggeration
STACK_SHARE = 0.55  # the same for surfaces that are pulled apart
MOST_EXAGGERATION = 5.0  # times the usual
BLOCK_LEVELS = 26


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
    return units.distance.label("East"), units.distance.label("North"), upward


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


def _sheet_name(atlas: ShallowMap, depth_m: float, units: UnitSystem) -> str:
    beyond = atlas.extrapolated(depth_m).mean()
    mark = " (extrapolated)" if beyond > 0.9 else " (partly extrapolated)" if beyond > 0.1 else ""
    return depth_name(depth_m, units) + mark


def _borehole_lines(terrain: Terrain, units: UnitSystem) -> np.ndarray:
    wells = terrain.grid.wells
    top_m = terrain.survey.ground.elevation_m(terrain.grounded(wells))
    bottom_m = top_m - wells["depth_m"].to_numpy()
    return well_lines(terrain.grid.well_tree.data, units.length(top_m), units.length(bottom_m), units)


def draped_scene(
    atlas: ShallowMap,
    depths_m: Sequence[float],
    units: UnitSystem,
    exaggeration: float,
    apart: bool = True,
    width: bool = False,
) -> LabelledScene:
    """`apart` stretches depth more than the terrain, which would otherwise hide what lies just under it."""
    terrain, depths, stretch = atlas.terrain, np.unique(depths_m), 1.0
    if apart and np.ptp(depths):
        stretch = max(float(f"{STACK_SHARE * _side_m(terrain) / exaggeration / np.ptp(depths):.2g}"), 1.0)
    values, scale = _values(atlas, depths, units, width)
    heights = units.length(terrain.elevation_m[:, None] - stretch * depths)
    draped = sheets(atlas.grid, [_sheet_name(atlas, each, units) for each in depths], heights, values, units)
    lines = NO_LINES if stretch > 1 else _borehole_lines(terrain, units)
    span_m = units.length.to_metric(np.ptp(np.r_[heights.ravel(), lines[2][np.isfinite(lines[2])]]))
    scene = Scene(
        _titled(terrain, f"{'Interval width' if width else 'Temperature'} under the terrain"),
        _axis_labels(units, "" if stretch > 1 else units.length.label("Elevation")),
        scale,
        [sheet.surface for sheet in draped],
        lines,
        max(exaggeration * span_m / _side_m(terrain), 1e-3),
        z_downward=False,
        true_heights=stretch == 1,
    )
    pulled = (
        f", and depths a further {stretch:g} times to part the surfaces"
        if stretch > 1
        else "; grey lines are boreholes"
    )
    note = f"Heights are exaggerated {exaggeration:g} times{pulled}."
    if not apart:  # the names would lie on one another
        note += f" From the top: {', '.join(sheet.surface.name for sheet in draped)}."
    return LabelledScene(scene, note, draped if apart else draped[:1])


def volume_scene(
    atlas: ShallowMap, depth_m: float, east_km: float, north_km: float, units: UnitSystem, width: bool = False
) -> LabelledScene:
    """A solid block below `depth_m`; above it, all is cut away but two upright slices."""
    grid = atlas.grid
    levels_m = np.union1d(
        np.linspace(0, atlas.floor_m, BLOCK_LEVELS), [*atlas.terrain.survey.learned_m, depth_m]
    )
    values, scale = _values(atlas, levels_m, units, width)

    def curtain(
        name: str, points_km: np.ndarray, drawn: np.ndarray, levels: np.ndarray, lift: float = 0
    ) -> Surface:
        x, y = (np.tile(units.distance(axis), (levels.sum(), 1)) for axis in points_km.T)
        z = np.where(drawn, units.length(levels_m[levels, None]) - lift, np.nan)
        return Surface(name, x, y, z, values[grid.nearest_cells(points_km)][:, levels].T)

    def upright(name: str, x_km: np.ndarray | float, y_km: np.ndarray | float, order: int) -> Surface:
        points_km = np.column_stack(np.broadcast_arrays(x_km, y_km))
        inside = shapely.contains_xy(grid.outline_km, *points_km.T)
        # The still image is painted in order of mean depth, so a hair's lift puts the nearer slice in front.
        return curtain(name, points_km, inside, levels_m <= depth_m, order * 1e-3)

    level = np.full((len(values), 1), units.length(depth_m))
    top = sheets(grid, [_sheet_name(atlas, depth_m, units)], level, values[:, levels_m == depth_m], units)
    surfaces = [top[0].surface]
    if depth_m < atlas.floor_m:
        surfaces.append(curtain("Side", *outline_points_km(grid), levels_m >= depth_m))
    if depth_m > 0:
        east_km, north_km = np.clip(
            [east_km, north_km], grid.points_km.min(axis=0), grid.points_km.max(axis=0)
        )
        slices = (
            upright("South to north", east_km, np.r_[north_km, grid.y_km[grid.y_km > north_km]], 0),
            upright("West to east", grid.x_km, north_km, 1),
            upright("South to north", east_km, np.r_[grid.y_km[grid.y_km < north_km], north_km], 2),
        )
        surfaces += [each for each in slices if np.isfinite(each.z).any()]
    title = _titled(atlas.terrain, f"{'Interval width' if width else 'Temperature'} in the block")
    scene = Scene(
        title, _axis_labels(units, units.length.label("Depth below ground")), scale, surfaces, NO_LINES, 0.45
    )
    note = (
        f"Depth is exaggerated {scene.height_share * _side_m(atlas.terrain) / atlas.floor_m:,.0f} times. "
        f"Everything below {depth_name(atlas.deepest_learned_m, units)} is extrapolated."
    )
    return LabelledScene(scene, note, top)
