"""Which of a well table's columns go together: a temperature needs its own depth, not the well's."""

from dataclasses import replace

import numpy as np

from ..tables import Mapping, Table, propose_mapping
from ..tables.mapping import best_header, stated_unit
from ..tables.units import LENGTH, TEMPERATURE
from . import roles
from .roles import (
    DEPTH,
    MEASURED_DEPTH,
    ROLE,
    ROLES,
    STRATIGRAPHY_ROLES,
    SURVEY_ROLES,
    TEST_DEPTH,
    header_says,
    table_holds,
)

_LEFT_OUT_IF_UNCLEAR = ("elevation", "surface_temperature", "time_since_circulation", "circulation_time")


def _depth_like(table: Table, *patterns: str, taken: str = "") -> str:
    return best_header(table, replace(DEPTH, required=False, patterns=patterns), {taken})


def _depths_beside_tests(table: Table, temperature: str) -> dict[str, str]:
    """A drill-stem test is read at its gauge, near the top of the interval; a BHT is not."""
    of_test = best_header(table, TEST_DEPTH, {temperature})
    if of_test and header_says(temperature, roles.OF_A_TEST):
        return {"depth": of_test, "measured_depth": ""}
    of_tests = {header for header in table.headers if header_says(header, roles.OF_A_TEST)}
    in_the_way = header_says(temperature, r"bht|\bmrt\b") and best_header(table, DEPTH, set()) in of_tests
    depth = best_header(table, DEPTH, of_tests) if in_the_way else ""
    return {"depth": depth, "measured_depth": ""} if depth else {}


def _depth_columns(table: Table) -> dict[str, str]:
    """Prefer a vertical depth, however sparse, if it is the reading's and not the bottom of the well."""
    along, vertical = (
        _depth_like(table, roles.OF_THE_READING, roles.MEASURED),
        _depth_like(table, DEPTH.patterns[1]),
    )
    if (
        along
        and best_header(table, SURVEY_ROLES[0], set())
        and not best_header(table, ROLE["temperature"], set())
    ):
        return {"depth": along}
    if vertical in ("", along) or "depth_m" in map(str.lower, table.headers):
        return {}
    if not along and (plain := _depth_like(table, roles.PLAIN_DEPTH, taken=vertical)):
        return {"depth": plain} if _is_longer(table, vertical, plain) else {}
    if not along and header_says(vertical, "final"):
        along = _depth_like(table, r"total depth|^td$", taken=vertical)
    if not along:
        return {}
    return (
        {"depth": along}
        if _is_longer(table, vertical, along)
        else {"depth": vertical, "measured_depth": along}
    )


def _is_longer(table: Table, vertical: str, along: str) -> bool:
    scales = [getattr(stated_unit(table, header, LENGTH), "scale", np.nan) for header in (vertical, along)]
    ratio = np.nan_to_num(scales[0] / scales[1], nan=1)
    excess = ratio * table.sample_numbers(vertical) - 1.01 * table.sample_numbers(along)
    return bool((excess > 0).sum() > 0.05 * np.isfinite(excess).sum())


def _by_their_cells(table: Table, taken: set[str]) -> dict[str, str]:
    """Roles that a header alone would miss."""
    found = {}
    for header in (each for each in reversed(table.headers) if each not in taken):
        if header_says(header, roles.RIG_IN_THE_UNIT):
            found["kelly_bushing"] = header
        # A bare 'Datum' that only ever says MSL is that of the elevations.
        elif (
            header_says(header, r"^((log|drilling) )?datum$")
            and any(
                header_says(text, rf"{roles.RIG}|^g ?l$|^ground") for text in table.sample()[header].unique()
            )
            and not best_header(table, ROLE["depth_zero"], taken)
        ):
            found["depth_zero"] = header
    return found


def _has_tests_at_total_depth(table: Table, columns: dict[str, str]) -> bool:
    if "kind" not in columns or not header_says(columns.get("depth", ""), r"total|final|drill|well|^t[dl]\b"):
        return False
    kinds = table.sample()[columns["kind"]].unique()
    return any(header_says(kind, roles.KIND_WORDS["dst"]) for kind in kinds)


def propose_well_mapping(table: Table, chosen: Mapping) -> tuple[Mapping, list[str]]:
    """The mapping, and notes on what it assumed."""
    columns = _by_their_cells(table, set(chosen.columns.values())) | chosen.columns
    if "depth" in columns:  # the user's depth is the depth
        columns.setdefault("measured_depth", "")
    else:
        temperature = columns.get("temperature") or best_header(table, ROLE["temperature"], set())
        columns = (_depths_beside_tests(table, temperature) or _depth_columns(table)) | columns
    mapping = propose_mapping(table, ROLES, Mapping(columns, chosen.units))
    unused = {
        "readings": SURVEY_ROLES + STRATIGRAPHY_ROLES,
        "well headers": (DEPTH, MEASURED_DEPTH),
        "survey": (MEASURED_DEPTH,),
        "stratigraphy": (MEASURED_DEPTH, DEPTH) if "thickness" in mapping.columns else (MEASURED_DEPTH,),
    }[table_holds(mapping)]
    unused += () if _has_tests_at_total_depth(table, mapping.columns) else (TEST_DEPTH,)
    columns = {
        name: header
        for name, header in mapping.columns.items()
        if name in chosen.columns or ROLE[name] not in unused
    }
    units, notes = dict(mapping.units), []
    for name, header in list(columns.items()):
        role = ROLE[name]
        if not role.units or name in units:
            continue
        main = {LENGTH: "depth", TEMPERATURE: "temperature"}.get(role.units, "")
        # A table that labels no column is in the one unit that the user has named for it.
        if main in chosen.units and main in columns and not stated_unit(table, columns[main], role.units):
            units[name] = units[main]
            notes.append(f"Took '{header}' to be in {units[main]}, like the {main}.")
        elif name in _LEFT_OUT_IF_UNCLEAR and name not in chosen.columns:
            del columns[name]
            notes.append(f"Left out '{header}', whose unit is not stated.")
    return Mapping(columns, units), notes
