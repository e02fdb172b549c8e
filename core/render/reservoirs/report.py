"""This study's pages of the PDF report."""

from matplotlib.figure import Figure

from ...errors import InputError
from ...reservoirs import Validation, find_classes, predict, rank_classes, read_reservoirs, saved
from ...store.project import Project
from ..display import UnitSystem
from . import gallery
from .naming import prediction_note, source_note


def report_figures(project: Project, units: UnitSystem) -> list[tuple[Figure, str]]:
    """Figures and captions for the steps that the user has reached; none if the page is untouched."""
    if not saved.has_work(project):
        return []
    try:
        return _figures(project, units)
    except InputError as error:
        raise InputError(f"On the Reservoirs page: {error}") from error


def _figures(project: Project, units: UnitSystem) -> list[tuple[Figure, str]]:
    synthetic = not project.get(saved.TABLE)
    reservoirs = read_reservoirs(saved.training_table(project), saved.choices(project), synthetic)
    classes = find_classes(reservoirs, *saved.clustering(project))
    entries = list(gallery.class_figures(classes, rank_classes(classes, saved.weights(project, reservoirs))))
    settings = saved.settings(project)
    newcomers = saved.newcomers(project, reservoirs)
    if newcomers or project.get(saved.HISTORY) or project.get(saved.MODEL):
        validation = Validation(classes, project.get(saved.SPLIT, "folds"))
        entries += gallery.score_figures(validation.score(settings), validation)
    figures = [(draw(), f"{caption.strip()} {source_note(reservoirs)}") for _, draw, caption in entries]
    if newcomers:
        prediction = predict(saved.model(project, classes, settings), newcomers, explained=1)
        for _, draw, caption in gallery.prediction_figures(prediction, units, explained=1):
            figures.append((draw(), f"{caption.strip()} {prediction_note(prediction)}"))
    return figures
