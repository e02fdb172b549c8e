"""Text cells -> numbers, whatever the decimal mark and thousands separator."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError

SENTINELS = (-999.25, -999.0, -999.9, -999.99, -9999.0, -9999.25, -9999.9, -9999.99, -99999.0, -999999.0)
MISSING = r"(?i)|na|n/a|n\.a\.?|nan|null|none|nd|n\.d\.?|missing|unknown|-+|–|—|\?+|\.|#n/a|#[a-z/0]+[!?]"

_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_PLAIN = rf"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+){_EXPONENT}"
_POINT_STYLE = rf"{_PLAIN}|[-+]?[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?:\.[0-9]*)?"
_COMMA_STYLE = (
    rf"[-+]?(?:[0-9]+,?[0-9]*|,[0-9]+){_EXPONENT}|[-+]?[1-9][0-9]{{0,2}}(?:\.[0-9]{{3}})+(?:,[0-9]*)?"
)
_EITHER_STYLE = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"  # 1,234 and 1.234
_UNCERTAINTY = r"([0-9]) ?(?:±|\+/?-) ?[0-9.,]*[0-9]"
_GROUP_GAP = "([0-9])[ '’\u00a0\u202f\u2009]([0-9]{3})"
_NUMBER_THEN_UNIT = r"^([-+]?[0-9.,]*[0-9.](?:[eE][-+]?[0-9]+)?) ?([^0-9\s.,+-].*)$"
_NUMBER_START = re.compile(
    r"[NSEW]? ?[-+−–<>~]?[.,]?\d[\d.,'’\s:_]*([eE][-+]?\d+)?([°º¡∞'\"′″].*|[A-Za-z%/]{0,7})"
)


def looks_numeric(cell: str) -> bool:
    """A loose test, for telling data from headings: '1 500 ft' and 38°30'N pass."""
    return bool(_NUMBER_START.fullmatch(cell))


def decimal_marks(cells: pd.Series) -> set[str]:
    """The decimal marks that these cells prove: '45,6' proves the comma, '1,234' nothing."""
    point, comma = cells.str.fullmatch(_POINT_STYLE), cells.str.fullmatch(_COMMA_STYLE)
    return {mark for mark, proof in ((".", point & ~comma), (",", comma & ~point)) if proof.any()}


@dataclass(frozen=True)
class Numbers:
    values: np.ndarray  # NaN where missing or unreadable
    unreadable: np.ndarray  # True where a cell holds something that is not a number
    suffixes: pd.Series | None = None  # what follows the number in cells such as '1500 ft'


def parse_numbers(cells: pd.Series, file_marks: frozenset[str] = frozenset(".")) -> Numbers:
    """`file_marks` are the decimal marks proved elsewhere in the file, which settle '1,234'."""
    filled = (cells != "").to_numpy()
    plain = cells.str.fullmatch(_PLAIN).to_numpy()
    suffixes = None
    if "," in file_marks or not plain[filled].all():
        filled = ~cells.str.fullmatch(MISSING).to_numpy()
        cells = cells.str.replace("[−–]", "-", regex=True)
        cells = cells.str.replace(_UNCERTAINTY, r"\1", regex=True)
        if cells.str.contains("[０-９]").any():  # as typed on Japanese and Chinese keyboards
            cells = cells.str.normalize("NFKC")
        for _ in range(2):  # matches overlap in 1 234 567
            cells = cells.str.replace(_GROUP_GAP, r"\1\2", regex=True)
        if (
            with_unit := cells.str.fullmatch(_NUMBER_THEN_UNIT) & ~cells.str.fullmatch(_COMMA_STYLE) & ~plain
        ).any():
            suffixes = cells.str.replace(_NUMBER_THEN_UNIT, r"\2", regex=True).where(with_unit, "")
            cells = cells.mask(with_unit, cells.str.replace(_NUMBER_THEN_UNIT, r"\1", regex=True))
        cells = _with_decimal_points(cells, file_marks)
        plain = cells.str.fullmatch(_PLAIN).to_numpy()
    values = cells.where(plain, "nan").astype("float64[pyarrow]").to_numpy(float, na_value=np.nan, copy=True)
    unreadable = (filled & ~plain) | np.isinf(values)
    values[np.isin(values, SENTINELS) | unreadable] = np.nan
    return Numbers(values, unreadable, suffixes)


def typed_number(text: object, label: str, usual: float) -> float:
    """A grid's cell; NaN if it is blank. '2,500' is 2.5 or 2500, whichever is more like `usual`."""
    if re.fullmatch(_PLAIN, str(text)):  # most cells, on every run of the page
        return float(str(text))
    cell = pd.Series([text], dtype="str").fillna("").str.strip()
    readings = [parse_numbers(cell, frozenset(mark)) for mark in ("." + "," * ("," in cell[0]))]
    if readings[0].unreadable[0] or readings[0].suffixes is not None:
        raise InputError(f"{label} must be a plain number, and is '{cell[0][:30]}'; correct it.")
    values = (float(each.values[0]) for each in readings)
    return min(values, key=lambda value: abs(np.log1p(abs(value)) - np.log1p(abs(usual))))


def _with_decimal_points(cells: pd.Series, file_marks: frozenset[str]) -> pd.Series:
    point, comma = cells.str.fullmatch(_POINT_STYLE), cells.str.fullmatch(_COMMA_STYLE)
    either = cells.str.fullmatch(_EITHER_STYLE)
    marks = decimal_marks(cells) or file_marks
    if either.any() and len(marks) != 1 and (marks or cells[either].str.contains(",").any()):
        line, value = next(iter(cells[either].items()))
        raise InputError(
            f"Line {line} has {value} in column '{cells.name}', which may hold a decimal mark or a thousands "
            "separator; save the file without thousands separators and with one kind of decimal mark."
        )
    comma &= ~point | (either & (marks == {","}))
    from_comma = cells.str.replace(".", "", regex=False).str.replace(",", ".", regex=False)
    return cells.mask(point, cells.str.replace(",", "", regex=False)).mask(comma, from_comma)
