"""ρc ∂T/∂t = ∇·(k∇T) + A by finite volumes, with insulated sides and no time steps.

On the grid it reads M u' + K u = b, where u is the temperature above the surface's.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from ..errors import InputError
from ..progress import SILENT, Progress
from .conditions import SECONDS_PER_YEAR, Conditions
from .medium import Medium

SHIFT = 8.0  # over the elapsed time: the rate about which the Krylov space is built
TOLERANCE_C = 0.02  # for two vectors in a row
MAX_VECTORS = 60


def solve(medium: Medium, conditions: Conditions, progress: Progress = SILENT) -> np.ndarray:
    """°C at the cell centres."""
    top, base = _boundary_conductances(medium, conditions)
    area_m2 = medium.cell_width_m * medium.cell_height_m
    heating = medium.production_w_m3 * area_m2 * conditions.heat_production
    if conditions.base_c is None:
        heating[-1] += 1e-3 * (conditions.base_heat_flow_mw_m2 or 0) * medium.cell_width_m
    else:
        heating[-1] += base * (conditions.base_c - conditions.surface_c)
    stiffness = _stiffness(medium, top, base)
    if conditions.years is None:
        rise = _factorised(stiffness)(heating.ravel())
    else:
        rise = np.repeat(starting_gradient_c_m(medium, conditions) * medium.z_m, medium.shape[1])
        imbalance = heating.ravel() - stiffness @ rise
        mass = (medium.storage_j_m3k * area_m2).ravel()
        rise += _warming(stiffness, mass, imbalance, conditions.years * SECONDS_PER_YEAR, progress)
    return conditions.surface_c + rise.reshape(medium.shape)


def starting_gradient_c_m(medium: Medium, conditions: Conditions) -> float:
    if conditions.start == "cold":
        return 0.0
    if conditions.base_c is None:
        return 1e-3 * (conditions.base_heat_flow_mw_m2 or 0) / medium.mean_conductivity
    return (conditions.base_c - conditions.surface_c) / medium.depth_m


def _boundary_conductances(medium: Medium, conditions: Conditions) -> tuple[np.ndarray, np.ndarray]:
    top, base = 2 * medium.down[[0, -1]] * medium.cell_width_m / medium.cell_height_m
    return top, base * (conditions.base_c is not None)


def _stiffness(medium: Medium, top: np.ndarray, base: np.ndarray) -> sparse.csc_array:
    """K: five points, and a diagonal link wherever a dipping contact or fault steers the heat."""
    aspect = medium.cell_width_m / medium.cell_height_m
    # What a diagonal link carries is taken from the four sides of its square, as on linear triangles.
    moved = np.pad(np.abs(medium.oblique) / 2, 1)
    across = medium.across / aspect - moved[1:, 1:-1] - moved[:-1, 1:-1]
    down = medium.down[1:-1] * aspect - moved[1:-1, 1:] - moved[1:-1, :-1]
    cell = np.arange(medium.storage_j_m3k.size, dtype=np.int32).reshape(medium.shape)
    links = [
        (cell[:, :-1], cell[:, 1:], across),
        (cell[:-1], cell[1:], down),
        (cell[:-1, :-1], cell[1:, 1:], np.maximum(medium.oblique, 0)),
        (cell[:-1, 1:], cell[1:, :-1], np.maximum(-medium.oblique, 0)),
    ]
    first, second, conductance = (
        np.concatenate([link[part][link[2] != 0] for link in links]) for part in range(3)
    )
    total = np.zeros(medium.shape)
    total[0] += top
    total[-1] += base
    total = total.ravel() + np.bincount(np.r_[first, second], np.tile(conductance, 2), cell.size)
    places = np.r_[first, second, cell.ravel()], np.r_[second, first, cell.ravel()]
    return sparse.csc_array((np.r_[-conductance, -conductance, total], places))


def _factorised(matrix: sparse.csc_array) -> Callable[[np.ndarray], np.ndarray]:
    """The matrix is positive definite, so it needs no pivoting. Narrow panels suit a 2D grid."""
    options = {"SymmetricMode": True, "Equil": False}
    factors = splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, relax=1, panel_size=2, options=options)
    return partial(factors.solve, trans="T")  # the same system, by SuperLU's faster route


def _warming(
    stiffness: sparse.csc_array, mass: np.ndarray, imbalance: np.ndarray, seconds: float, progress: Progress
) -> np.ndarray:
    """w(t) for M w' + K w = imbalance and w(0) = 0, by Lanczos iteration on (K + sM)⁻¹M.

    A mode of decay rate λ has reached 1 − exp(−λt) of its final size.
    """
    if seconds < 1 or not imbalance.any():
        return np.zeros_like(mass)
    mass = mass / seconds  # rates are now in units of 1/t
    inverse = _factorised(sparse.csc_array(stiffness + sparse.diags_array(SHIFT * mass)))
    vector = inverse(imbalance)
    scale = np.abs(vector).max()  # so that squares neither overflow nor vanish
    vector /= scale or 1.0
    first_norm = norm = np.sqrt(vector @ (mass * vector))
    basis = np.empty((MAX_VECTORS, mass.size))
    projected = np.zeros((MAX_VECTORS, MAX_VECTORS))
    warming, changes_c = np.zeros_like(mass), [np.inf]
    for size in range(1, MAX_VECTORS + 1):
        if norm <= (0 if size == 1 else 1e-12 / SHIFT):  # the basis already holds every mode
            return warming
        progress(0.5 + size / 24)
        basis[size - 1] = vector / norm
        vector = inverse(mass * basis[size - 1])
        projected[size - 1, :size] = basis[:size] @ (mass * vector)
        vector -= projected[size - 1, :size] @ basis[:size]
        norm = np.sqrt(vector @ (mass * vector))
        values, modes = np.linalg.eigh(projected[:size, :size])
        rates = np.maximum(1 / np.maximum(values, 1e-30) - SHIFT, 1e-30)
        growth = -np.expm1(-rates) / rates * (rates + SHIFT)
        previous, warming = warming, (scale * first_norm * modes @ (growth * modes[0])) @ basis[:size]
        changes_c.append(np.abs(warming - previous).max())
        if size > 3 and max(changes_c[-2:]) < TOLERANCE_C:
            return warming
    raise InputError("The temperatures did not converge; lessen the contrast between the rocks.")
