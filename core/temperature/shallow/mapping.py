"""A shallow model under its terrain: the source of the layers, the 3D views and the profiles."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...errors import InputError
from ...progress import SILENT, Progress
from ..base import Columns, Profiles, TemperatureModel
from ..grid import MapGrid
from ..layer import Layer, temperature_layer, width_layer
from ..mapping import Profile
from ..models import short_title
from .choice import ShallowChoice, columns_at_level
from .samples import SAME_DEPTH
from .terrain import Terrain

DEFAULT_LEVEL = 0.95
FLOOR_SHARE = 5 / 3  # of the deepest learned depth
PROFILE_BOREHOLES = 8


@dataclass(frozen=True, eq=False)
class ShallowMap:
    """Every margin here is that of an interval at `level`."""

    terrain: Terrain
    model: TemperatureModel
    level: float
    columns: Columns

    @property
    def grid(self) -> MapGrid:
        return self.terrain.grid

    @property
    def deepest_learned_m(self) -> float:
        return self.terrain.survey.learned_m[-1]

    @property
    def floor_m(self) -> float:
        return FLOOR_SHARE * self.deepest_learned_m

    @property
    def swarm_in_vain(self) -> bool:
        convergence = getattr(self.model, "convergence", None)
        return bool(convergence and not convergence.helped)

    @cached_property
    def caution(self) -> str:
        """Empty unless the map's pattern says little about new boreholes."""
        return self.model.caution(self.terrain.known)

    @property
    def caption(self) -> str:
        in_vain = " (the swarm did not help, so the weights are unrefined)" if self.swarm_in_vain else ""
        model = f"Model: {short_title(self.model.name)}{in_vain}."
        ground = self.terrain.field_note + self.terrain.caption
        return f"{self.terrain.survey.caption} {model} {ground} {self.caution}".strip()

    def at(self, depth_m: float | np.ndarray) -> Profiles:
        if not np.all(np.asarray(depth_m) >= 0):
            raise InputError("Give depths below the ground, as positive numbers.")
        return self.columns(np.atleast_1d(depth_m))

    @cached_property
    def landmarks(self) -> Profiles:
        """Every cell at the surface, the deepest learned depth and the floor."""
        return self.at(np.array([0, self.deepest_learned_m, self.floor_m]))

    def extrapolated(self, depth_m: float) -> np.ndarray:
        return depth_m > (1 + SAME_DEPTH) * np.minimum(self.grid.drilled_m, self.deepest_learned_m)

    def temperature_layer(self, depth_m: float) -> Layer:
        layer = temperature_layer(self.grid, self.at(depth_m), depth_m, self.extrapolated(depth_m))
        level = np.full(len(layer.values), self.level)
        return replace(layer, companions={**layer.companions, "interval_level": level})

    def width_layer(self, depth_m: float) -> Layer:
        return width_layer(self.temperature_layer(depth_m), self.level)

    def hot_spot_layer(self, depth_m: float, threshold_c: float) -> Layer:
        """The temperature, with the regions where even the interval's lower bound passes the threshold."""
        base = self.temperature_layer(depth_m)
        return replace(
            base,
            title=f"Hot spots at {{depth}}: {self.level:.0%} interval wholly above {{threshold}}",
            quoted={**base.quoted, "threshold": (threshold_c, "temperature")},
            companions={**base.companions, "hot_spot": base.companions["low_c"] > threshold_c},
            regions_km=tuple(self.grid.areas_above_km(base.companions["low_c"], threshold_c)),
        )

    def usual_threshold_c(self, depth_m: float) -> float:
        """A whole degree that about a seventh of the map passes."""
        return float(np.floor(np.quantile(self.temperature_layer(depth_m).companions["low_c"], 0.85)))

    def table(self, depths_m: np.ndarray) -> pd.DataFrame:
        """Every cell at each depth."""
        layers = (self.temperature_layer(depth_m).table() for depth_m in depths_m)
        ground_m = (
            self.terrain.elevation_m if self.terrain.survey.samples.places["elevation_m"].count() else np.nan
        )
        return pd.concat(layer.assign(ground_elevation_m=ground_m) for layer in layers).round(5)

    def _place(self, longitude: float, latitude: float) -> pd.DataFrame:
        return self.terrain.grounded(pd.DataFrame({"longitude": [longitude], "latitude": [latitude]}))

    def at_place(self, longitude: float, latitude: float, depth_m: float) -> Profiles:
        return columns_at_level(self.model, self._place(longitude, latitude), self.level)(np.array([depth_m]))

    def profile(self, longitude: float, latitude: float) -> Profile:
        place = self._place(longitude, latitude)
        depth_m, readings = np.linspace(0, self.floor_m, 61), self.terrain.survey.readings
        point_km = self.grid.plane.to_km(place["longitude"], place["latitude"])
        away_km = np.linalg.norm(
            self.grid.plane.to_km(readings["longitude"], readings["latitude"]) - point_km, axis=1
        )
        near = away_km <= np.unique(away_km)[:PROFILE_BOREHOLES][-1]
        return Profile(
            longitude,
            latitude,
            depth_m,
            columns_at_level(self.model, place, self.level)(depth_m),
            min(float(self.grid.drilled_near_m(point_km)[0]), self.deepest_learned_m),
            readings[near].assign(distance_km=away_km[near]),
        )


def map_shallow(
    terrain: Terrain,
    choice: ShallowChoice | None = None,
    level: float = DEFAULT_LEVEL,
    progress: Progress = SILENT,
) -> ShallowMap:
    model = (choice or ShallowChoice()).fit(terrain.survey.samples, terrain.known, progress.part(0, 0.85))
    progress(0.85, "filling the map")
    return ShallowMap(
        terrain, model, level, columns_at_level(model, terrain.places, level, progress.part(0.85, 1))
    )
