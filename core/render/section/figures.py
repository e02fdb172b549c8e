"""Charts of a solved section."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...section.anomaly import geotherm_c
from ...section.geometry import rings
from ...section.model import Section
from ...section.solution import Solution
from ..charts import Area, Axis, Chart, Contours, Field, Line, Mark, Panels, Points, Rule, round_step
from ..display import HEAT_FLOW
from ..style import MUTED, SERIES, ColourScale
from .overlays import arrows
from .view import FILLS, PROPERTIES, View, exaggeration, time_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INKS = {"rocks": "#8c1d04", "temperature": "#ffffff", "anomaly": "#333333"}
WELL_COLOUR, ARROW_COLOUR = "#00897b", "#1f4e9c"
LEGEND_WELLS = 7
DRAWN_READINGS = 20_000


def framed(title: str, section: Section, view: View, marks: Sequence[Mark]) -> Chart:
    length, stretch = view.length, exaggeration(section)
    depth = length.label("Depth") + ("" if stretch == 1 else f", stretched {stretch:g} times")
    return Chart(
        title,
        Axis(length.label("Distance"), (0, length(section.width_m))),
        Axis(depth, (0, length(section.depth_m)), downward=True),
        marks,
        equal_aspect=stretch == 1,
    )


def section_chart(solution: Solution, view: View, fill: str = "rocks") -> Chart:
    """Isotherms over the rocks, the temperature or the anomaly; or one of the properties."""
    section, length = solution.section, view.length
    x, z = length(solution.medium.x_m), length(solution.medium.z_m)
    if fill == "rocks":
        marks: list[Mark] = [
            Area(
                *length(_one_ring(rings(region))).T,
                name=section.rock(name).label,
                colour=section.rock(name).colour,
            )
            for name, region in solution.layout.regions.items()
        ]
    else:
        values, scale = view.coloured(solution, fill)
        marks = [Field(x, z, values, scale)]
    if fill in PROPERTIES:
        return framed(FILLS[fill], section, view, marks)
    if fill != "rocks":
        contacts = [length(ring) for region in solution.layout.regions.values() for ring in rings(region)]
        marks.append(_lines(contacts, width=0.6, colour=MUTED))
    temperature, when = view.units.temperature, time_text(section.conditions.years)
    if fill == "anomaly":
        title = f"Anomaly against {view.geotherm_text}, {when}"
        marks.append(Contours(x, z, values.round(2), round_step(scale.high, 4), colour=INKS[fill]))
    else:
        title = f"Isotherms ({temperature.symbol}), {when}"
        shown, step = temperature(solution.temperature_c).round(2), view.step(solution)
        plain = [Contours(x, z, shown, step, colour=INKS[fill])]
        marks += plain if fill == "rocks" else two_tone_isotherms(x, z, shown, step, scale)
    if view.arrows and fill != "anomaly":
        strokes, name = arrows(solution)
        colour = "#7fb2ff" if fill == "temperature" else ARROW_COLOUR
        marks.append(_lines(length(strokes), width=1.1, name=name, colour=colour))
    if section.wells:
        paths = [np.array([(well.x_m, 0), (well.x_m, section.depth_m)]) for well in section.wells]
        marks.append(
            _lines(map(length, paths), dashed=True, width=1.3, name="Virtual wells", colour=WELL_COLOUR)
        )
    return framed(title, section, view, marks)


def two_tone_isotherms(
    x: np.ndarray, z: np.ndarray, shown: np.ndarray, step: float, scale: ColourScale
) -> list[Mark]:
    """White where the colours are dark, and black where they are bright."""
    turn = step * ((0.4 * scale.low + 0.6 * scale.high) // step + 0.5)
    return [
        Contours(x, z, np.minimum(shown, turn), step, colour=INKS["temperature"]),
        Contours(x, z, np.maximum(shown, turn), step, colour="#000000"),
    ]


def property_panels(solution: Solution, view: View) -> Panels:
    fills = ("conductivity", "density", "heat-capacity")
    return Panels("Rock properties", [section_chart(solution, view, fill) for fill in fills], len(fills))


def heat_flow_chart(solution: Solution, view: View) -> Chart:
    flow = solution.surface_heat_flow_mw_m2
    margin = max(0.1 * np.ptp(flow), 1.0)  # or rounding errors in a flat curve would fill the chart
    return Chart(
        f"Surface heat flow, {time_text(solution.section.conditions.years)}",
        Axis(view.length.label("Distance"), (0, view.length(solution.section.width_m))),
        Axis(HEAT_FLOW.label("Heat flow"), (flow.min() - margin, flow.max() + margin)),
        [
            Line(view.length(solution.medium.x_m), flow, colour=SERIES[1]),
            Rule(y=float(flow.mean()), name=f"Mean {HEAT_FLOW.text(flow.mean(), 1)}"),
        ],
    )


def wells_chart(solution: Solution, view: View) -> Chart:
    temperature, length, depths_m = view.units.temperature, view.length, solution.nodes[1]
    marks = [
        Line(
            temperature(solution.at(well.x_m, depths_m)),
            length(depths_m),
            name=f"{well.name}, at {length(well.x_m):.4g} {length.symbol}",
        )
        for well in solution.section.wells
    ]
    plain = temperature(geotherm_c(solution, view.geotherm))
    marks.append(
        Line(
            plain,
            length(solution.medium.z_m),
            True,
            name=f"Plain geotherm: {view.geotherm_text}",
            colour=MUTED,
        )
    )
    return _depth_chart("Virtual wells", view, solution.section.depth_m, marks)


def logs_chart(solution: Solution, view: View, compared: pd.DataFrame) -> Chart:
    """Measured points, and in the same colour the model's curve at each well."""
    temperature, length = view.units.temperature, view.length
    deepest_m = min(1.15 * max(compared["depth_m"].max(), 1), solution.section.depth_m)
    depths_m = np.linspace(0, deepest_m, 120)
    many = compared["well"].nunique() > LEGEND_WELLS
    marks: list[Mark] = []
    for well, log in [("", compared)] if many else compared.groupby("well", sort=False):
        positions_m = log.groupby("well")["x_m"].mean().to_numpy()[:, None]
        curves = np.dstack(
            np.broadcast_arrays(temperature(solution.at(positions_m, depths_m)), length(depths_m))
        )
        drawn = log.iloc[:: 1 + len(log) // DRAWN_READINGS]
        marks += [
            _lines(curves, width=0.8 if many else 1.6, name=str(well) or "Model"),
            Points(
                temperature(drawn["temperature_c"].to_numpy()),
                length(drawn["depth_m"].to_numpy()),
                labels=drawn["well"].tolist(),
                name="Measured" * many,
                colour="" if many else SERIES[len(marks) // 2],
            ),
        ]
    return _depth_chart("Measured (points) and modelled (lines)", view, deepest_m, marks)


def _depth_chart(title: str, view: View, deepest_m: float, marks: Sequence[Mark]) -> Chart:
    depth = Axis(view.length.label("Depth"), (0, view.length(deepest_m)), downward=True)
    return Chart(title, Axis(view.units.temperature.label("Temperature")), depth, marks)


def section_figure(chart: Chart, section: Section) -> "Figure":
    """For export: as tall as the section needs, with the legend beside the picture and not on it."""
    from matplotlib.figure import Figure

    from ..still import draw_chart

    stretch = exaggeration(section)
    height_in = min(6.4 * section.depth_m * stretch / section.width_m, 6.0)
    figure = Figure((9.0, height_in + 1.5), layout="compressed")
    draw_chart(axes := figure.add_subplot(), chart)
    axes.set_aspect(stretch)
    axes.grid(visible=False)
    if legend := axes.get_legend():
        coloured = any(isinstance(mark, Field) for mark in chart.marks)
        legend.set_loc("upper left")
        legend.set_bbox_to_anchor(
            (1 + (1.0 if coloured else 0.1) / (height_in / axes.get_data_ratio() / stretch), 1)
        )
        legend.set_frame_on(False)
    return figure


def _one_ring(outlines: list[np.ndarray]) -> np.ndarray:
    """Islands and holes as one outline, joined by seams that have no area."""
    return np.concatenate([part for outline in outlines for part in (outline, outlines[0][:1])])


def _lines(lines: Iterable[np.ndarray], **style: Any) -> Line:
    """Many (vertices, 2) lines as one mark."""
    gap = np.full((1, 2), np.nan)
    x, y = np.concatenate([gap, *(part for line in lines for part in (line, gap))]).T
    return Line(x, y, **style)
