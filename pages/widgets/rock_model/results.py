"""The editor with its live isotherms, and the charts of the result."""

from functools import partial
from typing import Any

import streamlit as st

from core.render.charts import Panels
from core.render.display import HEAT_FLOW
from core.render.interactive import to_plotly
from core.render.section.outputs import Output, solution_output
from core.render.section.scene import drawing_scene, result_scene
from core.render.section.view import View, conditions_text, exaggeration
from core.section.document import section_json
from core.section.geometry import lay_out
from core.section.model import Section
from core.section.solution import Solution, solve_drawing

from .. import messages
from ..exports import PLOTLY_CONFIG, Makers, csv_maker, export_menu, image_makers, show_plotly
from ..jobs import run_job
from ..state import units
from .editor import show_editor


def solved(section: Section) -> Solution | None:
    """None while it is being solved, or when a shape is refused; either is shown in place."""
    with messages.explained():
        return run_job("section.solve", "Solving", section, partial(solve_drawing, section))
    return None


def show_notes(solution: Solution) -> None:
    if notes := [units().worded(note) for note in solution.notes]:
        messages.warning(" ".join([*notes[:4], *[f"And {len(notes) - 4} more."] * (len(notes) > 4)]))


def output_makers(output: Output) -> Makers:
    return {
        **image_makers(output.figure, output.caption),
        **csv_maker(output.table, output.synthetic),
    }


def show_drawing(section: Section, view: View, fill: str, tracing: dict[str, Any] | None) -> None:
    canvas = st.container(key="section.canvas")  # first, so that messages never move the drawing
    with st.container():
        solution = solved(section)
    scene = drawing_scene(section, solution.layout if solution else lay_out(section), view)
    with canvas:
        show_editor(scene | (result_scene(solution, view, fill) if solution else {}), tracing)
    makers = output_makers(solution_output(solution, view, fill)) if solution else {}
    if solution:
        show_notes(solution)
    with st.container(horizontal=True, vertical_alignment="center"):
        export_menu(section.name, {**makers, "json": partial(section_json, section)})
        messages.caption(conditions_text(section, view.units))


def show_output(solution: Solution, view: View, name: str, height_px: int, narrow: bool = False) -> None:
    output = solution_output(solution, view, name)
    figure = to_plotly(output.chart(), height_px)
    if output.is_cross_section:
        figure.update_traces(zorder=1, selector={"type": "contour"})  # plotly puts them under filled areas
        figure.update_layout(
            margin_b=140 if narrow else 95, margin_autoexpand=False, margin_l=55, margin_r=100
        )
        figure.update_xaxes(showgrid=False)
        figure.update_yaxes(
            showgrid=False, constraintoward="top", scaleanchor="x", scaleratio=exaggeration(solution.section)
        )
    show_plotly(figure, f"{solution.section.name} {name}", output_makers(output))


def show_side_by_side(panels: Panels, makers: Makers) -> None:
    """With the colour bars underneath, which leaves the sections nearly twice as wide."""
    bar = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "title": {"side": "bottom"}}
    for column, chart in zip(st.columns(len(panels.charts)), panels.charts, strict=True):
        figure = to_plotly(chart, 410).update_traces(colorbar=bar, selector={"type": "heatmap"})
        figure.update_layout(margin={"l": 50, "r": 5, "b": 120, "autoexpand": False})
        column.plotly_chart(figure, key=f"chart.{chart.title}", config=PLOTLY_CONFIG, alt=chart.title)
    export_menu(panels.title, makers)


def show_results(solution: Solution, view: View) -> None:
    shown, flow = view.units, solution.surface_heat_flow_mw_m2
    depth_m = min(3_000.0, solution.section.depth_m / 2)
    along_c = solution.at(solution.medium.x_m, depth_m)
    hottest = view.length.text(solution.medium.x_m[along_c.argmax()], 1)
    where = f", {hottest} along" if along_c.max() - along_c.min() > 0.05 else ""
    with st.container(horizontal=True):
        st.metric("Mean surface heat flow", HEAT_FLOW.text(flow.mean(), 1))
        st.metric("Highest surface heat flow", HEAT_FLOW.text(flow.max(), 1))
        st.metric(f"Mean at {shown.length.text(depth_m)} deep", shown.temperature.text(along_c.mean()))
        st.metric(f"Hottest at that depth{where}", shown.temperature.text(along_c.max()))
    section = solution.section
    st.caption(conditions_text(section, shown))
    show_notes(solution)
    aspect = section.depth_m * exaggeration(section) / section.width_m
    side_by_side = aspect > 0.75
    places = st.columns(2) if side_by_side else [st.container(), st.container()]
    for place, fill in zip(places, ("rocks", "anomaly"), strict=True):
        with place:
            show_output(
                solution,
                view,
                fill,
                520 if side_by_side else round(min(800 * aspect, 380)) + 135,
                side_by_side,
            )
    show_output(solution, view, "heat-flow", 280)
