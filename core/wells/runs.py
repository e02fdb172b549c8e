"""Tables with several logging runs on a row: Depth1, BHT1, Depth2, BHT2."""

import re
from dataclasses import replace

import pandas as pd

from ..errors import listed
from ..tables import Mapping, Table
from ..tables.mapping import best_header, stated_unit
from ..tables.units import split_unit
from .from_table import mapped_part, table_mapping
from .roles import ROLE, TEMPERATURE_ROLE, table_holds
from .sources import Part, Source

_OF_ONE_RUN = ("temperature", "depth", "measured_depth", "time_since_circulation", "circulation_time")
_DEPTHS = "^(measured|vertical|subsea)_m$"
_MOST_NAMED = 6
_RUN_NUMBER = r"(?<!\d)0?([1-9])(?!\d)"


def part_with_every_run(source: Source, table: Table) -> Part:
    mapping, chosen, notes = table_mapping(table, source.options)
    runs = _runs(table, mapping) if table_holds(mapping) == "readings" else []
    if (
        runs
        and "temperature" in chosen.columns
        and _stem_and_run("temperature", mapping.columns["temperature"])[1] > 1
    ):
        runs = runs[:1]  # the user wants this later run alone
    part, *further = (mapped_part(source, table, run, chosen, notes) for run in runs or [mapping])
    if further := [each for each in further if not _repeats(each, part)]:
        part = _stacked([part, *further])
    if part.holds == "readings" and (unused := _other_temperatures(table, part.used_headers)):
        part.notes.append(f"Other temperatures, not used: {listed(map(repr, unused), _MOST_NAMED)}.")
    return part


def _other_temperatures(table: Table, used: tuple[str, ...]) -> list[str]:
    role, found = replace(TEMPERATURE_ROLE, required=False), list[str]()
    while len(found) < _MOST_NAMED and (
        header := best_header(table, role, {*used, *found, "raw_temperature_c"})
    ):
        found.append(header)
    return found


def _repeats(part: Part, first: Part) -> bool:
    """Two columns of one name may be a single run, in two units."""
    facts, first_facts = (each.rows.filter(regex=f"^temperature_c$|{_DEPTHS}") for each in (part, first))
    alike = ((facts - first_facts).abs() < 0.6) | (facts.isna() & first_facts.isna())
    return bool(alike.all(axis=1)[facts["temperature_c"].notna()].mean() > 0.9)


def _stem_and_run(role: str, header: str) -> tuple[list[str], int]:
    """No number is the first run."""
    name = split_unit(header, ROLE[role].units)[0]
    number = re.search(_RUN_NUMBER, name)
    return re.sub(_RUN_NUMBER, " ", name, count=1).split(), int(number[1]) if number else 1


def _by_run(table: Table, role: str, header: str) -> dict[int, str]:
    """The headers that differ from this one by a number at most."""
    stem, own_run = _stem_and_run(role, header)
    named = {each: _stem_and_run(role, each) for each in reversed(table.headers)}
    return {run: each for each, (its_stem, run) in named.items() if its_stem == stem} | {own_run: header}


def _runs(table: Table, mapping: Mapping) -> list[Mapping]:
    """A run has its own temperature, and its own depth or time. The mapped temperature's comes first."""
    headers = {
        role: _by_run(table, role, mapping.columns[role]) for role in _OF_ONE_RUN if role in mapping.columns
    }
    # 'column 1' and 'column 2' are numbered too, but name no quantity.
    numbered = {
        role: by_run
        for role, by_run in headers.items()
        if len(by_run) > 1 and best_header(table, ROLE[role], set(table.headers) - set(by_run.values()))
    }
    if "temperature" not in numbered or not {"depth", "time_since_circulation"} & set(numbered):
        return []
    temperatures, runs = numbered["temperature"], []
    for run in sorted(
        temperatures, key=lambda run: (temperatures[run] != mapping.columns["temperature"], run)
    ):
        own = {role: by_run.get(run, "") for role, by_run in numbered.items()}
        if "depth" in numbered and run != 1:  # a lone time or measured depth is the first run's
            own = dict.fromkeys({"measured_depth", "time_since_circulation"} & set(headers), "") | own
        columns = {role: header for role, header in (mapping.columns | own).items() if header}
        units = {
            role: unit.symbol
            for role, header in columns.items()
            if header != mapping.columns[role] and (unit := stated_unit(table, header, ROLE[role].units))
        }
        if "depth" in columns:
            runs.append(Mapping(columns, mapping.units | units))
    return runs


def _stacked(parts: list[Part]) -> Part:
    """Each line's runs go downward. `slot` numbers the readings, as `line` alone no longer does."""
    last_line = parts[0].rows["line"].max()
    rows = pd.concat(
        [part.rows.assign(slot=part.rows["line"] + number * last_line) for number, part in enumerate(parts)],
        ignore_index=True,
    )
    rows = rows.iloc[rows.filter(regex=_DEPTHS).max(axis=1).to_numpy().argsort(kind="stable")]
    used = tuple(dict.fromkeys(header for part in parts for header in part.used_headers))
    further = listed((repr(header) for header in used if header not in parts[0].used_headers), 12)
    notes = [*parts[0].notes, f"Took further runs from {further}."]
    return replace(parts[0], rows=without_blanks(rows), notes=notes, used_headers=used)


def without_blanks(rows: pd.DataFrame) -> pd.DataFrame:
    """Of several readings on a line, in its order. Only a line with none at all stays, to be reported."""
    blank = rows["temperature_c"].isna() & (rows["problem"] == "")
    lone = blank.groupby(rows["line"]).transform("all") & ~rows["line"].duplicated()
    return rows[~blank | lone].sort_values("line", kind="stable")
