"""Finds the header, the units row, the first row of data and any totals in a grid of cells."""

import re
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from .numbers import MISSING, looks_numeric
from .units import CONDUCTIVITY, HOURS, LENGTH, TEMPERATURE, unit_named, words

# '#12' is a well and '#N/A' a spreadsheet's gap; other rows that start so are comments.
COMMENT = r"#$|#[^0-9N]|#N[^/]|//"
SUMMARY = (
    r"(?i)(average|avg|mean|median|min(imum)?|max(imum)?|(grand )?totals?|"
    r"sum|sd|st\w*\.? ?dev\w*)\.?( value)?:?"
)
FOOT_ROWS = 12
_OTHER_UNITS = (
    r"deg(rees?)?( [nsew])?|dd|percent|frac(tion)?|v v|[nsew]|dec\w* deg\w*|[mkg]pa|md|mm|cm|wgs ?84"
)


@dataclass(frozen=True)
class Layout:
    headers: list[str]  # empty where the file has none
    units: list[str]
    first_data_row: int


def find_layout(rows: list[list[str]], spaced: bool) -> Layout:
    """`rows` are the first non-empty rows; the last cell of each holds any overflow."""
    comments = [bool(re.match(COMMENT, row[0])) for row in rows]
    numeric_columns = _numeric_columns(
        [row for row, comment in zip(rows, comments, strict=True) if not comment]
    )
    rows = [_respaced(row) if spaced else row for row in rows]
    if not numeric_columns:
        widest = max(range(len(rows)), key=lambda number: sum(map(bool, rows[number])))
        return Layout(rows[widest], [], widest + 1)

    def count(row: list[str], numeric: bool) -> int:
        cells = (row[column] for column in numeric_columns)
        return sum(looks_numeric(cell) == numeric and not re.fullmatch(MISSING, cell) for cell in cells)

    needed = (len(numeric_columns) + 1) // 2
    is_data = [
        count(row, True) > count(row, False) and not comment
        for row, comment in zip(rows, comments, strict=True)
    ]
    # 'Year, 2020' in a title block is not data: that starts with two full rows running.
    full = [data and count(row, True) >= needed for row, data in zip(rows, is_data, strict=True)]
    uncommented = [number for number, comment in enumerate(comments) if not comment]
    pairs = pairwise([*uncommented, *uncommented[-1:]])
    start = next((first for first, second in pairs if full[first] and full[second]), len(rows))
    candidates = [
        number
        for number, row in enumerate(rows[:start])
        if count(row, False) >= needed
        and not _is_units_row(row, numeric_columns)
        and not (spaced and row[-1])
    ] or [number for number, row in enumerate(rows[:start]) if count(row, False) >= needed and not row[-1]]
    if not candidates:
        return _numbered_headers(rows, numeric_columns, start) or Layout(
            [], [], full.index(True) if any(full) else 0
        )
    header = max(candidates, key=lambda number: (not comments[number], count(rows[number], False), number))
    header = rows.index(rows[header])  # the first, where it is repeated
    headers = [rows[header][0].lstrip("#/ ") or rows[header][0], *rows[header][1:]]
    if header + 1 < start and _is_units_row(rows[header + 1], numeric_columns):
        return Layout(headers, [cell.strip("#()[] ") for cell in rows[header + 1]], header + 2)
    return Layout(headers, [], header + 1)


def summary_lines(body: pd.DataFrame) -> list[int]:
    """Rows at the foot such as 'Average', which would pass for a well in the middle of the others.

    Their one word is a statistic's, and stands nowhere else in its column, as a state or a firm would.
    """
    lines = []
    for line, row in body.tail(FOOT_ROWS).iterrows():
        texts = [
            (column, cell)
            for column, cell in row.items()
            if not (looks_numeric(cell) or re.fullmatch(MISSING, cell))
        ]
        if (
            len(texts) == 1
            and re.fullmatch(SUMMARY, texts[0][1])
            and (body[texts[0][0]] == texts[0][1]).sum() == 1
        ):
            lines.append(line)
    return lines


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    body = rows[len(rows) // 2 :]
    filled = [
        [cell for cell in column if not re.fullmatch(MISSING, cell)] for column in zip(*body, strict=True)
    ]
    return [
        number
        for number, cells in enumerate(filled[:-1])
        if cells and 2 * sum(map(looks_numeric, cells)) >= len(cells)
    ]


def _numbered_headers(rows: list[list[str]], numeric_columns: list[int], start: int) -> Layout | None:
    """Headers such as 'lon, lat, 50 m, 100 m, 150 m' are mostly numbers, yet name their columns."""
    if start < len(rows):
        named = [rows[start][column] for column in numeric_columns if not looks_numeric(rows[start][column])]
        if sum(not re.fullmatch(MISSING, cell) for cell in named) >= 2:
            return Layout(rows[start], [], start + 1)
    return None


def _is_units_row(row: list[str], numeric_columns: list[int]) -> bool:
    cells = [row[column].strip("# ") for column in numeric_columns if words(row[column])]
    known = [
        unit_named(cell, LENGTH + TEMPERATURE + HOURS + CONDUCTIVITY)
        or re.fullmatch(r"[(\[].*[)\]]|[^\d\s]{1,4}/\S{1,6}", cell)
        or re.fullmatch(_OTHER_UNITS, words(cell))
        for cell in cells
    ]
    return bool(cells) and sum(map(bool, known)) > 0.6 * len(cells)


def _respaced(row: list[str]) -> list[str]:
    """Between spaces, '# Depth (m) Temp (C)' is five cells; make it two."""
    line = " ".join(row).strip()
    if not re.search(r"^#|[(\[]", line) or any(map(looks_numeric, row)):
        return row
    cells = re.findall(r"[^\s(\[]+ ?[(\[].*?[)\]]|\S+", line.lstrip("# "))
    width = len(row) - 1
    return [*(cells + [""] * width)[:width], " ".join(cells[width:])]
