"""The network's estimate of a drawn section, always beside the solver's answer."""

from dataclasses import dataclass, replace

import numpy as np

from ..model import Section
from ..solution import Solution, solve_drawing
from .scope import check_section


@dataclass(frozen=True)
class Comparison:
    solution: Solution
    network_c: np.ndarray

    @property
    def error_c(self) -> np.ndarray:
        return self.network_c - self.solution.temperature_c

    @property
    def mean_error_c(self) -> float:
        return float(np.abs(self.error_c).mean())

    @property
    def worst_cell_c(self) -> float:
        return float(np.abs(self.error_c).max())


def compare_with_solver(section: Section, weights: bytes | None = None) -> Comparison:
    """On the network's own grid. Without `weights`, the shipped ones are used."""
    check_section(section)
    from .surrogate import Surrogate, shipped_surrogate

    surrogate = shipped_surrogate() if weights is None else Surrogate.from_bytes(weights)
    solution = solve_drawing(replace(section, rows=surrogate.recipe.cells, columns=surrogate.recipe.cells))
    cells = solution.cells
    return Comparison(
        solution, surrogate.predict(cells.conductivity_w_mk, cells.density_kg_m3, cells.heat_capacity_j_kgk)
    )
