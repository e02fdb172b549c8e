"""Measured logs on the section, their misfit, and the heat flow that fits them."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core.errors import counted
from core.render.display import HEAT_FLOW
from core.render.interactive import to_plotly
from core.render.section.outputs import logs_output
from core.render.section.view import View, surface_warning, time_text
from core.render.style import for_markdown
from core.section import logs
from core.section.solution import Solution

from .. import controls, messages
from ..exports import show_plotly, show_table
from ..jobs import run_job
from ..readings import project_wells, show_data_line
from ..state import project
from ..uploads import ask
from . import editing
from .fields import number
from .results import output_makers, show_notes

LISTED_WELLS = 5_000


def show_measured_logs(solution: Solution, view: View) -> None:
    wells = project_wells()
    if not wells:
        st.caption("Measured logs appear here once the Wells page has read them.")
        return
    show_notes(solution)
    picture, beside = st.columns([3, 2], gap="large")
    summary = beside.container()
    with beside:
        line, readings = editing.shelf().transect(), wells.readings
        placed = _along_line(readings, line, solution, view) if line else _by_hand(readings, solution, view)
        show_data_line(wells)
    compared = logs.compare(solution, placed)
    if len(compared) < len(placed):
        picture.warning(
            f"Left out, as outside the section: {counted(len(placed) - len(compared), 'reading')}."
        )
    if compared.empty:
        picture.info(
            "Place measured wells on the section to see the model's misfit and to fit its heat flow."
        )
        return
    with summary:
        _show_fit(solution, placed, compared, view, wells.synthetic)
    output = logs_output(solution, view, compared, wells.caption, wells.synthetic)
    with picture:
        show_plotly(to_plotly(output.chart(), 520), "Measured logs", output_makers(output))
        show_table(_shown_misfits(compared, view), "Misfit by well", output.synthetic)


def _show_fit(
    solution: Solution, placed: pd.DataFrame, compared: pd.DataFrame, view: View, synthetic: bool
) -> None:
    difference, section = view.units.difference, solution.section
    with st.container(horizontal=True, vertical_alignment="center"):
        st.metric(
            "Misfit",
            difference.text(logs.overall_misfit_c(compared), 1),
            help="The root mean square of model minus measurement. Each well counts equally.",
        )
        if st.button("Fit the basal heat flow", type="primary"):
            st.session_state["section.fitting"] = section
    *fitted_to, last_fit = st.session_state.get("section.fitted", (None,))
    is_fitted = last_fit and fitted_to == [section, len(placed)]

    def mend(**conditions: Any) -> None:
        editing.change_conditions(**conditions)
        if is_fitted:  # that heat flow made up for the fault, and is wrong without it
            st.session_state["section.fitting"] = editing.current_section()

    if transient := section.conditions.years is not None:
        st.warning(
            f"The misfit and the fit hold only for {time_text(section.conditions.years)} after a "
            f"{section.conditions.start} start. Old crust is in the steady state."
        )
        st.button("Use the steady state", on_click=messages.callback(partial(mend, years=None)))
    if (surface_c := logs.other_surface_c(solution, compared)) is not None:
        st.warning(surface_warning(section, surface_c, view.units))
        st.button(
            "Use the wells' surface temperature",
            on_click=messages.callback(partial(mend, surface_c=surface_c)),
        )
    if st.session_state.get("section.fitting") == section:
        with messages.explained():
            inputs = (section, placed)
            if fit := run_job(
                "section.fit", "Fitting", inputs, lambda _: logs.fit_base_heat_flow(solution, placed)
            ):
                heat_flow = round(fit.base_heat_flow_mw_m2, 1)
                fitted = replace(section.conditions, base_c=None, base_heat_flow_mw_m2=heat_flow)
                editing.change(conditions=fitted, synthetic=section.synthetic or synthetic)
                st.session_state["section.fitted"] = (editing.current_section(), len(placed), fit)
                del st.session_state["section.fitting"]
                st.rerun()
    if is_fitted:
        result = f"The basal heat flow is now {HEAT_FLOW.text(last_fit.base_heat_flow_mw_m2, 1)}"
        if transient or surface_c is not None:
            st.warning(f"{result}. It may be far out until the doubts above are settled.")
        elif last_fit.held_out_misfit_c is None:
            st.success(f"{result}. One well cannot check it.")
        else:
            missed = difference.text(last_fit.held_out_misfit_c, 1)
            st.success(f"{result}. A well left out of the fit is missed by {missed}.")


def _shown_misfits(compared: pd.DataFrame, view: View) -> pd.DataFrame:
    rows, difference = logs.misfits(compared), view.units.difference
    shown = {
        "Well": rows["well"],
        view.length.label("At"): view.length(rows["x_m"]).round(2),
        view.length.label("Off the line"): view.length(rows["offset_m"]).round(2),
        "Readings": rows["readings"],
        difference.label("Model − measured"): difference(rows["bias_c"]).round(1),
        difference.label("Misfit"): difference(rows["rms_c"]).round(1),
    }
    return pd.DataFrame(shown).dropna(axis="columns")


def _along_line(readings: pd.DataFrame, line: logs.Transect, solution: Solution, view: View) -> pd.DataFrame:
    length = view.length
    messages.caption(
        f"Wells are placed along the line {line.name}, which is {length.text(line.length_m, 1)} long."
    )
    if not line.spans(solution.section.width_m):
        st.warning("The section is not as wide as the line is long; wells are placed from its left edge.")
        widen = messages.callback(lambda: editing.change_width(float(round(line.length_m))))
        st.button("Make the section as wide as the line", on_click=widen)
    corridor_m = controls.number(
        "Take wells within", "section.corridor_m", 5_000.0, 10, 200_000, 1_000, unit=length
    )
    placed = logs.along_transect(readings, line, corridor_m)
    if placed.empty:
        st.info("No well lies that near the line; take wells from farther away.")
    st.button(
        "Place wells by hand instead", on_click=messages.callback(lambda: editing.shelf().set_transect(None))
    )
    return placed


def _by_hand(readings: pd.DataFrame, solution: Solution, view: View) -> pd.DataFrame:
    key, names = editing.shelf().key("placed"), readings["well"].value_counts().index
    positions_m = {name: x_m for name, x_m in project().get(key, {}).items() if name in names}

    def place(name: str, x_m: float | None) -> None:
        project().set(key, {well: at for well, at in (positions_m | {name: x_m}).items() if at is not None})

    ask(
        "Add a measured well",
        "section.place",
        [name for name in names[:LISTED_WELLS] if name not in positions_m],
        None,
        lambda name: place(name, solution.section.width_m / 2),
        help=f"Up to {LISTED_WELLS:,} wells are listed, those with most readings first.",
    )
    for name, x_m in positions_m.items():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            number(f"{for_markdown(name)} at", x_m, partial(place, name), 0.5, view.length)
            st.button(
                "Remove", f"section.unplace.{name}", on_click=messages.callback(partial(place, name, None))
            )
    with st.expander("Or place them along a line on the map"), st.form("section.line", border=False):
        ends: list[Any] = [
            column.number_input(f"{edge} edge {axis} (°)", -limit, limit, None, format="%.5f")
            for edge in ("Left", "Right")
            for column, axis, limit in zip(
                st.columns(2), ("longitude", "latitude"), (180.0, 90.0), strict=True
            )
        ]
        if st.form_submit_button("Use this line"):
            with messages.explained():
                line = logs.Transect((ends[0], ends[1]), (ends[2], ends[3]), "that you typed")
                editing.shelf().set_transect(line)
                st.rerun()
    return logs.at_positions(readings, positions_m)
