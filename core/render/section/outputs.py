"""Each view of a result with its picture and its table, as the page, the command and the report use it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from ...section.model import Section
from ...section.network.comparison import Comparison
from ...section.solution import Solution
from ...tables import csv_text, label_synthetic
from . import figures, tables
from .network import comparison_panels
from .view import View, caption

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Output:
    """The chart and the table are made only when they are wanted."""

    section: Section
    chart: Callable[[], Any]
    table: Callable[[], pd.DataFrame]
    caption: str
    is_cross_section: bool = False
    synthetic_wells: bool = False

    @property
    def synthetic(self) -> bool:
        return self.synthetic_wells or self.section.has_synthetic_parts

    def figure(self) -> "Figure":
        from ..still import to_matplotlib

        chart = self.chart()
        return figures.section_figure(chart, self.section) if self.is_cross_section else to_matplotlib(chart)

    def content(self, kind: str) -> bytes | str:
        if kind == "csv":
            table = self.table()
            return csv_text(label_synthetic(table, self.synthetic))
        from ..still import image_bytes

        return image_bytes(self.figure(), kind, self.caption)


def solution_output(solution: Solution, view: View, name: str) -> Output:
    """`name` is 'heat-flow', 'wells' or one of `FILLS`."""
    output = partial(Output, solution.section, caption=caption(solution.section, view.units))
    if name == "heat-flow":
        return output(
            partial(figures.heat_flow_chart, solution, view), partial(tables.heat_flow_table, solution)
        )
    if name == "wells":
        return output(
            partial(figures.wells_chart, solution, view), partial(tables.wells_table, solution, view.geotherm)
        )
    chart = partial(figures.section_chart, solution, view, name)
    return output(chart, partial(tables.field_table, solution, view.geotherm), is_cross_section=True)


def logs_output(
    solution: Solution, view: View, compared: pd.DataFrame, source: str, synthetic: bool
) -> Output:
    words = f"{caption(solution.section, view.units)} {source}"
    chart, table = partial(figures.logs_chart, solution, view, compared), partial(tables.logs_table, compared)
    return Output(solution.section, chart, table, words, synthetic_wells=synthetic)


def network_output(comparison: Comparison, view: View) -> Output:
    section = comparison.solution.section
    chart, table = partial(comparison_panels, comparison, view), partial(tables.comparison_table, comparison)
    return Output(section, chart, table, caption(section, view.units))
