"""Where the classes lie: the 3D scatter with its still twin, and the map."""

from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from ...reservoirs import Classes
from ..charts import Axis, Chart, Line
from ..style import MUTED, for_html, for_matplotlib
from .clusters import class_points, component_labels, drawn_members, thinned_title
from .naming import class_colour, class_title

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SCENE_TITLE = "Classes on three principal components"
MAP_TITLE = "Map of the classes"
_MAP_ASPECT = 1.7


def has_scene(classes: Classes) -> bool:
    return len(classes.reservoirs.features) >= 3


def scene_plotly(classes: Classes, height_px: int) -> go.Figure:
    points, names = classes.components(classes.reservoirs.values), classes.reservoirs.about["name"].to_numpy()
    traces = [
        {
            "type": "scatter3d",
            "mode": "markers",
            **dict(zip("xyz", points[rows].T, strict=True)),
            "name": for_html(class_title(name)),
            "text": [for_html(each) for each in names[rows]],
            "hoverinfo": "text+name",
            "marker": {"size": 4 if len(points) < 500 else 2, "color": class_colour(label)},
        }
        for label, (name, rows) in enumerate(zip(classes.names, drawn_members(classes), strict=True))
    ]
    axes = zip("xyz", component_labels(classes), strict=True)
    scene = {
        f"{axis}axis": {"title": {"text": text, "font": {"size": 11}}, "nticks": 5} for axis, text in axes
    }
    layout = {
        "title": {"text": thinned_title(SCENE_TITLE, classes), "font": {"size": 15}},
        "height": height_px,
        "margin": {"l": 0, "r": 0, "t": 40, "b": 0},
        "showlegend": False,
        "scene": scene
        | {"aspectmode": "cube", "camera": {"eye": {"x": 1.5, "y": -1.5, "z": 0.8}, "center": {"z": -0.2}}},
    }
    return go.Figure(traces, layout, _validate=False)


def scene_still(classes: Classes) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure((7.2, 6.0), layout="constrained")
    axes = figure.add_subplot(projection="3d")
    points = classes.components(classes.reservoirs.values)
    for label, (name, rows) in enumerate(zip(classes.names, drawn_members(classes), strict=True)):
        size = 24 if len(points) < 500 else 5
        axes.scatter(
            *points[rows].T, s=size, color=class_colour(label), label=for_matplotlib(class_title(name))
        )
    axes.set(**dict(zip(("xlabel", "ylabel", "zlabel"), component_labels(classes), strict=True)))
    axes.set_title(thinned_title(SCENE_TITLE, classes), loc="left", fontsize=11, fontweight="bold")
    axes.set_box_aspect(None, zoom=0.88)
    axes.tick_params(labelsize=8)
    axes.legend(fontsize=8)
    return figure


def placed(classes: Classes) -> int:
    """How many reservoirs have coordinates."""
    return len(classes.reservoirs.about.reindex(columns=["longitude", "latitude"]).dropna())


def map_chart(classes: Classes) -> Chart:
    x, y = classes.reservoirs.about[["longitude", "latitude"]].to_numpy().T
    title = thinned_title(MAP_TITLE, classes)
    if not classes.reservoirs.geographic:
        return Chart(
            title, Axis("x, as in the file"), Axis("y, as in the file"), class_points(classes, x, y), True
        )
    from ..borders import border_lines

    if np.nanmax(x % 360) - np.nanmin(x % 360) < np.nanmax(x) - np.nanmin(x) - 180:  # across the date line
        x = x % 360
    (west, south), (east, north) = np.nanmin([x, y], axis=1), np.nanmax([x, y], axis=1)
    stretch = 1 / max(np.cos(np.radians((south + north) / 2)), 0.1)
    reach = 0.6 * max(north - south, (east - west) / stretch / _MAP_ASPECT, 0.05)
    middle, across = np.array([west + east, south + north]) / 2, min(reach * stretch * _MAP_ASPECT, 200)
    box = (middle[0] - across, max(middle[1] - reach, -90), middle[0] + across, min(middle[1] + reach, 90))
    marks = [Line(*border_lines(*box), colour=MUTED, width=1), *class_points(classes, x, y)]
    axes = Axis("Longitude (°)", box[::2]), Axis("Latitude (°)", box[1::2])
    return Chart(title, *axes, marks, equal_aspect=True, y_stretch=stretch)
