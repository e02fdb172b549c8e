"""Elevation and surface temperature at any place: its own, or carried from the boreholes."""

import numpy as np
import pandas as pd

from ...wells.geography import LocalPlane
from ...wells.neighbours import GaussianNeighbours
from ...wells.screening import typical_surface_c
from .samples import ELEVATION, GROUND_FACTS, SURFACE, Samples

LEAST_KNOWN = 5  # boreholes, for a fact to be carried over the map
STEEPEST_LAPSE_C_M = -0.01
USUAL_GRADIENT_C_M = 0.025
PROJECTED_FROM_M = 200.0  # profiles that start deeper say little about the surface


def usable_facts(places: pd.DataFrame) -> tuple[str, ...]:
    """The ground facts that enough boreholes give, and that vary."""
    return tuple(
        name for name in GROUND_FACTS if places[name].count() >= LEAST_KNOWN and places[name].nunique() > 1
    )


def own_values(places: pd.DataFrame, name: str) -> np.ndarray:
    given = pd.to_numeric(places.reindex(columns=[name])[name], errors="coerce").to_numpy(float)
    return np.where(np.isfinite(given), given, np.nan)


class Ground:
    """Surface temperature is carried at sea level, so that it follows the terrain between boreholes."""

    def __init__(self, samples: Samples, plane: LocalPlane, facts: tuple[str, ...] | None = None) -> None:
        places = samples.places
        self.plane, self.facts = plane, usable_facts(places) if facts is None else facts
        points_km = plane.to_km(places["longitude"], places["latitude"])
        given_m, given_c = own_values(places, ELEVATION), own_values(places, SURFACE)
        self._terrain = _carrier(points_km, given_m if np.isfinite(given_m).any() else np.zeros(len(places)))
        elevation_m, known = self.elevation_m(places), np.isfinite(given_c)
        self._lapse_c_m, self._climate = 0.0, None
        if SURFACE in self.facts and ELEVATION in self.facts and known.any():
            self._lapse_c_m = _lapse_c_m(points_km[known], elevation_m[known], given_c[known])
        if known.any():
            self._climate = _carrier(points_km, given_c - self._lapse_c_m * elevation_m)
        self._offset_c = _offset_c(samples, typical_surface_c(places["latitude"].to_numpy(), elevation_m))

    def _points_km(self, places: pd.DataFrame) -> np.ndarray:
        return self.plane.to_km(places["longitude"], places["latitude"])

    def own(self, places: pd.DataFrame, name: str) -> np.ndarray:
        """NaN where the place gives none, or the boreholes give too few for it to be of use."""
        return own_values(places, name) if name in self.facts else np.full(len(places), np.nan)

    def elevation_m(self, places: pd.DataFrame) -> np.ndarray:
        own_m = self.own(places, ELEVATION)
        return np.where(np.isnan(own_m), self._terrain(self._points_km(places))[:, 0], own_m)

    def surface_c(self, places: pd.DataFrame, elevation_m: np.ndarray) -> np.ndarray:
        if self._climate is None:
            return typical_surface_c(places["latitude"].to_numpy(), elevation_m) + self._offset_c
        own_c = self.own(places, SURFACE)
        carried_c = self._climate(self._points_km(places))[:, 0] + self._lapse_c_m * elevation_m
        return np.where(np.isnan(own_c), carried_c, own_c)


def _carrier(points_km: np.ndarray, values: np.ndarray) -> GaussianNeighbours:
    known = np.isfinite(values)
    return GaussianNeighbours(points_km[known], values[known, None])


def _lapse_c_m(points_km: np.ndarray, elevation_m: np.ndarray, surface_c: np.ndarray) -> float:
    """Fitted beside a regional tilt, which would otherwise pass for an effect of height."""
    terms = np.column_stack([elevation_m, points_km])
    slopes = np.linalg.lstsq(terms - terms.mean(axis=0), surface_c - surface_c.mean())[0]
    return float(np.clip(slopes[0], STEEPEST_LAPSE_C_M, 0))


def _offset_c(samples: Samples, typical_c: np.ndarray) -> float:
    """The shallow profiles, projected to the surface, less what is typical of their latitude."""
    if len(samples.learned_m) < 2:
        return _cold_offset_c(samples, typical_c)
    (upper_m, lower_m), (upper_c, lower_c) = samples.depth_m.T[:2], samples.temperature_c.T[:2]
    sound = (upper_m <= PROJECTED_FROM_M) & (lower_m >= 1.5 * upper_m)
    offsets_c = upper_c - upper_m * (lower_c - upper_c) / np.where(sound, lower_m - upper_m, 1) - typical_c
    return float(np.median(offsets_c[sound])) if sound.any() else _cold_offset_c(samples, typical_c)


def _cold_offset_c(samples: Samples, typical_c: np.ndarray) -> float:
    """From lone readings. Warm ones may mean a steep gradient, but cold ones mean a cold surface."""
    offsets_c = samples.temperature_c - USUAL_GRADIENT_C_M * samples.depth_m - typical_c[:, None]
    shallow = samples.known & (samples.depth_m <= PROJECTED_FROM_M)
    return min(float(np.median(offsets_c[shallow])), 0.0) if shallow.any() else 0.0
