import streamlit as st

from core.reservoirs import saved
from pages.widgets import controls
from pages.widgets.reservoirs import classify_step, cluster_step, data_step, shared, tune_step
from pages.widgets.reservoirs.new_rows import new_rows
from pages.widgets.state import project
from pages.widgets.uploads import table_input

STEPS = {"Data": "1 · Data", "Cluster": "2 · Cluster", "Tune": "3 · Tune", "Classify": "4 · Classify"}
UPLOAD_HELP = (
    "CSV or Excel, with a row for each reservoir. Heat flow, gradient, fracturing, depth, temperature, "
    "porosity, resource abundance and cap rock thickness are recognised, but any numeric columns work."
)


def data() -> None:
    with st.sidebar:
        table_input("Your reservoirs", saved.TABLE, help=UPLOAD_HELP)
    table, choices = shared.training_table(), saved.choices(project())
    with st.sidebar:
        data_step.label_control(table, choices)
        survey = shared.survey(table, choices)
        data_step.feature_control(survey, choices)
    data_step.show(table, survey, choices)


def cluster() -> None:
    reservoirs = shared.current_reservoirs()
    with st.sidebar:
        cluster_step.sidebar(reservoirs)
    if classes := shared.classes(reservoirs):
        cluster_step.show(classes)


def tune() -> None:
    reservoirs = shared.current_reservoirs()
    with st.sidebar:
        tune_step.sidebar()
    if classes := shared.classes(reservoirs):
        tune_step.show(classes)


def classify() -> None:
    reservoirs = shared.current_reservoirs()
    newcomers = new_rows(reservoirs)
    if newcomers and (classes := shared.classes(reservoirs)):
        classify_step.show(classes, newcomers)


match controls.segments("Step", saved.STEP, STEPS, width="stretch"):
    case "Data":
        data()
    case "Cluster":
        cluster()
    case "Tune":
        tune()
    case "Classify":
        classify()
