"""Charts -> plotly figures. Traces are plain dicts, which spares plotly's slow validation."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from . import charts
from .style import MUTED, ColourScale, for_html

WEBGL_POINTS = 1_500
Trace = dict[str, Any]


def to_plotly(chart: charts.Chart, height_px: int = 380) -> go.Figure:
    traces, rules, in_legend = [], [], {""}
    for mark, colour in chart.coloured_marks():
        if isinstance(mark, charts.Rule):
            rules.append(_rule(mark))
            continue
        trace = {"name": for_html(mark.name), "legendgroup": for_html(mark.name), **_trace(mark, colour)}
        traces.append({**trace, "showlegend": mark.name not in in_legend})
        in_legend.add(mark.name)
    layout = {
        "title": {"text": for_html(chart.title), "font": {"size": 15}},
        "height": height_px,
        "margin": {"l": 10, "r": 10, "t": 40 if chart.title else 10, "b": 10},
        "xaxis": _axis(chart.x),
        "yaxis": _axis(chart.y)
        | ({"scaleanchor": "x", "scaleratio": chart.y_stretch} if chart.equal_aspect else {}),
        "legend": {
            "orientation": "h",
            "yref": "container",
            "y": 0,
            "yanchor": "bottom",
            "itemsizing": "constant",
        },
        "shapes": rules,
        "hovermode": "closest",
    }
    for mark in chart.marks:  # names such as '007' must not be taken for numbers
        if isinstance(mark, charts.Bars) and not isinstance(mark.labels, np.ndarray):
            layout["yaxis" if mark.horizontal else "xaxis"] |= {"type": "category", "showgrid": False}  # type: ignore[operator]
        if isinstance(mark, charts.Field) and not isinstance(mark.x, np.ndarray):
            for axis in ("xaxis", "yaxis"):
                layout[axis] |= {"type": "category", "showgrid": False}  # type: ignore[operator]
    return go.Figure(traces, layout, _validate=False)


def colour_axis(scale: ColourScale, prefix: str = "c") -> Trace:
    """The keys that put a trace on a colour scale; heat maps name their range with 'z'."""
    stops = scale.stops()
    return {
        "colorscale": [[number / (len(stops) - 1), stop] for number, stop in enumerate(stops)],
        f"{prefix}min": scale.low,
        f"{prefix}max": scale.high,
        "showscale": True,
        "colorbar": {"title": {"text": for_html(scale.label), "side": "right"}, "thickness": 14},
    }


def _axis(axis: charts.Axis) -> Trace:
    settings: Trace = {"title": {"text": for_html(axis.label)}, "zeroline": False, "constrain": "domain"}
    settings |= {"type": "log"} if axis.log else {"exponentformat": "none"}
    if axis.limits:
        limits = list(np.log10(axis.limits) if axis.log else axis.limits)
        return settings | {"range": limits[::-1] if axis.downward else limits}
    return settings | {"autorange": "reversed" if axis.downward else True}


def _rule(rule: charts.Rule) -> Trace:
    if rule.x is None:
        ends: Trace = {"xref": "paper", "x0": 0, "x1": 1, "y0": rule.y, "y1": rule.y}
    else:
        ends = {"yref": "paper", "y0": 0, "y1": 1, "x0": rule.x, "x1": rule.x}
    # A profile is at its warmest, on the right, where a level rule crosses it.
    position, anchor = ("start", "left") if rule.x is None else ("end", "right")
    label = {"text": for_html(rule.name), "textposition": position, "xanchor": anchor, "font": {"size": 11}}
    return {
        "type": "line",
        "line": {"color": rule.colour or MUTED, "dash": "dash", "width": 1.5},
        "label": label,
        **ends,
    }


def _values(values: Any) -> Any:
    """Numbers travel to the browser as typed arrays; names are escaped."""
    array = np.asarray(values)
    return array.astype(float) if array.dtype.kind in "fiub" else [for_html(name) for name in values]


def _trace(mark: charts.Mark, colour: str) -> Trace:
    match mark:
        case charts.Line():
            line = {"color": colour, "width": mark.width, "dash": "dash" if mark.dashed else "solid"}
            mode = "lines+markers" if mark.markers else "lines"
            return {"type": "scatter", "mode": mode, "x": _values(mark.x), "y": _values(mark.y), "line": line}
        case charts.Points():
            return _points(mark, colour)
        case charts.Band():
            along = np.concatenate([np.asarray(mark.along), np.asarray(mark.along)[::-1]])
            across = np.concatenate([np.asarray(mark.low), np.asarray(mark.high)[::-1]])
            return _trace(charts.Area(*((across, along) if mark.along_y else (along, across)), 0.22), colour)
        case charts.Area():
            filled = {"fill": "toself", "fillcolor": colour, "opacity": mark.opacity, "hoverinfo": "skip"}
            return {"type": "scatter", "mode": "none", "x": _values(mark.x), "y": _values(mark.y), **filled}
        case charts.Bars():
            label_axis, value_axis = "yx" if mark.horizontal else "xy"
            bars = {
                label_axis: _values(mark.labels),
                value_axis: _values(mark.values),
                "marker": {"color": colour},
            }
            if mark.errors is not None:
                bars[f"error_{value_axis}"] = {"array": _values(mark.errors), "color": MUTED, "thickness": 1}
            return {"type": "bar", "orientation": "h" if mark.horizontal else "v", **bars}
        case charts.Box():
            return {
                "type": "box",
                "x0": for_html(mark.label),
                "y": _values(mark.values),
                "marker": {"color": colour},
            }
        case charts.Field():
            cells = {"x": _values(mark.x), "y": _values(mark.y), "z": mark.values.astype(np.float32)}
            printed = {"texttemplate": f"%{{z:{mark.cell_format}}}"} if mark.cell_format else {}
            hover = {"hoverongaps": False, "hovertemplate": "%{x}, %{y}: %{z:.4~g}<extra></extra>"}
            return {"type": "heatmap", **cells, **printed, **hover, **colour_axis(mark.scale, "z")}
        case charts.Contours():
            levels = charts.contour_levels(mark.values, mark.step)
            first, last = (levels[0], levels[-1]) if levels.size else (1e30, 1e30)
            lines = {"start": first, "end": last, "size": mark.step, "coloring": "none", "showlabels": True}
            return {
                "type": "contour",
                **{"x": mark.x, "y": mark.y, "z": mark.values.astype(np.float32)},
                "contours": lines | {"labelfont": {"color": colour, "size": 11}},
                "line": {"color": colour, "width": 1},
                "hoverinfo": "skip",
            }
    raise TypeError(mark)


def _points(mark: charts.Points, colour: str) -> Trace:
    marker: Trace = {"color": colour, "size": mark.size, "opacity": mark.opacity}
    marker["symbol"] = "x" if mark.crosses else "circle"
    if mark.scale:
        marker |= {"color": _values(mark.values), **colour_axis(mark.scale)}
    trace = {"mode": "markers", "x": _values(mark.x), "y": _values(mark.y), "marker": marker}
    trace["hovertemplate"] = "%{x:,.5~g}, %{y:,.5~g}<extra></extra>"
    if mark.labels is not None:
        trace["text"] = [for_html(label) for label in mark.labels]
        trace["hovertemplate"] = "%{text}<br>" + trace["hovertemplate"]
    if mark.ids is not None:
        trace["customdata"] = np.asarray(mark.ids).tolist()
    return {"type": "scattergl" if np.size(mark.x) > WEBGL_POINTS else "scatter", **trace}
