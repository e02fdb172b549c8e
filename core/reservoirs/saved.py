"""The user's work on this study, as the project holds it. The page and the report both read it here."""

from typing import Any

import numpy as np
import pandas as pd

from ..progress import SILENT, Progress
from ..store.project import Project
from ..tables import Mapping, Table, csv_text
from ..tables.saved import saved_table
from .classes import Classes
from .clustering import METHODS
from .dataset import Choices, Reservoirs
from .example import example_table
from .features import Feature
from .model import Model, fit_model, load_model, model_key
from .newcomers import Newcomers, feature_roles, read_newcomers
from .ranking import default_weight
from .settings import CLASSIFIERS, PARAMETERS, Settings

STEP, TABLE, CHOICES = "reservoirs.step", "reservoirs.table", "reservoirs.choices"
METHOD, SUGGESTED, COUNT = "reservoirs.method", "reservoirs.suggested_count", "reservoirs.count"
CLASSIFIER, REDUCTION, WIDTH = "reservoirs.classifier", "reservoirs.reduction", "reservoirs.width"
SMOTE, SPLIT, HISTORY = "reservoirs.smote", "reservoirs.split", "reservoirs.history"
MODEL, SOURCE, NEW, TYPED = "reservoirs.model", "reservoirs.source", "reservoirs.new", "reservoirs.typed"
DEFAULT_COUNT = 5


def feature_key(feature: Feature) -> str:
    """The same for a recognised feature in any table."""
    return feature.kind if feature.metric else f"column.{feature.header}"


def weight_key(feature: Feature) -> str:
    return f"reservoirs.weight.{feature_key(feature)}"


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
    return saved_table(project, TABLE) or example_table()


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


def weights(project: Project, reservoirs: Reservoirs) -> np.ndarray:
    return np.array([project.get(weight_key(each), default_weight(each)) for each in reservoirs.features])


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


def model(project: Project, classes: Classes, chosen: Settings, progress: Progress = SILENT) -> Model:
    """The kept model if it is of these classes and settings; else a new one, which is then kept."""
    kept, key = project.get(MODEL, {}), model_key(classes, chosen)
    if kept.get("key") == key:
        return load_model(project.read_file(kept["digest"]), classes, chosen)
    fitted = fit_model(classes, chosen, progress)
    project.set(MODEL, {"key": key, "digest": project.put_file(fitted.to_bytes())})
    return fitted


def typed(project: Project, features: tuple[Feature, ...]) -> Newcomers | None:
    """The typed reservoirs, unless they were typed for a table with other features."""
    rows = project.get(TYPED)
    if rows is None:
        return None
    values = np.array([[row["values"].get(feature_key(each)) for each in features] for row in rows], float)
    if any(row["values"] for row in rows) and np.isnan(values).all():
        return None
    names = pd.DataFrame({"name": pd.Series([row["name"] for row in rows], dtype="str")})
    return Newcomers("typed values", values.reshape(-1, len(features)), names)


def save_typed(project: Project, features: tuple[Feature, ...], names: list[str], values: np.ndarray) -> None:
    known = [
        {feature_key(each): value for each, value in zip(features, row, strict=True) if np.isfinite(value)}
        for row in values.tolist()
    ]
    project.set(TYPED, [{"name": name, "values": row} for name, row in zip(names, known, strict=True)])


def new_mapping(project: Project, features: tuple[Feature, ...]) -> Mapping:
    """What the user said of the new table's columns, less any feature that has since gone."""
    said = project.get(NEW).get("mapping", {})
    roles = {role.name for role in feature_roles(features)}
    return Mapping(
        **{part: {role: said[part][role] for role in said[part] if role in roles} for part in said}
    )


def newcomers(project: Project, reservoirs: Reservoirs) -> Newcomers | None:
    """The reservoirs that the user has typed, uploaded or sent, if any."""
    features = reservoirs.features
    if project.get(SOURCE) != "table":
        rows = typed(project, features)
        return rows if rows and np.isfinite(rows.values).any() else None
    if not (table := saved_table(project, NEW)):
        return None
    synthetic = project.get(NEW).get("synthetic", False)
    return read_newcomers(table, features, new_mapping(project, features), synthetic)


def save_newcomers(project: Project, frame: pd.DataFrame, source: str, synthetic: bool) -> None:
    """As if the frame had been uploaded, with the Classify step open on it."""
    digest = project.put_file(csv_text(frame).encode())
    project.set(NEW, {"name": source, "digest": digest, "synthetic": synthetic})
    project.set(SOURCE, "table")
    project.set(STEP, "Classify")
