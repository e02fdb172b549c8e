"""A seeded synthetic basin whose temperatures are known everywhere."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .geography import LocalPlane
from .stratigraphy import FORMATION_COLUMNS

# name, mean thickness in m, conductivity in W/m·K
_FORMATIONS = (
    ("Sand and clay", 350, 1.9),
    ("Shale", 800, 1.6),
    ("Limestone", 650, 2.6),
    ("Sandstone", 900, 3.2),
    ("Basement", 6000, 2.9),
)
_BASE_HEAT_FLOW_MW_M2 = 56.0
_FIELDS = 16


@dataclass(frozen=True)
class SyntheticBasin:
    """Steady conduction through layers that thicken eastward, with planted heat-flow anomalies."""

    seed: int = 0
    wells: int = 3000
    anomalies: int = 3
    logs: int = 8  # wells with a temperature log; the rest have one noisy reading
    noise_c: float = 2.0
    width_km: float = 280.0
    longitude: float = -103.2
    latitude: float = 41.6

    @cached_property
    def _plane(self) -> LocalPlane:
        return LocalPlane(self.longitude, self.latitude)

    @cached_property
    def _fields_km(self) -> np.ndarray:
        """Centres of the oil fields in which wells cluster, kept apart by drawing them on a lattice."""
        random = np.random.default_rng([self.seed, 0])
        lattice = np.stack(np.meshgrid(np.linspace(-0.4, 0.4, 5), np.linspace(-0.27, 0.27, 4)), -1).reshape(
            -1, 2
        )
        return self.width_km * (random.permutation(lattice)[:_FIELDS] + random.normal(0, 0.025, (_FIELDS, 2)))

    @cached_property
    def planted(self) -> pd.DataFrame:
        """The anomalies, each under a field, strongest first."""
        random = np.random.default_rng([self.seed, 1])
        centres_km = self._fields_km[: self.anomalies] + random.normal(
            0, 0.01 * self.width_km, (self.anomalies, 2)
        )
        longitude, latitude = self._plane.to_degrees(centres_km).T
        extra = np.sort(random.uniform(24, 38, self.anomalies))[::-1]
        radius_km = random.uniform(0.03, 0.045, self.anomalies) * self.width_km
        return pd.DataFrame(
            {"longitude": longitude, "latitude": latitude, "radius_km": radius_km, "extra_mw_m2": extra}
        )

    def _undulation(self, points_km: np.ndarray, stream: int, wavelength_share: float) -> np.ndarray:
        """A smooth random field of unit variance."""
        random = np.random.default_rng([self.seed, 2, stream])
        waves = random.normal(0, 2 * np.pi / (wavelength_share * self.width_km), (2, 12))
        return np.sqrt(2 / 12) * np.cos(points_km @ waves + random.uniform(0, 2 * np.pi, 12)).sum(axis=-1)

    def heat_flow_mw_m2(self, longitude: np.ndarray, latitude: np.ndarray) -> np.ndarray:
        points_km = self._plane.to_km(longitude, latitude)
        heat_flow = _BASE_HEAT_FLOW_MW_M2 + 1.8 * self._undulation(points_km, 0, 0.7)
        for anomaly in self.planted.itertuples():
            offset_km = points_km - self._plane.to_km(anomaly.longitude, anomaly.latitude)
            heat_flow += anomaly.extra_mw_m2 * np.exp(
                -0.5 * np.sum(offset_km**2, axis=-1) / anomaly.radius_km**2
            )
        return heat_flow

    def _thickness_m(self, points_km: np.ndarray) -> np.ndarray:
        deepening = 1 + 0.35 * points_km[:, 0] / self.width_km
        layers = [
            mean_m * deepening * np.exp(0.08 * self._undulation(points_km, 10 + number, 0.9))
            for number, (_, mean_m, _) in enumerate(_FORMATIONS)
        ]
        return np.column_stack(layers)

    def _ground(self, points_km: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Elevation in m and surface temperature in °C."""
        elevation_m = 1200 - 500 * points_km[:, 0] / self.width_km + 60 * self._undulation(points_km, 1, 0.4)
        return elevation_m, 16.5 - 0.005 * elevation_m - 0.005 * points_km[:, 1]

    def temperature_c(
        self, longitude: np.ndarray, latitude: np.ndarray, depth_m: np.ndarray | float
    ) -> np.ndarray:
        points_km = self._plane.to_km(longitude, latitude)
        thickness_m = self._thickness_m(points_km)
        thickness_m[:, -1] = 1e5
        top_m = np.cumsum(thickness_m, axis=1) - thickness_m
        crossed_m = np.clip(np.reshape(depth_m, (-1, 1)) - top_m, 0, thickness_m)
        resistance = crossed_m @ [1 / conductivity for *_, conductivity in _FORMATIONS]
        return self._ground(points_km)[1] + self.heat_flow_mw_m2(longitude, latitude) / 1000 * resistance

    @cached_property
    def readings(self) -> pd.DataFrame:
        random = np.random.default_rng([self.seed, 3])
        field = random.integers(_FIELDS, size=self.wells)
        spread_km = self.width_km * random.uniform(0.02, 0.045, (_FIELDS, 2))
        points_km = self._fields_km[field] + spread_km[field] * random.normal(size=(self.wells, 2))
        wildcat = random.random(self.wells) < 0.14
        points_km[wildcat] = self.width_km * random.uniform(-1, 1, (wildcat.sum(), 2)) * [0.46, 0.32]
        target_m = random.uniform(1200, 2700, _FIELDS)[field]
        bottom_m = np.clip(target_m * random.lognormal(0, 0.28, self.wells), 400, 5200).round(1)

        logged = min(self.logs, self.wells)
        log_depths_m = [np.arange(50.0, bottom, 75.0) for bottom in bottom_m[:logged]]
        well = np.concatenate(
            [np.repeat(np.arange(logged), list(map(len, log_depths_m))), np.arange(logged, self.wells)]
        )
        well, depth_m = well.astype(int), np.concatenate([*log_depths_m, bottom_m[logged:]])
        longitude, latitude = self._plane.to_degrees(points_km).round(5)[well].T
        noise_c = (
            self.noise_c * np.where(well < logged, 0.1, 0.6 + depth_m / 5000) * random.normal(size=len(well))
        )
        elevation_m, surface_c = self._ground(points_km[well])
        return pd.DataFrame(
            {
                "well": "SYN-" + pd.Series(well + 1).astype("str").str.zfill(4),
                "longitude": longitude,
                "latitude": latitude,
                "depth_m": depth_m,
                "temperature_c": (self.temperature_c(longitude, latitude, depth_m) + noise_c).round(2),
                "elevation_m": elevation_m.round(1),
                "surface_temperature_c": surface_c.round(2),
            }
        )

    @cached_property
    def formations(self) -> pd.DataFrame:
        """The stratigraphy under every tenth well."""
        wells = self.readings.drop_duplicates("well").iloc[:: 10 if self.wells > 200 else 1]
        table = wells.loc[wells.index.repeat(len(_FORMATIONS))].reset_index(drop=True)
        names, conductivities = [each[0] for each in _FORMATIONS], [each[2] for each in _FORMATIONS]
        return table.assign(
            formation=np.tile(names, len(wells)),
            thickness_m=self._thickness_m(self._plane.to_km(wells["longitude"], wells["latitude"]))
            .ravel()
            .round(1),
            conductivity_w_mk=np.tile(conductivities, len(wells)),
        )[FORMATION_COLUMNS]
