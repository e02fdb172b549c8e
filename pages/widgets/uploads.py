"""Uploads that go straight into the project, and the choice of their columns and units."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import counted
from core.render.style import for_markdown
from core.tables import Mapping, Role, Table, open_question, propose_mapping, read_table

from . import messages
from .binding import showing
from .state import project

PREVIEW_ROWS = 50
_NO_COLUMN = "(none)"
_UNIT_LABELS = {"C": "°C", "F": "°F"}


@dataclass(frozen=True)
class SavedFile:
    name: str
    digest: str

    def read(self) -> bytes:
        return project().read_file(self.digest)


def drop_zone(
    label: str,
    key: str,
    receive: Callable[[list[tuple[str, bytes]]], object],
    many: bool = False,
    **settings: Any,
) -> None:
    """Hands over names and bytes, then empties itself: the project holds the files, not the widget."""
    turn = st.session_state.setdefault(f"{key}.turn", 0)
    widget_key = f"{key}.upload.{turn}"

    def take() -> None:
        dropped = st.session_state[widget_key]
        st.session_state[f"{key}.turn"] += 1
        if dropped:
            receive([(file.name, file.getvalue()) for file in (dropped if many else [dropped])])

    st.file_uploader(
        label, key=widget_key, accept_multiple_files=many, on_change=messages.callback(take), **settings
    )


def file_input(
    label: str, key: str, check: Callable[[bytes, str], object], **settings: Any
) -> SavedFile | None:
    """One file, saved under `key`. If `check(data, name)` refuses a new one, the old one stays."""

    def receive(files: list[tuple[str, bytes]]) -> None:
        for name, data in files:
            check(data, name)
            digest = project().put_file(data)
            project().set(f"{key}.replaced", project().get(key))
            project().set(key, {"name": name, "digest": digest})

    def go_back() -> None:
        project().set(key, replaced)
        project().set(f"{key}.replaced", None)

    drop_zone(label, key, receive, **settings)
    if saved := saved_file(key):
        remove = messages.callback(lambda: project().set(key, None))
        st.button(
            f"Remove {for_markdown(saved.name)}", f"{key}.remove", icon=":material/close:", on_click=remove
        )
    if saved and (replaced := project().get(f"{key}.replaced")):
        label = f"Back to {for_markdown(replaced['name'])}"
        st.button(
            label, f"{key}.back", icon=":material/undo:", on_click=messages.callback(go_back), type="tertiary"
        )
    return saved


def saved_file(key: str) -> SavedFile | None:
    saved = project().get(key)
    return SavedFile(saved["name"], saved["digest"]) if saved else None


@st.cache_resource(max_entries=6, ttl=900, show_spinner="Reading the table…")
def saved_table(file: SavedFile, sheet: str | None = None) -> Table:
    return read_table(file.read(), file.name, sheet)


def table_input(label: str, key: str, **settings: Any) -> Table | None:
    """An uploaded table, with a choice of sheet where it has several."""
    file = file_input(label, key, read_table, **settings)
    if not file:
        return None
    table = saved_table(file, project().get(key).get("sheet"))

    def choose(sheet: str) -> None:
        saved_table(file, sheet)
        project().set(key, {**asdict(file), "sheet": sheet})

    sheet_choice(table, key, choose)
    return table


def sheet_choice(table: Table, key: str, choose: Callable[[str], None]) -> None:
    if len(table.sheets) > 1:
        ask("Sheet", f"{key}.sheet", table.sheets, table.sheet, choose)


def mapped_columns(
    table: Table,
    roles: Sequence[Role],
    key: str,
    chosen: Mapping | None = None,
    mapping: Mapping | None = None,
    advice: dict[str, str] | None = None,
) -> Mapping | None:
    """The mapping of the upload saved under `key`, or None while something is still to say.

    By default `chosen` is what was saved with it, and `mapping` the proposal that completes that.
    `advice` is said, by role, where no column is found.
    """
    chosen = chosen or Mapping(**project().get(key).get("mapping", {}))
    mapping = mapping or propose_mapping(table, roles, chosen)
    said = [words for role, words in (advice or {}).items() if not mapping.columns.get(role)]
    question = " ".join([open_question(table, roles, mapping), *said])
    columns_and_units(table, roles, mapping, chosen, key, question, opened=not mapping.columns)
    return None if question else mapping


def columns_and_units(
    table: Table,
    roles: Sequence[Role],
    mapping: Mapping,
    chosen: Mapping,
    key: str,
    question: str,
    save: Callable[[Mapping], None] | None = None,
    opened: bool = False,
) -> DeltaGenerator:
    """Stands open under any `question`. Returns a place above the preview, for further controls."""

    def save_with_upload(changed: Mapping) -> None:
        project().change(key, lambda saved: {**saved, "mapping": asdict(changed)})

    with st.container():  # always there, so that the block keeps its place
        if question:
            messages.warning(question)
    title = f"Columns and units of {for_markdown(table.name)}"
    with st.expander(title, expanded=opened or bool(question)):
        choices, preview = st.columns([2, 3])
        with choices:
            mapping_editor(table, roles, mapping, chosen, key, save or save_with_upload)
        with preview:
            further = st.container()
            table_preview(table)
    return further


def mapping_editor(
    table: Table,
    roles: Sequence[Role],
    mapping: Mapping,
    chosen: Mapping,
    key: str,
    save: Callable[[Mapping], None],
) -> None:
    """Shows `mapping`; a change is added to what the user had `chosen`, and saved."""
    for role in roles:

        def choose_column(header: str, name: str = role.name) -> None:
            kept_units = {other: unit for other, unit in chosen.units.items() if other != name}
            save(Mapping({**chosen.columns, name: "" if header == _NO_COLUMN else header}, kept_units))

        def choose_unit(symbol: str, name: str = role.name) -> None:
            save(Mapping({**chosen.columns, name: mapping.columns[name]}, {**chosen.units, name: symbol}))

        header = mapping.columns.get(role.name)
        left, right = st.columns([2, 1], gap="xsmall", vertical_alignment="bottom")
        with left:
            shown = header or (None if role.required else _NO_COLUMN)
            ask(
                for_markdown(role.label),
                f"{key}.column.{role.name}",
                [_NO_COLUMN, *table.headers],
                shown,
                choose_column,
            )
        if role.units and header:
            with right:
                symbols = {unit.symbol: _UNIT_LABELS.get(unit.symbol, unit.symbol) for unit in role.units}
                unit = mapping.units.get(role.name)
                label = for_markdown(f"{role.label} unit")
                ask(
                    label,
                    f"{key}.unit.{role.name}",
                    symbols,
                    unit,
                    choose_unit,
                    label_visibility="collapsed",
                    placeholder="Unit?",
                )


def ask(
    label: str, key: str, options: Any, current: Any, answer: Callable[[Any], object], **settings: Any
) -> None:
    """A select box that shows `current`, is empty for None, and passes a new choice to `answer`."""
    arguments = showing(key, current, lambda chosen: chosen is None or answer(chosen), options)
    st.selectbox(label, index=None if current is None else 0, **arguments, **settings)


def table_preview(table: Table) -> None:
    st.dataframe(
        table.cells.head(PREVIEW_ROWS).rename_axis(table.cells.index.name or "line"),
        height=330,
        alt="The first rows of the file",
    )
    messages.caption(" ".join([f"{counted(len(table.cells), 'row')}.", *table.notes]))
