"""An uploaded borehole table -> readings. It has a column for each depth, or a row for each reading."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...errors import InputError, listed
from ...tables import Mapping, Role, Table, propose_mapping, require_complete
from ...tables.mapping import best_header, stated_unit
from ...tables.numbers import MISSING
from ...tables.units import LENGTH, TEMPERATURE, Unit, unit_named, words
from ...wells.from_table import table_part
from ...wells.gather import Gathered, combine
from ...wells.roles import DEPTH, LATITUDE, LONGITUDE, ROLE, TEMPERATURE_ROLE, WELL
from ...wells.runs import without_blanks
from ...wells.sources import Part, Source, SourceOptions, reject
from .samples import ELEVATION, SURFACE
from .slips import slipped_decimals
from .terrain import ELEVATION_LIMITS_M

SURFACE_LIMITS_C = (-60.0, 100.0)
NEAR_ZERO_C = 4.0
SLIPPED = "Check for a slipped decimal point"
_DEPTH_UNITS = (*LENGTH, Unit("cm", r"cm|centimet(er|re)s?", 0.01))
_ELEVATION, _SURFACE = ROLE["elevation"], ROLE["surface_temperature"]
PROFILE_ROLES = (WELL, LONGITUDE, LATITUDE, DEPTH, TEMPERATURE_ROLE, _ELEVATION, _SURFACE)
# With no depth column, Z is the elevation, as in the paper.
BOREHOLE_ROLES = (
    *(WELL, LONGITUDE, LATITUDE),
    replace(_ELEVATION, patterns=(*_ELEVATION.patterns, r"^(z|cota)$")),
    replace(_SURFACE, never=r"\bat [1-9]|[1-9]\d* ?(c?m|ft)\b|(temp\w*|\bt) ?[1-9]"),
)
_NUMBER = re.compile(r"(\d{1,2}[, ]\d{3}(?!\d)|\d+(?:[.,]\d+)?)[\s_(\[-]*([^\W\d_]+|')?")
_NAMES_TEMPERATURE = r"^t ?(at|\d|z\b)|\btemp|^\d+ ?(c?m|ft)\b"
_NOT_TEMPERATURE = r"grad|\berr|uncert|\bsd\b|\bstd|\bdate|\btime|\byear|\bair\b"
_ABOVE_SEA = r"(\b|\d)(m|ft)?(a ?s ?l|a?msl|aod|snm|nhn)\b|\bsea level|\belev"


@dataclass(frozen=True)
class DepthColumn:
    """Empty units are still to be said."""

    header: str
    depth: float | None
    depth_unit: str
    temperature_unit: str

    @property
    def depth_m(self) -> float:
        unit = unit_named(self.depth_unit, _DEPTH_UNITS)
        return np.nan if unit is None or self.depth is None else self.depth * unit.scale


@dataclass(frozen=True)
class TableOptions:
    """The user's answers. A unit in a header comes before `depth_unit` and `temperature_unit`."""

    mapping: Mapping = field(default_factory=Mapping)
    headers: tuple[str, ...] | None = None  # of the temperatures at depths; none for a row per reading
    depths: dict[str, float] = field(default_factory=dict)  # by header, where it says none or another
    depth_unit: str = ""
    temperature_unit: str = ""
    crs: str = ""
    west: bool = False
    south: bool = False
    x_axis: str = ""


def describe_column(table: Table, header: str) -> DepthColumn:
    """What a header such as 'T50', 'Temp at 150 m (°C)' or 'T_492ft_F' says."""
    rest, depth, depth_unit = header, None, None
    if len(numbers := list(_NUMBER.finditer(header))) == 1:
        number, after = numbers[0].groups()
        depth = float(re.sub(r"[, ](?=\d{3}$)", "", number).replace(",", "."))
        # A lone F after the number is Fahrenheit.
        depth_unit = unit_named({"'": "ft", "f": ""}.get((after or "").lower(), after or ""), _DEPTH_UNITS)
        rest = f"t {header[: numbers[0].start()]} {header[numbers[0].end(2 if depth_unit else 1) :]}"
    renamed = replace(
        table,
        cells=table.cells[[header]].set_axis([rest], axis=1),
        header_units={rest: table.header_units.get(header, "")},
    )
    unit = stated_unit(renamed, rest, TEMPERATURE)
    return DepthColumn(header, depth, depth_unit.symbol if depth_unit else "", unit.symbol if unit else "")


def proposed_headers(table: Table) -> tuple[str, ...]:
    surface = best_header(table, BOREHOLE_ROLES[-1], set())
    found = tuple(
        header
        for header in table.headers
        if header != surface
        and re.search(_NAMES_TEMPERATURE, words(header))
        and not re.search(_NOT_TEMPERATURE, words(header))
        and describe_column(table, header).depth is not None
    )
    is_profile = best_header(table, DEPTH, set(found)) and best_header(
        table, TEMPERATURE_ROLE, {*found, surface}
    )
    return () if is_profile and len(found) < 2 else found


def depth_columns(table: Table, options: TableOptions) -> list[DepthColumn]:
    headers = proposed_headers(table) if options.headers is None else options.headers
    return [
        DepthColumn(
            said.header,
            options.depths.get(said.header, said.depth),
            said.depth_unit or options.depth_unit,
            said.temperature_unit or options.temperature_unit,
        )
        for said in (describe_column(table, header) for header in headers if header in table.headers)
    ]


def unused_temperatures(table: Table, columns: list[DepthColumn], mapping: Mapping) -> list[str]:
    """Headers that name a temperature, and that a table with a column for each depth leaves unread."""
    used = {*mapping.columns.values(), *(column.header for column in columns)}
    return [
        header
        for header in (table.headers if columns else ())
        if header not in used
        and re.search(rf"{_NAMES_TEMPERATURE}|\bbht\b", words(header))
        and not re.search(_NOT_TEMPERATURE, words(header))
    ]


def require_described(columns: list[DepthColumn]) -> None:
    if levels := [each.header for each in columns if re.search(_ABOVE_SEA, words(each.header))]:
        raise InputError(
            f"The level in {listed(map(repr, levels))} is an elevation; "
            "give temperatures at depths below the ground."
        )
    for what, lacking in (
        ("the depth", [each for each in columns if each.depth is None]),
        ("whether the depth is in metres or feet", [each for each in columns if not each.depth_unit]),
        ("whether the temperature is in °C or °F", [each for each in columns if not each.temperature_unit]),
    ):
        if lacking:
            raise InputError(f"Say {what} for {listed(repr(each.header) for each in lacking)}.")
    depths_m = pd.Series({each.header: each.depth_m for each in columns})
    rounded_m = depths_m.round().where(depths_m >= 5, depths_m.round(2))
    if len(twins := depths_m.index[rounded_m.duplicated(keep=False)]):
        raise InputError(f"{listed(map(repr, twins))} are at the same depth; keep one column for each depth.")


def read_boreholes(table: Table, options: TableOptions | None = None) -> Gathered:
    """Readings and rejected cells, with positions, units and placeholders handled as on the Wells page."""
    options = options or TableOptions()
    columns = depth_columns(table, options)
    roles = BOREHOLE_ROLES if columns else PROFILE_ROLES
    mapping = propose_mapping(table, roles, chosen_for(roles, options.mapping))
    require_complete(table, roles, mapping)
    require_described(columns)
    columns.sort(key=lambda column: column.depth_m)
    if twice := [each.header for each in columns if each.header in mapping.columns.values()]:
        raise InputError(f"'{twice[0]}' is chosen for two purposes; keep it for one.")
    parts = [_depth_part(table, column, mapping, options) for column in columns] or [
        _part(table, mapping, options)
    ]
    rows = without_blanks(pd.concat([part.rows for part in parts], ignore_index=True))
    rows = rows.assign(source=table.name, reading_id=range(len(rows)))
    notes = [*parts[0].notes[1:], *_blank_impossible_ground(table, rows, mapping)]
    gathered = combine([replace(parts[0], rows=rows, notes=notes)])
    gathered = replace(gathered, notes=[*gathered.notes, *_slip_notes(table, rows, gathered.readings)])
    return _with_columns_named(gathered, rows) if columns else gathered


def _slip_notes(table: Table, rows: pd.DataFrame, readings: pd.DataFrame) -> list[str]:
    """They stay in use, since a hot spring looks the same."""
    slips = rows[rows["reading_id"].isin(readings.index[slipped_decimals(readings)])]
    cells = [
        f"{table.cells.at[line, header]} on line {line} of '{header}'"
        for line, header in zip(slips["line"], slips["header"], strict=True)
    ]
    note = f"{SLIPPED}: {listed(cells, 8)}. Far from the other boreholes at that depth, but used as given."
    return [note] if cells else []


def _with_columns_named(gathered: Gathered, rows: pd.DataFrame) -> Gathered:
    """A line holds several temperatures, so its number alone does not find a rejected one."""
    reasons = gathered.rejected["reason"]
    headers = rows["header"][~rows["reading_id"].isin(gathered.readings.index)]
    named = [
        f"{reason} (column '{header}')" if reason.startswith("temperature") else reason
        for reason, header in zip(reasons, headers, strict=True)
    ]
    return replace(gathered, rejected=gathered.rejected.assign(reason=pd.Series(named, dtype="str")))


def _blank_impossible_ground(table: Table, rows: pd.DataFrame, mapping: Mapping) -> list[str]:
    """Both facts feed the network, so one placeholder would mark the map around it."""
    notes = []
    for role, name, limits in (
        (_ELEVATION, ELEVATION, ELEVATION_LIMITS_M),
        (_SURFACE, SURFACE, SURFACE_LIMITS_C),
    ):
        if name not in rows:
            continue
        values, unit = rows[name], unit_named(mapping.units[role.name], role.units)
        filled = ~table.cells[mapping.columns[role.name]].str.fullmatch(MISSING)
        wrong = rows["line"].map(filled) & ~values.between(*limits)
        if role is _SURFACE and unit:  # zero is real only where other boreholes come near it
            zero = np.isclose(values, unit.offset)
            wrong |= zero & (values[~zero].quantile(0.05) > unit.offset + NEAR_ZERO_C)
        if wrong.any():
            rows[name] = values.mask(wrong)
            lines = listed(rows["line"][wrong].unique())
            notes.append(f"Blanked the {role.label.lower()}, as unusable or a placeholder, on line {lines}.")
    return notes


def chosen_for(roles: tuple[Role, ...], chosen: Mapping) -> Mapping:
    """Less the choices made while the table was taken to have the other layout."""
    names = {role.name for role in roles}
    return Mapping(
        *({name: said[name] for name in names & set(said)} for said in (chosen.columns, chosen.units))
    )


def _depth_part(table: Table, column: DepthColumn, mapping: Mapping, options: TableOptions) -> Part:
    cells = table.cells.assign(depth_m="1")  # the depth itself is set below, as a number
    part = _part(
        replace(table, cells=cells),
        Mapping(
            {**mapping.columns, "depth": "depth_m", "temperature": column.header},
            {**mapping.units, "depth": "m", "temperature": column.temperature_unit},
        ),
        options,
    )
    part.rows["vertical_m"] = column.depth_m
    return part


def _part(table: Table, mapping: Mapping, options: TableOptions) -> Part:
    columns = dict.fromkeys(ROLE, "") | mapping.columns
    answers = SourceOptions(
        None,
        columns,
        mapping.units,
        options.crs,
        west=options.west,
        south=options.south,
        x_axis=options.x_axis,
    )
    part = table_part(Source.of(table.name, b"", answers), table)
    header = part.rows["header"] = mapping.columns["temperature"]
    cells = table.cells[header]
    placeholders = part.rows["temperature_c"].isna() & ~cells.str.fullmatch(MISSING)  # such as -999
    reject(part.rows, placeholders, "temperature of " + cells + ", a placeholder")
    return part
