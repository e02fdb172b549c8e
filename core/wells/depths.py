"""Depths along a hole, from a rig or from sea level -> vertical depth below the ground."""

import numpy as np
import pandas as pd

from .geography import on_land
from .sources import annotate, reject

DEEPEST_M = 13_000.0
TALLEST_RIG_M = 60.0
TALLEST_LAND_RIG_M = 15.0


def vertical_depth_m(
    at_m: np.ndarray, stations_m: np.ndarray, inclination_deg: np.ndarray, azimuth_deg: np.ndarray
) -> np.ndarray:
    """True vertical depth at measured depths `at_m`, by minimum curvature.

    The hole is a circular arc between stations. It starts vertical, unless there is a station at
    zero, and runs straight past the last one.
    """
    stations_m, first = np.unique(stations_m, return_index=True)
    dip, bearing = np.radians(inclination_deg[first]), np.radians(azimuth_deg[first])
    heading = np.column_stack([np.sin(dip) * np.sin(bearing), np.sin(dip) * np.cos(bearing), np.cos(dip)])
    if stations_m[0] > 0:
        stations_m, heading = np.append(0, stations_m), np.vstack([[0, 0, 1], heading])
    stations_m = np.append(stations_m, max(stations_m[-1], np.nanmax(at_m, initial=0)) + 1)
    heading = np.vstack([heading, heading[-1]])
    length_m = np.diff(stations_m)
    dogleg = np.arccos(np.sum(heading[:-1] * heading[1:], axis=1).clip(-1, 1)).clip(1e-4, np.pi - 1e-4)

    def descent_m(leg: np.ndarray, share: np.ndarray | float) -> np.ndarray:
        turn = dogleg[leg]
        first_part = heading[leg, 2] * (np.cos(turn * (1 - share)) - np.cos(turn))
        second_part = heading[leg + 1, 2] * (1 - np.cos(turn * share))
        return length_m[leg] * (first_part + second_part) / (turn * np.sin(turn))

    station_depths_m = np.append(
        stations_m[0], stations_m[0] + np.cumsum(descent_m(np.arange(len(length_m)), 1.0))
    )
    leg = (np.searchsorted(stations_m, at_m, side="right") - 1).clip(0, len(length_m) - 1)
    return station_depths_m[leg] + descent_m(leg, (at_m - stations_m[leg]) / length_m[leg])


def refer_to_ground(rows: pd.DataFrame, surveys: pd.DataFrame) -> None:
    """Add `depth_m` and `depth_basis`, which says how it was found."""
    vertical_m = rows["vertical_m"].to_numpy(copy=True)
    basis = pd.Series("vertical", rows.index).mask(np.isnan(vertical_m), "assumed vertical")
    along_hole = np.isnan(vertical_m) & rows["subsea_m"].isna().to_numpy()
    if len(surveys):
        rows_of_well, unused = rows.groupby("key").indices, np.zeros(len(rows), bool)
        for key, stations in surveys.groupby("key"):
            surveyed = rows_of_well.get(key, np.empty(0, int))
            unused[surveyed] = ~along_hole[surveyed]
            surveyed = surveyed[along_hole[surveyed]]
            angles = (stations[name].to_numpy() for name in ("depth", "inclination", "azimuth"))
            vertical_m[surveyed] = vertical_depth_m(rows["measured_m"].to_numpy()[surveyed], *angles)
            basis.iloc[surveyed] = "deviation survey"
        annotate(rows, unused, "survey not applied: the depth is already vertical")
    vertical_m = np.where(np.isnan(vertical_m), rows["measured_m"], vertical_m)

    water_m = rows["water_depth_m"].abs()  # some write it as the sea floor's elevation
    offshore = _under_water(rows, water_m)
    annotate(rows, (water_m > 0) & ~offshore, "water depth not applied: the well is on land")
    rows["elevation_m"] = ground_m = rows["elevation_m"].mask(offshore, -water_m)
    height_m = _rig_height_m(rows, ground_m, offshore)
    annotate(rows, height_m.isna() & (rows["rig_m"] > 0) & ~rows["from_ground"], "height of the rig unknown")
    depth_m = vertical_m - height_m.fillna(0).mask(rows["from_ground"], 0)

    subsea = rows["subsea_m"].notna()
    reject(rows, subsea & ground_m.isna(), "depth below sea level, but no ground elevation")
    rows["depth_m"] = depth_m.mask(subsea, rows["subsea_m"] + ground_m)
    rows["depth_basis"] = rows["depth_basis"].mask(rows["depth_basis"] == "", basis.mask(subsea, "vertical"))


def _under_water(rows: pd.DataFrame, water_m: pd.Series) -> pd.Series:
    """On land, a water depth is that of the water table. The coastline is coarse, so heights come first."""
    ground_m, rig_m = rows["elevation_m"], rows["rig_m"]
    rig_on_ground = (ground_m > 0) & (rig_m - ground_m).between(0.1, TALLEST_LAND_RIG_M)
    offshore = (water_m > 0) & ~rig_on_ground & ~(ground_m > TALLEST_RIG_M) & ~(rig_m > 2 * TALLEST_RIG_M)
    proved = ((ground_m + water_m).abs() < 2) | ((ground_m.fillna(0) == 0) & (rig_m > 0))
    if (unsure := offshore & ~proved).any():
        offshore[unsure] = ~on_land(rows["longitude"][unsure].to_numpy(), rows["latitude"][unsure].to_numpy())
    return offshore


def _rig_height_m(rows: pd.DataFrame, ground_m: pd.Series, offshore: pd.Series) -> pd.Series:
    """Above the ground or sea floor. 'KB' is an elevation in some tables and a height in others."""
    rig_m = rows["rig_m"]
    above_ground_m = rig_m - ground_m
    is_height = rig_m.between(0, TALLEST_RIG_M) & (rows["rig_is_height"] | (above_ground_m < 0))
    at_sea = offshore | ((ground_m < 0) & rig_m.between(0, TALLEST_RIG_M))
    on_land = above_ground_m.where(above_ground_m.between(0, TALLEST_RIG_M)).mask(is_height, rig_m)
    return on_land.mask(at_sea & (offshore | ~is_height), rig_m.fillna(0) - ground_m)
