"""LAS files. The header is read at once and kept as text; the curves are read when asked for."""

import contextlib
import io
import logging
import re
import warnings
from dataclasses import dataclass
from functools import cached_property

import lasio
import numpy as np
from lasio.reader import read_header_line

from ..errors import InputError
from ..store.archives import check_file_size
from ..tables.delimited import decode
from ..tables.numbers import SENTINELS
from ..tables.units import LENGTH, Unit, unit_named

logging.getLogger("lasio").setLevel(logging.CRITICAL)  # what matters reaches the per-file report

_DATA_SECTION = r"[\r\n][ \t]*~(?:[Aa]|(?i:log_data))[^\r\n]*"
_VALUE_FIRST = ("STRT", "STOP", "STEP", "NULL")
_LONGEST_HEADER_LINE = 500


@dataclass(frozen=True)
class Item:
    """One line of the header."""

    mnemonic: str
    unit: str
    value: str
    description: str

    @property
    def number(self) -> float:
        """NaN where the value is blank, null or not a number."""
        match = re.fullmatch(r"([-+]?\d*[.,]?\d+(?:[eE][-+]?\d\d?)?)\.?\s*\D*", self.value, re.ASCII)
        number = float(match[1].replace(",", ".")) if match else np.nan
        return np.nan if number in SENTINELS else number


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

    def depth_unit(self) -> Unit | None:
        stated = [curve.unit for curve in self.curves[:1]] + [
            item.unit for item in self.items if item.mnemonic == "STRT"
        ]
        return unit_named(next(filter(None, stated), ""), LENGTH)

    def depths_m(self, unit: Unit | None = None) -> np.ndarray:
        """Measured depths; `unit` stands in where the file names none."""
        if not (unit := self.depth_unit() or unit):
            raise InputError(f"{self.name} does not say whether its depths are in metres or feet.")
        return unit.to_base(self._matrix[:, 0])

    def values(self, mnemonic: str) -> np.ndarray:
        """A curve in its own unit, with NaN for nulls."""
        return self._matrix[:, [curve.mnemonic for curve in self.curves].index(mnemonic)]

    @cached_property
    def _matrix(self) -> np.ndarray:
        matrix = np.empty((0, 0))
        # A plain block of numbers is read far faster by numpy; lasio knows every other layout.
        with contextlib.suppress(ValueError), warnings.catch_warnings(action="ignore"):
            block, wrap = self.data[self.data_start :], self.find("WRAP")
            if wrap and wrap.value.upper() == "YES":
                matrix = np.array(block.split(), float).reshape(-1, len(self.curves))
            else:
                matrix = np.loadtxt(io.BytesIO(block), ndmin=2)
        if matrix.shape[1] != len(self.curves):
            matrix = self._read_by_lasio()
        null = self.find("NULL")
        matrix[np.isin(matrix, [*SENTINELS, null.number if null else np.nan]) | np.isinf(matrix)] = np.nan
        return matrix

    def _read_by_lasio(self) -> np.ndarray:
        import pandas as pd

        try:
            with warnings.catch_warnings(action="ignore"):
                curves = lasio.read(io.StringIO(decode(self.data)), ignore_header_errors=True).curves
            matrix = np.column_stack([pd.to_numeric(curve.data, errors="coerce") for curve in curves]).astype(
                float
            )
        except Exception as error:  # lasio raises whatever a broken file leads it into
            raise InputError(
                f"The curve data of {self.name} are cut short or damaged; export it again."
            ) from error
        if matrix.shape[1] != len(self.curves):
            raise InputError(
                f"{self.name} lists {len(self.curves)} curves but holds {matrix.shape[1]}; export it again."
            )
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
    sections: dict[str, list[Item]] = {letter: [] for letter in "VWPC"}
    letter = ""
    for line in map(str.strip, re.split(_DATA_SECTION, header, maxsplit=1)[0].split("\n")):
        if line.startswith("~"):
            title = line[1:].upper().removeprefix("LOG_").replace("DEFINITION", "CURVE", 1)
            other_data = re.match(r"[A-Z]+_(PARAMETER|CURVE|DATA)", title)  # such as ~Core_Definition
            letter = "" if other_data else title[:1]
        elif letter in sections and "." in line and not line.startswith("#"):
            with contextlib.suppress(AttributeError):  # lasio's way of saying that a line is no item
                sections[letter].append(_item(line[:_LONGEST_HEADER_LINE], letter, sections["V"]))
    items = (*sections["V"], *sections["W"], *sections["P"])
    return LasLog(name, items, tuple(sections["C"]), data, data_line.end() if data_line else 0)


def _item(line: str, letter: str, version_items: list[Item]) -> Item:
    section = {"V": "Version", "W": "Well", "P": "Parameter", "C": "Curves"}[letter]
    parts = read_header_line(line, section_name=section)
    mnemonic, value, description = parts["name"].upper(), parts["value"], parts["descr"]
    old_version = any(item.mnemonic == "VERS" and item.number < 2 for item in version_items)
    if old_version and letter == "W" and mnemonic not in _VALUE_FIRST:
        value, description = description, value
    return Item(mnemonic, parts["unit"].strip("[]()"), value, description)
