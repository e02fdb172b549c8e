"""Rock on a regular grid, in the form that the solver needs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import limits


@dataclass(frozen=True)
class Medium:
    """Conductivities, in W/m·K, lie between cell centres, because that is where heat crosses."""

    width_m: float
    depth_m: float
    across: np.ndarray  # (rows, columns - 1): between neighbours in a row
    down: np.ndarray  # (rows + 1, columns): between neighbours in a column, the surface and the base
    oblique: np.ndarray  # (rows - 1, columns - 1): the tensor's off-diagonal term, at cell corners
    storage_j_m3k: np.ndarray  # density × heat capacity
    production_w_m3: np.ndarray

    @classmethod
    def from_cells(
        cls,
        conductivity: ArrayLike,
        density: ArrayLike,
        heat_capacity: ArrayLike,
        width_m: float,
        depth_m: float,
        heat_production_uw_m3: ArrayLike = 0.0,
    ) -> "Medium":
        """For cells of one rock each. Two half cells conduct in series, hence the harmonic means."""
        conductivity, density, heat_capacity = property_arrays(conductivity, density, heat_capacity)
        try:
            given = _floats(heat_production_uw_m3)
            production = np.broadcast_to(given, conductivity.shape)
        except (TypeError, ValueError) as error:
            raise InputError("Heat production must be one number, or one for each cell.") from error
        if given.ndim == 1 and given.size > 1:  # numpy would lay a depth profile on its side
            raise InputError("Heat production could run down or across; give a depth profile as (rows, 1).")
        limits.HEAT_PRODUCTION.check_cells(production)
        resistivity = 1 / conductivity
        padded = np.pad(resistivity, ((1, 1), (0, 0)), "edge")
        return cls(
            limits.WIDTH.number(width_m, "the section"),
            limits.DEPTH.number(depth_m, "the section"),
            across=2 / (resistivity[:, 1:] + resistivity[:, :-1]),
            down=2 / (padded[1:] + padded[:-1]),
            oblique=np.zeros_like(conductivity[1:, 1:]),
            storage_j_m3k=density * heat_capacity,
            production_w_m3=1e-6 * production,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return self.storage_j_m3k.shape

    @property
    def cell_width_m(self) -> float:
        return self.width_m / self.shape[1]

    @property
    def cell_height_m(self) -> float:
        return self.depth_m / self.shape[0]

    @property
    def x_m(self) -> np.ndarray:
        return (np.arange(self.shape[1]) + 0.5) * self.cell_width_m

    @property
    def z_m(self) -> np.ndarray:
        return (np.arange(self.shape[0]) + 0.5) * self.cell_height_m

    @property
    def spans_m(self) -> np.ndarray:
        """The distance that each row of `down` covers: half a cell at the surface and the base."""
        return np.diff(self.z_m, prepend=0, append=self.depth_m)

    @property
    def mean_conductivity(self) -> float:
        """Harmonic, as befits heat that crosses layers."""
        return float(self.depth_m / (self.spans_m @ (1 / self.down)).mean())


def property_arrays(
    conductivity: ArrayLike, density: ArrayLike, heat_capacity: ArrayLike
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Float arrays of one shape, within the limits."""
    try:
        arrays = [_floats(values) for values in (conductivity, density, heat_capacity)]
    except (TypeError, ValueError) as error:
        raise InputError("Conductivity, density and heat capacity must be arrays of numbers.") from error
    if arrays[0].ndim != 2 or not arrays[0].size or len({array.shape for array in arrays}) > 1:
        raise InputError(
            "Conductivity, density and heat capacity need the same (rows, columns) shape, "
            f"but have {arrays[0].shape}, {arrays[1].shape} and {arrays[2].shape}."
        )
    if arrays[0].size > limits.MAX_CELLS:
        raise InputError(
            f"The grid has {arrays[0].size:,} cells and the limit is {limits.MAX_CELLS:,}; use larger cells."
        )
    for limit, array in zip((limits.CONDUCTIVITY, limits.DENSITY, limits.HEAT_CAPACITY), arrays, strict=True):
        limit.check_cells(array)
    return arrays[0], arrays[1], arrays[2]


def _floats(values: ArrayLike) -> np.ndarray:
    """Masked cells become NaN, so that what lies under the mask is never taken for rock."""
    return np.asarray(np.ma.asarray(values, float).filled(np.nan))
