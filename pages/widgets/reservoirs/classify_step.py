"""Step 4: the class of each new reservoir, and why."""

from functools import partial

import pandas as pd
import streamlit as st

from core.progress import Progress
from core.render.reservoirs import answers, tables
from core.render.reservoirs.naming import is_synthetic, prediction_note
from core.reservoirs import Classes, Prediction, Scores, predict, rank_classes, saved
from core.reservoirs.drivers import contributions
from core.reservoirs.newcomers import Newcomers

from .. import controls, messages
from ..exports import TABLE_ROWS_SHOWN, csv_maker, export_menu, show_chart
from ..jobs import run_job
from ..state import project, units
from . import shared

_CHOOSABLE_ROWS = 2_000


def show(classes: Classes, newcomers: Newcomers) -> None:
    settings, validation, own_project = saved.settings(project()), shared.validation(classes), project()
    work = partial(saved.model, own_project, classes, settings)
    model = run_job("reservoirs.model", "Training on every reservoir", (classes.digest, settings), work)
    if not model:
        return

    def classify(progress: Progress) -> tuple[Prediction, Scores]:
        prediction = predict(model, newcomers, progress=progress.part(0, 0.5))
        return prediction, validation.score(settings, progress.part(0.5, 1), prediction.unknown_features)

    inputs = (classes.digest, validation.digest, settings, newcomers)
    if not (answer := run_job("reservoirs.prediction", "Classifying", inputs, classify)):
        return
    prediction, scores = answer
    warnings = [*prediction.warnings(), classes.noise_warning()]
    if classes.reservoirs.synthetic and project().get(saved.SOURCE) == "table" and not newcomers.synthetic:
        warnings.insert(0, "These classes are synthetic; load reservoirs of your own basin in the Data step.")
    if any(warnings):
        messages.warning(" ".join(warnings).strip())
    _show_answers(prediction, rank_classes(classes, saved.weights(project(), classes.reservoirs)))
    messages.caption(" ".join([prediction.reliability(scores), *prediction.notes()]))
    _show_reasons(prediction)


def _show_answers(prediction: Prediction, ranking: pd.DataFrame) -> None:
    table = tables.brief_prediction_table(prediction, ranking).head(TABLE_ROWS_SHOWN)
    config = {"Probability": st.column_config.ProgressColumn(format="percent", min_value=0, max_value=1)}
    st.dataframe(
        table.round(3), hide_index=True, placeholder="", column_config=config, alt="Classified reservoirs"
    )
    if len(table) < len(prediction.labels):
        st.caption(f"The first {len(table):,} of {len(prediction.labels):,} rows; the export holds them all.")
    everything = partial(tables.full_prediction_table, prediction, ranking, units())
    export_menu("Classified reservoirs", csv_maker(everything, is_synthetic(prediction)))


def _show_reasons(prediction: Prediction) -> None:
    note = " ".join([prediction_note(prediction), *prediction.warnings()])
    names = prediction.newcomers.about["name"]
    answered = (prediction.labels >= 0).nonzero()[0][:_CHOOSABLE_ROWS].tolist()
    repeated = names.duplicated(keep=False).to_numpy()
    labels = {
        row: f"{names.iloc[row]} (row {row + 1})" if repeated[row] else names.iloc[row] for row in answered
    }
    with st.sidebar:
        row = controls.choice("Explain", "reservoirs.explained", labels)
    own = slice(row, row + 1)
    (added,) = contributions(prediction.model, prediction.newcomers.values[own], prediction.labels[own])
    left, right = st.columns([2, 3])
    with left:
        show_chart(answers.probability_chart(prediction, row), note, 320)
    with right:
        show_chart(answers.driver_chart(prediction, row, added, units()), note, 320)
    show_chart(answers.newcomer_chart(prediction), note)
