"""The range of every number in a section. They are wide, but catch a value typed in the wrong unit."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from ..errors import InputError

MAX_CELLS = 1_000_000


@dataclass(frozen=True)
class Limit:
    name: str
    low: float
    high: float
    unit: str

    def number(self, value: object, owner: str = "") -> float:
        """The value as a float, or a refusal. `owner` is such as "rock 'Granite'"."""
        if isinstance(value, bool) or not isinstance(value, Real):
            raise self._refusal("missing" if value is None else f"{value!r:.30}", owner)
        if not self.low <= value <= self.high:  # type: ignore[operator]
            raise self._refusal(f"{value!s:.20}", owner)
        return float(value)

    def check_cells(self, values: np.ndarray) -> None:
        if not self.holds(values):
            row, column = np.argwhere(~((values >= self.low) & (values <= self.high)))[0]
            raise self._refusal(f"{values[row, column]:g}", f"row {row}, column {column}")

    def holds(self, values: np.ndarray) -> bool:
        slack = 1e-6 * self.high  # averaging over a cell rounds
        return bool(values.min() >= self.low - slack and values.max() <= self.high + slack)

    def __str__(self) -> str:
        return f"{self.low:,.12g} to {self.high:,.12g} {self.unit}".strip()

    def _refusal(self, found: str, owner: str) -> InputError:
        return InputError(f"The {self.name}{owner and ' of '}{owner} is {found}; give a number from {self}.")


CONDUCTIVITY = Limit("conductivity", 0.02, 100, "W/m·K")
DENSITY = Limit("density", 100, 10_000, "kg/m³")
HEAT_CAPACITY = Limit("heat capacity", 100, 5_000, "J/kg·K")
HEAT_PRODUCTION = Limit("heat production", 0, 100, "µW/m³")
WIDTH = Limit("width", 1, 2_000_000, "m")
DEPTH = Limit("depth", 1, 300_000, "m")
SURFACE_TEMPERATURE = Limit("surface temperature", -60, 200, "°C")
BASE_TEMPERATURE = Limit("basal temperature", -60, 2_000, "°C")
BASE_HEAT_FLOW = Limit("basal heat flow", 0, 5_000, "mW/m²")
GRADIENT = Limit("gradient", 0, 1_000, "°C/km")
YEARS = Limit("time", 0, 5e9, "years")
FAULT_WIDTH = Limit("width", 0, 20_000, "m")
THROW = Limit("throw", -50_000, 50_000, "m")
COORDINATE = Limit("coordinate", -2_000_000, 4_000_000, "m")
CELLS_A_SIDE = Limit("number of cells", 4, 1_000, "")

MAX_ROCKS = 200
MAX_SHAPES = 200
MAX_FAULTS = 50
MAX_VERTICES = 10_000
MAX_LINE_LENGTH = 500  # in crossings of the section; overlaps cost time by its square
MAX_WELLS = 20
MAX_NAME_LETTERS = 80
MAX_FILE_BYTES = 2 * 2**20
