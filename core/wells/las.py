"""LAS files. The header is read at once and kept as text; the curves are read when asked for."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import InputError
from ..store.archives import check_file_size
from ..tables.delimited import decode
from ..tables.numbers import SENTINELS
from ..tables.units import LENGTH, Unit, unit_named
from .las_data import read_columns
from .las_header import Item, decimal_marks, read_sections

LOG_LENGTH = (
    *LENGTH,
    Unit("0.1 in", r"(0 )?1 ?in", 0.00254),
    Unit("in", r"in|inch(es)?", 0.0254),
    Unit("cm", r"cm", 0.01),
    Unit("mm", r"mm", 0.001),
)
_DATA_SECTION = r"[\r\n][ \t]*~(?:[Aa]|(?i:log_data))[^\r\n]*"
_DEPTH_CURVE = r"(DEPTH?|DEP|TDEP|MD|TVD)(_?(M|FT?|\d))?"
_TIME_CURVE = r"E?TIM|DATE|ELAPS"


@dataclass(frozen=True)
class LasLog:
    name: str
    items: tuple[Item, ...]  # of ~Version, ~Well and ~Parameter
    curves: tuple[Item, ...]  # the index first
    data: bytes
    data_start: int

    def find(self, *mnemonics: str) -> Item | None:
        """The first item that has a value, trying the mnemonics in turn."""
        return next(
            (item for name in mnemonics for item in self.items if item.mnemonic == name and item.value), None
        )

    def is_positive(self, item: Item) -> bool:
        return self.has_number(item) and min(item.numbers.values()) > 0

    def has_number(self, item: Item) -> bool:
        return bool(item.numbers) and self._null.isdisjoint(item.numbers.values())

    def number(self, item: Item, least: float = -np.inf, most: float = np.inf) -> float:
        """NaN for a blank or null. 8,500 is settled by the possible range, else by the other items."""
        if not self.has_number(item):
            return np.nan
        numbers = item.numbers
        if len(set(numbers.values())) == 1 or ("," not in item.value and self._marks != {","}):
            return next(iter(numbers.values()))
        possible = [mark for mark, number in numbers.items() if least <= number <= most]
        # A point is the standard's decimal mark, so a comma elsewhere cannot overrule it.
        if len(possible) == 2 and "," in item.value:
            possible = list(self._marks)
        if len(possible) != 1:
            raise InputError(
                f"{item.mnemonic} of {self.name} is {item.value}, which may hold a decimal mark or "
                "a thousands separator; write it without the separator, or with more decimals."
            )
        return numbers[possible[0]]

    @cached_property
    def depth_curve(self) -> Item | None:
        """The index, unless that is a time or a count."""
        timeless = [curve for curve in self.curves if not re.match(_TIME_CURVE, curve.mnemonic)]
        index = [curve for curve in timeless if curve.position == 0]
        candidates = (
            *(curve for curve in index if unit_named(curve.unit, LOG_LENGTH)),
            *(curve for curve in timeless if re.fullmatch(_DEPTH_CURVE, curve.mnemonic)),
            *(curve for curve in index if not curve.unit),
        )
        return next(iter(candidates), None)

    def depth_unit(self) -> Unit | None:
        return unit_named(self._depth_unit_text, LOG_LENGTH)

    def depths_m(self, unit: Unit | None = None) -> np.ndarray:
        """Measured depths; `unit` stands in where the file names none."""
        if not self.depth_curve:
            raise InputError(f"{self.name} has no depth curve; export it against depth, not time.")
        if self._depth_unit_text and not self.depth_unit():
            raise InputError(
                f"{self.name} gives its depths in '{self._depth_unit_text}', which is not a known length; "
                "export it in M or FT."
            )
        if not (unit := self.depth_unit() or unit):
            raise InputError(f"{self.name} does not say whether its depths are in metres or feet.")
        return unit.to_base(self.values(self.depth_curve))

    def lacks_depth_unit(self) -> bool:
        return bool(self.depth_curve) and not self._depth_unit_text

    def values(self, curve: Item | str) -> np.ndarray:
        """A curve in its own unit, with NaN for nulls. A mnemonic gives the first curve that bears it."""
        if isinstance(curve, str):
            return self._matrix[:, [each.mnemonic for each in self.curves].index(curve)]
        return self._matrix[:, curve.position]

    @cached_property
    def _depth_unit_text(self) -> str:
        curve = self.depth_curve
        if curve and (curve.unit or curve.position):  # STRT speaks only for the index
            return curve.unit
        starts = (item.unit for item in self.items if item.mnemonic == "STRT" and item.unit)
        return next(starts, "") if curve or not self.curves else ""

    @cached_property
    def _marks(self) -> set[str]:
        return decimal_marks(self.items)

    @cached_property
    def _null(self) -> set[float]:
        null = self.find("NULL")
        return set(null.numbers.values()) if null else set()

    @cached_property
    def _matrix(self) -> np.ndarray:
        if self.data_start:
            block = self.data[self.data_start :]
        else:  # UTF-16, or no data at all
            block = "".join(re.split(_DATA_SECTION, decode(self.data), maxsplit=1)[1:]).encode()
        wrap, delimiter = (item.value.upper() if item else "" for item in map(self.find, ("WRAP", "DLM")))
        matrix = read_columns(block, len(self.curves), wrap, delimiter, self.name)
        matrix[np.isin(matrix, [*SENTINELS, *self._null]) | np.isinf(matrix)] = np.nan
        return matrix


def is_las(data: bytes) -> bool:
    start = data[:20_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return not data.startswith((b"PK", b"\xd0\xcf")) and bool(re.search(rb"(?:^|[\r\n])[ \t]*~[VvWw]", start))


def read_las(data: bytes, name: str) -> LasLog:
    check_file_size(name, len(data))
    if not is_las(data):
        raise InputError(f"{name} is not a LAS well log: it has no ~Version or ~Well section.")
    data_line = re.search(_DATA_SECTION.encode(), data)
    header = decode(data[: data_line.start()] if data_line else data)
    sections = read_sections(re.split(_DATA_SECTION, header, maxsplit=1)[0])
    items = (*sections["V"], *sections["W"], *sections["P"])
    return LasLog(name, items, tuple(sections["C"]), data, data_line.end() if data_line else 0)
