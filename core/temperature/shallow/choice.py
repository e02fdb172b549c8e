"""The models of a shallow study, fitted and asked in one way."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ...learning.intervals import LEVEL
from ...progress import SILENT, Progress
from ..base import TAIL_FREEDOM, Columns, Profiles, TemperatureModel
from ..models import make_model
from .samples import SURFACE, Samples
from .settings import Design, Swarm

NETWORKS = ("multitask", "multitask-firefly")
MODELS = (*NETWORKS, "auto", "mean-gradient")


def level_factor(level: float) -> float:
    """A margin at this level as a multiple of the 90% one, where no errors are at hand to measure it."""
    return float(stdtrit(TAIL_FREEDOM, 0.5 + level / 2) / stdtrit(TAIL_FREEDOM, 0.5 + LEVEL / 2))


@dataclass(frozen=True)
class ShallowChoice:
    name: str = "multitask"
    design: Design = field(default_factory=Design)
    swarm: Swarm = field(default_factory=Swarm)

    def fit(
        self, samples: Samples, known: tuple[str, ...] = (), progress: Progress = SILENT
    ) -> TemperatureModel:
        """`known` are the ground facts that the places to predict will bring.

        The networks size their margins for either case. The others do not, so they are given only those.
        """
        options: dict[str, Any] = {"predictors": known}
        if self.name in NETWORKS:
            options = {"depths_m": tuple(samples.learned_m), "design": self.design}
        if self.name == "multitask-firefly":
            options["swarm"] = self.swarm
        # A model that starts from the surface temperature must not also be calibrated on it.
        starts_from_it = self.name == "mean-gradient" or SURFACE in options.get("predictors", ())
        readings = samples.readings(with_surface=not starts_from_it)
        return make_model(self.name, **options).fit(readings, progress, cached=True)


def columns_at_level(model: Any, places: pd.DataFrame, level: float, progress: Progress = SILENT) -> Columns:
    if model.name in NETWORKS:
        return model.columns(places, progress, level)
    columns = model.columns(places, progress)

    def at(depth_m: np.ndarray) -> Profiles:
        profiles = columns(depth_m)
        return Profiles(profiles.temperature_c, profiles.margin_c * level_factor(level))

    return at
