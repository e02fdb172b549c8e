"""What a table's depths are measured along, and from: by its header, its rows or the user's word."""

import pandas as pd

from ..tables import Mapping
from . import roles
from .roles import header_says
from .sources import Question, SourceOptions

_TYPE_WORDS = {
    "subsea": roles.SUBSEA,
    "vertical": roles.VERTICAL,
    "measured": rf"{roles.MEASURED}|^measured$",
}


def stated_by_header(header: str) -> tuple[str, str]:
    """The depth type and zero that a header states; either may be empty."""
    if header.lower() == "depth_m":  # the documented column: vertical, below ground
        return "vertical", "ground"
    zero = "ground" if header_says(header, roles.BELOW_GROUND) else "rig" * header_says(header, roles.RIG)
    if header_says(header, roles.ELEVATION_OF_READING) and not zero:
        return "elevation", zero
    types = [name for name, pattern in _TYPE_WORDS.items() if header_says(header, pattern)]
    return next((name for name in types if name != "subsea" or zero != "ground"), ""), zero


def settled_depths(mapping: Mapping, options: SourceOptions) -> tuple[str, str]:
    """The type and zero of all the table's depths. Either is empty where a column gives it row by row."""
    depth_type, zero = stated_by_header(mapping.columns["depth"])
    return (
        options.depth_type or depth_type or "measured" * ("depth_type" not in mapping.columns),
        options.depth_zero or zero or "rig" * ("depth_zero" not in mapping.columns),
    )


def by_row(rows: pd.DataFrame, role: str, patterns: dict[str, str]) -> pd.Series:
    """The first of the patterns that each row's cell matches, or nothing."""
    cells = rows.get(role, pd.Series("", rows.index))
    return cells.map({text: roles.first_said(text, patterns) for text in cells.unique()[:200]}).fillna("")


def describe_depths(rows: pd.DataFrame, name: str, mapping: Mapping, options: SourceOptions) -> list[str]:
    """Put the column `depth` into `measured_m`, `vertical_m` or `subsea_m`, and add `from_ground`."""
    depth_type, zero = settled_depths(mapping, options)
    types = pd.Series(depth_type or by_row(rows, "depth_type", _TYPE_WORDS).values, rows.index)
    zeros = pd.Series(zero or by_row(rows, "depth_zero", roles.ZERO_WORDS).values, rows.index)
    if not (depth_type or options.depth_zero):  # as in 'TVD BGL'
        zeros = zeros.mask(by_row(rows, "depth_type", {"ground": roles.BELOW_GROUND}) != "", "ground")
    if not options.depth_type and depth_type != "elevation":
        types = types.mask(zeros == "sea", "subsea")
    types, depth_m, notes = types.replace("", "measured"), rows.pop("depth"), []
    if "measured_m" in rows:
        depth_m = depth_m.mask((depth_m == 0) & (rows["measured_m"] > 0))
    if "test_depth" in rows:
        tested = (rows["kind"] == "dst") & rows["test_depth"].notna()
        depth_m, types = depth_m.mask(tested, rows["test_depth"]), types.mask(tested, "measured")
    for kind in types.unique():
        own_m, column = depth_m.where(types == kind), "subsea_m" if kind == "elevation" else f"{kind}_m"
        ground_m = rows.get("elevation_m", 0) if kind == "subsea" else 0
        either_sign = (own_m.abs() < ground_m).sum() == own_m.count() > 0
        if either_sign and depth_type and not options.depth_type:
            raise Question(
                f"'{mapping.columns['depth']}' of {name} is underground with either sign, so say whether "
                "it counts down or up from sea level; give --depths subsea or --depths elevation."
            )
        if kind == "elevation":
            own_m = 0 - own_m
        elif not either_sign and _negative_downward(own_m, ground_m):
            own_m = 0 - own_m
            notes.append("Depths are negative downward in this file, and were turned round.")
        rows[column] = own_m.fillna(rows[column]) if column in rows else own_m
    rows["from_ground"] = zeros == "ground"
    return list(dict.fromkeys(notes))


def _negative_downward(depth_m: pd.Series, ground_m: pd.Series | float) -> bool:
    """Below sea level, both signs are in use: the right one puts the readings underground."""
    turned, as_written = (
        ((ground_m + sign * depth_m > 0).sum(), (sign * depth_m > 0).sum()) for sign in (-1, 1)
    )
    return turned > as_written
