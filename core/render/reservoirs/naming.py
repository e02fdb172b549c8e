"""How features, classes and sources are named and coloured."""

import numpy as np

from ...reservoirs import Prediction, Reservoirs
from ...reservoirs.features import Feature
from ..display import HEAT_FLOW, PLAIN, Shown, UnitSystem
from ..style import SERIES, SYNTHETIC_NOTE

_COLOURS = (*SERIES, "#6a3d9a", "#b2b200", "#e7298a", "#00b3b3", "#a6761d")


def class_colour(label: int) -> str:
    return _COLOURS[label % len(_COLOURS)]


def class_title(name: str) -> str:
    return f"Class {name}"


def shown_unit(feature: Feature, units: UnitSystem) -> Shown:
    if not feature.metric:
        return Shown(feature.unit)
    return {
        "heat_flow": HEAT_FLOW,
        "gradient": units.gradient,
        "fractures": PLAIN,
        "depth": units.length,
        "temperature": units.temperature,
        "porosity": Shown("%"),
        "abundance": Shown("GJ/m²", 1e-9),
        "caprock": units.length,
    }[feature.kind]


def feature_title(feature: Feature, units: UnitSystem) -> str:
    return shown_unit(feature, units).label(feature.label)


def number_text(value: float) -> str:
    """Three significant figures, or every whole digit."""
    if np.isnan(value):
        return ""
    return f"{value:,.0f}" if 100 <= abs(value) < 1e9 else f"{value:.3g}"


def source_note(reservoirs: Reservoirs) -> str:
    return (
        SYNTHETIC_NOTE
        if reservoirs.synthetic
        else f"{len(reservoirs):,} reservoirs from {reservoirs.source}."
    )


def is_synthetic(prediction: Prediction) -> bool:
    return prediction.newcomers.synthetic or prediction.model.classes.reservoirs.synthetic


def prediction_note(prediction: Prediction) -> str:
    training = prediction.model.classes.reservoirs
    classes = "Classes of a synthetic example" if training.synthetic else f"Classes of {training.source}"
    new = "synthetic reservoirs" if prediction.newcomers.synthetic else "reservoirs"
    return f"{classes}; {new} from {prediction.newcomers.source}."
