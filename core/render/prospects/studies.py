"""The other studies' parts of the report."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ...store.project import Project
from ..display import UnitSystem

if TYPE_CHECKING:
    from matplotlib.figure import Figure

StudyFigures = Callable[[], "list[tuple[Figure, str]]"]
_TITLES = {
    "shallow": "Shallow 3D",
    "section": "Rock model",
    "reservoirs": "Reservoirs",
    "conductivity": "Conductivity",
}


def study_figures(project: Project, units: UnitSystem) -> dict[str, StudyFigures]:
    """By title. Each is imported and drawn when the report reaches it, and is empty if untouched."""

    def draw(package: str) -> "list[tuple[Figure, str]]":
        return importlib.import_module(f"..{package}.report", __package__).report_figures(project, units)

    return {title: partial(draw, package) for package, title in _TITLES.items()}


def study_state(project: Project) -> dict[str, object]:
    """All that is saved outside the Prospects page: when it changes, a written report is out of date."""
    return {
        key: value for key, value in sorted(project.everything().items()) if not key.startswith("prospects.")
    }
