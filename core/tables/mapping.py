"""Which column plays which role, and in what unit."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from .numbers import MISSING, parse_numbers
from .reader import Table
from .units import LENGTH, TEMPERATURE, Unit, Units, split_unit, unit_named, words

_UNIT_WORDS = ("unit", "units", "uom")


@dataclass(frozen=True)
class Role:
    name: str  # as in --column ROLE=HEADER
    label: str
    patterns: tuple[str, ...]  # searched in a header's words, without its unit; best first
    units: Units = ()
    required: bool = False
    numeric: bool = True
    never: str = ""  # headers that match this are not proposed
    usable: Callable[[pd.Series], bool] | None = None  # nor are columns whose sampled cells fail this
    # For quantities whose values give the unit away, such as density: sampled values -> symbol.
    infer_unit: Callable[[np.ndarray], str | None] | None = None


@dataclass(frozen=True)
class Mapping:
    """Headers and unit symbols by role. An empty header says that no column plays the role."""

    columns: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)


def propose_mapping(table: Table, roles: Sequence[Role], chosen: Mapping | None = None) -> Mapping:
    """Complete the user's choices. Earlier roles pick first; a unit that nothing proves stays unset."""
    chosen = chosen or Mapping()
    by_name = {role.name: role for role in roles}
    if unknown := [name for name in {**chosen.columns, **chosen.units} if name not in by_name]:
        raise InputError(f"There is no role '{unknown[0]}'; use {listed(by_name, 30, 'or')}.")
    columns = {name: header and find_header(table, header) for name, header in chosen.columns.items()}
    units = {}
    for role in roles:
        if role.name not in columns:
            columns[role.name] = best_header(table, role, set(columns.values()))
        if (header := columns[role.name]) and role.units:
            given = chosen.units.get(role.name)
            unit = unit_named(given, role.units) if given else _proved_unit(table, header, role)
            if given and not unit:
                symbols = listed((unit.symbol for unit in role.units), last="or")
                raise InputError(f"'{given}' is not a unit of {role.label.lower()}; use {symbols}.")
            if unit:
                units[role.name] = unit.symbol
    return Mapping({name: header for name, header in columns.items() if header}, units)


def find_header(table: Table, wanted: str) -> str:
    """The header that the user means, whatever its letter case."""
    for same in (str, str.casefold, words):
        for header in table.headers:
            if same(header) == same(wanted) or header == f"column {wanted}":
                return header
    raise InputError(f"{table.name} has no column '{wanted}'; its columns are {listed(table.headers, 40)}.")


def best_header(table: Table, role: Role, taken: set[str]) -> str:
    ranked = []
    for position, header in enumerate(table.headers):
        name, unit = split_unit(header, role.units)
        rank = next((rank for rank, pattern in enumerate(role.patterns) if re.search(pattern, name)), None)
        if rank is None or header in taken or (role.never and re.search(role.never, name)):
            continue
        if role.usable and not role.usable(table.sample()[header]):
            continue
        filled = ~table.sample()[header].str.fullmatch(MISSING).to_numpy()
        if role.numeric:  # a column of zeros is a column of placeholders
            filled = np.nan_to_num(table.sample_numbers(header)) != 0
        if filled.any() or (role.required and (table.sample()[header] != "").any()):
            in_base_unit = unit is not None and unit is role.units[0]
            ranked.append((filled.mean() < 0.5, rank, unit is None, not in_base_unit, position, header))
    return min(ranked)[-1] if ranked else ""


def stated_unit(table: Table, header: str, units: Units) -> Unit | None:
    """The unit in the row of units, in the header, or after the numbers in every cell."""
    if unit := unit_named(table.header_units.get(header, ""), units) or split_unit(header, units)[1]:
        return unit
    cells = table.sample()[header]
    suffixes = (
        parse_numbers(cells[~cells.str.fullmatch(MISSING)]).suffixes
        if cells.str.contains("[^0-9.,-]").any()
        else None
    )
    return unit_named(suffixes.iloc[0], units) if suffixes is not None and (suffixes != "").all() else None


def _proved_unit(table: Table, header: str, role: Role) -> Unit | None:
    if unit := stated_unit(table, header, role.units):
        return None if _column_against(table, header, unit, role.units) else unit
    values = table.sample_numbers(header)
    if role.infer_unit and re.search(r"[(\[][^)\]]*/", f"{header} ({table.header_units.get(header, '')}"):
        return None  # it states a unit that is not known here, which the values must not overrule
    if role.infer_unit and np.isfinite(values).any():
        return unit_named(role.infer_unit(values[np.isfinite(values)]) or "", role.units)
    if role.units in (LENGTH, TEMPERATURE) and (unit := _unit_from_twin(table, values, role.units)):
        return unit
    by_row = _unit_column(table, header, role.units)
    return None if by_row is None else unit_named(by_row[by_row != ""].iloc[0], role.units)


def _unit_column(table: Table, header: str, units: Units) -> pd.Series | None:
    """The cells of a column such as 'Depth units', which gives this one's unit row by row."""
    own = _subjects(header)
    general = {LENGTH: {"length", "depth"}, TEMPERATURE: {"temp"}}.get(units, set())
    found = []
    for other in table.headers:
        name, _, last = words(other).rpartition(" ")
        if last not in _UNIT_WORDS or not (about := _subjects(name)) & (own | general):
            continue
        is_anothers = not about <= own | general and any(words(each) == name for each in table.headers)
        if not is_anothers and any(unit_named(text, units) for text in set(table.sample()[other]) - {""}):
            found.append((not about <= own, -len(about), other))
    return table.cells[min(found)[-1]] if found else None


def _subjects(header: str) -> set[str]:
    """A header's words, with one spelling for each quantity."""
    text = re.sub(r"\btemperature\b", "temp", words(header))
    return set(re.sub(r"\belevation\b|^(kb|gl|df|rt)$", "elev", text).split())


def _column_against(table: Table, header: str, stated: Unit, units: Units) -> str:
    """A column such as 'Depth unit' that gives another unit for some rows of 'Depth (m)'."""
    name = split_unit(header, units)[0]
    spelled = {words(other): other for other in table.headers}
    if re.fullmatch("[a-z_]+", header) or (name in spelled and spelled[name] != header):
        return ""  # converted by a program, or a twin of the column that the units are of
    for last in _UNIT_WORDS:
        other = spelled.get(f"{name} {last}", "")
        if other and {unit_named(text, units) for text in table.cells[other].unique()[:20]} - {None, stated}:
            return other
    return ""


def _unit_from_twin(table: Table, values: np.ndarray, units: Units) -> Unit | None:
    """Surveys often give a quantity twice. A column that is another × 0.3048 is in metres."""
    base, other = units[:2]
    for header in table.headers:
        twin = table.sample_numbers(header)
        both = (np.nan_to_num(twin) != 0) & (np.nan_to_num(values) != 0)
        if len(np.unique(values[both])) < 3:
            continue
        for unit, in_base, in_other in ((base, values, twin), (other, twin, values)):
            if np.isclose(in_base[both], other.to_base(in_other[both]), rtol=0.002, atol=0.06).mean() > 0.8:
                return unit
    return None


def missing_choices(roles: Sequence[Role], mapping: Mapping) -> list[tuple[Role, str]]:
    """What the user has still to say: pairs of a role and 'column' or 'unit'."""
    return [
        (role, "unit" if role.name in mapping.columns else "column")
        for role in roles
        if (
            role.required
            if role.name not in mapping.columns
            else role.units and role.name not in mapping.units
        )
    ]


def open_question(table: Table, roles: Sequence[Role], mapping: Mapping) -> str:
    """For a page: what to choose, or nothing if the mapping is complete."""
    asks = [f"the {kind} of {role.label.lower()}" for role, kind in missing_choices(roles, mapping)]
    cause = _contradiction(table, roles, mapping) or f"{table.name} does not say everything"
    return f"{cause}: choose {listed(asks)}." if asks else ""


def _contradiction(table: Table, roles: Sequence[Role], mapping: Mapping) -> str:
    """A stated unit is left unset only where the values or a column of units speak against it."""
    for role, kind in missing_choices(roles, mapping):
        if kind == "unit" and (unit := stated_unit(table, header := mapping.columns[role.name], role.units)):
            doubt = "its values suggest another unit"
            if other := _column_against(table, header, unit, role.units):
                doubt = f"'{other}' disagrees (it is followed if you take the unit out of the header)"
            return f"'{header}' of {table.name} is labelled {unit.symbol}, but {doubt}"
    return ""


def require_complete(table: Table, roles: Sequence[Role], mapping: Mapping) -> None:
    """For the command: raise with the options that would supply what is missing."""
    lacks, options = [], []
    for role, kind in missing_choices(roles, mapping):
        if kind == "column":
            lacks.append(f"which column holds the {role.label.lower()}")
            options.append(f"--column {role.name}=HEADER")
        else:
            lacks.append(f"the unit of '{mapping.columns[role.name]}'")
            usual = role.units[:2] if role.units in (LENGTH, TEMPERATURE) else role.units
            options.append(" or ".join(f"--unit {role.name}={unit.symbol}" for unit in usual))
    if lacks:
        unsaid = f"{table.name} does not say {listed(lacks, last='or')}"
        raise InputError(f"{_contradiction(table, roles, mapping) or unsaid}; give {listed(options)}.")


def read_role(table: Table, role: Role, mapping: Mapping) -> tuple[pd.Series, pd.Series]:
    """A role's numbers in its base unit, and the text of each cell that could not be read, by line."""
    header = mapping.columns[role.name]
    parsed = table.numbers(header)
    unit = unit_named(mapping.units.get(role.name, ""), role.units)
    if role.units and not unit:
        require_complete(table, [role], mapping)
    values = unit.to_base(parsed.values) if unit else parsed.values
    unreadable = parsed.unreadable
    own_spellings, by_row = parsed.suffixes, _unit_column(table, header, role.units)
    if (
        by_row is not None
        and not stated_unit(table, header, role.units)
        and unit in {unit_named(text, role.units) for text in by_row.unique()[:20]}
    ):
        own_spellings = by_row if own_spellings is None else own_spellings.mask(own_spellings == "", by_row)
    if own_spellings is not None:
        codes, suffixes = pd.factorize(own_spellings)
        own_units = [unit_named("ft" if suffix == "'" else suffix, role.units) for suffix in suffixes]
        for own in set(own_units) - {None}:
            rows = np.array([each is own for each in own_units])[codes]
            values[rows] = own.to_base(parsed.values[rows]) if own else np.nan
        unknown = [bool(suffix) and not own for suffix, own in zip(suffixes, own_units, strict=True)]
        unreadable = unreadable | np.array(unknown)[codes]
    values[unreadable | np.isinf(values)] = np.nan
    return pd.Series(values, table.cells.index, name=role.name), table.cells[header][unreadable]
