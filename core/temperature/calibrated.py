"""Models that predict only a temperature, given intervals from their errors on held-out wells."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

import numpy as np
import pandas as pd

from ..learning.folds import group_folds
from ..learning.intervals import conformal_quantile
from ..progress import SILENT, Progress
from ..store.cache import Arrays
from .base import Columns, Profiles, TemperatureModel, Training, depth_table_m

CALIBRATION_WELLS = 150  # folds are held out until this many wells have been
# places -> (depth_m[place, depth] -> °C)
Predictor = Callable[[pd.DataFrame], Callable[[np.ndarray], np.ndarray]]


class CalibratedModel(TemperatureModel):
    # Margin added below the data, as a share of the warming to be expected there.
    DEEP_DOUBT: ClassVar[float] = 0.4

    @abstractmethod
    def _train(self, training: Training, progress: Progress) -> Arrays: ...

    @abstractmethod
    def _predictor(self, learnt: Arrays, training: Training) -> Predictor: ...

    def _learn(self, training: Training, progress: Progress) -> Arrays:
        depth_m, temperature_c = (training.readings[name].to_numpy() for name in ("depth_m", "temperature_c"))
        wells = training.boreholes.max() + 1
        folds = group_folds(training.boreholes, 5)[: int(np.ceil(5 * CALIBRATION_WELLS / wells))]
        typical_m = max(float(np.median(depth_m)), 1.0)
        errors, folds_share = [], len(folds) / (len(folds) + 1)
        for (kept, held), step in progress.part(0, folds_share).each(folds):
            part, unseen = training.subset(kept), training.readings.iloc[held]
            learnt = self._train(part, step)
            predicted_c = self._predictor(learnt, part)(unseen)(depth_m[held, None])[:, 0]
            errors.append((temperature_c[held] - predicted_c) / _error_shape(depth_m[held], typical_m))
        warming_c_m = max((np.median(temperature_c) - 10) / typical_m, 0.02)
        margins = [
            conformal_quantile(np.concatenate(errors)),
            typical_m,
            np.quantile(depth_m, 0.97),
            warming_c_m,
        ]
        return {
            **self._train(training, progress.part(folds_share, 1)),
            "margins": np.array(margins),
        }

    def _adopt(self, learnt: Arrays, training: Training) -> None:
        self._predict, self._margins = self._predictor(learnt, training), learnt["margins"]

    def columns(self, places: pd.DataFrame, progress: Progress = SILENT) -> Columns:
        predict = self._predict(places)
        margin_c, typical_m, deep_m, warming_c_m = self._margins

        def at(depth_m: np.ndarray) -> Profiles:
            depth_m = depth_table_m(depth_m, len(places))
            below_c = self.DEEP_DOUBT * warming_c_m * np.maximum(depth_m - deep_m, 0)
            return Profiles(predict(depth_m), margin_c * _error_shape(depth_m, typical_m) + below_c)

        return at


def _error_shape(depth_m: np.ndarray, typical_m: float) -> np.ndarray:
    return (depth_m / typical_m + 0.3) ** 0.7
