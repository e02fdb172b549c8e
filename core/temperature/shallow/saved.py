"""The study as a project holds it, for the page and the report alike."""

import io
import math
import re
from dataclasses import asdict, replace

import pandas as pd

from ...errors import InputError
from ...store.project import Project
from ...tables.units import METRES_PER_FOOT
from .choice import MODELS, ShallowChoice
from .mapping import DEFAULT_LEVEL, ShallowMap
from .search import Trial
from .settings import SWARM_SETTINGS, Design, Swarm
from .survey import Survey, make_survey
from .terrain import ElevationModel

LEVELS = (0.8, 0.9, 0.95, 0.99)
RASTER_UNITS = {"m": 1.0, "ft": METRES_PER_FOOT}
DESIGN_FIELDS = ("activation", "algorithm", "iterations", "learning_rate")


def parse_list(text: str, example: str) -> list[float]:
    """Positive numbers with commas, semicolons, dashes or spaces between them."""
    if not re.fullmatch(r"\s*(\d+(\.\d+)?)([,;\s-]+(?!0\d)\d+(\.\d+)?)*[,;\s]*", text):
        raise InputError(f"'{text[:40]}' is not a list of numbers; write it as {example}.")
    return [float(part) for part in re.findall(r"[\d.]+", text)]


def saved_design(project: Project) -> Design:
    said = {name: project.get(f"shallow.design.{name}", getattr(Design, name)) for name in DESIGN_FIELDS}
    return Design(tuple(project.get("shallow.design.hidden", Design.hidden)), **said)


def save_design(project: Project, design: Design) -> None:
    project.set("shallow.design.hidden", list(design.hidden))
    for name in DESIGN_FIELDS:
        project.set(f"shallow.design.{name}", getattr(design, name))


def saved_choice(project: Project, name: str = "") -> ShallowChoice:
    """Settings that the model does not use are left at their defaults, so that they start no new fit."""
    name = name or project.get("shallow.model", MODELS[0])
    swarm = {
        key: project.get(f"shallow.swarm.{key}", getattr(Swarm, key)) for key in ("modified", *SWARM_SETTINGS)
    }
    return ShallowChoice(
        name,
        saved_design(project) if name.startswith("multitask") else Design(),
        Swarm(**swarm) if name == "multitask-firefly" else Swarm(),
    )


def saved_level(project: Project) -> float:
    return project.get("shallow.level", DEFAULT_LEVEL)


def saved_surfaces_m(project: Project, atlas: ShallowMap) -> list[float]:
    """By default the surface, the learned depths, and two more: the paper's 120 and 180 m beside 150 m."""
    learned_m = atlas.terrain.survey.learned_m
    further_m = [0.8 * learned_m[-1], 1.2 * learned_m[-1]] if len(learned_m) < 3 else []
    return project.get("shallow.surfaces_m", sorted({0.0, *learned_m, *further_m}))


def was_searched(project: Project) -> bool:
    """Whether the network in use came from the search, which has seen four fifths of the boreholes."""
    return project.get("shallow.searched") == saved_design(project).title


def saved_raster(project: Project) -> ElevationModel | None:
    """None until its unit has been said."""
    file = project.get("shallow.terrain", {})
    if file.get("unit") not in RASTER_UNITS:
        return None
    return ElevationModel(file["name"], project.read_file(file["digest"]), RASTER_UNITS[file["unit"]])


def save_survey(project: Project, survey: Survey) -> None:
    saved = project.get("shallow.survey", {})
    if (saved.get("key"), saved.get("has_raw_bht", False)) != (survey.key, survey.has_raw_bht):
        digest = project.put_file(survey.readings.to_parquet())
        facts = {"depths_m": list(survey.learned_m), "label": survey.label, "synthetic": survey.synthetic}
        facts["has_raw_bht"] = survey.has_raw_bht
        project.set("shallow.survey", {"key": survey.key, "digest": digest, **facts})


def saved_survey(project: Project) -> Survey | None:
    """The boreholes that the page last showed."""
    if not (saved := project.get("shallow.survey")):
        return None
    readings = pd.read_parquet(io.BytesIO(project.read_file(saved["digest"])))
    survey = make_survey(readings, saved["depths_m"], saved["label"], saved["synthetic"])
    return replace(survey, has_raw_bht=saved.get("has_raw_bht", False))


def save_trials(project: Project, survey: Survey, trials: list[Trial]) -> None:
    """A training that ran away has no error, which JSON can hold only as null."""
    rows = [
        [
            {**asdict(trial.design), "hidden": list(trial.design.hidden)},
            *(
                error if math.isfinite(error) else None
                for error in (trial.training_mae_c, trial.validation_mae_c)
            ),
        ]
        for trial in trials
    ]
    project.set("shallow.search", {"survey": survey.key, "trials": rows})


def saved_trials(project: Project, survey: Survey) -> list[Trial]:
    """Empty if the search was of other boreholes, or for another number of iterations."""
    saved = project.get("shallow.search", {})
    trials = [
        Trial(
            Design(**{**design, "hidden": tuple(design["hidden"])}),
            *(math.inf if error is None else error for error in errors),
        )
        for design, *errors in (saved["trials"] if saved.get("survey") == survey.key else [])
    ]
    return trials if trials and trials[0].design.iterations == saved_design(project).iterations else []
