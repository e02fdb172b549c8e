"""A made-up region from mountains to a coast, whose true temperatures are known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...wells.geography import LocalPlane

PLANE = LocalPlane(2.45, 42.0)
SIZE_KM = np.array([90.0, 84.0])
DEPTHS_M = (50.0, 150.0)
EVEN_STEPS = np.array([0.7548777, 0.5698403])  # their multiples fill a square without gaps
# x and y in km, radius in km, and the gradient added at the centre in °C/km
HOT_SPOTS = ((16.0, -14.0, 11.0, 48.0), (-20.0, 4.0, 9.0, 34.0))


def elevation_m(points_km: np.ndarray) -> np.ndarray:
    x, y = points_km.T
    inland = np.clip((0.8 * y - 0.6 * x + 50) / 110, 0, None)
    ridges = np.sin(x / 7 + 1.2 * np.sin(y / 11)) * np.cos(y / 9 - x / 25)
    return 5 + 1500 * inland**2.2 + 260 * inland * (1 + ridges)


def true_temperature_c(points_km: np.ndarray, depth_m: np.ndarray | float) -> np.ndarray:
    height_m = elevation_m(points_km)
    gradient_c_km = 33 - 0.005 * height_m
    for x, y, radius_km, excess_c_km in HOT_SPOTS:
        gradient_c_km += excess_c_km * np.exp(-((points_km - [x, y]) ** 2).sum(axis=1) / (2 * radius_km**2))
    return 16.5 - 0.0055 * height_m - 0.008 * points_km[:, 1] + gradient_c_km * depth_m / 1000


@dataclass(frozen=True)
class SyntheticRegion:
    boreholes: int = 500
    seed: int = 0

    def table(self) -> pd.DataFrame:
        """One row for each borehole, as a user would bring it. One in seven stops short of 150 m."""
        random = np.random.default_rng(self.seed)
        lattice = (random.random(2) + np.arange(2 * self.boreholes + 20)[:, None] * EVEN_STEPS) % 1
        points_km = (lattice - 0.5 + random.normal(0, 0.2 / np.sqrt(self.boreholes), lattice.shape)) * SIZE_KM
        points_km = points_km[0.8 * points_km[:, 1] - 0.6 * points_km[:, 0] > -44][
            : self.boreholes
        ]  # on land
        count, (longitude, latitude) = len(points_km), PLANE.to_degrees(points_km).T
        site_c, rock_c_m = random.normal(0, 0.3, count), random.normal(0, 0.002, count)

        def measured_c(depth_m: float) -> np.ndarray:
            noise_c = site_c + rock_c_m * depth_m + random.normal(0, 0.12, count)
            return (true_temperature_c(points_km, depth_m) + noise_c).round(2)

        table = pd.DataFrame(
            {
                "Borehole": [f"SYN-{number:03}" for number in range(1, count + 1)],
                "Longitude": longitude.round(5),
                "Latitude": latitude.round(5),
                "Elevation (m)": elevation_m(points_km).round(1),
                "Surface temperature (C)": measured_c(0.0),
                **{f"T at {depth_m:g} m (C)": measured_c(depth_m) for depth_m in DEPTHS_M},
            }
        )
        table.loc[random.random(count) < 1 / 7, table.columns[-1]] = np.nan
        return table

    def readings(self) -> pd.DataFrame:
        facts = ["well", "longitude", "latitude", "elevation_m", "surface_temperature_c"]
        table = self.table().set_axis([*facts, *DEPTHS_M], axis=1)
        rows = table.melt(facts, var_name="depth_m", value_name="temperature_c", ignore_index=False).dropna()
        return rows.astype({"depth_m": float}).sort_index(kind="stable").reset_index(drop=True)
