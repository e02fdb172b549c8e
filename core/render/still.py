"""Charts -> matplotlib figures -> PNG, PDF and SVG."""

import io
import logging
import threading
from typing import Any

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from . import charts
from .lettering import wrapped
from .style import MUTED, ColourScale, for_matplotlib

DPI = 300
CAPTION_PT = 7.5
RASTERISED_POINTS = 5_000

# matplotlib's own font lacks Chinese, Japanese and Korean; it takes such letters from the next in its list.
EAST_ASIAN_FONTS = (
    *("Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback"),  # Linux
    *("Hiragino Sans", "Arial Unicode MS"),  # macOS
    *("Yu Gothic", "Microsoft YaHei", "Malgun Gothic"),  # Windows
)
rcParams["font.family"] += [name for name in EAST_ASIAN_FONTS if name in font_manager.get_font_names()]
logging.getLogger(font_manager.__name__).addFilter(
    lambda record: "font weight" not in record.msg
)  # some have no bold

# matplotlib's maths parser, which log axes use, is shared between threads.
drawing_lock = threading.RLock()


def to_matplotlib(drawing: charts.Chart | charts.Panels) -> Figure:
    if isinstance(drawing, charts.Chart):
        figure = Figure((7.2, 5.0), layout="constrained")
        draw_chart(figure.add_subplot(), drawing)
        return figure
    columns = min(drawing.columns, len(drawing.charts))
    rows = -(-len(drawing.charts) // columns)
    figure = Figure((max(3.4 * columns, 7.2), 3.4 * rows + 0.7), layout="constrained")
    figure.suptitle(for_matplotlib(drawing.title), fontweight="bold")
    for number, chart in enumerate(drawing.charts, 1):
        draw_chart(figure.add_subplot(rows, columns, number), chart)
    return figure


def add_caption(figure: Figure, caption: str) -> Figure:
    lines = "\n".join(wrapped(caption, 0.96 * figure.get_figwidth(), CAPTION_PT))
    figure.supxlabel(for_matplotlib(lines), x=0.01, ha="left", fontsize=CAPTION_PT, color="#444444")
    return figure


def image_bytes(figure: Figure, kind: str, caption: str = "") -> bytes:
    """`kind` is png, pdf or svg."""
    image = io.BytesIO()
    options: dict[str, Any] = {"pil_kwargs": {"compress_level": 3}} if kind == "png" else {}
    with drawing_lock:
        (add_caption(figure, caption) if caption else figure).savefig(image, format=kind, dpi=DPI, **options)
    return image.getvalue()


def colour_mapping(scale: ColourScale) -> dict[str, Any]:
    return {"cmap": scale.name, "norm": Normalize(scale.low, scale.high)}


def add_colour_bar(axes: Axes, scale: ColourScale, **placing: Any) -> None:
    placing = placing or {"cax": axes.inset_axes((1.03, 0, 0.03, 1))}
    bar = axes.figure.colorbar(ScalarMappable(**colour_mapping(scale)), **placing)
    if scale.least_tick_step:
        bar.ax.locator_params(axis="y", integer=True)
    bar.set_label(for_matplotlib(scale.label), fontsize=9)
    bar.ax.tick_params(labelsize=8)


def draw_chart(axes: Axes, chart: charts.Chart) -> None:
    legend: dict[str, Any] = {}
    for mark, colour in chart.coloured_marks():
        artist = _draw_mark(axes, mark, colour, chart)
        if mark.name and artist is not None:
            legend.setdefault(for_matplotlib(mark.name), artist)
    if scale := next(filter(None, (getattr(mark, "scale", None) for mark in chart.marks)), None):
        add_colour_bar(axes, scale)
    for name, axis in (("x", chart.x), ("y", chart.y)):
        axes.set(**{f"{name}label": for_matplotlib(axis.label)})
        axes.set(
            **({f"{name}scale": "log"} if axis.log else {}),
            **({f"{name}lim": axis.limits} if axis.limits else {}),
        )
        getattr(axes, f"{name}axis").set_inverted(axis.downward)
    axes.set_title(for_matplotlib(chart.title), loc="left", fontsize=11, fontweight="bold", wrap=True)
    axes.tick_params(labelsize=8.5)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    if not any(isinstance(mark, charts.Field) for mark in chart.marks):
        axes.grid(color="#e6e6e6", linewidth=0.6)
    if chart.equal_aspect:
        axes.set_aspect(chart.y_stretch)
    if legend:
        axes.legend(legend.values(), legend.keys(), fontsize=8, framealpha=0.85, loc="best")


def _draw_mark(axes: Axes, mark: charts.Mark, colour: str, chart: charts.Chart) -> Any:
    match mark:
        case charts.Line():
            style = ("--" if mark.dashed else "-") + ("o" if mark.markers else "")
            return axes.plot(mark.x, mark.y, style, color=colour, linewidth=0.75 * mark.width, markersize=4)[
                0
            ]
        case charts.Points():
            paint = {"c": mark.values, **colour_mapping(mark.scale)} if mark.scale else {"color": colour}
            shape: dict[str, Any] = {"marker": "x", "linewidths": 1} if mark.crosses else {"linewidths": 0}
            many = np.size(mark.x) > RASTERISED_POINTS
            return axes.scatter(
                mark.x, mark.y, 0.7 * mark.size**2, alpha=mark.opacity, rasterized=many, **paint, **shape
            )
        case charts.Band():
            fill = axes.fill_betweenx if mark.along_y else axes.fill_between
            return fill(mark.along, mark.low, mark.high, color=colour, alpha=0.22, linewidth=0)
        case charts.Area():
            return axes.fill(mark.x, mark.y, color=colour, alpha=mark.opacity, linewidth=0)[0]
        case charts.Bars():
            return _draw_bars(
                axes, mark, colour, [each for each in chart.marks if isinstance(each, charts.Bars)]
            )
        case charts.Box():
            labels = list(dict.fromkeys(each.label for each in chart.marks if isinstance(each, charts.Box)))
            box = axes.boxplot(
                mark.values, positions=[labels.index(mark.label)], widths=0.5, patch_artist=True
            )
            box["boxes"][0].set(facecolor=colour, alpha=0.6)
            box["medians"][0].set(color="black")
            axes.set_xticks(range(len(labels)), map(for_matplotlib, labels))
            return box["boxes"][0]
        case charts.Field():
            return _draw_field(axes, mark)
        case charts.Contours():
            levels = charts.contour_levels(mark.values, mark.step)
            if levels.size:
                lines = axes.contour(mark.x, mark.y, mark.values, levels, colors=colour, linewidths=0.6)
                axes.clabel(lines, fontsize=7, fmt="%g")
            return None
        case charts.Rule():
            across: Any = axes.axhline if mark.x is None else axes.axvline
            return across(
                mark.y if mark.x is None else mark.x, color=mark.colour or MUTED, linestyle="--", linewidth=1
            )
    raise TypeError(mark)


def _positions(axis: Any, labels: Any) -> np.ndarray:
    """Numbers stand for themselves; names go on the axis at 0, 1, 2..."""
    if isinstance(labels, np.ndarray):
        return labels
    slanted = axis.axis_name == "x" and sum(map(len, labels)) > 45
    slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axis.set_ticks(range(len(labels)), [for_matplotlib(label) for label in labels], **slant)
    return np.arange(len(labels))


def _draw_bars(axes: Axes, mark: charts.Bars, colour: str, group: list[charts.Bars]) -> Any:
    centres = _positions(axes.yaxis if mark.horizontal else axes.xaxis, mark.labels)
    width = 0.8 * (np.diff(centres).min() if len(centres) > 1 else 1) / len(group)
    centres = centres + width * ([each is mark for each in group].index(True) - (len(group) - 1) / 2)
    style: dict[str, Any] = {"color": colour, "error_kw": {"ecolor": "#555555", "linewidth": 0.8}}
    if mark.horizontal:
        return axes.barh(centres, mark.values, width, xerr=mark.errors, **style)
    return axes.bar(centres, mark.values, width, yerr=mark.errors, **style)


def _draw_field(axes: Axes, mark: charts.Field) -> None:
    x, y = _positions(axes.xaxis, mark.x), _positions(axes.yaxis, mark.y)
    axes.pcolormesh(x, y, mark.values, shading="nearest", rasterized=True, **colour_mapping(mark.scale))
    if mark.cell_format:
        dark = mark.scale.brightness(mark.values) < 0.51
        for row, column in np.argwhere(np.isfinite(mark.values)):
            ink = "white" if dark[row, column] else "black"
            text = format(mark.values[row, column], mark.cell_format)
            axes.text(x[column], y[row], text, ha="center", va="center", fontsize=8, color=ink)
