"""The reservoirs to classify: typed into a grid, uploaded, or sent by another page."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.errors import listed
from core.render.reservoirs import tables
from core.render.reservoirs.naming import shown_unit
from core.reservoirs import Reservoirs, read_newcomers, saved
from core.reservoirs.example import paper_reservoirs
from core.reservoirs.newcomers import Newcomers, feature_roles, match_columns
from core.store.cache import fingerprint
from core.tables import Table

from .. import controls, messages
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
        opening = tables.shown_values(features, rows.values, units()).map(lambda value: float(f"{value:.7g}"))
        opening.insert(0, _NAME, rows.about["name"].array)
        st.session_state["reservoirs.opening_rows"] = opening
    opening = st.session_state["reservoirs.opening_rows"]
    config = {_NAME: st.column_config.TextColumn("Name", pinned=True)}
    for header, feature, unit in zip(opening.columns[1:], features, shown_units, strict=True):
        low, high = (unit(limit) if np.isfinite(limit) else None for limit in feature.possible)
        config[header] = st.column_config.NumberColumn(
            unit.label(feature.short_label), min_value=low, max_value=high, format="%.7g"
        )
    messages.caption(
        f"To classify: {rows.source}. Edit or add rows, and leave a cell empty if it is unknown."
        + f" Scroll sideways to see all {len(features)} features." * (len(features) > 5)
    )

    def save() -> None:
        edited = _with_edits(opening, st.session_state[key])
        numbers = edited.iloc[:, 1:].astype(float).to_numpy().T
        values = [unit.to_metric(each) for unit, each in zip(shown_units, numbers, strict=True)]
        names = [name or f"Row {number}" for number, name in enumerate(edited[_NAME].fillna(""), 1)]
        saved.save_typed(project(), features, names, np.column_stack(values))

    look: dict[str, Any] = {"hide_index": True, "column_config": config, "placeholder": ""}
    st.data_editor(opening, key=key, num_rows="dynamic", on_change=messages.callback(save), **look)
    return rows if np.isfinite(rows.values).any() else None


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
