"""The one table reader."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..store.archives import check_file_size
from .delimited import HEAD_ROWS, split_delimited
from .layout import COMMENT, find_layout, summary_lines
from .numbers import Numbers, decimal_marks, parse_numbers
from .workbook import is_workbook, split_workbook

SAMPLE_ROWS = 2_000


@dataclass(frozen=True)
class Table:
    """Text cells under unique headers, indexed by their line in the file."""

    name: str
    cells: pd.DataFrame
    header_units: dict[str, str] = field(default_factory=dict)  # from a row of units
    decimal_marks: frozenset[str] = frozenset(".")
    overlong_lines: tuple[int, ...] = ()  # more cells than headers, so they may be out of step
    notes: tuple[str, ...] = ()
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    _sampled: dict[str, np.ndarray] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def headers(self) -> list[str]:
        return list(self.cells.columns)

    @property
    def synthetic(self) -> bool:
        """Exports of synthetic results say so in a column, and stay synthetic when they are read back."""
        return "data" in self.headers and bool((self.cells["data"] == "synthetic").any())

    def sample(self) -> pd.DataFrame:
        return self.cells.iloc[:: max(1, len(self.cells) // SAMPLE_ROWS)]

    def numbers(self, header: str) -> Numbers:
        """Cells of overlong rows count as unreadable."""
        parsed = parse_numbers(self.cells[header], self.decimal_marks)
        if self.overlong_lines:
            overlong = self.cells.index.isin(self.overlong_lines)
            parsed.values[overlong], parsed.unreadable[overlong] = np.nan, True
        return parsed

    def sample_numbers(self, header: str) -> np.ndarray:
        """Rough values of sampled rows, for judging a column. Never raises."""
        if header not in self._sampled:
            cells = self.sample()[header]
            try:
                self._sampled[header] = parse_numbers(cells, self.decimal_marks).values
            except InputError:  # ambiguous, which `numbers` will say if the column is used
                self._sampled[header] = parse_numbers(cells.str.replace(",", "")).values
        return self._sampled[header].copy()

    def numeric_headers(self) -> list[str]:
        """Columns whose filled cells are mostly numbers."""
        filled = (self.sample() != "").sum()
        return [
            name for name in self.headers if 2 * np.isfinite(self.sample_numbers(name)).sum() > filled[name]
        ]

    def text(self, header: str) -> pd.Series:
        """The cells as typed, less the apostrophe that `csv_text` puts before a formula."""
        return self.cells[header].str.replace(r"^'([=+@-])", r"\1", regex=True)


def read_table(data: bytes, name: str, sheet: str | None = None) -> Table:
    """Read CSV, TSV, spaced text or a workbook, judging by content and not by the file's name."""
    check_file_size(name, len(data))
    if not data.strip():
        raise InputError(f"{name} is empty; choose a file that holds a table.")
    separator, sheets = "", tuple[str, ...]()
    if is_workbook(data):
        grid, sheet, sheets = split_workbook(data, name, sheet)
    else:
        (grid, separator), sheet = split_delimited(data, name), None
    grid = pd.DataFrame({column: cells.str.strip() for column, cells in grid.items()})
    grid = grid[(grid != "").any(axis=1)]
    if grid.empty:
        raise InputError(f"{name} has no rows; choose a file or sheet that holds a table.")

    layout = find_layout(grid.head(HEAD_ROWS).to_numpy().tolist(), spaced=separator == " ")
    body = grid.iloc[layout.first_data_row :]
    skipped = body.iloc[:, 0].str.match(COMMENT)
    if layout.headers:  # pasted-together files repeat their header
        skipped |= (body.iloc[:, :-1] == layout.headers[:-1]).all(axis=1)
    body = body[~skipped]
    summaries = summary_lines(body)
    body = body.drop(summaries)
    if body.empty or grid.shape[1] < 2:
        raise InputError(f"{name} has no rows of data below its header; check that it is a table.")

    notes = [] if layout.headers else ["The file has no header, so its columns are numbered."]
    other_lines = skipped.sum() + layout.first_data_row - bool(layout.headers) - bool(layout.units)
    if other_lines:
        notes.append(f"Skipped {counted(other_lines, 'line')} of titles or comments.")
    if summaries:
        notes.append(
            f"Left out line{'s' * (len(summaries) > 1)} {listed(summaries)}: statistics of the rows above."
        )
    if len(sheets) > 1:
        notes.append(f"Read sheet '{sheet}' of {len(sheets)}.")
    given = layout.headers[:-1] or [""] * (grid.shape[1] - 1)
    headers = _unique_headers(given)
    overflowing = body["overflow"] != ""
    cells = body.iloc[:, :-1].set_axis(headers, axis=1)
    cells = cells[
        [header for header, own in zip(headers, given, strict=True) if own or (cells[header] != "").any()]
    ]
    return Table(
        name,
        cells,
        {header: unit for header, unit in zip(headers, layout.units, strict=False) if unit},
        _file_decimal_marks(cells, separator),
        tuple(body.index[overflowing]),
        tuple(notes),
        sheet,
        sheets,
    )


def _unique_headers(given: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    headers: list[str] = []
    for number, header in enumerate(given, 1):
        unique = header = re.sub(r"\s+", " ", header) or f"column {number}"
        while seen[unique]:
            seen[header] += 1
            unique = f"{header} #{seen[header]}"
        seen[unique] += 1
        headers.append(unique)
    return headers


def _file_decimal_marks(cells: pd.DataFrame, separator: str) -> frozenset[str]:
    sample = cells.iloc[:: max(1, cells.size // 50_000)]
    marks = decimal_marks(pd.concat([sample[header] for header in sample]))
    return frozenset(marks or ("." if separator == "," else ""))
