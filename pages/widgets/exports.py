"""Figures and tables on a page, each with its export menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from core.render.charts import Chart, Panels
from core.render.interactive import to_plotly
from core.render.style import file_stem
from core.tables import csv_text, label_synthetic

from .downloading import download_button

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Makers = Mapping[str, Callable[[], bytes | str]]

FORMATS = {
    "png": ("PNG, 300 dpi", "image/png"),
    "pdf": ("PDF", "application/pdf"),
    "svg": ("SVG", "image/svg+xml"),
    "tif": ("GeoTIFF", "image/tiff"),
    "gpkg": ("GeoPackage", "application/geopackage+sqlite3"),
    "csv": ("CSV", "text/csv"),
    "html": ("Web map (HTML)", "application/octet-stream"),
    "json": ("JSON", "application/json"),
    "zip": ("Zip", "application/zip"),
}
PLOTLY_CONFIG = {"displaylogo": False, "modeBarButtonsToRemove": ["toImage"]}
TABLE_ROWS_SHOWN = 20_000


def export_menu(name: str, makers: Makers, label: str = "Export", **button: Any) -> None:
    """`name` is the files' name, and must be unique on the page."""
    with st.popover(
        label, icon=":material/download:", key=f"export.{name}", **(button or {"type": "tertiary"})
    ):
        for kind, make in makers.items():
            title, mime = FORMATS[kind]
            file_name = f"{file_stem(name)}.{kind}"
            download_button(title, make, file_name, f"export.{name}.{kind}", mime=mime, width="stretch")


def image_makers(draw: "Chart | Panels | Callable[[], Figure]", note: str) -> Makers:
    """`note` is printed under the figure: name the data there, and say if they are synthetic."""

    def make(kind: str) -> bytes:
        from core.render.still import image_bytes, to_matplotlib

        return image_bytes(draw() if callable(draw) else to_matplotlib(draw), kind, note)

    return {kind: partial(make, kind) for kind in ("png", "pdf", "svg")}


def csv_maker(table: pd.DataFrame | Callable[[], pd.DataFrame], synthetic: bool) -> Makers:
    def make() -> bytes:
        rows = table() if callable(table) else table
        text = csv_text(label_synthetic(rows, synthetic))
        return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark

    return {"csv": make}


def show_plotly(figure: Any, name: str, makers: Makers, turn: int = 0, **settings: Any) -> Any:
    """For figures beyond `Chart`, such as 3D scenes; give `image_makers` their still twin.

    With `on_select`, dragging selects, and a new `turn` clears the selection.
    """
    if "on_select" in settings:
        figure.layout.dragmode = "select"
    selection = st.plotly_chart(
        figure, key=f"chart.{name}.{turn}", config=PLOTLY_CONFIG, alt=name, **settings
    )
    export_menu(name, makers)
    return selection


def show_chart(chart: Chart, note: str, height_px: int = 380, name: str = "", **settings: Any) -> Any:
    return show_plotly(
        to_plotly(chart, height_px), name or chart.title, image_makers(chart, note), **settings
    )


def show_panels(panels: Panels, note: str, height_px: int = 300) -> None:
    for first in range(0, len(panels.charts), panels.columns):
        row = enumerate(panels.charts[first : first + panels.columns], first)
        for column, (number, chart) in zip(st.columns(panels.columns), row, strict=False):
            key = f"chart.{panels.title}.{number}"
            column.plotly_chart(to_plotly(chart, height_px), key=key, config=PLOTLY_CONFIG, alt=chart.title)
    export_menu(panels.title, image_makers(panels, note))


def show_table(table: pd.DataFrame, name: str, synthetic: bool, **settings: Any) -> Any:
    selection = st.dataframe(
        table.head(TABLE_ROWS_SHOWN), hide_index=True, placeholder="", alt=name, **settings
    )
    if len(table) > TABLE_ROWS_SHOWN:
        st.caption(f"The first {TABLE_ROWS_SHOWN:,} of {len(table):,} rows; the export holds them all.")
    export_menu(name, csv_maker(table, synthetic))
    return selection
