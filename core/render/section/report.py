"""The rock model's figures for the project report."""

from matplotlib.figure import Figure

from ...section.shelf import TRANSECT, Shelf
from ...section.solution import solve_drawing
from ...store.project import Project
from ..display import UnitSystem
from ..still import drawing_lock, to_matplotlib
from .figures import heat_flow_chart, section_chart, section_figure, wells_chart
from .view import View, caption


def report_figures(project: Project, units: UnitSystem) -> list[tuple[Figure, str]]:
    """The section on view, unless it is an untouched example. One that cannot be solved is refused."""
    shelf = Shelf(project)
    section = shelf.current()
    if shelf.current_id not in shelf.edited or (project.get(TRANSECT) and not section.shapes):
        return []
    solution, view = solve_drawing(section), View.saved_in(project, units)
    note = " ".join([caption(section, units), *solution.notes])
    charts = [heat_flow_chart(solution, view), *([wells_chart(solution, view)] if section.wells else [])]
    with drawing_lock:
        pictures = [section_chart(solution, view, fill) for fill in ("rocks", "anomaly")]
        figures = [*(section_figure(chart, section) for chart in pictures), *map(to_matplotlib, charts)]
    return [(figure, f"{chart.title}. {note}") for figure, chart in zip(figures, pictures + charts, strict=True)]
