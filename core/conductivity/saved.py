"""The page's work as it is saved in a project, and the results that it hands to other studies."""

from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from ..store.cache import fingerprint
from ..store.project import Project
from ..tables import Mapping, Table
from ..tables.units import METRES_PER_FOOT
from .augmentation import Augmentation
from .averages import THICKNESS_M
from .example import example_samples
from .logs import parse_tops
from .models import CANDIDATES, DEFAULT, MODELS
from .reading import read_samples
from .samples import Samples
from .study import Study
from .validation import Validation

SAMPLES_KEY, TABLE_KEY, LOG_KEY = "conductivity.samples", "conductivity.table", "conductivity.log"
PREDICTORS_KEY, TOPS_KEY = "conductivity.predictors", "conductivity.tops"
USED_KEY = "conductivity.used"

Settings = TypeVar("Settings", Augmentation, Validation)


def signature(project: Project, upload_key: str) -> str:
    """Changes with the file, its sheet and its columns, so that choices made for one spare the next."""
    return fingerprint(project.get(upload_key))[:16]


def saved_mapping(project: Project, upload_key: str) -> Mapping:
    return Mapping(**project.get(upload_key).get("mapping", {}))


def porosity_confirmed(project: Project, upload_key: str) -> bool:
    return project.get(f"{upload_key}_confirmed") == signature(project, upload_key)


def saved_predictors(project: Project) -> list[str] | None:
    saved = project.get(PREDICTORS_KEY, {})
    return saved["headers"] if saved.get("for") == signature(project, SAMPLES_KEY) else None


def saved_samples(project: Project, table: Table | None) -> Samples:
    """From the uploaded table, or else the example."""
    wanted = saved_predictors(project)
    if table:
        confirmed = porosity_confirmed(project, SAMPLES_KEY)
        return read_samples(table, saved_mapping(project, SAMPLES_KEY), wanted, confirmed)
    return example_samples(wanted)


def saved_study(project: Project, samples: Samples) -> Study:
    model = project.get("conductivity.model")
    return Study(
        samples,
        model if model in MODELS else DEFAULT,
        bool(project.get("conductivity.augmented")),
        bool(project.get("conductivity.search")) and model in CANDIDATES,
        _saved_settings(project, Augmentation()),
        _saved_settings(project, Validation()),
    )


def _saved_settings(project: Project, defaults: Settings) -> Settings:
    saved: dict[str, Any] = {each.name: project.get(f"conductivity.{each.name}") for each in fields(defaults)}
    return replace(defaults, **{name: value for name, value in saved.items() if value is not None})


def typed_tops(project: Project) -> tuple[str, str]:
    """The text and its unit. Tops belong to the log for which they were typed."""
    tops = project.get(TOPS_KEY)
    own = tops and tops["for"] == project.get(LOG_KEY, {}).get("digest")
    return (tops["text"], tops["unit"]) if own else ("", "m")


def default_thickness_m(project: Project) -> float:
    """A round number in the units shown."""
    return 300 * METRES_PER_FOOT if project.get("imperial") else THICKNESS_M


def saved_intervals(project: Project) -> tuple[float, list[float]]:
    """The log's interval thickness and its tops, in m."""
    text, unit = typed_tops(project)
    tops_m = [top * (METRES_PER_FOOT if unit == "ft" else 1) for top in parse_tops(text)]
    return project.get("conductivity.thickness_m", default_thickness_m(project)), tops_m


def add_rock_type(
    project: Project, name: str, conductivity_w_mk: float, density_kg_m3: float, synthetic: bool
) -> None:
    """Into the rock model's catalogue, in place of one of the same name. The density may be NaN."""
    if not (name := name.strip()):
        raise InputError("Give the rock type a name.")
    rock = {
        "name": name,
        "conductivity_w_mk": round(float(conductivity_w_mk), 3),
        "density_kg_m3": float(round(density_kg_m3)) if np.isfinite(density_kg_m3) else None,
        "synthetic": synthetic,
    }
    project.change(
        "rocks.added", lambda rocks: [*(each for each in rocks or [] if each["name"] != name), rock]
    )
    project.set(USED_KEY, True)


def use_in_conduction(project: Project, conductivity_w_mk: float, source: str, synthetic: bool) -> None:
    chosen = {"value_w_mk": round(float(conductivity_w_mk), 3), "source": source, "synthetic": synthetic}
    project.set("conduction.conductivity", chosen)
    project.set(USED_KEY, True)
