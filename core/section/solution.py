"""A section's temperatures, and what follows from them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError, Quoting
from ..progress import SILENT, Progress
from .conditions import SECONDS_PER_YEAR
from .geometry import Layout, lay_out
from .gridding import Cells, to_grid
from .medium import Medium
from .model import Section
from .solver import solve

MELTING_C = 1_200


@dataclass(frozen=True)
class Solution:
    section: Section
    layout: Layout
    medium: Medium
    cells: Cells
    temperature_c: np.ndarray

    @cached_property
    def nodes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """x, depth and temperature at the cell centres and along all four edges."""
        medium, conditions = self.medium, self.section.conditions
        values = np.pad(self.temperature_c, 1, "edge")
        values[0] = conditions.surface_c
        if conditions.base_c is None:
            gradient_c_m = 1e-3 * (conditions.base_heat_flow_mw_m2 or 0) / medium.down[-1]
            values[-1] += np.pad(gradient_c_m, 1, "edge") * medium.cell_height_m / 2
        else:
            values[-1] = conditions.base_c
        return np.r_[0, medium.x_m, medium.width_m], np.r_[0, medium.z_m, medium.depth_m], values

    def at(self, x_m: ArrayLike, depth_m: ArrayLike) -> np.ndarray:
        """°C at any points, or NaN outside the section."""
        node_x, node_z, values = self.nodes
        column, right = _between(node_x, x_m)
        row, lower = _between(node_z, depth_m)
        above = values[row, column] * (1 - right) + values[row, column + 1] * right
        below = values[row + 1, column] * (1 - right) + values[row + 1, column + 1] * right
        return above * (1 - lower) + below * lower

    @cached_property
    def _upward_mw_m2(self) -> np.ndarray:
        """Through the top and bottom of each cell, from the vertical gradient alone."""
        rise_c = np.diff(self.nodes[2][:, 1:-1], axis=0)
        return 1e3 * self.medium.down * rise_c / self.medium.spans_m[:, None]

    @property
    def surface_heat_flow_mw_m2(self) -> np.ndarray:
        return self._upward_mw_m2[0]

    @property
    def base_heat_flow_mw_m2(self) -> np.ndarray:
        return self._upward_mw_m2[-1]

    @cached_property
    def heat_flow_mw_m2(self) -> tuple[np.ndarray, np.ndarray]:
        """Rightward and upward, at the cell centres."""
        medium = self.medium
        slope_x = np.diff(self.temperature_c, axis=1) / medium.cell_width_m
        slope_z = np.diff(self.temperature_c, axis=0) / medium.cell_height_m

        def from_corners(slope: np.ndarray) -> np.ndarray:
            return _halfway(_halfway(np.pad(medium.oblique * slope, 1), 0), 1)

        leftward = _halfway(np.pad(medium.across * slope_x, ((0, 0), (1, 1))), 1)
        leftward += from_corners(_halfway(slope_z, 1))
        return -1e3 * leftward, _halfway(self._upward_mw_m2, 0) + 1e3 * from_corners(_halfway(slope_x, 0))

    @property
    def notes(self) -> list[str]:
        """Repairs to the drawing, and reasons to doubt the numbers."""
        notes, medium = list(self.layout.notes), self.medium
        if (years := self.section.conditions.years) is not None:
            diffusivity_m2_s = (self.cells.conductivity_w_mk / medium.storage_j_m3k)[-1].min()
            if np.sqrt(diffusivity_m2_s * years * SECONDS_PER_YEAR) < 2 * medium.cell_height_m:
                notes.append(
                    "Heat has moved less than two cells in this time, so temperatures near the base are "
                    "rough; use more rows or a later time."
                )
        if self.temperature_c.max() > MELTING_C:
            notes.append(
                Quoting(
                    "Part of the section is above {limit}, where rock melts; this model only conducts.",
                    limit=(MELTING_C, "temperature"),
                )
            )
        return notes


def solve_drawing(section: Section, progress: Progress = SILENT) -> Solution:
    layout = lay_out(section)
    if layout.refusals:
        raise InputError(layout.refusals[0])
    progress(0.1)
    medium, cells = to_grid(section, layout)
    return Solution(section, layout, medium, cells, solve(medium, section.conditions, progress))


def under(solution: Solution, **conditions: object) -> Solution:
    """The same rock with some of its conditions changed."""
    changed = replace(solution.section.conditions, **conditions)  # type: ignore[arg-type]
    section = replace(solution.section, conditions=changed)
    return replace(solution, section=section, temperature_c=solve(solution.medium, changed))


def coarse_steady(solution: Solution) -> Solution:
    """A quick look at where the section is heading, from which scales can be set for all times."""
    conditions = replace(solution.section.conditions, years=None)
    section = replace(solution.section, rows=40, columns=40, conditions=conditions)
    medium, cells = to_grid(section, solution.layout)
    return Solution(section, solution.layout, medium, cells, solve(medium, conditions))


def _between(nodes: np.ndarray, places: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    position = np.interp(np.asarray(places, float), nodes, np.arange(len(nodes)), np.nan, np.nan)
    before = np.minimum(np.nan_to_num(position).astype(int), len(nodes) - 2)
    return before, position - before


def _halfway(values: np.ndarray, axis: int) -> np.ndarray:
    return (values[1:] + values[:-1]) / 2 if axis == 0 else (values[:, 1:] + values[:, :-1]) / 2
