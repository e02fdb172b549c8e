"""The `multitask` and `multitask-firefly` models."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

import numpy as np
import pandas as pd
import torch

from ...errors import InputError, listed
from ...learning.intervals import LEVEL
from ...learning.metrics import regression_scores
from ...progress import SILENT, Progress
from ...store.cache import Arrays
from ..base import POSITION, Columns, Profiles, TemperatureModel, Training, depth_table_m
from .choice import level_factor
from .ground import Ground
from .lesson import Fitted, Lesson, Scaling
from .network import Network
from .profile import DEEP_GRADIENT_DOUBT, deep_gradient_c_m, margin_at_c, temperature_at_c
from .refinement import Convergence, refine
from .samples import (
    ELEVATION,
    GROUND_FACTS,
    LEAST_BOREHOLES,
    SURFACE,
    checked_depths_m,
    depths_from_data_m,
    sample_boreholes,
    supported,
)
from .settings import Design, Swarm
from .uncertainty import Calibration, ensemble_spread, relative_spread

# What a place may bring of its own. Each case has its own errors, and so its own margins.
LEAST_USEFUL_R2 = 0.25
CASES = ((), (ELEVATION,), (SURFACE,), (ELEVATION, SURFACE))
ASSUMED_SURFACE_MARGIN_C = 7.0  # at 90%, where too few boreholes give the surface temperature
MEASURED_SURFACE_MARGIN_C = 0.5
LEAST_REGIONAL_C_M = 0.02


class MultitaskModel(TemperatureModel):
    """Position, elevation and surface temperature -> the temperature at every learned depth.

    Points to predict may bring their own `elevation_m` and `surface_temperature_c`.
    """

    def __init__(
        self,
        name: str,
        predictors: Sequence[str] = (),
        formations: pd.DataFrame | None = None,
        depths_m: Sequence[float] | None = None,
        design: Design | None = None,
        **settings: Any,
    ) -> None:
        """Without `depths_m`, the depths to learn come from the data. Formations are not used."""
        super().__init__(name, predictors, None, **settings)
        chosen_m = None if depths_m is None else tuple(checked_depths_m(depths_m).tolist())
        self.settings |= {"depths_m": chosen_m, "design": design or Design()}

    def _prepare(self, training: Training, depths_m: Sequence[float]) -> None:
        everything = sample_boreholes(training.readings, depths_m, self.predictor_names)
        if (lacking_m := everything.learned_m[~supported(everything)]).size:
            lacking, allowed = (
                listed(f"{each:,g} m" for each in depths)
                for depths in (lacking_m, depths_from_data_m(training.readings))
            )
            raise InputError(
                f"Fewer than {LEAST_BOREHOLES} boreholes reach {lacking} with a reading near it; "
                f"the data allow {allowed}."
            )
        self.samples, self.ground = everything.teaching(), Ground(everything, self.plane)
        self._require_enough(len(self.samples.places), 0)
        self._scaling = Scaling(self.samples, self.ground, self.predictors)
        self._knots_m = np.r_[0, self.samples.learned_m]
        self._regional_c_m = max(self._scaling.rise_c[-1] / self._knots_m[-1], LEAST_REGIONAL_C_M)

    def _learn(self, training: Training, progress: Progress) -> Arrays:
        self._prepare(training, self.settings["depths_m"] or depths_from_data_m(training.readings))
        progress(0, "training the network")
        lesson = Lesson(self.samples, self.ground, self._scaling)
        fitted, record = self._train(lesson, progress.part(0, 0.95))
        progress(0.95, "sizing the intervals")
        errors_c, spreads = self._unseen_errors_c(lesson, fitted)
        return {
            **record,
            "learned_m": self.samples.learned_m,
            "weights": fitted.weights[-1].numpy(),
            "errors_c": errors_c,
            "spreads": spreads,
        }

    def _train(self, lesson: Lesson, progress: Progress) -> tuple[Fitted, Arrays]:
        return lesson.fit(self.settings["design"], progress=progress), {}

    def _unseen_errors_c(self, lesson: Lesson, fitted: Fitted) -> tuple[np.ndarray, np.ndarray]:
        """Errors and relative spreads, as [case, borehole, the surface and each learned depth]."""
        samples, network = self.samples, fitted.network
        errors_c, spreads = np.full((2, len(CASES), len(samples.places), len(self._knots_m)), np.nan)
        for (kept, held), weights in zip(lesson.folds, fitted.weights, strict=False):
            ground, unseen = Ground(samples.subset(kept), self.plane, self.ground.facts), samples.subset(held)
            usual = ensemble_spread(network, weights, lesson.inputs[:, :2000]).mean(axis=0)
            depth_m = np.pad(np.where(unseen.known, unseen.depth_m, unseen.learned_m), ((0, 0), (1, 0)))
            measured_c = np.column_stack([unseen.places[SURFACE], unseen.temperature_c])
            for number, case in enumerate(CASES):
                places = unseen.places.drop(columns=[name for name in GROUND_FACTS if name not in case])
                knot_c, spreads[number, held] = self._run(network, weights, usual, places, ground)
                gradient_c_m = deep_gradient_c_m(self._knots_m, knot_c, self._regional_c_m)
                found_c = temperature_at_c(self._knots_m, knot_c, gradient_c_m, depth_m)
                errors_c[number, held] = found_c - measured_c
        return errors_c, spreads

    def _run(
        self, network: Network, weights: torch.Tensor, usual: np.ndarray, places: pd.DataFrame, ground: Ground
    ) -> tuple[np.ndarray, np.ndarray]:
        """The temperature and the ensemble's relative spread, as [place, knot]."""
        inputs, surface_c = self._scaling.inputs(places, ground)
        spread = relative_spread(ensemble_spread(network, weights, inputs), usual)
        knot_c = self._scaling.knots_c(network(weights[None], inputs)[0], surface_c)
        return knot_c, np.pad(spread, ((0, 0), (1, 0)), constant_values=1)

    def _adopt(self, learnt: Arrays, training: Training) -> None:
        self._prepare(training, learnt["learned_m"].tolist())
        places = self.samples.places
        inputs, _ = self._scaling.inputs(places, self.ground)
        self.network = Network(self.settings["design"], len(inputs), len(self.samples.learned_m))
        self._weights, self._errors_c = torch.tensor(learnt["weights"]), learnt["errors_c"]
        self._spreads = learnt["spreads"]
        self._usual_spread = ensemble_spread(self.network, self._weights, inputs[:, :2000]).mean(axis=0)
        self._points_km = self.plane.to_km(places["longitude"], places["latitude"])

    def caution(self, known: tuple[str, ...] = ()) -> str:
        if (r2 := self.unseen_r2(known)) < LEAST_USEFUL_R2:
            return (
                "The network explains little of the difference between unseen boreholes "
                f"(R² {r2:.2f} in its own check, over all depths), "
                "so do not choose a site by this map's pattern."
            )
        return ""

    def unseen_r2(self, known: tuple[str, ...] = ()) -> float:
        """The mean over the learned depths, on the inner folds, for places that bring the `known` facts."""
        samples, errors_c = self.samples, self._errors_c[CASES.index(known), :, 1:]
        by_depth = zip(samples.temperature_c.T, errors_c.T, samples.known.T, strict=True)
        scores = [
            regression_scores(true_c[rows], (true_c + error_c)[rows]) for true_c, error_c, rows in by_depth
        ]
        return float(np.mean([score["r2"] for score in scores]))

    def predict(self, points: pd.DataFrame) -> pd.DataFrame:
        """Rows at one place share their work, so those that give it different grounds go separately."""
        facts = [name for name in GROUND_FACTS if name in points]
        if not (facts and len(points) and set(POSITION) <= set(points)):
            return super().predict(points)
        rows = points.reset_index(drop=True)
        grounds = rows.groupby(facts, dropna=False).ngroup()
        turns = grounds.groupby([rows[name] for name in POSITION], dropna=False).rank("dense")
        predict = super().predict
        return pd.concat(predict(part) for _, part in rows.groupby(turns)).sort_index().set_axis(points.index)

    def _knot_margins_c(self, places: pd.DataFrame, level: float) -> np.ndarray:
        points_km = self.plane.to_km(places["longitude"], places["latitude"])
        has_elevation, has_surface = (np.isfinite(self.ground.own(places, name)) for name in GROUND_FACTS)
        cases = has_elevation + 2 * has_surface
        margin_c = np.full((len(places), len(self._knots_m)), ASSUMED_SURFACE_MARGIN_C * level_factor(level))
        margin_c[has_surface, 0] = MEASURED_SURFACE_MARGIN_C * level_factor(level)
        for case in np.unique(cases):
            rows, errors_c = cases == case, self._errors_c[case] / self._spreads[case]
            margin_c[rows, 1:] = Calibration(self._points_km, errors_c[:, 1:]).margins_c(
                points_km[rows], level
            )
            if (
                SURFACE in self.ground.facts
                and SURFACE not in CASES[case]
                and np.isfinite(errors_c[:, 0]).any()
            ):
                margin_c[rows, :1] = Calibration(self._points_km, errors_c[:, :1]).margins_c(
                    points_km[rows], level
                )
        return margin_c

    def columns(self, places: pd.DataFrame, progress: Progress = SILENT, level: float = LEVEL) -> Columns:
        """The margins are those of an interval that holds with probability `level`."""
        if not 0 < level < 1:
            raise InputError("Give the level of the interval as a share between 0 and 1, such as 0.95.")
        knot_c, spread = self._run(self.network, self._weights, self._usual_spread, places, self.ground)
        knot_margin_c = self._knot_margins_c(places, level) * spread
        gradient_c_m = deep_gradient_c_m(self._knots_m, knot_c, self._regional_c_m)
        doubt_c_m = DEEP_GRADIENT_DOUBT * level_factor(level) * np.maximum(gradient_c_m, self._regional_c_m)

        def at(depth_m: np.ndarray) -> Profiles:
            depth_m = depth_table_m(depth_m, len(places))
            return Profiles(
                temperature_at_c(self._knots_m, knot_c, gradient_c_m, depth_m),
                margin_at_c(self._knots_m, knot_margin_c, doubt_c_m, depth_m),
            )

        return at


class FireflyModel(MultitaskModel):
    """Keeps the swarm's weights only where they do better on the inner folds; see `convergence`."""

    def __init__(self, name: str, swarm: Swarm | None = None, **options: Any) -> None:
        super().__init__(name, **options)
        self.settings["swarm"] = swarm or Swarm()

    def _train(self, lesson: Lesson, progress: Progress) -> tuple[Fitted, Arrays]:
        plain, _ = super()._train(lesson, progress.part(0, 0.75))
        refined, convergence = refine(lesson, plain, self.settings["swarm"], progress.part(0.75, 1))
        return refined if convergence.helped else plain, asdict(convergence)

    def _adopt(self, learnt: Arrays, training: Training) -> None:
        super()._adopt(learnt, training)
        self.convergence = Convergence(*(learnt[field.name] for field in fields(Convergence)))
