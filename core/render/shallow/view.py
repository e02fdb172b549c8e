"""A scene of the shallow study, with its surfaces cut to the hull, outlined and named."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go
import shapely

from ...temperature.grid import MapGrid
from ..display import UnitSystem
from ..maps.scene import Scene, Surface, grid_surface, scene_to_matplotlib, scene_to_plotly
from ..style import for_html, for_matplotlib

if TYPE_CHECKING:
    from matplotlib.figure import Figure

OUTLINE_POINTS = 400


def outline_points_km(grid: MapGrid) -> tuple[np.ndarray, np.ndarray]:
    """Points round every ring of the hull, and False at the break that follows each ring."""
    rings = []
    for ring in shapely.get_rings(shapely.get_parts(grid.outline_km)):
        count = max(round(OUTLINE_POINTS * ring.length / grid.outline_km.length), 12)
        rings.append(shapely.get_coordinates(ring.interpolate(np.linspace(0, 1, count), normalized=True)))
    return (
        np.concatenate([np.r_[ring, ring[-1:]] for ring in rings]),
        np.concatenate([np.arange(len(ring) + 1) < len(ring) for ring in rings]),
    )


@dataclass(frozen=True)
class Sheet:
    surface: Surface
    edge: np.ndarray  # x, y and z as [3, point], with NaN between rings

    def label_point(self) -> list[float]:
        """The point of the edge that is furthest right on the screen."""
        return self.edge[:, np.nanargmax(self.edge[0] + 0.4 * self.edge[1])].tolist()


def sheets(
    grid: MapGrid, names: Sequence[str], z: np.ndarray, values: np.ndarray, units: UnitSystem
) -> list[Sheet]:
    """From z[cell, sheet] and values[cell, sheet]. Nodes just outside the hull are drawn onto it."""
    lattice = grid_surface(grid, "", z[:, 0], values[:, 0], units)
    nodes_km = np.column_stack([lattice.x.ravel(), lattice.y.ravel()]) / units.distance.scale
    outside, step_km = np.isnan(lattice.z.ravel()), nodes_km[1, 0] - nodes_km[0, 0]
    rim = outside & shapely.intersects_xy(grid.outline_km.buffer(1.42 * step_km, quad_segs=2), *nodes_km.T)
    nodes_km[rim] = shapely.get_coordinates(
        shapely.shortest_line(grid.outline_km, shapely.points(nodes_km[rim]))
    )[::2]
    x, y = units.distance(nodes_km.T).reshape(2, *lattice.x.shape)
    cells, hidden = grid.nearest_cells(nodes_km).reshape(x.shape), (outside & ~rim).reshape(x.shape)
    edge_km, drawn = outline_points_km(grid)
    edge_cells = grid.nearest_cells(edge_km)
    return [
        Sheet(
            replace(
                lattice, name=name, x=x, y=y, z=np.where(hidden, np.nan, height[cells]), values=value[cells]
            ),
            np.where(drawn, [*units.distance(edge_km.T), height[edge_cells]], np.nan),
        )
        for name, height, value in zip(names, z.T, values.T, strict=True)
    ]


@dataclass(frozen=True)
class LabelledScene:
    scene: Scene
    note: str
    labelled: Sequence[Sheet] = ()

    def plotly(self) -> go.Figure:
        figure = scene_to_plotly(self.scene, 560)
        style = {
            "showarrow": False,
            "xanchor": "left",
            "xshift": 6,
            "font": {"size": 13, "color": "#141414"},
            "bgcolor": "rgba(255,255,255,0.85)",
        }
        notes = [
            {
                "text": for_html(sheet.surface.name),
                **dict(zip("xyz", sheet.label_point(), strict=True)),
                **style,
            }
            for sheet in self.labelled
        ]
        away = 0.95 + 0.75 * self.scene.height_share
        eye = {"x": 0.42 * away, "y": -1.03 * away, "z": 0.4 * away}
        return figure.update_layout(
            scene={
                "annotations": notes,
                "camera": {"eye": eye, "center": {"z": -0.14}},
                "yaxis": {"nticks": 6},  # the names stand beside it
            }
        )

    def still(self) -> "Figure":
        figure = scene_to_matplotlib(self.scene)
        axes: Any = figure.axes[0]
        box = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 1.5}
        upward = -1 if self.scene.z_downward else 1
        heights = upward * np.array([np.nanmean(each.z) for each in self.scene.surfaces])
        for sheet in self.labelled:
            above_own_surface = 2.5 + (heights < upward * np.nanmean(sheet.surface.z)).sum()
            axes.plot(*sheet.edge, color="#222222", linewidth=0.5, zorder=above_own_surface)
            name = for_matplotlib(sheet.surface.name.replace(" (", "\n("))
            axes.text(*sheet.label_point(), name, fontsize=8, va="center", zorder=100, bbox=box)
        if self.scene.true_heights:
            axes.locator_params(axis="z", nbins=max(round(9 * min(self.scene.height_share, 0.8)), 2))
        return figure
