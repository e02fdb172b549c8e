"""Charts described once, then drawn by plotly on a page and by matplotlib for export.

Values are in the units shown. Text is given as it is; each backend escapes it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .style import SERIES, ColourScale


@dataclass(frozen=True, kw_only=True)
class Mark:
    name: str = ""  # the legend entry; marks of one name share a colour
    colour: str = ""


@dataclass(frozen=True)
class Line(Mark):
    """NaN breaks the line."""

    x: ArrayLike
    y: ArrayLike
    dashed: bool = False
    markers: bool = False
    width: float = 2.0


@dataclass(frozen=True)
class Points(Mark):
    x: ArrayLike
    y: ArrayLike
    values: ArrayLike | None = None  # coloured on `scale`
    scale: ColourScale | None = None
    labels: Sequence[str] | None = None  # shown on hover
    ids: ArrayLike | None = None  # returned by a selection on the page
    size: float = 6.0
    opacity: float = 0.8
    crosses: bool = False


@dataclass(frozen=True)
class Band(Mark):
    """Between `low` and `high` at each x; or at each y, for a depth plot."""

    along: ArrayLike
    low: ArrayLike
    high: ArrayLike
    along_y: bool = False


@dataclass(frozen=True)
class Bars(Mark):
    """Several in one chart stand side by side. Numeric `labels` make a histogram."""

    labels: Sequence[str] | np.ndarray
    values: ArrayLike
    errors: ArrayLike | None = None
    horizontal: bool = False


@dataclass(frozen=True)
class Box(Mark):
    label: str
    values: ArrayLike


@dataclass(frozen=True)
class Field(Mark):
    """Cells of values[row, column] centred on x and y, which may be names."""

    x: Sequence[str] | np.ndarray
    y: Sequence[str] | np.ndarray
    values: np.ndarray
    scale: ColourScale
    cell_format: str = ""  # such as '.2f', to print each value


@dataclass(frozen=True)
class Contours(Mark):
    x: np.ndarray
    y: np.ndarray
    values: np.ndarray
    step: float


@dataclass(frozen=True)
class Area(Mark):
    """A filled ring."""

    x: ArrayLike
    y: ArrayLike
    opacity: float = 1.0


@dataclass(frozen=True)
class Rule(Mark):
    """A dashed line across the chart at one x or one y."""

    x: float | None = None
    y: float | None = None


@dataclass(frozen=True)
class Axis:
    label: str = ""
    limits: tuple[float, float] | None = None  # low, high
    downward: bool = False  # for depth
    log: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    equal_aspect: bool = False
    y_stretch: float = 1.0  # with equal_aspect: 1 / cos(latitude) makes degrees a map

    def coloured_marks(self) -> list[tuple[Mark, str]]:
        names = list(dict.fromkeys(mark.name for mark in self.marks if mark.name and not mark.colour))
        return [
            (mark, mark.colour or SERIES[names.index(mark.name) % len(SERIES) if mark.name in names else 0])
            for mark in self.marks
        ]


@dataclass(frozen=True)
class Panels:
    title: str
    charts: Sequence[Chart]
    columns: int = 3


def contour_levels(values: np.ndarray, step: float) -> np.ndarray:
    """The multiples of `step` that the values cross."""
    finite = values[np.isfinite(values)]
    if not finite.size:
        return np.empty(0)
    return step * np.arange(np.floor(finite.min() / step) + 1, np.ceil(finite.max() / step))


def round_step(span: float, count: int = 8) -> float:
    """1, 2 or 5 times a power of ten, that cuts `span` into about `count` parts."""
    rough = (span or 1.0) / count
    power = 10.0 ** np.floor(np.log10(rough))
    return float(
        min((power * factor for factor in (1, 2, 5, 10)), key=lambda step: abs(np.log(step / rough)))
    )
