"""A table -> rows of readings, well headers, survey stations or formations."""

import contextlib
from pathlib import PurePath

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..tables import Mapping, Role, Table, propose_mapping, read_role, require_complete
from ..tables.mapping import find_header
from ..tables.numbers import MISSING
from ..tables.units import TEMPERATURE, unit_named
from . import roles
from .corrections import CORRECTIONS, harrison_c
from .proposal import propose_well_mapping
from .roles import ROLE, header_says
from .sources import Part, Question, Source, SourceOptions, reject, reject_unreadable
from .table_depths import by_row, describe_depths
from .table_positions import add_positions

_COLUMN_OF_ROLE = {
    "temperature": "temperature_c",
    "elevation": "elevation_m",
    "surface_temperature": "surface_temperature_c",
    "kelly_bushing": "rig_m",
    "water_depth": "water_depth_m",
    "measured_depth": "measured_m",
    "time_since_circulation": "since_circulation_h",
    "circulation_time": "circulation_h",
    "thickness": "thickness_m",
    "conductivity": "conductivity_w_mk",
}
_PROVENANCE = ("raw_temperature_c", "correction", "depth_basis")
_NEEDED = ("depth", "temperature", "inclination", "thickness", "conductivity")


def roles_to_ask(mapping: Mapping) -> list[Role]:
    """The roles that this table must settle. A position may come from elsewhere, but not half of one."""
    needed = {"depth", "temperature"} if roles.table_holds(mapping) == "readings" else set()
    if {"longitude", "latitude"} & set(mapping.columns):
        needed |= {"longitude", "latitude"}
    return [role for role in roles.ROLES if role.name in needed | set(mapping.columns)]


def table_mapping(table: Table, options: SourceOptions) -> tuple[Mapping, Mapping, list[str]]:
    """The whole mapping, the user's share of it, and notes on what it assumed."""
    chosen = _own_share(table, options) if options.shared else Mapping(options.columns, options.units)
    try:
        mapping, notes = propose_well_mapping(table, chosen)
        require_complete(table, roles_to_ask(mapping), mapping)
    except InputError as problem:
        raise Question(str(problem)) from problem
    return mapping, chosen, notes


def table_part(source: Source, table: Table) -> Part:
    return mapped_part(source, table, *table_mapping(table, source.options))


def mapped_part(source: Source, table: Table, mapping: Mapping, chosen: Mapping, notes: list[str]) -> Part:
    options = source.options
    holds = roles.table_holds(mapping)
    used = [
        f"{name.replace('_', ' ')} '{header}'"
        + (f" ({mapping.units[name]})" if name in mapping.units else "")
        for name, header in mapping.columns.items()
    ]
    notes = [f"Took {listed(used, 20)}.", *table.notes, *notes]
    rows = pd.DataFrame({"line": table.cells.index, "problem": ""}, table.cells.index)
    reject(
        rows,
        rows.index.isin(table.overlong_lines),
        "more cells than headers, so the columns may be out of step",
    )
    for name, header in mapping.columns.items():
        if name in ("longitude", "latitude"):
            continue
        if not ROLE[name].numeric:
            rows[name] = table.text(header).mask(table.cells[header].str.fullmatch(MISSING), "")
            continue
        rows[_COLUMN_OF_ROLE.get(name, name)], unreadable = read_role(table, ROLE[name], mapping)
        if name in _NEEDED:
            reject_unreadable(rows, name, unreadable)
    if "longitude" in mapping.columns:
        notes += add_positions(rows, table, mapping, options)
    elif "well" not in rows and holds != "stratigraphy":
        rows["well"] = PurePath(source.name).stem  # a lone log or survey, named by its file
    if "elevation_m" in rows:
        rows["elevation_m"] = _without_placeholder_zeros(rows["elevation_m"])
    if "rig_m" in rows:
        rows["rig_is_height"] = header_says(mapping.columns["kelly_bushing"], "height|above")
    if holds == "readings":
        rows["kind"] = _kinds(rows, table, mapping, options)
        notes += describe_depths(rows, table.name, mapping, options)
        notes += _describe_temperatures(rows, table, mapping)
        if set(_PROVENANCE) <= set(table.headers):  # one of our own exports
            rows["raw_temperature_c"] = table.numbers("raw_temperature_c").values
            rows["correction"] = table.cells["correction"].where(
                table.cells["correction"].isin(CORRECTIONS), ""
            )
            rows["depth_basis"] = table.cells["depth_basis"]
    used_headers, chosen_headers = tuple(mapping.columns.values()), tuple(chosen.columns.values())
    return Part(
        source.name, holds, rows, notes, table=table, used_headers=used_headers, chosen_headers=chosen_headers
    )


def _own_share(table: Table, options: SourceOptions) -> Mapping:
    """Of choices made for many files, the columns that this one has and the units that it lacks."""
    columns = {}
    for name, header in options.columns.items():
        with contextlib.suppress(InputError):
            columns[name] = header and find_header(table, header) and header
    known = propose_mapping(table, roles.ROLES, Mapping(columns)).units
    return Mapping(columns, {name: unit for name, unit in options.units.items() if name not in known})


def _without_placeholder_zeros(elevation_m: pd.Series) -> pd.Series:
    """Sea level is a real elevation only where other wells come near it."""
    return (
        elevation_m.mask(elevation_m == 0)
        if elevation_m[elevation_m != 0].quantile(0.05) > 20
        else elevation_m
    )


def _kinds(rows: pd.DataFrame, table: Table, mapping: Mapping, options: SourceOptions) -> pd.Series:
    by_name = roles.first_said(PurePath(table.name).stem, roles.KIND_WORDS)
    by_header = roles.first_said(mapping.columns["temperature"], roles.KIND_WORDS)
    default = options.kind or by_header or (by_name if by_name in ("equilibrium", "dst") else "")
    # Beside a BHT, a method such as Horner or a source such as Log is not the reading's kind.
    aside = default and header_says(mapping.columns.get("kind", ""), "method|source")
    patterns = {"dst": roles.KIND_WORDS["dst"]} if aside else roles.KIND_WORDS
    return by_row(rows, "kind", patterns).replace("", default)


def _describe_temperatures(rows: pd.DataFrame, table: Table, mapping: Mapping) -> list[str]:
    header = mapping.columns["temperature"]
    unit = unit_named(mapping.units["temperature"], TEMPERATURE)
    rows["zero_temperature"] = np.isclose(
        rows["temperature_c"], unit.offset if unit else 0, rtol=0, atol=1e-9
    )
    if unit and unit.symbol == "F":  # in °C it is impossible anyway
        nines = rows["temperature_c"].between(*unit.to_base(np.array([998.99, 1000.0])))
        reject(rows, nines, "temperature of 999, a placeholder")
    sampled = rows.loc[table.sample().index]
    depth_m = sampled.filter(["vertical_m", "measured_m"]).max(axis=1).to_numpy()
    if (rows["kind"] != "corrected").any() and np.nanmax(depth_m, initial=0) > 1500:
        expected_c = sampled["temperature_c"].to_numpy() + harrison_c(depth_m)
        for other in table.headers:
            if np.isclose(table.sample_numbers(other), expected_c, atol=0.2).mean() > 0.9 and other != header:
                return [f"Column '{other}' is '{header}' with the Harrison correction."]
    return []
