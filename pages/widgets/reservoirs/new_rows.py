"""The reservoirs to classify: typed into a grid, uploaded, or sent by another page."""

import contextlib
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.errors import InputError, listed
from core.render.reservoirs import tables
from core.render.reservoirs.naming import shown_unit
from core.reservoirs import Reservoirs, read_newcomers, saved
from core.reservoirs.example import paper_reservoirs
from core.reservoirs.features import Feature
from core.reservoirs.newcomers import Newcomers, feature_roles, match_columns
from core.store.cache import fingerprint
from core.tables import Table
from core.tables.numbers import typed_number

from .. import controls, messages
from ..grids import cell_text, number_column
from ..state import project, units
from ..uploads import mapped_columns, table_input

_SOURCES = {"typed": "Type them", "table": "From a table"}
_NAME = "Name of the reservoir"


def new_rows(training: Reservoirs) -> Newcomers | None:
    with st.sidebar:
        source = controls.choice("New reservoirs", saved.SOURCE, _SOURCES, widget=st.radio)
        table = table_input("Table to classify", saved.NEW) if source == "table" else None
    if source == "typed":
        return _typed(training)
    if not table:
        headers = listed((f"'{each.header}'" for each in training.features), 3)
        messages.info(
            f"Drop a table in the sidebar, with a row for each reservoir and any of the columns {headers}."
        )
        return None
    return _uploaded(table, training)


def _first_rows(training: Reservoirs) -> Newcomers:
    if not project().get(saved.TABLE):
        return read_newcomers(paper_reservoirs(), training.features)
    medians = np.nanmedian(training.values, axis=0, keepdims=True)
    return Newcomers("the medians of the table", medians, pd.DataFrame({"name": ["Median reservoir"]}))


def _typed(training: Reservoirs) -> Newcomers | None:
    features, shown_units = training.features, [shown_unit(each, units()) for each in training.features]
    rows = saved.typed(project(), features) or _first_rows(training)
    key = f"reservoirs.grid.{fingerprint(project().id, training.digest, units())[:16]}"
    if key not in st.session_state:  # the grid keeps edits against the rows that it opened with
        opening = tables.shown_values(features, rows.values, units()).map(cell_text).astype("str")
        opening.insert(0, _NAME, rows.about["name"].array)
        st.session_state["reservoirs.opening_rows"] = opening
    opening = st.session_state["reservoirs.opening_rows"]
    config = {_NAME: st.column_config.TextColumn("Name", pinned=True)}
    for header, feature, unit in zip(opening.columns[1:], features, shown_units, strict=True):
        config[header] = number_column(unit.label(feature.short_label))
    messages.caption(
        f"To classify: {rows.source}. Edit or add rows, and leave a cell empty if it is unknown."
        + f" Scroll sideways to see all {len(features)} features." * (len(features) > 5)
    )

    def save() -> None:
        edited = _with_edits(opening, st.session_state[key])
        names = [name or f"Row {number}" for number, name in enumerate(edited[_NAME].fillna(""), 1)]
        with contextlib.suppress(InputError):  # said under the grid, for as long as the cell is wrong
            saved.save_typed(project(), features, names, _metric_values(edited, features))

    look: dict[str, Any] = {"hide_index": True, "column_config": config, "placeholder": ""}
    edited = st.data_editor(opening, key=key, num_rows="dynamic", on_change=messages.callback(save), **look)
    return rows if np.isfinite(_metric_values(edited, features)).any() else None


def _metric_values(grid: pd.DataFrame, features: tuple[Feature, ...]) -> np.ndarray:
    columns = []
    for feature, (_, cells) in zip(features, grid.iloc[:, 1:].items(), strict=True):
        unit, (low, high) = shown_unit(feature, units()), feature.possible
        numbers = {
            text: typed_number(text, feature.short_label, unit(feature.median))
            for text in cells.dropna().unique()
        }
        columns.append(values := unit.to_metric(cells.map(numbers).to_numpy(float)))
        if len(wrong := cells[(values < low) | (values > high)]):
            raise InputError(f"{unit.label(feature.short_label)} cannot be {wrong.iloc[0]}; correct it.")
    return np.column_stack(columns)


def _with_edits(opening: pd.DataFrame, edits: dict[str, Any]) -> pd.DataFrame:
    kept = [
        row | edits["edited_rows"].get(number, {})
        for number, row in enumerate(opening.to_dict("records"))
        if number not in edits["deleted_rows"]
    ]
    return pd.DataFrame([*kept, *edits["added_rows"]], columns=opening.columns)


def _uploaded(table: Table, training: Reservoirs) -> Newcomers | None:
    roles, chosen = feature_roles(training.features), saved.new_mapping(project(), training.features)
    mapping = match_columns(table, training.features, chosen)
    if not mapped_columns(table, roles, saved.NEW, chosen, mapping):
        return None
    return read_newcomers(table, training.features, chosen, project().get(saved.NEW).get("synthetic", False))
