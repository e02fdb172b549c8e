"""What each well, on its own word, says of the temperature at the drilling depth."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

from ..temperature.base import Profiles
from ..temperature.mapping import TemperatureMap
from ..wells.corrections import LOG_READINGS
from ..wells.joins import borehole_numbers

NEIGHBOURS = 6
SURFACE_SOFTENING_M = 100.0  # a degree's misfit near the surface is not a gradient anomaly


@dataclass(frozen=True)
class _Misfits:
    """The part of the work that no target changes."""

    readings: pd.DataFrame  # with borehole, and misfit_c against the map
    wells: pd.DataFrame  # one row for each borehole
    near: np.ndarray  # [cell, neighbour] rows of `wells`


_known: WeakKeyDictionary[TemperatureMap, _Misfits] = WeakKeyDictionary()


def _misfits(atlas: TemperatureMap) -> _Misfits:
    if atlas in _known:
        return _known[atlas]
    grid = atlas.grid
    readings = atlas.wells.readings[["well", "longitude", "latitude", "depth_m", "temperature_c"]]
    readings = readings.reset_index(drop=True)
    points_km = grid.plane.to_km(readings["longitude"], readings["latitude"])
    off_map_km, cell = cKDTree(grid.points_km).query(points_km)
    in_cells = grid.places.iloc[cell].reset_index(drop=True).assign(depth_m=readings["depth_m"])
    expected_c = atlas.model.predict(in_cells)["temperature_c"]
    readings = readings.assign(
        borehole=borehole_numbers(readings),
        misfit_c=readings["temperature_c"] - expected_c,
        x_km=points_km[:, 0],
        y_km=points_km[:, 1],
        cell=cell,
        on_map=off_map_km <= grid.cell_km,
    )
    boreholes = readings.groupby("borehole")
    wells = boreholes[["x_km", "y_km"]].first()
    wells["deepest_m"] = boreholes["depth_m"].max()
    wells["logged"] = boreholes["depth_m"].nunique() >= LOG_READINGS
    ranks = np.arange(1, min(NEIGHBOURS, len(wells)) + 1)
    near = cKDTree(wells[["x_km", "y_km"]]).query(grid.points_km, ranks)[1]
    _known[atlas] = _Misfits(readings, wells, near)
    return _known[atlas]


@dataclass(frozen=True)
class Evidence:
    wells: pd.DataFrame  # each borehole's reading nearest the depth, with projected_c, noise_c and weight
    seconded_c: np.ndarray  # for each cell, the most that two of its nearest wells vouch for

    @classmethod
    def at(cls, atlas: TemperatureMap, depth_m: float, at_depth: Profiles) -> "Evidence":
        """A reading is carried to `depth_m` along the map's profile; its misfit grows as a gradient's.

        So a well beside a wrong reading gives back its own temperature, whatever the map made of the two.
        """
        known, mapped_c = _misfits(atlas), at_depth.temperature_c[:, 0]
        readings = known.readings
        closest = (readings["depth_m"] - depth_m).abs().groupby(readings["borehole"]).idxmin()
        wells = readings.iloc[closest].reset_index(drop=True)
        growth = (depth_m + SURFACE_SOFTENING_M) / (wells["depth_m"] + SURFACE_SOFTENING_M)
        wells = wells.assign(
            deepest_m=known.wells["deepest_m"],
            logged=known.wells["logged"],
            projected_c=mapped_c[wells["cell"]] + growth * wells["misfit_c"],
            noise_c=at_depth.margin_c[wells["cell"], 0] / 2 * np.maximum(growth, 1),
            weight=1 / np.maximum(growth, 1),
        )
        near_c = wells["projected_c"].to_numpy()[known.near]
        logs_c = np.where(wells["logged"].to_numpy()[known.near], near_c, -np.inf)  # a log seconds itself
        return cls(wells, np.maximum(np.sort(near_c, axis=1)[:, -2], logs_c.max(axis=1)))


def bear_out(wells: pd.DataFrame, target_c: float) -> bool:
    """Whether most of these wells, by weight, meet the target without the hottest single reading.

    One reading left alone must meet it by more than its noise, or any wrong value with a warm neighbour
    would pass.
    """
    single_c = wells["projected_c"].where(~wells["logged"])
    if single_c.notna().any():
        wells = wells.drop(index=single_c.idxmax())
    hot = wells[wells["projected_c"] >= target_c]
    firm = len(hot) > 1 or (hot["logged"] | (hot["projected_c"] - hot["noise_c"] >= target_c)).any()
    return bool(firm and hot["weight"].sum() > wells["weight"].sum() / 2)
