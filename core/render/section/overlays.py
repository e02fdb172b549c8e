"""Isotherms and heat-flow arrows, as lines in metres."""

import numpy as np
from contourpy import contour_generator

from ...section.solution import Solution
from ..charts import contour_levels
from ..display import HEAT_FLOW
from .view import View, exaggeration

ARROWS_ACROSS = 18


def isotherms(solution: Solution, view: View) -> list[tuple[float, np.ndarray]]:
    """Each line's level in the degrees shown, and its (vertices, 2) points."""
    x_m, z_m, values_c = solution.nodes
    shown = view.units.temperature(values_c)
    tracer = contour_generator(x_m, z_m, shown)
    levels = contour_levels(shown, view.step(solution))
    # Rock that is still at the surface's temperature would trace rounding errors.
    levels = levels[np.abs(levels - shown[0, 0]) > 0.05]
    return [(float(level), np.asarray(line)) for level in levels for line in tracer.lines(level)]


def arrows(solution: Solution) -> tuple[np.ndarray, str]:
    """(arrows, 5, 2) strokes, as long as the heat flow is large, and their legend.

    They follow the heat's path in the picture, so a stretched section stretches their slopes too.
    """
    section, medium = solution.section, solution.medium
    stretch = np.array([1, exaggeration(section)])
    size = np.array([section.width_m, section.depth_m]) * stretch
    spacing = size.max() / ARROWS_ACROSS
    columns, rows = (
        [part for part in np.array_split(np.arange(cells), round(length / spacing)) if len(part)]
        for cells, length in zip(medium.shape[::-1], size, strict=True)
    )
    # Averages over each arrow's own block, so that a thin fault between two arrows is not missed.
    right, up = solution.heat_flow_mw_m2
    blocks = [np.ix_(row, column) for row in rows for column in columns]
    middles = np.array([(medium.x_m[column].mean(), medium.z_m[row].mean()) for row, column in blocks])
    flows = np.array([(right[block].mean(), -up[block].mean()) for block in blocks])
    sizes = np.hypot(*flows.T)
    full_mw_m2 = max(float(sizes.max()), 0.01)
    seen = sizes > 0.03 * full_mw_m2
    along = flows[seen] * stretch
    along *= (0.9 * spacing * sizes[seen] / full_mw_m2 / np.hypot(*along.T))[:, None]
    barb = 0.14 * along[:, ::-1] * [1, -1]
    strokes = np.stack([-along / 2, along / 2, 0.2 * along + barb, along / 2, 0.2 * along - barb], 1)
    return middles[
        seen, None
    ] + strokes / stretch, f"Heat flow (longest: {HEAT_FLOW.text(full_mw_m2, int(full_mw_m2 < 10))})"
