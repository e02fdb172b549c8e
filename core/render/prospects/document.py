"""A4 pages that fill from the top with text, tables and figures, and turn when they are full."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..charts import Chart
from ..lettering import text_width_in, wrapped
from ..maps.picture import MapPicture
from ..maps.print_map import Box, draw_map
from ..still import draw_chart, drawing_lock

PAGE_IN = (8.27, 11.69)
MARGIN_IN = 0.7
WIDTH_IN = PAGE_IN[0] - 2 * MARGIN_IN
FLOOR_IN = PAGE_IN[1] - 0.8
IMAGE_DPI = 170
NOTE_PT = 7.8
HALF_PAGE_IN = 4.2  # two figures to a page, unless that would shrink their lettering too far
LEAST_SCALE = 0.6
LEADING = 1.42 / 72  # inches of line for each point of type
PARAGRAPH_GAP_IN = 0.08
COLUMN_GAP_IN = 0.1
INK, GREY, HEADING = "#1a1a1a", "#5a5a5a", "#b8431f"

KeyPlace = Literal["best", "lower left", "lower right"]


def text_height_in(text: str, size_pt: float) -> float:
    return len(wrapped(text, WIDTH_IN, size_pt)) * size_pt * LEADING + PARAGRAPH_GAP_IN


def _column_widths_in(
    header: list[str], rows: list[list[str]], width_in: float, size_pt: float
) -> np.ndarray:
    """Headers wrap first; then the widest cells do."""
    cells_in = np.array([[text_width_in(cell, size_pt) for cell in row] for row in rows]).max(axis=0)
    words_in = [max(text_width_in(word, size_pt, True) for word in [*name.split(), "."]) for name in header]
    least_in = COLUMN_GAP_IN + np.maximum(cells_in, words_in)
    caps_in = np.linspace(least_in.max(), 0.2, 200)
    least_in = np.minimum(
        least_in, next(cap for cap in caps_in if np.minimum(least_in, cap).sum() <= width_in)
    )
    headers_in = COLUMN_GAP_IN + np.array([text_width_in(name, size_pt, True) for name in header])
    wanted_in = np.maximum(headers_in - least_in, 0) + 1e-9
    widths_in = least_in + wanted_in * min(1, (width_in - least_in.sum()) / wanted_in.sum())
    return widths_in + (width_in - widths_in.sum()) / len(header)


class Document:
    """Positions are in inches from the top left corner."""

    def __init__(self, pages: PdfPages, footer: str) -> None:
        self._pages, self._footer = pages, footer
        self._start_page()

    def _start_page(self) -> None:
        self._figure, self.top_in = Figure(PAGE_IN), MARGIN_IN

    def turn_page(self) -> None:
        if self.top_in == MARGIN_IN:
            return
        footer_in = PAGE_IN[1] - 0.45
        self._write(wrapped(self._footer, WIDTH_IN - 0.5, 7.5)[0], MARGIN_IN, footer_in, 7.5, color=GREY)
        number = str(self._pages.get_pagecount() + 1)
        self._write(number, MARGIN_IN + WIDTH_IN, footer_in, 7.5, color=GREY, ha="right")
        self._pages.savefig(self._figure, dpi=IMAGE_DPI)
        self._start_page()

    @property
    def room_in(self) -> float:
        return FLOOR_IN - self.top_in

    def make_room(self, height_in: float) -> None:
        if height_in > self.room_in:
            self.turn_page()

    def _write(self, text: str, left_in: float, baseline_in: float, size_pt: float, **style: Any) -> None:
        place = left_in / PAGE_IN[0], 1 - baseline_in / PAGE_IN[1]
        style.setdefault("color", INK)
        self._figure.text(*place, text, fontsize=size_pt, parse_math=False, **style)

    def _rule(self, left_in: float, width_in: float, colour: str) -> None:
        ends = np.array([left_in, left_in + width_in]) / PAGE_IN[0]
        self._figure.add_artist(Line2D(ends, [1 - self.top_in / PAGE_IN[1]] * 2, color=colour, linewidth=0.5))

    def text(self, text: str, size_pt: float = 9.5, bold: bool = False, colour: str = INK) -> None:
        for line in wrapped(text, WIDTH_IN, size_pt, bold):
            self.make_room(size_pt * LEADING)
            self.top_in += size_pt * LEADING
            self._write(
                line,
                MARGIN_IN,
                self.top_in - 0.04,
                size_pt,
                color=colour,
                weight="bold" if bold else "normal",
            )
        self.top_in += PARAGRAPH_GAP_IN

    def note(self, text: str) -> None:
        self.text(text, NOTE_PT, colour=GREY)

    def title(self, text: str) -> None:
        """Starts a page."""
        self.turn_page()
        self.text(text, 17, bold=True, colour=HEADING)

    def heading(self, text: str, followed_by_in: float = 1.0) -> None:
        self.make_room(0.4 + followed_by_in)
        self.top_in += 0.06
        self.text(text, 11.5, bold=True, colour=HEADING)

    def table(
        self, table: pd.DataFrame, left_in: float = 0, width_in: float = WIDTH_IN, size_pt: float = 8
    ) -> None:
        """Columns share the width by their need; cells wrap, and the header repeats on a new page."""
        header = [str(name) for name in table.columns]
        rows = [
            [f"{cell:,g}" if isinstance(cell, float) else str(cell) for cell in row]
            for row in table.to_numpy(object)
        ]
        left_in += MARGIN_IN
        widths_in = _column_widths_in(header, rows, width_in, size_pt)
        starts_in = left_in + np.cumsum(widths_in) - widths_in

        def put(cells: list[str], bold: bool) -> None:
            lines = [
                wrapped(cell, room - COLUMN_GAP_IN + 0.01, size_pt, bold)
                for cell, room in zip(cells, widths_in, strict=True)
            ]
            height_in = max(map(len, lines)) * size_pt * LEADING + 0.05
            if self.top_in + height_in + 0.4 * bold > FLOOR_IN:
                self.turn_page()
                if not bold:
                    put(header, bold=True)
            for start_in, cell_lines in zip(starts_in, lines, strict=True):
                for number, line in enumerate(cell_lines, 1):
                    baseline_in = self.top_in + number * size_pt * LEADING - 0.015
                    self._write(line, start_in, baseline_in, size_pt, weight="bold" if bold else "normal")
            self.top_in += height_in
            self._rule(left_in, width_in, GREY if bold else "#dddddd")

        put(header, bold=True)
        for row in rows:
            put(row, bold=False)
        self.top_in += 0.14

    def _axes(self, left_in: float, top_in: float, width_in: float, height_in: float) -> Axes:
        box = np.array([MARGIN_IN + left_in, PAGE_IN[1] - top_in - height_in, width_in, height_in])
        return self._figure.add_axes(tuple(box / (PAGE_IN * 2)))

    def chart(
        self,
        chart: Chart,
        height_in: float,
        left_in: float,
        width_in: float,
        labels_in: float = 0.6,
        key_at: KeyPlace = "best",
    ) -> None:
        """Leaves the page's position as it was, so that charts can stand side by side."""
        axes = self._axes(
            left_in + labels_in, self.top_in + 0.3, width_in - labels_in - 0.1, height_in - 0.85
        )
        draw_chart(axes, chart)
        _shrink_lettering(axes)
        axes.locator_params(axis="x", nbins=5)
        _shrink_key(axes, key_at)

    def charts(self, charts: Sequence[Chart], height_in: float) -> None:
        self.make_room(height_in)
        for number, chart in enumerate(charts):
            self.chart(chart, height_in, number * WIDTH_IN / len(charts), WIDTH_IN / len(charts))
        self.top_in += height_in

    def map(self, picture: MapPicture, height_in: float, around_km: Box | None = None) -> None:
        """At most `height_in` high; a wide map takes less."""
        self.make_room(height_in)
        axes = self._axes(0.5, self.top_in + 0.3, WIDTH_IN - 1.35, height_in - 0.6)
        draw_map(axes, picture, around_km, key_points=6.5)
        _shrink_lettering(axes)
        axes.set_anchor("N")
        self.top_in += axes.get_position().height * PAGE_IN[1] + 0.6

    def picture(self, figure: Figure, caption: str) -> None:
        """A figure that was laid out for a page of its own, scaled down to fit this one."""
        width_in, height_in = figure.get_size_inches()
        scale = min(WIDTH_IN / width_in, max(HALF_PAGE_IN / height_in, LEAST_SCALE), 8.5 / height_in, 1)
        figure.set_dpi(1.2 * IMAGE_DPI * scale)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        self.make_room(scale * height_in + text_height_in(caption, NOTE_PT) + 0.05)
        axes = self._axes((WIDTH_IN - scale * width_in) / 2, self.top_in, scale * width_in, scale * height_in)
        axes.imshow(np.asarray(canvas.buffer_rgba())[..., :3], interpolation="none")
        axes.set_axis_off()
        self.top_in += scale * height_in + 0.05
        self.note(caption)
        self.top_in += 0.08


def _shrink_lettering(axes: Axes) -> None:
    axes.set_title(axes.get_title("left"), loc="left", fontsize=9.5, fontweight="bold", y=1)
    axes.tick_params(labelsize=7.5)
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set_fontsize(8)


def _shrink_key(axes: Axes, place: KeyPlace) -> None:
    if legend := axes.get_legend():
        handles, labels = (
            list(filter(None, legend.legend_handles)),
            [each.get_text() for each in legend.texts],
        )
        axes.legend(handles, labels, fontsize=6.5, loc=place, framealpha=0.85)


@contextmanager
def pdf_document(file: io.BytesIO, title: str, footer: str) -> Iterator[Document]:
    with drawing_lock, PdfPages(file, metadata={"Title": title, "Creator": "Hotrock"}) as pages:
        document = Document(pages, footer)
        yield document
        document.turn_page()
