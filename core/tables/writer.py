"""Tables -> CSV that a spreadsheet opens as data."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute

DIGITS = 10
_FORMULA_START = r"^([=+@\t\r-])"
_SIGNED_NUMBER = r"[-+][0-9.]+"


def label_synthetic(table: pd.DataFrame, synthetic: bool = True) -> pd.DataFrame:
    """Adds the column by which `Table.synthetic` knows an export again."""
    return table.assign(data="synthetic") if synthetic else table


def csv_text(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which `Table.text` removes.

    The rows are joined by Arrow: pandas takes ten times as long, and Arrow's own writer quotes all text.
    """
    header = ",".join(_text_cells(pd.Series(table.columns)).to_pylist())
    cells = [
        _number_cells(column) if column.dtype.kind == "f" else _text_cells(column)
        for _, column in table.items()
    ]
    rows = (
        pyarrow.compute.binary_join_element_wise(*cells, pa.scalar(",", pa.large_string()))
        if len(table)
        else pa.array([])
    )
    return "\n".join([header, *rows.to_pylist(), ""])


def _number_cells(column: pd.Series) -> pa.Array:
    values = column.to_numpy(na_value=np.nan)
    if values.dtype == np.float64:
        with np.errstate(all="ignore"):
            scale = 10.0 ** np.clip(DIGITS - 1 - np.floor(np.log10(np.abs(values))), 0, 22)
        values = np.round(values * scale) / scale
    return pa.array(values, from_pandas=True).cast(pa.large_string()).fill_null("")


def _text_cells(column: pd.Series) -> pa.Array:
    cells = column.astype("str").fillna("")
    cells = cells.where(
        cells.str.fullmatch(_SIGNED_NUMBER), cells.str.replace(_FORMULA_START, r"'\1", regex=True)
    )
    if (awkward := cells.str.contains('[",;\t\r\n]')).any():
        cells = cells.mask(awkward, '"' + cells.str.replace('"', '""') + '"')
    return pa.array(cells, pa.large_string())
