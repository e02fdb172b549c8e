"""How much hotter a section is than a plain geotherm, and ranges that hold at all times."""

from dataclasses import dataclass

import numpy as np

from . import limits
from .conditions import SECONDS_PER_YEAR
from .medium import Medium
from .solution import Solution, coarse_steady, under
from .solver import solve, starting_gradient_c_m

GEOTHERMS = {"uniform": "one average rock", "mean": "the mean at each depth", "gradient": "a fixed gradient"}


@dataclass(frozen=True)
class Geotherm:
    """'uniform' is the same conditions in a section of one rock, the average of the drawing's."""

    kind: str = "uniform"
    gradient_c_km: float = 30.0

    def __post_init__(self) -> None:
        limits.GRADIENT.number(self.gradient_c_km)


def geotherm_c(solution: Solution, geotherm: Geotherm) -> np.ndarray:
    """At the depth of each row."""
    medium, conditions = solution.medium, solution.section.conditions
    if geotherm.kind == "mean":
        return solution.temperature_c.mean(1)
    if geotherm.kind == "gradient":
        return conditions.surface_c + geotherm.gradient_c_km * medium.z_m / 1_000
    rows = medium.shape[0]
    column = Medium(
        medium.width_m,
        medium.depth_m,
        across=np.empty((rows, 0)),
        down=np.full((rows + 1, 1), medium.mean_conductivity),
        oblique=np.empty((rows - 1, 0)),
        storage_j_m3k=np.full((rows, 1), medium.storage_j_m3k.mean()),
        production_w_m3=np.full((rows, 1), medium.production_w_m3.mean()),
    )
    return solve(column, conditions)[:, 0]


def anomaly_c(solution: Solution, geotherm: Geotherm) -> np.ndarray:
    return solution.temperature_c - geotherm_c(solution, geotherm)[:, None]


def temperature_range_c(solution: Solution) -> tuple[float, float]:
    """From the start to the steady state, so that colours keep their meaning as time changes."""
    steady = coarse_steady(solution)
    conditions = steady.section.conditions
    start_c = conditions.surface_c + starting_gradient_c_m(steady.medium, conditions) * steady.medium.depth_m
    return min(float(steady.nodes[2].min()), start_c), max(float(steady.nodes[2].max()), start_c)


def largest_anomaly_c(solution: Solution, geotherm: Geotherm) -> float:
    """Likewise over time: in the steady state and at three stages on the way to it."""
    steady = coarse_steady(solution)
    medium = steady.medium
    crossing_s = medium.depth_m**2 * medium.storage_j_m3k.mean() / medium.mean_conductivity
    years = [min(share * float(crossing_s) / SECONDS_PER_YEAR, 5e9) for share in (0.01, 0.05, 0.2)]
    stages = [steady, *(under(steady, years=each) for each in years)]
    return max(float(np.abs(anomaly_c(stage, geotherm)).max()) for stage in stages)
