"""Figures of predictions: among the samples, and as a depth track."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...conductivity.forecast import Forecast
from ...conductivity.prediction import RESULTS
from ...conductivity.quantities import CONDUCTIVITY
from ...conductivity.samples import Samples
from ...conductivity.study import Study
from ..charts import Axis, Band, Chart, Line, Mark, Panels, Points
from ..display import UnitSystem
from ..style import ACCENT, MUTED, SERIES
from .samples import CONDUCTIVITY_AXIS, MEASURED, figure_note, panels, sample_points, shown

if TYPE_CHECKING:
    import plotly.graph_objects as go
    from matplotlib.figure import Figure

MOST_POINTS = 3_000
TRACK_POINTS = 1_500
OUTSIDE = "Unlike the samples"

_TRACK_HEIGHT_PX = 640


def prediction_panels(samples: Samples, predicted: pd.DataFrame) -> Panels:
    step = -(-len(predicted) // MOST_POINTS)
    drawn, charts = predicted.iloc[::step], []
    outside, y = (drawn["outside_range"] != "").to_numpy(), shown(drawn, CONDUCTIVITY)
    for quantity in samples.predictors:
        if quantity.name not in drawn or drawn[quantity.name].isna().all():
            continue
        x, size = shown(drawn, quantity), 12 if len(drawn) == 1 else 6
        marks: list[Mark] = [sample_points(samples, quantity, MUTED)]
        if len(drawn) == 1:
            marks.append(
                Line(np.repeat(x, 2), drawn[RESULTS[1:]].iloc[0], colour=ACCENT if outside[0] else MEASURED)
            )
        for rows, name, colour in ((~outside, "Predicted", MEASURED), (outside, OUTSIDE, ACCENT)):
            if rows.any():
                marks.append(
                    Points(x[rows], y[rows], size=size, crosses=name == OUTSIDE, name=name, colour=colour)
                )
        charts.append(Chart(quantity.label, Axis(quantity.heading), CONDUCTIVITY_AXIS, marks))
    return panels("Predictions among the samples" + f", one row in {step}" * (step > 1), charts)


def track_panels(
    samples: Samples, predicted: pd.DataFrame, intervals: pd.DataFrame, units: UnitSystem
) -> Panels:
    """The input curves, then conductivity. A long log is drawn as the medians of runs of rows."""
    logged = predicted.loc[intervals["top_m"].min() : intervals["base_m"].max()]
    numbers = logged.select_dtypes("number").assign(outside=logged["outside_range"] != "").reset_index()
    drawn = numbers.groupby(np.arange(len(numbers)) // -(-len(numbers) // TRACK_POINTS)).median()
    depths = units.length(drawn["depth_m"].to_numpy())
    depth = Axis(units.length.label("Measured depth"), (depths[0], depths[-1]), downward=True)
    charts = [
        Chart("", Axis(each.heading), depth, [Line(shown(drawn, each), depths, width=1, colour=MUTED)])
        for each in samples.predictors
        if each.name in drawn and drawn[each.name].notna().any()
    ]
    best, low, high = (drawn[name].to_numpy() for name in RESULTS)
    known = np.flatnonzero(np.isfinite(best))
    runs = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    # Each run closes on itself, so that one band serves however many gaps there are.
    rows = np.concatenate([np.r_[run[0], run, run[-1]] for run in runs])
    inner = np.concatenate([np.r_[False, np.ones(len(run), bool), False] for run in runs])
    left, right = (np.where(inner, side[rows], best[rows]) for side in (low, high))
    parts = intervals.iloc[1:]
    steps = units.length(parts[["top_m", "base_m"]].to_numpy().ravel())
    marks: list[Mark] = [
        Band(depths[rows], left, right, along_y=True, name="90% interval", colour=SERIES[5]),
        Line(best, depths, width=1, name="Predicted", colour=MEASURED),
    ]
    if (outside := drawn["outside"].to_numpy() > 0).any():
        marks.append(Points(best[outside], depths[outside], size=4, name=OUTSIDE, colour=ACCENT))
    marks.append(
        Line(parts[CONDUCTIVITY.name].repeat(2), steps, width=3, name="Harmonic mean", colour=SERIES[2])
    )
    charts.append(Chart("", CONDUCTIVITY_AXIS, depth, marks))
    return Panels("Conductivity along the log", charts, len(charts))


def _track_widths(tracks: Panels) -> np.ndarray:
    return np.r_[np.ones(len(tracks.charts) - 1), 2.2]


def track_plotly(tracks: Panels) -> "go.Figure":
    """The tracks on one depth axis, so that they zoom together."""
    from ..interactive import to_plotly

    figures = [to_plotly(chart, _TRACK_HEIGHT_PX) for chart in tracks.charts]
    edges = np.r_[0, _track_widths(tracks).cumsum()] / _track_widths(tracks).sum()
    joined = to_plotly(Chart("", Axis(), tracks.charts[0].y, []), _TRACK_HEIGHT_PX)
    for number, figure in enumerate(figures):
        suffix = number + 1 if number else ""
        place = {"domain": [edges[number], edges[number + 1] - 0.025], "anchor": "y", "showgrid": True}
        joined.layout[f"xaxis{suffix}"] = figure.layout.xaxis.to_plotly_json() | place
        joined.add_traces([trace.update(xaxis=f"x{suffix}") for trace in figure.data])
    return joined


def _track_figure(tracks: Panels) -> "Figure":
    from matplotlib.figure import Figure

    from ..still import draw_chart

    figure = Figure((max(7.2, 2.0 * _track_widths(tracks).sum()), 9.0), layout="constrained")
    figure.suptitle(tracks.title, fontweight="bold")
    every = figure.subplots(1, len(tracks.charts), sharey=True, width_ratios=list(_track_widths(tracks)))
    for axes, chart in zip(every, tracks.charts, strict=True):
        draw_chart(axes, chart)
        axes.label_outer()
    return figure


def forecast_figure(study: Study, forecast: Forecast, units: UnitSystem) -> "Figure":
    from ..still import to_matplotlib

    if forecast.along_log:
        return _track_figure(track_panels(study.samples, forecast.predicted, forecast.means, units))
    return to_matplotlib(prediction_panels(study.samples, forecast.predicted))


def forecast_note(study: Study, forecast: Forecast) -> str:
    return " ".join(
        [figure_note(study, forecast.synthetic), forecast.headline(), *forecast.cautions, *forecast.notes]
    )


def with_shown_depths(table: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    depths = [name for name in ("depth_m", "top_m", "base_m") if name in table]
    converted = table.assign(**{name: units.length(table[name].to_numpy()) for name in depths})
    return converted.rename(columns={name: name[:-1] + units.length.symbol for name in depths})
