"""A stratigraphy table, carried to any place as thermal resistance against depth."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from .geography import LocalPlane
from .neighbours import GaussianNeighbours
from .stratigraphy import thermal_resistance

STEP_M = 50.0
LADDER_M = np.arange(0, 13_001, STEP_M)
MOST_FORMATIONS = 60

ByDepth = Callable[[np.ndarray], np.ndarray]  # down to depth_m[place, depth]


class Strata:
    def __init__(self, formations: pd.DataFrame, plane: LocalPlane) -> None:
        columns = formations.groupby(["longitude", "latitude"], sort=False)
        places = columns.size().index.to_frame()
        points_km = (
            plane.to_km(places["longitude"], places["latitude"]) if len(places) > 1 else np.zeros((1, 2))
        )
        thickness_m, conductivity = (
            formations["thickness_m"].to_numpy(),
            formations["conductivity_w_mk"].to_numpy(),
        )
        rows_of = columns.indices
        resistance = [
            thermal_resistance(thickness_m[rows_of[place]], conductivity[rows_of[place]], LADDER_M)
            for place in places.index
        ]
        self.carrier = GaussianNeighbours(points_km, np.array(resistance))
        ladder = self._resistance = np.ascontiguousarray(self.carrier.values)
        steps = np.diff(ladder, axis=1) * (LADDER_M[1:] - STEP_M / 2)
        self._moment = np.column_stack([np.zeros(len(ladder)), np.cumsum(steps, axis=1)])

        names = formations["formation"].where(formations["formation"] != "")
        by_name = (
            pd.Series(thickness_m / conductivity)
            .groupby([columns.ngroup().to_numpy(), names.to_numpy()])
            .sum()
            .unstack()
        )
        by_name = by_name.reindex(range(len(places)))[by_name.count().nlargest(MOST_FORMATIONS).index].fillna(
            0
        )
        self.formation_names = list(by_name.columns)
        self._by_formation = (
            GaussianNeighbours(points_km, by_name.to_numpy()) if self.formation_names else None
        )

    def resistance(self, points_km: np.ndarray) -> ByDepth:
        """∫dz/k under these places, in m²K/W."""
        return partial(_read, self._resistance, *self.carrier.weights(points_km))

    def moment(self, points_km: np.ndarray) -> ByDepth:
        """∫z dz/k, which heat production needs."""
        return partial(_read, self._moment, *self.carrier.weights(points_km))

    def formation_resistances(self, points_km: np.ndarray) -> np.ndarray:
        """Thickness ÷ conductivity of each formation, as [place, formation]."""
        return self._by_formation(points_km) if self._by_formation else np.empty((len(points_km), 0))


def _read(table: np.ndarray, near: np.ndarray, weights: np.ndarray, depth_m: np.ndarray) -> np.ndarray:
    rung = np.minimum(depth_m // STEP_M, len(LADDER_M) - 2).astype(int)
    upper, lower = np.zeros((2, *depth_m.shape))
    for column, weight in zip(len(LADDER_M) * near.T[..., None], weights.T[..., None], strict=True):
        upper += weight * table.take(column + rung)
        lower += weight * table.take(column + rung + 1)
    return upper + (depth_m / STEP_M - rung) * (lower - upper)
