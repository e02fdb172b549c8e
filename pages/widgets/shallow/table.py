"""What an uploaded borehole table does not say: its depth columns, units and coordinate system."""

from dataclasses import fields, replace
from typing import Any

import streamlit as st

from core.errors import InputError, listed
from core.render.style import for_markdown
from core.tables import Mapping, Table, open_question, propose_mapping
from core.temperature.shallow.table import (
    BOREHOLE_ROLES,
    PROFILE_ROLES,
    DepthColumn,
    TableOptions,
    chosen_for,
    depth_columns,
    describe_column,
    read_boreholes,
    unused_temperatures,
)
from core.wells.gather import Gathered
from core.wells.study import why_no_readings

from .. import messages
from ..binding import showing
from ..positions import position_controls
from ..state import project
from ..uploads import ask, columns_and_units
from ..wells.files import without_options

TABLE_KEY = "shallow.table"  # the file, and the fields of TableOptions


def _saved_options() -> TableOptions:
    saved = project().get(TABLE_KEY)
    said = {field.name: saved[field.name] for field in fields(TableOptions) if field.name in saved}
    return replace(TableOptions(**said), mapping=Mapping(**saved.get("mapping", {})))


def _save(**changes: Any) -> None:
    project().change(TABLE_KEY, lambda saved: {**saved, **changes})


def _bound(name: str, shown: object, to_changes: Any = None) -> dict[str, Any]:
    to_changes = to_changes or (lambda value: {name: value})
    return showing(f"{TABLE_KEY}.{name}", shown, lambda value: _save(**to_changes(value)))


@st.cache_resource(max_entries=4, ttl=900, show_spinner="Reading the boreholes…")
def _read(saved: dict[str, Any], _table: Table, _options: TableOptions) -> Gathered:
    return read_boreholes(_table, _options)


def table_boreholes(table: Table) -> Gathered | None:
    """The table's readings; or None, with the question in view."""
    options = _saved_options()
    columns = depth_columns(table, options)
    roles = BOREHOLE_ROLES if columns else PROFILE_ROLES
    chosen = chosen_for(roles, options.mapping)
    mapping, gathered = propose_mapping(table, roles, chosen), None
    if not (question := open_question(table, roles, mapping)):
        try:
            if (found := _read(project().get(TABLE_KEY), table, options)).readings.empty:
                raise InputError(why_no_readings(found))
            gathered = found
        except InputError as problem:
            question = without_options(str(problem))
    with st.container():
        if gathered and (unused := unused_temperatures(table, columns, mapping)):
            messages.caption(
                f"Not used: {listed(map(repr, unused))}. "
                "A column read at one depth can be added under Columns and units."
            )
    with columns_and_units(table, roles, mapping, chosen, TABLE_KEY, question):
        _depth_editor(table, columns, options)
        position_controls(options, TABLE_KEY, _save)
    return gathered


def _depth_editor(table: Table, columns: list[DepthColumn], options: TableOptions) -> None:
    st.multiselect(
        "Columns that each hold the temperature at one depth",
        table.headers,
        placeholder="None: the table has a row for each reading",
        **_bound("headers", [column.header for column in columns]),
    )
    said = [describe_column(table, column.header) for column in columns]
    with st.container(horizontal=True):
        for name, label, symbols in (
            ("depth_unit", "Their depths are in", {"m": "m", "ft": "ft"}),
            ("temperature_unit", "Their temperatures are in", {"C": "°C", "F": "°F"}),
        ):
            if not all(getattr(column, name) for column in said):
                ask(
                    label,
                    f"{TABLE_KEY}.{name}",
                    symbols,
                    getattr(options, name) or None,
                    lambda symbol, name=name: _save(**{name: symbol}),  # type: ignore[misc]
                    placeholder="Unit?",
                )
    with st.container(horizontal=True):
        for column in columns:

            def changes(depth: float | None, header: str = column.header) -> dict[str, Any]:
                return {"depths": {**options.depths, header: depth}}

            label = for_markdown(
                f"Depth of {column.header}" + (f" ({column.depth_unit})" if column.depth_unit else "")
            )
            st.number_input(
                label,
                0.0,
                value=None,
                format="%g",
                width=170,
                **_bound(f"depth.{column.header}", column.depth, changes),
            )
