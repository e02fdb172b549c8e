"""Which columns of a table may describe reservoirs, and why the others are left out."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..tables import Mapping, Table, read_role
from ..tables.numbers import MISSING
from ..tables.units import words
from .features import PLACE_ROLES, Feature

TEXT, CONSTANT, EMPTY = "text, not numbers", "constant", "empty"
SPOILT = "mostly unreadable or impossible"
PLACE_REASONS = {role.name: f"read as the {role.label.lower()}" for role in PLACE_ROLES}
_BELOW_LIMIT = "[<≤]=? ?[0-9.,]"
_NULL_OF_GRIDS = 1e30
_SQUEEZED_SHARE = 0.1
_NOT_GEOLOGY = {
    "an identifier": (
        r"\b(id|fid|objectid|gid|uid|uwi|api|code|zip)$|^(id|api|uwi|unnamed|row|line|serial)\b"
        r"|^(index|idx|no|nr|num|number|record|ref|key|n|)$"
        r"|^(well|site|sample|station|reservoir|record|hole|borehole|prospect) ?(id|no|nr|num|number|index)?$"
    ),
    "a coordinate": (
        r"\b(lon|lng|lat|longitude|latitude|easting|northing|utm|epsg|coord\w*)\b"
        r"|^(point )?[xy]( m| ft| km)?$|^long( dd| deg\w*)?$|^decimal l[oa]$"
    ),
    "a date": r"^(year|date|month|day)\b|\bdate\b|^(drill\w*|spud|completion|sampl\w+) year$",
    "named like a class or a rank": r"\b(class\w*|cluster|label|category|rank|type|group|probability)\b",
}


@dataclass(frozen=True)
class Column:
    """`reason` says why it is not a feature by default. Without `values` it cannot be one."""

    feature: Feature
    values: np.ndarray | None = None
    reason: str = ""
    notes: tuple[str, ...] = ()


def filled_text(table: Table, header: str) -> pd.Series:
    """A column's text, empty where it says 'n/a' or the like. 'None' may well be a class."""
    text = table.text(header)
    return text.mask(text.str.fullmatch(MISSING) & (text.str.lower() != "none"), "")


def read_feature(table: Table, feature: Feature) -> tuple[np.ndarray, list[str]]:
    """A feature's values, NaN in the gaps, and a note on each kind of cell that became a gap."""
    header, notes = feature.header, []
    below = table.cells[header].str.match(_BELOW_LIMIT).to_numpy() & (feature.kind in ("", "porosity"))
    if below.any():  # as gaps, the lowest values would be filled with ordinary ones
        cells = table.cells[header].str.replace("^[<≤]=? ?", "", regex=True)
        table = replace(table, cells=table.cells.assign(**{header: cells}))
        notes.append(f"In '{header}', {counted(int(below.sum()), 'value')} below a limit became half of it.")
    if feature.paper and feature.metric and feature.unit:
        mapping = Mapping({feature.kind: header}, {feature.kind: feature.unit})
        numbers, unreadable = read_role(table, feature.paper.role, mapping)
        values = numbers.to_numpy(copy=True)
    else:
        values, unreadable = _plain_numbers(table, header)
    values[below] /= 2
    if len(unreadable):
        notes.append(_gap_note(header, unreadable, "could not be read as a number"))
    if feature.metric and feature.kind == "depth" and (values < 0).any() and not (values > 0).any():
        values = -values
        notes.append(f"'{header}' is negative throughout, and was read as depth below the surface.")
    low, high = feature.possible
    if (impossible := (values < low) | (values > high) | (np.abs(values) >= _NULL_OF_GRIDS)).any():
        notes.append(_gap_note(header, table.cells[header][impossible], "held an impossible value"))
        values[impossible] = np.nan
    return values, notes


def _outlier_notes(table: Table, header: str, values: np.ndarray) -> list[str]:
    """Min-max scaling lets one slip of the keyboard flatten a whole feature."""
    lowest, low, high, highest = np.nanquantile(values, [0, 0.02, 0.98, 1], method="nearest")
    second_lowest, second_highest = np.sort(values[np.isfinite(values)])[[1, -2]]
    bulk = min(high, second_highest) - max(low, second_lowest)
    if not 0 < bulk < _SQUEEZED_SHARE * (highest - lowest):
        return []
    row = np.nanargmax(np.abs(values - np.nanmedian(values)))
    return [
        f"In '{header}', {table.cells[header].iloc[row]} on line {table.cells.index[row]} is so far from "
        "the rest that it flattens the feature when scaled; check it, or use logarithms."
    ]


def _plain_numbers(table: Table, header: str) -> tuple[np.ndarray, pd.Series]:
    """Without a known unit nothing can be converted, so cells must agree on what follows the number."""
    parsed = table.numbers(header)
    unreadable = parsed.unreadable
    if parsed.suffixes is not None and np.isfinite(parsed.values).any():
        usual = parsed.suffixes[np.isfinite(parsed.values)].mode().iloc[0]
        unreadable = unreadable | (np.isfinite(parsed.values) & (parsed.suffixes != usual).to_numpy())
    return np.where(unreadable, np.nan, parsed.values), table.cells[header][unreadable]


def _gap_note(header: str, cells: pd.Series, fault: str) -> str:
    places = listed((f"'{text[:20]}' on line {line}" for line, text in cells.head(3).items()))
    return f"In '{header}', {counted(len(cells), 'cell')} {fault} and became a gap, such as {places}."


def judge_columns(table: Table, mapping: Mapping, label: str, labels: np.ndarray | None) -> list[Column]:
    """Every column but the label's. `labels` holds each row's class number, or -1."""
    role_of = {header: role for role, header in mapping.columns.items()}
    numeric = set(table.numeric_headers())
    columns: list[Column] = []
    for header in table.headers:
        role = role_of.get(header, "")
        if header == label or (header == "data" and table.synthetic):
            continue
        kind = "" if role in PLACE_REASONS else role
        unit = mapping.units.get(kind, "") if kind else table.header_units.get(header, "")
        feature = Feature(header, kind, unit)
        reason = PLACE_REASONS.get(role) or ("" if kind else _named_reason(header))
        if header not in numeric and not (kind and np.isfinite(table.sample_numbers(header)).any()):
            unusable = TEXT if (filled_text(table, header) != "").any() else EMPTY
            columns.append(Column(feature, None, reason or unusable))
            continue
        try:
            values, notes = read_feature(table, feature)
        except InputError:
            if not reason:
                raise
            columns.append(Column(feature, None, reason))  # such as a name that reads like 1,234
            continue
        if notes and not reason and np.isfinite(values).mean() < 0.5 <= _filled_share(table, header):
            reason = SPOILT
        if len(np.unique(values[np.isfinite(values)])) < 2:
            columns.append(Column(feature, None, reason or CONSTANT, tuple(notes)))
            continue
        notes += _outlier_notes(table, header, values)
        columns.append(Column(feature, values, reason or _content_reason(values, kind, labels), tuple(notes)))
    return _without_twins(columns)


def _filled_share(table: Table, header: str) -> float:
    parsed = table.numbers(header)
    return float(np.mean(np.isfinite(parsed.values) | parsed.unreadable))


def _named_reason(header: str) -> str:
    return next((reason for reason, names in _NOT_GEOLOGY.items() if re.search(names, words(header))), "")


def _content_reason(values: np.ndarray, kind: str, labels: np.ndarray | None) -> str:
    known = np.isfinite(values)
    distinct = np.unique(values[known])
    if known.mean() < 0.5:
        return f"{1 - known.mean():.0%} empty"
    steps = np.diff(distinct)
    numbered = len(distinct) == known.sum() > 5 and (steps % 1 == 0).all()
    if not kind and numbered and np.mean(steps == steps.min()) >= (0.75 if len(steps) > 15 else 1):
        return "a row number"
    if labels is not None:
        both = known & (labels >= 0)
        pairs = pd.DataFrame({"value": values[both], "label": labels[both]}).drop_duplicates()
        # A code for the class, or a figure worked out per class, has one value in each.
        if pairs["label"].is_unique and pairs["value"].nunique() > 1 and both.sum() >= 2 * len(pairs):
            return "gives the label away"
    return ""


def _without_twins(columns: list[Column]) -> list[Column]:
    """Depth in m and again in ft would count twice. The twin with a known unit stays."""
    used = {each.feature.header: each for each in columns if each.values is not None and not each.reason}
    ranked = sorted(used, key=lambda header: not used[header].feature.metric)
    frame = pd.DataFrame({header: used[header].values for header in ranked})
    same = np.tril(frame.iloc[:: max(1, len(frame) // 2000)].corr(min_periods=8).abs() > 0.99999, -1)
    twins = {ranked[row]: ranked[same[row].argmax()] for row in np.flatnonzero(same.any(axis=1))}
    return [
        Column(each.feature, each.values, f"repeats '{twins[each.feature.header]}'", each.notes)
        if each.feature.header in twins
        else each
        for each in columns
    ]
