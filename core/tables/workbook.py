"""Excel and OpenDocument sheets -> a grid of text cells, indexed by row."""

import io

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from ..errors import InputError, listed
from ..store.archives import open_zip
from .delimited import check_row_count


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def split_workbook(data: bytes, name: str, sheet: str | None) -> tuple[pd.DataFrame, str, tuple[str, ...]]:
    """The grid, its sheet and all sheet names. The default sheet is the one with most numbers."""
    if data.startswith(b"PK"):
        with open_zip(data, name):
            pass
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = tuple(workbook.sheet_names)
        if sheet is not None and sheet not in sheets:
            raise InputError(f"{name} has no sheet '{sheet}'; choose {listed(sheets, last='or')}.")
        rows_of = {
            title: workbook.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False)
            for title in ([sheet] if sheet else sheets)
        }
    except CalamineError as error:
        raise InputError(f"{name} is not a workbook that can be read; save it as .xlsx or CSV.") from error
    sheet = max(
        rows_of,
        key=lambda title: sum(isinstance(cell, int | float) for row in rows_of[title] for cell in row),
    )
    rows = rows_of[sheet]
    check_row_count(name, len(rows))
    grid = pd.DataFrame([list(map(_as_text, row)) for row in rows], range(1, len(rows) + 1), dtype="str")
    return grid.assign(overflow=pd.Series("", grid.index, dtype="str")), sheet, sheets


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = f"{cell:.15g}"
    # A stored 1.234 is a true decimal; the zero keeps it from passing for a thousand.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
