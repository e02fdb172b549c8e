"""The physical model: steady, vertical conduction of a heat flow found at each well."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
import pandas as pd

from ..progress import Progress
from ..store.cache import Arrays
from ..wells.neighbours import GaussianNeighbours
from ..wells.screening import surface_temperatures_c
from ..wells.stratigraphy import DEFAULT_CONDUCTIVITY_W_MK
from .base import Setting, Training
from .calibrated import CalibratedModel, Predictor

LEAST_HEAT_FLOW_SHARE = 0.4  # of the surface heat flow, which must come from below the producing layer


def conductive_temperature_c(
    surface_c: np.ndarray,
    heat_flow_w_m2: np.ndarray,
    production_w_m3: float,
    resistance: np.ndarray,
    moment: np.ndarray,
) -> np.ndarray:
    """T = T₀ + q ∫dz/k − A ∫z dz/k, for surface heat flow q and uniform heat production A."""
    return surface_c + heat_flow_w_m2 * resistance - production_w_m3 * moment


class ConductionModel(CalibratedModel):
    SETTINGS: ClassVar = {
        "conductivity_w_mk": Setting(
            "Conductivity without stratigraphy (W/m·K)", DEFAULT_CONDUCTIVITY_W_MK, 0.2, 10.0
        ),
        "heat_production_uw_m3": Setting("Heat production (µW/m³)", 1.0, 0.0, 6.0, (0.0, 1.0, 2.0, 3.0)),
    }

    def _integrals(self, points_km: np.ndarray, depth_m: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if strata := self.predictors.strata:
            return strata.resistance(points_km)(depth_m), strata.moment(points_km)(depth_m)
        resistance = depth_m / self.settings["conductivity_w_mk"]
        return resistance, resistance * depth_m / 2

    def _train(self, training: Training, progress: Progress) -> Arrays:
        """Each well's heat flow is the least-squares fit to its readings, so deep ones count most."""
        readings, wells = training.readings, training.boreholes
        resistance, moment = (
            each[:, 0] for each in self._integrals(training.points_km, readings[["depth_m"]].to_numpy())
        )
        surface_c = surface_temperatures_c(readings)
        rise_c = (
            readings["temperature_c"].to_numpy()
            - surface_c
            + 1e-6 * self.settings["heat_production_uw_m3"] * moment
        )
        leverage, counts = np.bincount(wells, resistance**2), np.bincount(wells)
        # In a well far shallower than the rest, an error in the surface temperature swamps the heat flow.
        sound = leverage / counts >= 0.03 * np.median(leverage / counts)
        heat_flow = np.bincount(wells, resistance * rise_c) / np.maximum(leverage, 1e-9)
        means = [np.bincount(wells, values) / counts for values in (*training.points_km.T, surface_c)]
        return {"wells": np.column_stack([*means, heat_flow])[sound]}

    def _predictor(self, learnt: Arrays, training: Training) -> Predictor:
        surface, heat_flow = (
            GaussianNeighbours(learnt["wells"][:, :2], learnt["wells"][:, [column]]) for column in (2, 3)
        )
        production_w_m3 = 1e-6 * self.settings["heat_production_uw_m3"]

        def under(places: pd.DataFrame) -> Callable[[np.ndarray], np.ndarray]:
            points_km = self.plane.to_km(places["longitude"], places["latitude"])
            surface_c, flow_w_m2 = surface(points_km), heat_flow(points_km)
            # Production stops where it would have used up its share of the heat flow.
            base_m = (1 - LEAST_HEAT_FLOW_SHARE) * np.maximum(flow_w_m2, 0) / max(production_w_m3, 1e-12)

            def at(depth_m: np.ndarray) -> np.ndarray:
                within = self._integrals(points_km, np.minimum(depth_m, base_m))
                below = self._integrals(points_km, depth_m)[0] - within[0]
                upper_c = conductive_temperature_c(surface_c, flow_w_m2, production_w_m3, *within)
                return upper_c + LEAST_HEAT_FLOW_SHARE * flow_w_m2 * below

            return at

        return under


class MeanGradientModel(CalibratedModel):
    """One gradient everywhere: what any model has to beat."""

    LEAST_WELLS = 3

    def _train(self, training: Training, progress: Progress) -> Arrays:
        readings = training.readings
        surface_c = surface_temperatures_c(readings)
        gradient_c_m = (readings["temperature_c"] - surface_c).sum() / max(readings["depth_m"].sum(), 1e-9)
        return {"line": np.array([surface_c.mean(), gradient_c_m])}

    def _predictor(self, learnt: Arrays, training: Training) -> Predictor:
        mean_surface_c, gradient_c_m = learnt["line"]

        def under(places: pd.DataFrame) -> Callable[[np.ndarray], np.ndarray]:
            surface_c = mean_surface_c
            if "surface_temperature_c" in self.predictor_names:
                surface_c = self.predictors.at(places)[
                    :, [self.predictor_names.index("surface_temperature_c")]
                ]
            return lambda depth_m: surface_c + gradient_c_m * depth_m

        return under
