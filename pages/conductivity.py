import streamlit as st

from core.conductivity import saved
from core.conductivity.reading import sample_roles
from pages.widgets import controls, messages, uploads
from pages.widgets.conductivity import learning, settings
from pages.widgets.conductivity.predicting import show_prediction
from pages.widgets.state import project

PARTS = {
    "samples": "Samples",
    "model": "Model",
    "augmentation": "Augmentation",
    "comparison": "Compare models",
    "predict": "Predict",
}

with st.sidebar:
    table = uploads.table_input(
        "Lab samples",
        saved.SAMPLES_KEY,
        help="CSV or Excel: at least ten samples with thermal conductivity, and any of porosity, density, "
        "P-wave velocity and other properties.",
    )

mapping = None
if table:
    advice = {
        "conductivity": "The model learns from this table, so it needs measured conductivities. "
        "If it has none, remove it on the left, and add it under Predict."
    }
    mapping = uploads.mapped_columns(table, sample_roles(table), saved.SAMPLES_KEY, advice=advice)
    if not mapping:
        st.stop()

with st.sidebar:
    settings.predictor_choice(table, mapping)
    settings.model_choice()

with settings.porosity_questioned(saved.SAMPLES_KEY):
    samples = saved.saved_samples(project(), table)

if not table:
    messages.synthetic_badge("47 made-up granite samples. Drop your own lab table in the sidebar.")
elif samples.synthetic:
    messages.synthetic_badge("The uploaded table is labelled synthetic.")
if samples.notes:
    messages.caption(" ".join(samples.notes))

part = controls.segments("Part", "conductivity.part", PARTS)

with st.sidebar:
    part_controls = st.container()
    settings.augmentation_settings(len(samples), expanded=part == "augmentation")
    settings.validation_settings()

study = saved.saved_study(project(), samples)

match part:
    case "samples":
        learning.show_samples(study)
    case "model":
        learning.show_model(study)
    case "augmentation":
        learning.show_augmentation(study)
    case "comparison":
        learning.show_comparison(study)
    case "predict":
        show_prediction(study, part_controls)
