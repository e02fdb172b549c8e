"""A fitted model on a grid: the source of every layer, profile and section."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import shapely

from ..errors import InputError
from ..progress import SILENT, Progress
from ..store.project import Project
from ..wells.gather import DEEPEST_M
from ..wells.study import WellData
from .base import Columns, Profiles, TemperatureModel
from .footprint import DEFAULT_TIGHTNESS
from .gis_inputs import read_outline
from .grid import CELLS, MapGrid
from .models import make_model, model_class, short_title
from .predictors import reason_to_keep_out

VOLUME_LEVELS = 26

_remembered_outline = lru_cache(maxsize=4)(read_outline)


@dataclass(frozen=True)
class ModelChoice:
    name: str = "auto"
    settings: dict[str, float] = field(default_factory=dict)
    predictors: tuple[str, ...] = ()
    stratigraphy: bool = True  # used where the data have one

    @classmethod
    def saved_in(cls, project: Project, wells: WellData, name: str | None = None) -> "ModelChoice":
        """The model chosen on the Temperature maps page, or the one named, with its settings there."""
        name = name or project.get("maps.model", "auto")
        settings = {key: project.get(f"maps.{name}.{key}") for key in model_class(name).SETTINGS}
        predictors = tuple(
            each for each in project.get("maps.predictors", []) if each in wells.further_columns
        )
        chosen = {key: value for key, value in settings.items() if value is not None}
        return cls(name, chosen, predictors, project.get("maps.stratigraphy", True))

    def unfitted(self, wells: WellData) -> TemperatureModel:
        formations = wells.gathered.formations if self.stratigraphy else None
        settings = dict(self.settings)
        if "conductivity_w_mk" in model_class(self.name).SETTINGS:
            settings.setdefault("conductivity_w_mk", wells.settings.conductivity_w_mk)
        return make_model(self.name, predictors=self.predictors, formations=formations, **settings)


@dataclass(frozen=True)
class Extent:
    tightness: float = DEFAULT_TIGHTNESS
    outline: shapely.Geometry | None = None
    cells: int = CELLS

    @classmethod
    def saved_in(cls, project: Project) -> "Extent":
        """As chosen on the Temperature maps page, for every study that draws a map."""
        file = project.get("maps.outline")
        outline = file and _remembered_outline(project.read_file(file["digest"]), file["name"])
        return cls(project.get("maps.tightness", DEFAULT_TIGHTNESS), outline)


@dataclass(frozen=True)
class Profile:
    """One place's temperatures down the column, and the readings around it."""

    longitude: float
    latitude: float
    depth_m: np.ndarray
    profiles: Profiles
    drilled_m: float
    nearby: pd.DataFrame  # readings, with distance_km


@dataclass(frozen=True)
class Transect:
    distance_km: np.ndarray
    depth_m: np.ndarray
    profiles: Profiles  # NaN outside the outline
    drilled_m: np.ndarray
    nearby: pd.DataFrame  # readings, with distance_km along the line
    corridor_km: float


@dataclass(frozen=True, eq=False)
class TemperatureMap:
    wells: WellData
    model: TemperatureModel
    grid: MapGrid
    columns: Columns

    @property
    def caption(self) -> str:
        predictors = [
            *self.model.predictor_names,
            *(["stratigraphy"] if self.model.formations is not None else []),
        ]
        using = f", with {', '.join(predictors)}" if predictors else ""
        if self.model.name == "conduction" and self.wells.settings.conductivity_is_synthetic:
            using += ", conductivity from a synthetic example"
        return (
            f"{self.wells.caption} Model: {short_title(self.model.name)}{using}. {self.model.caution()}"
        ).rstrip()

    @cached_property
    def deepest_m(self) -> float:
        """A round depth somewhat below the wells: the floor of sliders, profiles and volumes."""
        deep_m = float(self.grid.wells["depth_m"].quantile(0.97))
        return next(
            (floor for floor in (250.0, 500.0, 1000.0) if floor >= 2.5 * deep_m),
            5000.0 if deep_m < 4200 else 7500.0,
        )

    def at(self, depth_m: float | np.ndarray) -> Profiles:
        """Every cell at these depths."""
        if not np.all((np.asarray(depth_m) >= 0) & (np.asarray(depth_m) <= DEEPEST_M)):
            raise InputError(f"Give a depth between 0 and {DEEPEST_M:,.0f} m below the ground.")
        return (
            self.columns(np.asarray(depth_m)) if np.ndim(depth_m) else deepcopy(self._at_one(float(depth_m)))
        )

    @cached_property
    def _at_one(self) -> Callable[[float], Profiles]:
        """Most clicks leave the depth as it was."""
        columns = self.columns
        return lru_cache(4)(lambda depth_m: columns(np.array([depth_m])))

    @cached_property
    def volume(self) -> tuple[np.ndarray, Profiles]:
        depth_m = np.linspace(0, self.deepest_m, VOLUME_LEVELS)
        return depth_m, self.at(depth_m)

    @cached_property
    def landmarks(self) -> Profiles:
        """Every cell near the top, the middle and the floor of the map's depths."""
        return self.at(np.array([0.1, 0.6, 1.0]) * self.deepest_m)

    @cached_property
    def _readings_km(self) -> np.ndarray:
        return self.grid.plane.to_km(self.wells.readings["longitude"], self.wells.readings["latitude"])

    def profile(self, longitude: float, latitude: float, wells: int = 15) -> Profile:
        depth_m, point_km = (
            np.linspace(0, self.deepest_m, 101),
            self.grid.plane.to_km([longitude], [latitude]),
        )
        profiles = self.model.columns(pd.DataFrame({"longitude": [longitude], "latitude": [latitude]}))(
            depth_m
        )
        distance_km = np.linalg.norm(self._readings_km - point_km, axis=1)
        within_km = self.grid.well_tree.query(point_km[0], [min(wells, len(self.grid.wells))])[0][0] + 0.01
        nearby = self.wells.readings[distance_km <= within_km].assign(
            distance_km=distance_km[distance_km <= within_km]
        )
        return Profile(
            longitude, latitude, depth_m, profiles, float(self.grid.drilled_near_m(point_km)[0]), nearby
        )

    def transect(self, start: tuple[float, float], end: tuple[float, float]) -> Transect:
        """A vertical section between two (longitude, latitude) points."""
        first_km, last_km = self.grid.plane.to_km(*np.transpose([start, end]))
        length_km = float(np.linalg.norm(last_km - first_km))
        if not length_km > self.grid.cell_km:
            raise InputError("The two ends of the section are at one place; move one of them.")
        points_km, depth_m = np.linspace(first_km, last_km, 240), np.linspace(0, self.deepest_m, 81)
        outside = ~shapely.intersects_xy(self.grid.outline_km, *points_km.T)
        if outside.all():
            raise InputError("The section lies outside the mapped area; move its ends onto the map.")
        places = pd.DataFrame(self.grid.plane.to_degrees(points_km), columns=["longitude", "latitude"])
        profiles = self.model.columns(places)(depth_m)
        profiles.temperature_c[outside] = profiles.margin_c[outside] = np.nan
        east, north = (last_km - first_km) / length_km
        along_km, across_km = ((self._readings_km - first_km) @ [[east, -north], [north, east]]).T
        corridor_km = float(f"{length_km / 80:.1g}")
        near = (np.abs(across_km) <= corridor_km) & (along_km >= 0) & (along_km <= length_km)
        nearby = self.wells.readings[near].assign(distance_km=along_km[near])
        drilled_m = np.where(outside, np.nan, self.grid.drilled_near_m(points_km))
        return Transect(np.linspace(0, length_km, 240), depth_m, profiles, drilled_m, nearby, corridor_km)


def training_readings(wells: WellData, predictors: tuple[str, ...]) -> pd.DataFrame:
    readings = wells.with_columns(predictors)
    for name in predictors:
        if reason := reason_to_keep_out(name, readings[name].to_numpy(float), readings):
            raise InputError(f"'{name}' cannot be a predictor: {reason[0].lower()}{reason[1:]}")
    return readings


def map_temperatures(
    wells: WellData,
    choice: ModelChoice | None = None,
    extent: Extent | None = None,
    progress: Progress = SILENT,
) -> TemperatureMap:
    choice, extent = choice or ModelChoice(), extent or Extent()
    if wells.readings.empty:
        raise InputError("Every reading is excluded; restore some on the Wells page.")
    model = choice.unfitted(wells).fit(
        training_readings(wells, choice.predictors), progress.part(0, 0.55), cached=True
    )
    progress(0.55, "outlining the wells")
    grid = MapGrid.around(wells.readings, extent.tightness, extent.outline, extent.cells)
    progress(0.6, "filling the map")
    return TemperatureMap(wells, model, grid, model.columns(grid.places, progress.part(0.6, 1)))
