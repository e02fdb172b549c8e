"""Solutions that share no code with the solver: finite elements, and plain time stepping."""

import numpy as np
import skfem
from scipy import sparse
from scipy.sparse.linalg import splu
from skfem.helpers import dot, grad

YEAR_S = 365.25 * 86_400


@skfem.BilinearForm
def _conduction(trial, test, given):
    return given.k * dot(grad(trial), grad(test))


@skfem.BilinearForm
def _storage(trial, test, given):
    return given.storage * trial * test


def _factorised(matrix):
    """With the symmetric ordering, which is about twice as fast as SuperLU's default."""
    return splu(matrix.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}).solve


def finite_elements(conductivity, density, heat_capacity, steps=200):
    """The paper's case by scikit-fem: a bilinear element for each cell, implicit steps, one factorisation."""
    cells = len(conductivity)
    edges = np.linspace(0, 16_000, cells + 1)
    mesh = skfem.MeshQuad.init_tensor(edges, edges)
    basis = skfem.Basis(mesh, skfem.ElementQuad1(), intorder=2)
    column, row = (mesh.p[:, mesh.t].mean(1) / edges[1]).astype(int)
    mass = _storage.assemble(basis, storage=(density * heat_capacity)[row, column, None])
    mass /= 600_000 * YEAR_S / steps
    system = mass + _conduction.assemble(basis, k=conductivity[row, column, None])
    free = (mesh.p[1] > 0) & (mesh.p[1] < 16_000)
    rise = 780.0 * (mesh.p[1] == 16_000)
    step, carried, load = _factorised(system[free][:, free]), mass[free][:, free], -(system @ rise)[free]
    held, inner = (mass @ rise)[free], np.zeros(free.sum())
    for number in range(steps):
        inner = step(carried @ inner + load + held * (number > 0))
    rise[free] = inner
    field = np.empty_like(conductivity)
    field[row, column] = 20 + rise[mesh.t].mean(0)
    return field


def fitted_mesh_fault(fault_conductivity, width_m, top_x_m, base_x_m):
    """Steady, 0 to 200 °C over 4 × 4 km of conductivity 2, on a mesh that follows the fault's walls.

    Returns the mean surface heat flow in mW/m², and a function for the temperature at (x, depth).
    """
    half_m = width_m / 2 * np.hypot(base_x_m - top_x_m, 4_000) / 4_000
    square = skfem.MeshTri.init_tensor(np.arange(83.0), np.linspace(0, 4_000, 81))
    strip, depth = square.p
    middle = top_x_m + (base_x_m - top_x_m) * depth / 4_000
    left, right = strip / 40 * (middle - half_m), 4_000 - (82 - strip) / 40 * (4_000 - middle - half_m)
    mesh = skfem.MeshTri(
        np.array([np.select([strip < 41, strip > 41], [left, right], middle), depth]), square.t
    )
    basis = skfem.Basis(mesh, skfem.ElementTriP1())
    in_fault = np.abs(strip[square.t].mean(0) - 41) < 1
    stiffness = _conduction.assemble(basis, k=np.where(in_fault, fault_conductivity, 2.0)[:, None])
    fixed = np.flatnonzero((depth == 0) | (depth == 4_000))
    field = skfem.solve(*skfem.condense(stiffness, x=200.0 * (depth == 4_000), D=fixed))
    return -1e3 * (stiffness @ field)[depth == 0].sum() / 4_000, basis.interpolator(field)


def time_stepping(conductivity, density, heat_capacity, years=600_000, steps=400):
    """The paper's case on the solver's grid, by implicit steps extrapolated to a step of zero."""
    cells = len(conductivity)
    resistance = 1 / conductivity
    difference = sparse.diags_array([-1.0, 1.0], offsets=[0, 1], shape=(cells - 1, cells))
    down, across = sparse.kron(difference, sparse.eye(cells)), sparse.kron(sparse.eye(cells), difference)
    stiffness = sum(
        each.T @ sparse.diags_array(2 / (abs(each) @ resistance.ravel())) @ each for each in (down, across)
    )
    edge, load = np.zeros((2, cells, cells))
    edge[[0, -1]], load[-1] = 2 * conductivity[[0, -1]], 2 * conductivity[-1] * 780

    def march(count):
        mass = (density * heat_capacity).ravel() * (16_000 / cells) ** 2 * count / (years * YEAR_S)
        step, rise = _factorised(stiffness + sparse.diags_array(mass + edge.ravel())), 0
        for _ in range(count):
            rise = step(mass * rise + load.ravel())
        return rise

    return 20 + (2 * march(steps) - march(steps // 2)).reshape(cells, cells)
