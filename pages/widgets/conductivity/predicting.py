"""Predictions for typed values, a table or a well log."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.conductivity import Study, for_log, for_table, for_values, saved
from core.conductivity.forecast import Forecast
from core.conductivity.logs import curve_roles, curve_table
from core.conductivity.prediction import RESULTS
from core.conductivity.reading import table_roles
from core.progress import Progress
from core.render.charts import round_step
from core.render.conductivity import predictions as figures
from core.render.style import for_markdown
from core.tables import Table
from core.wells.las import LasLog, read_las

from .. import controls, messages, uploads
from ..exports import image_makers, show_panels, show_plotly
from ..jobs import run_job
from ..state import project, units
from .columns import show_results
from .handing_over import hand_over
from .learning import held_out_job
from .settings import porosity_questioned

VIEWS = {"values": "Typed values", "table": "A table", "log": "A well log"}


def show_prediction(study: Study, sidebar: DeltaGenerator) -> None:
    view = controls.segments("Predict for", "conductivity.input", VIEWS)
    if not held_out_job(study):
        return
    if view == "values":
        _typed(study)
    else:
        (_table if view == "table" else _log)(study, sidebar)


def _forecast_job(view: str, inputs: object, work: Callable[..., Forecast]) -> Forecast | None:
    def predict(progress: Progress) -> Forecast:
        return work(progress=progress)

    forecast = run_job(f"conductivity.{view}", "Predicting", inputs, predict)
    if forecast and forecast.cautions:
        messages.warning(" ".join(forecast.cautions))
    return forecast


def _typed(study: Study) -> None:
    values = {}
    with st.container(horizontal=True):
        for each in study.samples.predictors:
            key, measured = (
                f"conductivity.typed.{each.name}",
                study.samples.values[each.name] * each.shown_per_base,
            )
            typed = project().get(key, {"shown": float(f"{measured.median():.3g}")})["shown"]
            st.number_input(
                for_markdown(each.heading),
                value=None,
                step=round_step(np.ptp(measured), 20),
                format="%g",
                placeholder="Not measured",
                width=210,
                **controls.bound(key, typed, lambda shown: {"shown": shown}),
            )
            values[each.name] = np.nan if typed is None else typed / each.shown_per_base
    if not (forecast := _forecast_job("values", (study, values), partial(for_values, study, values))):
        return
    best, low, high = forecast.means[RESULTS].iloc[0]
    with st.container(horizontal=True, gap="large"):
        st.metric("Thermal conductivity", f"{best:.2f} W/m·K", width="content")
        st.metric("90% interval", f"{low:.2f} to {high:.2f} W/m·K", width="content")
    hand_over(study, forecast)
    show_panels(
        figures.prediction_panels(study.samples, forecast.predicted),
        figures.forecast_note(study, forecast),
        360,
    )
    show_results(forecast.rows, "Prediction", forecast.synthetic)
    messages.caption(" ".join(forecast.notes))


def _table(study: Study, sidebar: DeltaGenerator) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        table = uploads.table_input("Table to predict for", saved.TABLE_KEY)
    if not table:
        st.caption("CSV or Excel, with any of the model's predictors in any of their usual units.")
        return
    if not uploads.mapped_columns(table, table_roles(table, study.samples.predictors), saved.TABLE_KEY):
        return
    with sidebar:
        groups = {"": "(nothing)"} | {header: header for header in table.headers}
        group = controls.choice("Average by", "conductivity.group", groups, help="Such as rock type.")
    chosen = saved.saved_mapping(project(), saved.TABLE_KEY)
    confirmed = saved.porosity_confirmed(project(), saved.TABLE_KEY)
    inputs = (study, project().get(saved.TABLE_KEY), group, confirmed)
    with porosity_questioned(saved.TABLE_KEY):
        forecast = _forecast_job("table", inputs, partial(for_table, study, table, chosen, group, confirmed))
    if not forecast:
        return
    show_panels(
        figures.prediction_panels(study.samples, forecast.predicted),
        figures.forecast_note(study, forecast),
        340,
    )
    _show_means(study, forecast)
    results = list(forecast.rows.columns[len(table.headers) :])
    order = [*forecast.rows.columns[:1], *results, *forecast.rows.columns[1 : len(table.headers)]]
    show_results(forecast.rows, "Predictions", forecast.synthetic, column_order=order)


@st.cache_resource(max_entries=2, ttl=900, show_spinner="Reading the log…")
def _saved_log(file: uploads.SavedFile) -> tuple[LasLog, Table]:
    log = read_las(file.read(), file.name)
    return log, curve_table(log)


def _log(study: Study, sidebar: DeltaGenerator) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        file = uploads.file_input("LAS file", saved.LOG_KEY, read_las)
    log, chosen = None, None
    if file:
        log, curves = _saved_log(file)
        if not uploads.mapped_columns(curves, curve_roles(curves, study.samples), saved.LOG_KEY):
            return
        chosen = saved.saved_mapping(project(), saved.LOG_KEY)
    else:
        messages.synthetic_badge("This log is made up. Drop in your own LAS file.")
    with sidebar:
        _interval_controls(file)
    intervals = saved.saved_intervals(project())
    inputs = (study, project().get(saved.LOG_KEY), intervals)
    if not (forecast := _forecast_job("log", inputs, partial(for_log, study, log, chosen, *intervals))):
        return
    tracks = figures.track_panels(study.samples, forecast.predicted, forecast.means, units())
    makers = image_makers(
        partial(figures.forecast_figure, study, forecast, units()), figures.forecast_note(study, forecast)
    )
    show_plotly(figures.track_plotly(tracks), tracks.title, makers)
    _show_means(study, forecast)
    with st.expander(f"All {len(forecast.rows):,} depths"):
        show_results(
            figures.with_shown_depths(forecast.rows, units()), "Conductivity log", forecast.synthetic
        )


def _interval_controls(file: uploads.SavedFile | None) -> None:
    length, (text, typed_in) = units().length, saved.typed_tops(project())
    key, by_tops = "conductivity.thickness_m", bool(text.strip())
    usual_m = saved.default_thickness_m(project())
    controls.number("Interval thickness", key, usual_m, 0.5, 5000.0, 10.0, unit=length, disabled=by_tops)
    unit = typed_in if by_tops else length.symbol
    st.text_input(
        f"Or formation tops ({unit})",
        help="Measured depths, between spaces.",
        **controls.bound(
            saved.TOPS_KEY, text, lambda new: {"for": file and file.digest, "text": new, "unit": unit}
        ),
    )


def _show_means(study: Study, forecast: Forecast) -> None:
    messages.caption(" ".join(forecast.notes))
    st.subheader(
        "Harmonic means", anchor=False, help="Heat that crosses layers meets their resistances in series."
    )
    means = figures.with_shown_depths(forecast.means, units())
    filled = list(means.dropna(axis="columns", how="all"))
    show_results(means, "Harmonic means", forecast.synthetic, column_order=filled)
    hand_over(study, forecast)
