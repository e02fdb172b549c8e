"""The user's work on this study, as the project holds it. The page and the report both read it here."""

from typing import Any

import pandas as pd

from ..store.project import Project
from ..tables import Mapping, Table, csv_text, read_table
from .classes import Classes
from .clustering import METHODS
from .dataset import Choices, Reservoirs
from .example import example_table
from .features import Feature
from .model import Model, model_key
from .ranking import default_weight
from .settings import CLASSIFIERS, PARAMETERS, Settings

STEP, TABLE, CHOICES = "reservoirs.step", "reservoirs.table", "reservoirs.choices"
METHOD, SUGGESTED, COUNT = "reservoirs.method", "reservoirs.suggested_count", "reservoirs.count"
CLASSIFIER, REDUCTION, WIDTH = "reservoirs.classifier", "reservoirs.reduction", "reservoirs.width"
SMOTE, SPLIT, HISTORY = "reservoirs.smote", "reservoirs.split", "reservoirs.history"
MODEL, SOURCE, NEW, TYPED = "reservoirs.model", "reservoirs.source", "reservoirs.new", "reservoirs.typed"
DEFAULT_COUNT = 5


def weight_key(feature: Feature) -> str:
    return f"reservoirs.weight.{feature.kind or 'column.' + feature.header}"


def parameter_key(classifier: str, name: str) -> str:
    return f"reservoirs.{classifier}.{name}"


def has_work(project: Project) -> bool:
    return (
        any(project.get(key) for key in (TABLE, CHOICES, HISTORY, MODEL, NEW))
        or project.get(STEP, "Data") != "Data"
    )


def table_id(project: Project) -> str:
    """Cut short, because a whole digest would keep a removed file on the disk."""
    file = project.get(TABLE)
    return f"{file['digest'][:16]} {file.get('sheet') or ''}" if file else "example"


def training_table(project: Project) -> Table:
    file = project.get(TABLE)
    return (
        read_table(project.read_file(file["digest"]), file["name"], file.get("sheet"))
        if file
        else example_table()
    )


def choices(project: Project) -> Choices:
    """Choices made for another table do not carry over."""
    kept = project.get(CHOICES, {})
    if kept.get("table") != table_id(project):
        return Choices()
    features = None if kept["features"] is None else tuple(kept["features"])
    return Choices(Mapping(kept["columns"], kept["units"]), features, kept["label"])


def save_choices(project: Project, chosen: Choices) -> None:
    features = None if chosen.features is None else list(chosen.features)
    mapping = {"columns": chosen.mapping.columns, "units": chosen.mapping.units}
    project.set(CHOICES, {"table": table_id(project), "features": features, "label": chosen.label, **mapping})


def clustering(project: Project) -> tuple[int | None, str]:
    """The number of clusters, None for the suggested one, and the method."""
    count = None if project.get(SUGGESTED, True) else project.get(COUNT, DEFAULT_COUNT)
    return count, project.get(METHOD, next(iter(METHODS)))


def weights(project: Project, reservoirs: Reservoirs) -> list[float]:
    return [project.get(weight_key(feature), default_weight(feature)) for feature in reservoirs.features]


def parameters(project: Project) -> dict[str, dict[str, float]]:
    """Each classifier keeps its own."""
    return {
        classifier: {
            each.name: project.get(parameter_key(classifier, each.name), each.default) for each in own
        }
        for classifier, own in PARAMETERS.items()
    }


def settings(project: Project) -> Settings:
    default = Settings()
    classifier = project.get(CLASSIFIER, next(iter(CLASSIFIERS)))
    reduction, width = project.get(REDUCTION, default.reduction), project.get(WIDTH, default.width)
    return Settings(
        classifier, reduction, width, project.get(SMOTE, default.smote), parameters(project)[classifier]
    )


def save_settings(project: Project, chosen: Settings) -> None:
    values: dict[str, Any] = {CLASSIFIER: chosen.classifier, REDUCTION: chosen.reduction}
    values |= {WIDTH: chosen.width, SMOTE: chosen.smote}
    values |= {parameter_key(chosen.classifier, name): value for name, value in chosen.parameters.items()}
    for key, value in values.items():
        project.set(key, value)


def model_bytes(project: Project, classes: Classes, chosen: Settings) -> bytes | None:
    """The kept model, if it is of these classes and settings."""
    kept = project.get(MODEL, {})
    return project.read_file(kept["digest"]) if kept.get("key") == model_key(classes, chosen) else None


def save_model(project: Project, model: Model) -> None:
    key = model_key(model.classes, model.settings)
    if project.get(MODEL, {}).get("key") != key:
        project.set(MODEL, {"key": key, "digest": project.put_file(model.to_bytes())})


def save_newcomers(project: Project, frame: pd.DataFrame, source: str, synthetic: bool) -> None:
    """As if the frame had been uploaded, with the Classify step open on it."""
    digest = project.put_file(csv_text(frame).encode())
    project.set(NEW, {"name": source, "digest": digest, "synthetic": synthetic})
    project.set(SOURCE, "table")
    project.set(STEP, "Classify")
