"""The editable catalogue of rocks, and the property fields that it gives."""

import contextlib
from typing import Any

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.render.section.figures import property_panels
from core.render.section.view import FILLS, PROPERTIES, View, caption
from core.section.catalogue import STAND_IN, edited_catalogue, with_new_rock, without_rock
from core.section.model import Section
from core.tables.numbers import typed_number

from .. import messages
from ..exports import csv_maker, export_menu, image_makers
from ..grids import cell_text, number_column
from ..state import project
from ..uploads import ask
from . import editing
from .results import show_side_by_side, solved


def show_rocks(section: Section, view: View) -> None:
    if solution := solved(section):
        panels = property_panels(solution, view)
        show_side_by_side(panels, image_makers(panels, caption(section, view.units)))
    st.subheader("Catalogue", anchor=False)
    st.caption(
        "These start as typical values at room temperature, not measurements: real rocks differ by 30% or "
        "more, and most conduct less when hot. Double-click a cell to type your own."
    )
    _show_catalogue(section)
    if project().get("rocks.added"):
        st.caption(
            f"Rocks from the Conductivity page take what it did not give from a typical {STAND_IN.lower()}."
        )


def _with_edits(section: Section, key: str) -> Section:
    """The section with all that the grid under `key` has been told."""
    edits = {}
    for number, rock in enumerate(section.rocks):
        cells = st.session_state.get(key, {}).get("edited_rows", {}).get(number, {})
        edits[rock.name] = cells | {
            attribute: typed_number(cells[attribute], FILLS[fill], getattr(rock, attribute))
            for fill, (attribute, _) in PROPERTIES.items()
            if attribute in cells
        }
    return edited_catalogue(section, edits)


def _grid_key(section: Section) -> str:
    """The grid, and its cursor, stay until its edits are refused or undone."""
    turn = st.session_state.setdefault("section.rocks.turn", 0)
    with contextlib.suppress(InputError):
        if _with_edits(section, key := f"section.rocks.{turn}") == section:
            return key
    st.session_state["section.rocks.turn"] = turn + 1
    return f"section.rocks.{turn + 1}"


def _show_catalogue(section: Section) -> None:
    in_use, key = section.rocks_in_use, _grid_key(section)
    table = pd.DataFrame([vars(rock) | {"in_use": rock in in_use} for rock in section.rocks])
    columns: dict[str, Any] = {
        attribute: number_column(f"{FILLS[fill]} ({unit})", required=True)
        for fill, (attribute, unit) in PROPERTIES.items()
    }
    columns |= {"name": "Rock", "colour": "Colour", "in_use": "In use"}
    columns["synthetic"] = "Synthetic" if table["synthetic"].any() else None
    st.data_editor(
        table.assign(**{attribute: table[attribute].map(cell_text) for attribute, _ in PROPERTIES.values()}),
        height="content",
        hide_index=True,
        column_config=columns,
        disabled=["synthetic", "in_use"],
        key=key,
        on_change=messages.callback(lambda: editing.save(_with_edits(editing.current_section(), key))),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        add = messages.callback(lambda: editing.save(with_new_rock(editing.current_section())))
        st.button("Add a rock", icon=":material/add:", on_click=add)
        from_page = {entry["name"] for entry in project().get("rocks.added", [])}
        ask(
            "Remove a rock",
            "section.rocks.remove",
            [rock.name for rock in section.rocks if rock not in in_use and rock.name not in from_page],
            None,
            lambda name: editing.save(without_rock(editing.current_section(), name)),
            placeholder="Remove an unused rock",
            label_visibility="collapsed",
            width=240,
        )
        undo = messages.callback(lambda: editing.step_back_or_forth("undo"))
        st.button("Undo", icon=":material/undo:", on_click=undo, disabled=not editing.history().past)
        export_menu("Rock catalogue", csv_maker(table, synthetic=False))
