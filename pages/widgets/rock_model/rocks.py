"""The editable catalogue of rocks, and the property fields that it gives."""

from typing import Any

import pandas as pd
import streamlit as st

from core.render.section.figures import property_panels
from core.render.section.view import FILLS, PROPERTIES, View, caption
from core.section.catalogue import STAND_IN, edited_catalogue, with_new_rock, without_rock
from core.section.model import Section

from .. import messages
from ..exports import csv_maker, export_menu, image_makers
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


def _show_catalogue(section: Section) -> None:
    in_use = section.rocks_in_use
    table = pd.DataFrame([vars(rock) | {"in_use": rock in in_use} for rock in section.rocks])
    # A new key after each edit empties the widget, so that it always shows what was saved.
    turn = st.session_state.setdefault("section.rocks.turn", 0)
    key = f"section.rocks.{turn}"

    def take_edits() -> None:
        st.session_state["section.rocks.turn"] += 1
        edits = {
            section.rocks[int(row)].name: cells for row, cells in st.session_state[key]["edited_rows"].items()
        }
        editing.save(edited_catalogue(editing.current_section(), edits))

    columns: dict[str, Any] = {
        attribute: st.column_config.NumberColumn(f"{FILLS[fill]} ({unit})", required=True)
        for fill, (attribute, unit) in PROPERTIES.items()
    }
    columns |= {"name": "Rock", "colour": "Colour", "in_use": "In use"}
    columns["synthetic"] = "Synthetic" if table["synthetic"].any() else None
    st.data_editor(
        table.astype({attribute: float for attribute, _ in PROPERTIES.values()}),
        height="content",
        hide_index=True,
        column_config=columns,
        disabled=["synthetic", "in_use"],
        key=key,
        on_change=messages.callback(take_edits),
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
