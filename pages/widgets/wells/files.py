"""Adding and removing files, and answering what they do not say."""

import re
from dataclasses import asdict
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core.errors import InputError, counted, listed
from core.render.style import for_markdown
from core.store.archives import check_file_size
from core.tables import Mapping, missing_choices
from core.wells import roles
from core.wells.coordinates import parse_angle
from core.wells.from_table import roles_to_ask
from core.wells.gather import Gathered
from core.wells.las import is_las
from core.wells.proposal import propose_well_mapping
from core.wells.saved import FILES_KEY, POSITIONS_KEY, saved_files
from core.wells.sources import DEPTH_TYPES, DEPTH_ZEROS, Part, SourceOptions, unique_name, unpack
from core.wells.table_depths import settled_depths

from .. import messages
from ..exports import show_table
from ..positions import position_controls
from ..state import project
from ..uploads import ask, drop_zone, mapping_editor, sheet_choice, table_preview

File = dict[str, Any]
MOST_TYPED_POSITIONS = 300
_MAIN_ROLES = ("well", "longitude", "latitude", "depth", "temperature")


def file_groups() -> dict[str, list[File]]:
    """Each table by itself, and all LAS logs together, by the name shown."""
    files = saved_files(project())
    groups = {file["name"]: [file] for file in files if not file["las"]}
    if logs := [file for file in files if file["las"]]:
        groups[logs[0]["name"] if len(logs) == 1 else counted(len(logs), "LAS file")] = logs
    return groups


def change_files(group: list[File], correction: str | None = None, **options: Any) -> None:
    names = {file["name"] for file in group}

    def changed(file: File) -> File:
        return {
            **file,
            "correction": correction or file["correction"],
            "options": {**file["options"], **options},
        }

    project().change(
        FILES_KEY, lambda files: [changed(file) if file["name"] in names else file for file in files or []]
    )


def _add(dropped: list[tuple[str, bytes]]) -> None:
    files = saved_files(project())
    for name, content in (member for file in dropped for member in unpack(*file)):
        with messages.deferring():
            if isinstance(content, InputError):
                raise content
            check_file_size(name, len(content))
            digest = project().put_file(content)
            name = unique_name(name, {file["name"] for file in files})
            files.append(
                {"name": name, "digest": digest, "las": is_las(content), "options": {}, "correction": "none"}
            )
    known = {file["name"] for file in saved_files(project())}
    project().change(
        FILES_KEY, lambda saved: (saved or []) + [file for file in files if file["name"] not in known]
    )


def _remove(names: set[str]) -> None:
    project().change(FILES_KEY, lambda files: [file for file in files or [] if file["name"] not in names])


def file_manager() -> None:
    drop_zone(
        "Add well files",
        "wells",
        _add,
        many=True,
        help=(
            "Tables (CSV, TSV, text, Excel), LAS logs, or zips of them. Tables of well headers, "
            "deviation surveys and stratigraphy are joined by well id."
        ),
    )
    for title, group in file_groups().items():
        names = {file["name"] for file in group}
        remove = messages.callback(partial(_remove, names))
        st.button(
            f"Remove {for_markdown(title)}",
            key=f"wells.remove.{title}",
            icon=":material/close:",
            on_click=remove,
            type="tertiary",
        )


def turn_away_non_tables(gathered: Gathered) -> None:
    """A file that is no table at all leaves the project as it was, with the reason."""
    tables = {file["name"] for file in saved_files(project()) if not file["las"] and not file["options"]}
    fresh = st.session_state.get("wells.turn", 0) > 0
    if fresh and (
        refused := [
            part for part in gathered.parts if part.name in tables and part.problem and not part.table
        ]
    ):
        for part in refused:
            messages.defer(part.problem)
        _remove({part.name for part in refused})
        st.rerun()


def without_options(problem: str) -> str:
    """The command's options mean nothing on a page, where the controls below take their place."""
    return re.sub(r"(; give|, or give|, as in) --.*", ".", problem)


def file_report(gathered: Gathered, synthetic: bool) -> None:
    report = gathered.file_report()
    show_table(
        report.assign(**{"what was taken": report["what was taken"].map(without_options)}), "Files", synthetic
    )


def group_editor(title: str, group: list[File], parts: dict[str, Part]) -> None:
    part, key = parts[group[0]["name"]], f"wells.{group[0]['digest'][:12]}.{len(title)}"
    options = SourceOptions(**group[0]["options"])
    if not part.table:
        _las_editor(group, options, key)
        return
    table, chosen = part.table, Mapping(options.columns, options.units)
    mapping, _ = propose_well_mapping(table, chosen)

    def save(changed: Mapping) -> None:
        change_files(group, **asdict(changed))

    choices, preview = st.columns([2, 3], gap="medium")
    with choices:
        sheet_choice(table, key, lambda sheet: change_files(group, sheet=sheet, columns={}, units={}))
        asked = {role.name for role, _ in missing_choices(roles_to_ask(mapping), mapping)}
        main = [role for role in roles.ROLES if role.name in _MAIN_ROLES or role.name in asked]
        mapping_editor(table, main, mapping, chosen, key, save)
        with st.expander("More columns: elevations, times, surveys, stratigraphy"):
            mapping_editor(
                table, [role for role in roles.ROLES if role not in main], mapping, chosen, key, save
            )
    with preview:
        table_preview(table)
        position_controls(options, key, partial(change_files, group))
        if "depth" in mapping.columns:
            depth_type, zero = settled_depths(mapping, options)
            in_question = "--depths" in part.problem
            with st.container(horizontal=True):
                ask(
                    "Depths are",
                    f"{key}.type",
                    DEPTH_TYPES,
                    None if in_question else depth_type or None,
                    lambda new: change_files(group, depth_type=new),
                    placeholder="Which?" if in_question else "As each row says",
                )
                ask(
                    "Counted from",
                    f"{key}.zero",
                    DEPTH_ZEROS,
                    zero or None,
                    lambda new: change_files(group, depth_zero=new),
                    placeholder="As each row says",
                )


def _las_editor(group: list[File], options: SourceOptions, key: str) -> None:
    st.caption("A log's own header comes first; these settings fill what it leaves out.")
    with st.container(horizontal=True):
        for role, symbols in (("depth", {"m": "m", "ft": "ft"}), ("temperature", {"C": "°C", "F": "°F"})):

            def choose(symbol: str, role: str = role) -> None:
                change_files(group, units={**options.units, role: symbol})

            ask(
                f"Unit of {role}, where not stated", f"{key}.{role}", symbols, options.units.get(role), choose
            )
    position_controls(options, key, partial(change_files, group))


def position_editor(gathered: Gathered) -> None:
    """Type the positions that the files lack."""
    typed, lacking = project().get(POSITIONS_KEY, {}), gathered.unplaced_wells()
    wells = list(dict.fromkeys([*lacking[:MOST_TYPED_POSITIONS], *typed]))
    if not wells:
        return
    title = f"No position for {listed(lacking, 3)}" if lacking else "Typed positions"
    with st.expander(for_markdown(title), expanded=gathered.readings.empty, icon=":material/pin_drop:"):
        st.caption(
            "Type them here, in decimal degrees or as 38 30 15 N, "
            "or add a table of well headers with the same ids."
        )
        rows = [(well, *map(str, typed.get(well, ("", "")))) for well in wells]
        with st.form("wells.positions.form", border=False):
            edited = st.data_editor(
                pd.DataFrame(rows, columns=["Well", "Longitude", "Latitude"]),
                disabled=["Well"],
                hide_index=True,
            )
            if st.form_submit_button("Use these positions"):
                with messages.explained():
                    project().set(POSITIONS_KEY, _typed_positions(edited.fillna("")))
                    st.rerun()


def _typed_positions(edited: pd.DataFrame) -> dict[str, list[float]]:
    positions = {}
    for well, east, north in edited.itertuples(index=False):
        if east or north:
            (longitude, first_letter), (latitude, second_letter) = map(parse_angle, (east, north))
            if first_letter in ("N", "S") or second_letter in ("E", "W"):
                longitude, latitude = latitude, longitude
            positions[well] = [longitude, latitude]
            if not (abs(longitude) <= 180 and abs(latitude) <= 90):
                raise InputError(
                    f"The position of {well} is not a longitude and a latitude; write it as -112.88 and 38.5."
                )
    return positions
