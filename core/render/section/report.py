"""The rock model's figures for the project report."""

from matplotlib.figure import Figure

from ...section.shelf import Shelf
from ...section.solution import solve_drawing
from ...store.project import Project
from ..display import UnitSystem
from ..still import drawing_lock
from .outputs import solution_output
from .view import View


def report_figures(project: Project, units: UnitSystem) -> list[tuple[Figure, str]]:
    """The section on view, unless it is empty or an untouched example.

    One with a refused shape raises `InputError`.
    """
    shelf = Shelf(project)
    section = shelf.current()
    if shelf.current_id not in shelf.edited or not section.shapes:
        return []
    solution, view = solve_drawing(section), View.saved_in(project, units)
    names = ["rocks", "anomaly", "heat-flow", *["wells"] * bool(section.wells)]
    outputs = [solution_output(solution, view, name) for name in names]
    with drawing_lock:
        return [(output.figure(), " ".join([output.caption, *solution.notes])) for output in outputs]
