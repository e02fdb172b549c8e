"""Delimited text -> a grid of text cells, indexed by line."""

import csv
import io
import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from charset_normalizer import from_bytes

from ..errors import InputError
from .numbers import looks_numeric

MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
HEAD_ROWS = 200  # titles, notes and the header lie within these

# Tabs, semicolons and bars seldom turn up by accident; commas and spaces do.
_SEPARATOR_HEAD_START = {"\t": 0.3, ";": 0.3, "|": 0.2, ",": 0.1, " ": 0.0}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "mac_roman"]


def decode(data: bytes) -> str:
    """Text with Unix line ends."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    text = str(
        max(matches, key=lambda match: match.encoding == "utf_8", default="")
    )  # valid UTF-8 is no accident
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_row_count(name: str, rows: int) -> None:
    if rows > MAX_ROWS + HEAD_ROWS:
        raise InputError(
            f"{name} has {rows:,} rows and the limit is {MAX_ROWS:,}; thin it or split it by area."
        )


def split_delimited(data: bytes, name: str) -> tuple[pd.DataFrame, str]:
    """The grid and its separator. Short rows are padded; long ones overflow into one last column."""
    text = decode(data).rstrip("\x1a\n")
    check_row_count(name, text.count("\n"))
    if "\0" in text or not text.strip():
        raise InputError(f"{name} is not a table; save it as CSV, TSV or Excel.")
    try:
        separator, width = _find_separator(text[:200_000].split("\n")[:HEAD_ROWS])
        if width > MAX_COLUMNS:
            raise InputError(f"{name} has over {MAX_COLUMNS:,} columns; keep the ones that you need.")
        if separator == " ":
            text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))
        grid = _parse(text, separator, width)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise InputError(f"{name} is not a table, or has a quotation mark that is never closed.") from error
    if '"' in text:
        _refuse_swallowed_rows(grid, name, separator, width)
    return grid, separator


def _fields(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == " " else line
    return next(csv.reader([line], delimiter=separator), [])


def _find_separator(lines: list[str]) -> tuple[str, int]:
    """The separator that cuts most lines alike and into numbers, and the usual number of cells."""
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    best = (0.0, ",", 1)
    for separator, head_start in _SEPARATOR_HEAD_START.items():
        rows = [row for row in (_fields(line, separator) for line in lines) if len(row) > 1]
        if 2 * len(rows) < min(len(lines), 6):
            continue
        widths = Counter(map(len, rows))
        width = max(widths, key=lambda size: (widths[size], size)) if rows else 1
        cells = [cell.strip() for row in rows[-20:] for cell in row if cell.strip()]
        clean = sum(looks_numeric(cell) and not re.search(r"\d\s+\d+[.,]|\t|,$", cell) for cell in cells)
        score = (widths[width] + len(rows)) / (2 * len(lines) or 1) + clean / max(len(cells), 1) + head_start
        # Rows may leave out their empty last cells, so the header can be the widest line.
        widest = max([len(row) for row in rows if not any(map(looks_numeric, row))] + [width])
        best = max(best, (score, separator, width if separator == " " else widest))
    return best[1:]


def _parse(text: str, separator: str, width: int) -> pd.DataFrame:
    ragged: dict[int, list[str]] = {}

    def keep_ragged(row: Any) -> str:
        ragged[row.number] = next(csv.reader(io.StringIO(row.text), delimiter=separator), [])
        return "skip"

    names = [str(number) for number in range(width)]
    cells = pyarrow.csv.read_csv(
        pa.BufferReader((text + "\n").encode()),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**24),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=keep_ragged,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    grid = cells.to_pandas()
    grid.index = np.delete(np.arange(1, len(grid) + len(ragged) + 1), [line - 1 for line in ragged])
    grid["overflow"] = pd.Series("", grid.index, dtype="str")
    if not ragged:
        return grid
    rows = [
        [*(row + [""] * width)[:width], separator.join(row[width:]).strip(separator + " ")]
        for row in ragged.values()
    ]
    return pd.concat([grid, pd.DataFrame(rows, list(ragged), grid.columns, dtype="str")]).sort_index()


def _refuse_swallowed_rows(grid: pd.DataFrame, name: str, separator: str, width: int) -> None:
    """A stray quotation mark turns the rows after it into one cell, and they would vanish unseen."""
    for column in grid:
        for line, cell in grid[column][grid[column].str.contains("\n", regex=False)].items():
            if width > 2 and any(part.count(separator) == width - 1 for part in cell.split("\n")[1:]):
                raise InputError(
                    f"{name} has a quotation mark on line {line} that is never closed; remove it."
                )
