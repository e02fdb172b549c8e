"""Prospects in the terms of the other studies."""

import numpy as np
import pandas as pd
import shapely

from ..temperature.mapping import TemperatureMap
from ..wells.study import mean_conductivity_w_mk
from .assessment import Assessment
from .search import Prospect

SECTION_LIMITS_KM = (4.0, 100.0)
DIRECTIONS = 12


def section_ends(atlas: TemperatureMap, prospect: Prospect) -> np.ndarray:
    """Two rows of longitude and latitude: a line through the peak, turned to pass the most wells."""
    plane = atlas.grid.plane
    peak_km = plane.to_km(np.array(prospect.peak.longitude), np.array(prospect.peak.latitude))
    furthest_km = np.linalg.norm(shapely.get_coordinates(prospect.outline_km) - peak_km, axis=1).max()
    length_km = np.clip(2.4 * furthest_km, *SECTION_LIMITS_KM)
    angle = np.linspace(-np.pi / 2, np.pi / 2, DIRECTIONS, endpoint=False)
    across_km = (prospect.wells[["x_km", "y_km"]].to_numpy() - peak_km) @ [-np.sin(angle), np.cos(angle)]
    best = angle[np.argmax(np.sum(1 / (1 + (40 * across_km / length_km) ** 2), axis=0))]
    half_km = length_km / 2 * np.array([np.cos(best), np.sin(best)])
    return plane.to_degrees(np.array([peak_km - half_km, peak_km + half_km]))


def reservoir_features(assessment: Assessment) -> pd.DataFrame:
    """What the map knows at each peak. Assumed values, such as porosity, are not passed off as known."""
    atlas, depth_m = assessment.search.atlas, assessment.search.target.depth_m
    table = assessment.table()[["name", "longitude", "latitude", "temperature_c"]].assign(depth_m=depth_m)
    surface_c = atlas.model.predict(table.assign(depth_m=0.0))["temperature_c"]
    table["gradient_c_per_km"] = 1000 * (table["temperature_c"] - surface_c) / depth_m
    formations = atlas.wells.gathered.formations
    if formations is not None:
        depths_m = table["depth_m"].to_numpy()
        conductivity = mean_conductivity_w_mk(formations, table, depths_m, atlas.wells.settings)
        table["heat_flow_mw_m2"] = table["gradient_c_per_km"] * conductivity
    return table
