"""Generated models, labelled by the solver under the paper's conditions."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...progress import SILENT, Progress
from ...threads import parallel_map
from ..conditions import PAPER_CONDITIONS, PAPER_SIZE_M
from ..medium import Medium
from ..solver import solve
from .generator import random_model


@dataclass(frozen=True)
class Dataset:
    properties: np.ndarray  # (models, 3, cells, cells)
    columns_c: np.ndarray  # (models, cells, cells)
    temperature_c: np.ndarray


def paper_medium(properties: np.ndarray) -> Medium:
    conductivity, density, heat_capacity = properties
    return Medium.from_cells(conductivity, density, heat_capacity, PAPER_SIZE_M, PAPER_SIZE_M)


def column_temperatures_c(medium: Medium) -> np.ndarray:
    """Each column's 1D solution: what the field would be if no heat went sideways."""
    return solve(replace(medium, across=np.zeros_like(medium.across)), PAPER_CONDITIONS)


def labelled_model(number: int, cells: int, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One row of a `Dataset`."""
    properties = random_model(number, cells, seed).astype(np.float16)  # rounded before it is solved
    medium = paper_medium(properties)
    fields_c = column_temperatures_c(medium), solve(medium, PAPER_CONDITIONS)
    return properties, fields_c[0].astype(np.float32), fields_c[1].astype(np.float32)


def generate(models: int, cells: int, seed: int = 0, progress: Progress = SILENT) -> Dataset:
    label = partial(labelled_model, cells=cells, seed=seed)
    labelled = parallel_map(label, range(models), progress, f"solving {models:,} models")
    return Dataset(*map(np.stack, zip(*labelled, strict=True)))
