"""The sidebar: predictors, model, augmentation and validation."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.conductivity import Augmentation, Validation, saved
from core.conductivity.augmentation import DEVIATION_BASES, MOST_AUGMENTED, NOISE_BASES
from core.conductivity.columns import DoubtfulPorosity
from core.conductivity.models import CANDIDATES, MODELS
from core.conductivity.quantities import STANDARD_PREDICTORS
from core.conductivity.reading import available_predictors, default_predictors
from core.conductivity.validation import MOST_FOLDS
from core.render.display import PERCENT
from core.tables import Mapping, Table

from .. import controls, messages
from ..state import project


def predictor_choice(table: Table | None, mapping: Mapping | None) -> None:
    if table and mapping:
        options = {header: header for header in available_predictors(table, mapping)}
        default = default_predictors(table, mapping)
    else:
        options = {each.role.name: each.label for each in STANDARD_PREDICTORS}
        default = list(options)
    chosen, signature = saved.saved_predictors(project()), saved.signature(project(), saved.SAMPLES_KEY)
    st.multiselect(
        "Predictors",
        help="Any column of numbers may be added. Leave out ids, and whatever derives from conductivity.",
        **controls.bound(
            saved.PREDICTORS_KEY,
            default if chosen is None else chosen,
            lambda headers: {"for": signature, "headers": headers},
            options,
        ),
    )


@contextmanager
def porosity_questioned(upload_key: str) -> Iterator[None]:
    """Where the porosities look like mixed units, say so, let the user overrule it, and stop."""
    try:
        yield
    except DoubtfulPorosity as doubt:
        messages.error(doubt)
        signature = saved.signature(project(), upload_key)
        confirm = messages.callback(lambda: project().set(f"{upload_key}_confirmed", signature))
        st.button("Confirm the porosities", on_click=confirm)
        st.stop()


def model_choice() -> None:
    model = controls.choice(
        "Model",
        "conductivity.model",
        MODELS,
        help="The default fits the geometric-mean mixing law, then learns what the law misses. "
        "Support vectors, the forest and the network have the paper's settings.",
    )
    controls.toggle(
        "Train on augmented samples",
        "conductivity.augmented",
        help="Compare models shows whether this helps for your samples.",
    )
    if model in CANDIDATES:
        controls.toggle(
            "Search for the best settings", "conductivity.search", help="Within each training fold."
        )


def augmentation_settings(measured: int, expanded: bool) -> None:
    paper = Augmentation()
    splines = paper.counts(measured)[0]
    with st.expander("Augmentation settings", expanded):
        splines = controls.number(
            "Samples after the splines", "conductivity.spline_count", splines, 2, MOST_AUGMENTED, 10
        )
        total = Augmentation(splines).counts(measured)[1]
        controls.number("Samples in the end", "conductivity.total_count", total, 2, MOST_AUGMENTED, 10)
        controls.number("Noise", "conductivity.noise_share", paper.noise_share, 0.0, 1.0, 0.01, unit=PERCENT)
        controls.choice(
            "Noise is a share of the",
            "conductivity.noise_basis",
            NOISE_BASES,
            help="The paper says range in one place, and standard deviation in another.",
        )
        controls.number(
            "Deviation limit",
            "conductivity.deviation_limit",
            paper.deviation_limit,
            0.01,
            1.0,
            0.01,
            unit=PERCENT,
            help="A generated sample is kept if one measured sample is this close in every property.",
        )
        controls.choice("The limit is a share of the", "conductivity.deviation_basis", DEVIATION_BASES)


def validation_settings() -> None:
    with st.expander("Validation settings"):
        single = controls.toggle(
            "One 70:30 split",
            "conductivity.single_split",
            help="As in the paper. Folds give steadier scores.",
        )
        controls.number("Folds", "conductivity.folds", Validation().folds, 2, MOST_FOLDS, disabled=single)
        controls.number("Random seed", "conductivity.seed", Validation().seed, 0, 999_999)
