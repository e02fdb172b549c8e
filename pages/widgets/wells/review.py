"""Looking at the readings, and excluding or restoring them."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

import shapely
import streamlit as st

from core.errors import counted
from core.render.wells import depth_chart, heat_flow_chart, log_chart, readings_table, well_map
from core.wells.from_las import temperature_curve, whole_log
from core.wells.las import read_las
from core.wells.saved import AREAS_KEY, EXCLUSIONS_KEY, saved_exclusions, saved_files, saved_source
from core.wells.screening import FLAGS
from core.wells.study import WellData

from .. import controls, messages
from ..binding import showing
from ..exports import show_chart, show_table
from ..state import project, units
from .corrections import add_area

MOST_LOGS_LISTED = 2000
_FLAG_HELP = {
    "duplicate": "A repeat of an earlier reading, in the same file or in another.",
    "local_outlier": "More than four robust standard deviations from the 25 nearest wells within 16 km.",
    "three_sigma": (
        "The published rule. It judges by the whole region, so it can delete the very anomaly that you seek."
    ),
    "outside_range": "Deeper or shallower than the wells that the correction was made from.",
}


def _turn() -> int:
    """Part of each selectable widget's key, so that acting on a selection clears it."""
    return st.session_state.get("wells.selection", 0)


def _save(**changes: Any) -> None:
    st.session_state["wells.selection"] = _turn() + 1
    project().set(EXCLUSIONS_KEY, asdict(replace(saved_exclusions(project()), **changes)))


def _exclude_or_restore(ids: set[int]) -> None:
    saved = saved_exclusions(project())
    excluded, restored = set(saved.excluded), set(saved.restored)
    exclude = messages.callback(
        lambda: _save(excluded=sorted(excluded | ids), restored=sorted(restored - ids))
    )
    restore = messages.callback(
        lambda: _save(excluded=sorted(excluded - ids), restored=sorted(restored | ids))
    )
    st.button(f"Exclude {counted(len(ids), 'reading')}", on_click=exclude, icon=":material/block:")
    st.button("Restore", on_click=restore, icon=":material/undo:")


def overview(wells: WellData) -> None:
    actions = st.container(horizontal=True, vertical_alignment="center")
    picked: list[set[int]] = []
    for column, chart in zip(
        st.columns(2), (well_map(wells, units()), depth_chart(wells, units())), strict=True
    ):
        with column:
            event = show_chart(chart, wells.caption, 470, on_select="rerun", turn=_turn())
        picked.append({int(point["customdata"]) for point in event.selection.points if "customdata" in point})
    with actions:
        if not picked[0] | picked[1]:
            st.caption("Drag a box on either plot to exclude or restore readings.")
            return
        _exclude_or_restore(picked[0] | picked[1])
        if picked[0]:
            places = wells.screened.loc[
                wells.screened.index.isin(picked[0]), ["longitude", "latitude"]
            ].to_numpy()
            area = shapely.multipoints(places).convex_hull.buffer(1e-4)

            def make_area() -> None:
                add_area(f"Area {len(project().get(AREAS_KEY, [])) + 1}", area)
                project().set("wells.view", "Corrections")

            st.button("Give this area its own correction", on_click=messages.callback(make_area))


def _exclude_flag(flag: str, excluded: bool) -> None:
    others = set(saved_exclusions(project()).flags) - {flag}
    _save(flags=sorted(others | {flag} if excluded else others))


def screening(wells: WellData) -> None:
    rules, chart = st.columns([2, 3], gap="large")
    with rules:
        st.markdown("**Exclude every reading that is flagged as**")
        for flag, title in FLAGS.items():
            arguments = showing(
                f"wells.flag.{flag}", flag in wells.exclusions.flags, partial(_exclude_flag, flag)
            )
            st.checkbox(f"{title} ({wells.screened[flag].sum():,})", help=_FLAG_HELP[flag], **arguments)
        if wells.readings["surface_temperature_c"].isna().all():
            st.caption(
                "Gradients rest on a surface temperature estimated from latitude. Set yours on the left."
            )
        if wells.excluded.any():
            st.button(
                "Restore all", on_click=messages.callback(lambda: _save(flags=(), excluded=(), restored=()))
            )
    with chart:
        show_chart(heat_flow_chart(wells), wells.caption, 240)
    with st.container(horizontal=True, vertical_alignment="center"):
        everything = (
            controls.segments("Rows", "wells.rows", ["Flagged or excluded", "All readings"]) == "All readings"
        )
        actions = st.container(horizontal=True)
    rows = (
        wells.screened
        if everything
        else wells.screened[wells.screened[list(FLAGS)].any(axis=1) | wells.excluded]
    )
    table = readings_table(wells, rows, units())
    event = show_table(
        table,
        "Screened readings",
        wells.synthetic,
        on_select="rerun",
        key=f"wells.table.{everything}.{_turn()}",
    )
    with actions:
        if event.selection.rows:
            _exclude_or_restore({int(each) for each in rows.index[event.selection.rows]})
        else:
            st.caption("Tick rows to exclude or restore them.")


def logs(wells: WellData) -> None:
    las_files = {file["name"]: file for file in saved_files(project()) if file["las"]}
    rows = wells.screened
    counts = rows["well"].value_counts(sort=False)
    names = counts.index[(counts > 2) | counts.index.isin(rows["well"][rows["source"].isin(las_files)])][
        :MOST_LOGS_LISTED
    ]
    if names.empty:
        messages.info(
            "No well has a log or more than two readings. "
            "Add LAS files or a table of profiles to see them here."
        )
        return
    choice, chart = st.columns([1, 2], gap="large")
    with choice:
        well = controls.choice("Well", "wells.log", list(names))
    own, whole = rows[rows["well"] == well], None
    if file := las_files.get(own["source"].iloc[0]):
        source = saved_source(project(), file)
        log = read_las(source.read(), source.name)
        whole = whole_log(log, curve, source.options) if (curve := temperature_curve(log)) else None
    with choice:
        st.dataframe(
            readings_table(wells, own, units()).iloc[:, 3:5], hide_index=True, alt="The well's readings"
        )
    with chart:
        show_chart(log_chart(well, own, whole, units()), wells.caption, 520, name="Temperature log")
