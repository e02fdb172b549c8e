"""Tables -> CSV that a spreadsheet opens as data."""

import pandas as pd

_FORMULA_START = r"^([=+@\t\r-])"
_SIGNED_NUMBER = r"[-+][0-9.]+"


def csv_text(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which `Table.text` removes."""
    columns = [
        column if pd.api.types.is_numeric_dtype(column) else _inert(column.astype("str"))
        for _, column in table.items()
    ]
    headers = _inert(pd.Series(table.columns.astype("str"), dtype="str")).tolist()
    inert = pd.concat(columns, axis=1) if columns else table
    return inert.to_csv(index=False, header=headers, float_format="%.10g", lineterminator="\n")


def _inert(cells: pd.Series) -> pd.Series:
    return cells.where(
        cells.str.fullmatch(_SIGNED_NUMBER), cells.str.replace(_FORMULA_START, r"'\1", regex=True)
    )
