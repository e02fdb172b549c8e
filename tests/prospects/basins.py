"""A second kind of basin, unlike the example: scattered wells, oval hot spots, wrong values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.tables import csv_text
from core.temperature.mapping import Extent, map_temperatures
from core.wells.gather import gather
from core.wells.geography import LocalPlane, earth_points_km
from core.wells.sources import SourceOptions, sources_in
from core.wells.study import prepare

SURFACE_C, GRADIENT_C_KM = 11.0, 26.0


@dataclass(frozen=True)
class RoughBasin:
    seed: int = 0
    wells: int = 600
    anomalies: int = 2
    wrong_share: float = 0.02  # slips of 8 to 60 °C either way, and °F written as °C
    width_km: float = 160.0
    longitude: float = 19.5

    @cached_property
    def plane(self):
        return LocalPlane(self.longitude, 47.0)

    @cached_property
    def centres_km(self):
        random = np.random.default_rng([self.seed, 1])
        corners = random.permutation([[-1, -1], [-1, 1], [1, -1], [1, 1]])[: self.anomalies]
        return self.width_km * (0.24 * corners + random.uniform(-0.06, 0.06, corners.shape))

    @property
    def planted(self):
        return pd.DataFrame(self.plane.to_degrees(self.centres_km), columns=["longitude", "latitude"])

    def true_c(self, points_km, depth_m):
        """Hot spots add 18, 15, 12... °C/km, and the gradient eases with depth."""
        random = np.random.default_rng([self.seed, 2])
        gradient = GRADIENT_C_KM + 0.8 * np.sin(points_km @ random.normal(0, 4 / self.width_km, 2))
        for number, centre_km in enumerate(self.centres_km):
            turn = random.uniform(0, np.pi)
            along_km = (points_km - centre_km) @ [[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]
            radii_km = self.width_km * random.uniform(0.05, 0.09, 2)
            gradient = gradient + (18 - 3 * number) * np.exp(
                -0.5 * np.sum((along_km / radii_km) ** 2, axis=-1)
            )
        return SURFACE_C + gradient * depth_m / 1000 * (1.06 - 0.02 * depth_m / 1000)

    @cached_property
    def readings(self):
        random = np.random.default_rng([self.seed, 3])
        points_km = self.width_km * random.uniform(-0.5, 0.5, (self.wells, 2))
        depth_m = random.uniform(700, 3300, self.wells).round()
        read_c = self.true_c(points_km, depth_m) + 1.8 * random.standard_t(5, self.wells)
        slip_c = (
            random.choice([-1, 1, 1], self.wells)
            * np.geomspace(8, 60, 50)[random.integers(50, size=self.wells)]
        )
        wrong_c = np.where(
            random.random(self.wells) < 0.25, 1.8 * read_c + 32, np.maximum(read_c + slip_c, 5)
        )
        longitude, latitude = self.plane.to_degrees(points_km).round(5).T
        return pd.DataFrame(
            {
                "well": [f"R-{number}" for number in range(self.wells)],
                "longitude": longitude,
                "latitude": latitude,
                "depth_m": depth_m,
                "temperature_c": np.where(
                    random.random(self.wells) < self.wrong_share, wrong_c, read_c
                ).round(1),
            }
        )


def wells_of(readings, name="wells.csv"):
    return prepare(gather(sources_in([(name, csv_text(readings).encode())], SourceOptions())))


def map_of(readings, cells=4000, choice=None):
    return map_temperatures(wells_of(readings), choice, Extent(cells=cells))


def distances_km(first, second):
    """[row of first, row of second]"""
    one, other = (earth_points_km(each["longitude"], each["latitude"]) for each in (first, second))
    return np.linalg.norm(one[:, None] - other, axis=-1)
