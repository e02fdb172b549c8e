"""The conductivity study's figures for the PDF report."""

from matplotlib.figure import Figure

from ...conductivity import for_log, for_table, saved
from ...store.project import Project
from ...tables.saved import saved_table
from ...wells.las import read_las
from ..display import UnitSystem
from ..still import to_matplotlib
from .predictions import forecast_figure, forecast_note
from .samples import figure_note, scatter_panels
from .scores import held_out_chart


def report_figures(project: Project, units: UnitSystem) -> list[tuple[Figure, str]]:
    """Empty until the user has uploaded something or put a result to use. Bad input raises."""
    if not any(map(project.get, (saved.SAMPLES_KEY, saved.TABLE_KEY, saved.LOG_KEY, saved.USED_KEY))):
        return []
    samples = saved.saved_samples(project, saved_table(project, saved.SAMPLES_KEY))
    study, forecasts = saved.saved_study(project, samples), []
    if table := saved_table(project, saved.TABLE_KEY):
        chosen = saved.saved_mapping(project, saved.TABLE_KEY)
        confirmed = saved.porosity_confirmed(project, saved.TABLE_KEY)
        forecasts.append(for_table(study, table, chosen, None, confirmed))
    if file := project.get(saved.LOG_KEY):
        log = read_las(project.read_file(file["digest"]), file["name"])
        chosen = saved.saved_mapping(project, saved.LOG_KEY)
        forecasts.append(for_log(study, log, chosen, *saved.saved_intervals(project)))
    held_out, note = study.held_out(), figure_note(study)
    return [
        (to_matplotlib(scatter_panels(study)), f"Thermal conductivity against each predictor. {note}"),
        (to_matplotlib(held_out_chart(held_out)), f"{study.skill_text(held_out)} {note}"),
        *((forecast_figure(study, each, units), forecast_note(study, each)) for each in forecasts),
    ]
