"""The data section of a LAS file -> one column for each curve.

lasio is not used here: it pours all values into the columns in turn, so one blank cell shifts the rest.
"""

import contextlib
import csv
import io
import re
import warnings
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from ..errors import InputError, counted

_THOUSANDS = r"[-+]?[1-9]\d{0,2},\d{3}"


def read_columns(block: bytes, curves: int, wrap: str, delimiter: str, name: str) -> np.ndarray:
    """[row, curve], NaN where a cell is blank or text. `wrap` and `delimiter` are WRAP and DLM."""
    if wrap != "YES":  # a plain block of numbers is read far faster by numpy
        with contextlib.suppress(ValueError), warnings.catch_warnings(action="ignore"):
            matrix = np.loadtxt(io.BytesIO(block), delimiter="," if delimiter == "COMMA" else None, ndmin=2)
            if matrix.shape[1] == curves:
                return matrix
    lines = []
    for line in block.replace(b"\x1a", b"").splitlines():
        if (start := line.lstrip()[:1]) == b"~":
            break
        if start not in (b"", b"#"):
            lines.append(line.decode("latin1"))
    if not lines or not curves:
        return np.empty((0, curves))
    problem = ""
    for rows in _splittings(lines, delimiter):
        lengths = np.array([len(row) for row in rows])
        if wrap == "YES" or (not wrap and lengths[0] == 1):
            if (
                lengths.all()
                and lengths.sum() % curves == 0
                and _in_step(lengths, matrix := _numbers(rows, curves, name))
            ):
                return matrix
            problem = f"its wrapped rows do not each hold {counted(curves, 'value')}"
        elif (odd := np.flatnonzero(lengths != curves)).size:
            problem = problem or f"row {odd[0] + 1:,} of its data holds {counted(lengths[odd[0]], 'value')}"
        else:
            return _numbers(rows, curves, name)
    raise InputError(
        f"{name} lists {counted(curves, 'curve')}, but {problem}, so the columns may be out of step; "
        "export it again with its null value in every blank."
    )


def _splittings(lines: list[str], delimiter: str) -> Iterator[list[list[str]]]:
    """The ways in which the cells may be parted, likeliest first."""
    if delimiter == "COMMA":
        with contextlib.suppress(csv.Error):
            yield list(csv.reader(lines, skipinitialspace=True))
        if any("," in line for line in lines):
            return
    if delimiter == "TAB":
        yield [line.split("\t") for line in lines]
    yield [line.split() for line in lines]
    yield [line.split("\t") for line in lines]
    # Quoted text, and a minus sign that fills the gap, as in 12.5-999.25.
    yield [re.findall(r'"[^"]*"|\S+', re.sub(r"(\.\d+)(?=-\d)", r"\1 ", line)) for line in lines]


def _in_step(lengths: np.ndarray, matrix: np.ndarray) -> bool:
    """Each wrapped record starts a line, and either all are laid out alike or their depths run one way."""
    records, curves = matrix.shape
    starts = np.flatnonzero((np.cumsum(lengths) - lengths) % curves == 0)
    if len(starts) != records:
        return False
    alike = np.array_equal(lengths, np.tile(lengths[: len(lengths) // records], records))
    steps = np.diff(matrix[:, 0])
    return bool(alike or (steps >= 0).all() or (steps <= 0).all())


def _numbers(rows: list[list[str]], curves: int, name: str) -> np.ndarray:
    texts = list(chain.from_iterable(rows))
    with contextlib.suppress(ValueError):
        return np.array(texts, float).reshape(-1, curves)
    cells = pd.Series(texts, dtype="str").str.strip()
    cells = cells.mask(cells.str.fullmatch(_THOUSANDS + r"\.\d*"), cells.str.replace(",", ""))
    unclear = cells.str.fullmatch(_THOUSANDS)
    if unclear[::curves].any() and not (cells.str.fullmatch(r"[-+]?\d*,\d+") & ~unclear).any():
        raise InputError(
            f"{name} has the depth {cells[::curves][unclear[::curves]].iloc[0]}, whose comma may be "
            "a decimal mark or a thousands separator; export it without commas in its numbers."
        )
    numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce")
    return numbers.to_numpy(float, copy=True).reshape(-1, curves)
