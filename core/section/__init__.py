"""Heat conduction through a vertical section of rock: geometry, solver and the U-Net that imitates it."""

import numpy as np
from numpy.typing import ArrayLike

from .conditions import Conditions
from .medium import Medium
from .solver import solve

__all__ = ["predict_section", "solve_section"]


def solve_section(
    conductivity: ArrayLike,
    density: ArrayLike,
    heat_capacity: ArrayLike,
    width_m: float = 16_000,
    depth_m: float = 16_000,
    surface_c: float = 20,
    base_c: float = 800,
    years: float | None = 600_000,
    *,
    base_heat_flow_mw_m2: float | None = None,
    heat_production_uw_m3: ArrayLike = 0.0,
    start: str = "cold",
) -> np.ndarray:
    """°C at the cell centres, from three (rows, columns) arrays in SI units with row 0 at the surface.

    The sides are insulated, and `years=None` is the steady state. A basal heat flow replaces `base_c`.
    """
    medium = Medium.from_cells(conductivity, density, heat_capacity, width_m, depth_m, heat_production_uw_m3)
    held_c = base_c if base_heat_flow_mw_m2 is None else None
    return solve(medium, Conditions(surface_c, held_c, base_heat_flow_mw_m2, years, start))


def predict_section(conductivity: ArrayLike, density: ArrayLike, heat_capacity: ArrayLike) -> np.ndarray:
    """The shipped network's estimate of `solve_section` with its defaults, for 160 × 160 cells.

    Raises `InputError`, with the reason, for rock unlike any that it was trained on.
    """
    from .network.surrogate import shipped_surrogate

    return shipped_surrogate().predict(conductivity, density, heat_capacity)
