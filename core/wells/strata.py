"""A stratigraphy table, carried to any place as thermal resistance against depth."""

import numpy as np
import pandas as pd

from .geography import LocalPlane
from .neighbours import GaussianNeighbours
from .stratigraphy import thermal_resistance

STEP_M = 50.0
LADDER_M = np.arange(0, 13_001, STEP_M)
MOST_FORMATIONS = 60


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
        ladder = self.carrier.values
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

    def resistance(self, points_km: np.ndarray, depth_m: np.ndarray) -> np.ndarray:
        """∫dz/k down to depth_m[place, depth], in m²K/W."""
        return self._read(self.carrier.values, points_km, depth_m)

    def moment(self, points_km: np.ndarray, depth_m: np.ndarray) -> np.ndarray:
        """∫z dz/k, which heat production needs."""
        return self._read(self._moment, points_km, depth_m)

    def formation_resistances(self, points_km: np.ndarray) -> np.ndarray:
        """Thickness ÷ conductivity of each formation, as [place, formation]."""
        return self._by_formation(points_km) if self._by_formation else np.empty((len(points_km), 0))

    def _read(self, table: np.ndarray, points_km: np.ndarray, depth_m: np.ndarray) -> np.ndarray:
        near, weights = self.carrier.weights(points_km)
        rung = np.minimum(depth_m // STEP_M, len(LADDER_M) - 2).astype(int)
        share = depth_m / STEP_M - rung
        total = np.zeros(depth_m.shape)
        for column, weight in zip(near.T[..., None], weights.T[..., None], strict=True):
            total += weight * ((1 - share) * table[column, rung] + share * table[column, rung + 1])
        return total
