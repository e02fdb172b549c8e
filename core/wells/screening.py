"""Gradient and heat flow of each reading, and flags on the doubtful ones. Flags exclude nothing."""

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

from ..threads import thread_budget
from .corrections import LOG_READINGS
from .geography import earth_points_km, site_numbers

FLAGS = {
    "duplicate": "Duplicate",
    "local_outlier": "Unlike its neighbours",
    "three_sigma": "Heat flow beyond 3σ",
    "outside_range": "Outside the correction's range",
}
SHALLOWEST_GRADIENT_M = 50.0  # nearer the surface, a degree of error there swamps the gradient
SAME_RUN_SHARE = 0.02  # of the depth
NEIGHBOURS = 25
LEAST_NEIGHBOURS = 6
NEIGHBOUR_REACH_KM = 16.0
OUTLIER_SPREADS = 4.0
MAD_TO_SIGMA = 1.4826


def typical_surface_c(latitude: np.ndarray, elevation_m: np.ndarray | float = 0.0) -> np.ndarray:
    """A rough mean ground temperature, good to about 5 °C, for when none is given."""
    at_sea_level_c = 28 - 0.53 * np.maximum(np.abs(latitude) - 16, 0)
    return at_sea_level_c - 0.005 * np.nan_to_num(np.maximum(elevation_m, 0))


def surface_temperatures_c(readings: pd.DataFrame, setting_c: float | None = None) -> np.ndarray:
    """From the column; where that is blank, the setting, the column's median or else the latitude."""
    given = readings.get("surface_temperature_c", pd.Series(np.nan, readings.index)).to_numpy(float)
    if setting_c is None and np.isfinite(given).any():
        setting_c = float(np.nanmedian(given))
    typical_c = typical_surface_c(
        readings["latitude"].to_numpy(), np.asarray(readings.get("elevation_m", 0.0), float)
    )
    return np.where(np.isfinite(given), given, typical_c if setting_c is None else setting_c)


def screen(
    readings: pd.DataFrame, surface_c: np.ndarray, conductivity_w_mk: np.ndarray | float
) -> pd.DataFrame:
    """`conductivity_w_mk` is the harmonic mean from the surface to each reading."""
    depth_m = readings["depth_m"]
    gradient = (
        1000 * (readings["temperature_c"] - surface_c) / depth_m.where(depth_m >= SHALLOWEST_GRADIENT_M)
    )
    heat_flow = gradient * conductivity_w_mk
    site = site_numbers(readings["longitude"], readings["latitude"])
    same = pd.DataFrame(
        {"site": site, "depth": depth_m.round(1), "temperature": readings["temperature_c"].round(2)}
    )
    return readings.assign(
        gradient_c_km=gradient,
        heat_flow_mw_m2=heat_flow,
        duplicate=same.duplicated() | _in_an_earlier_file(readings),
        local_outlier=local_outliers(readings, site),
        three_sigma=(heat_flow - heat_flow.mean()).abs() > 3 * heat_flow.std(),
    )


def _in_an_earlier_file(readings: pd.DataFrame) -> pd.Series:
    """A table often quotes a log's reading, at the driller's depth or from another datum."""
    if readings["source"].nunique() < 2:
        return pd.Series(False, readings.index)
    alike = readings.groupby([readings["well"], readings["raw_temperature_c"].round(1)], sort=False)
    first = alike[["source", "depth_m"]].transform("first")
    near = (readings["depth_m"] - first["depth_m"]).abs() <= SAME_RUN_SHARE * first["depth_m"]
    return near & (readings["source"] != first["source"])


def local_outliers(readings: pd.DataFrame, site: np.ndarray) -> np.ndarray:
    """Readings far from the median of the nearest wells. A hot district agrees with itself, and stays."""
    sites = site.max() + 1
    if sites <= LEAST_NEIGHBOURS:
        return np.zeros(len(site), bool)
    depth_km, temperature_c = readings["depth_m"].to_numpy() / 1000, readings["temperature_c"].to_numpy()
    slope = np.cov(depth_km, temperature_c)[0, 1] / (depth_km.var(ddof=1) or np.inf)
    residual_c = temperature_c - slope * depth_km
    anomaly = (residual_c - np.median(residual_c)) / (depth_km + 0.3)  # as a gradient, so that depths compare
    of_site = pd.Series(anomaly).groupby(site).median().to_numpy(np.float32)
    first = np.unique(site, return_index=True)[1]
    points = earth_points_km(readings["longitude"].to_numpy()[first], readings["latitude"].to_numpy()[first])
    tree, padded = cKDTree(points, balanced_tree=False), np.append(of_site, np.float32(np.inf))
    centre, spread = np.full(sites, np.nan), np.full(sites, np.nan)
    for chunk in np.array_split(
        tree.indices, sites // 50_000 + 1
    ):  # in the tree's order, which is kind to caches
        near = tree.query(
            points[chunk], NEIGHBOURS + 1, distance_upper_bound=NEIGHBOUR_REACH_KM, workers=thread_budget()
        )[1]
        counts = (near[:, 1:] < sites).sum(axis=1)
        chunk, values, counts = (
            array[counts >= LEAST_NEIGHBOURS] for array in (chunk, padded[near[:, 1:]], counts)
        )
        centre[chunk] = _median_of_finite(values, counts)
        spread[chunk] = MAD_TO_SIGMA * _median_of_finite(np.abs(values - centre[chunk, None]), counts)
    if np.isnan(spread).all():
        return np.zeros(len(site), bool)
    spread = np.maximum(spread, max(np.nanmedian(spread), 0.5))  # a few agreeing wells prove no precision
    judged = np.where(np.bincount(site)[site] >= LOG_READINGS, of_site[site], anomaly)
    return np.abs(judged - centre[site]) > OUTLIER_SPREADS * spread[site]


def _median_of_finite(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Row medians where infinity pads the rows; numpy's nanmedian is several times slower."""
    ordered, rows = np.sort(values, axis=1), np.arange(len(values))
    return (ordered[rows, (counts - 1) // 2] + ordered[rows, counts // 2]) / 2
