"""The one shape of every temperature model: fit readings, then predict points or whole columns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..learning.intervals import LEVEL
from ..progress import SILENT, Progress
from ..store.cache import Arrays, cached_arrays
from ..wells.geography import LocalPlane, site_numbers
from ..wells.joins import borehole_numbers
from .predictors import Predictors

POSITION = ["longitude", "latitude"]
TAIL_FREEDOM = 6  # errors have heavier tails than a normal's; Student's t with this many degrees fits them
WIDEST_SPAN_KM = 5000.0
SLAB_PLACES = 20_000


@dataclass(frozen=True)
class Profiles:
    """[place, depth] arrays. The 90% interval is the temperature ± the margin."""

    temperature_c: np.ndarray
    margin_c: np.ndarray

    def quantile_c(self, probability: float) -> np.ndarray:
        from scipy.special import stdtrit

        return self.temperature_c + stdtrit(TAIL_FREEDOM, probability) * self._scale_c()

    def chance_above(self, threshold_c: float) -> np.ndarray:
        from scipy.special import stdtr

        return stdtr(TAIL_FREEDOM, (self.temperature_c - threshold_c) / self._scale_c())

    def _scale_c(self) -> np.ndarray:
        from scipy.special import stdtrit

        return np.maximum(self.margin_c, 1e-9) / stdtrit(TAIL_FREEDOM, 0.5 + LEVEL / 2)


# Takes depths in m as [place, depth], or as [depth] for all places alike.
Columns = Callable[[np.ndarray], Profiles]


@dataclass(frozen=True)
class Setting:
    label: str
    default: float
    low: float
    high: float
    candidates: tuple[float, ...] = ()  # tried by the search


class TemperatureModel(ABC):
    SETTINGS: ClassVar[dict[str, Setting]] = {}
    LEAST_WELLS: ClassVar[int] = 5

    def __init__(
        self,
        name: str,
        predictors: Sequence[str] = (),
        formations: pd.DataFrame | None = None,
        **settings: Any,
    ) -> None:
        """`predictors` are further columns of the readings; `formations` is a stratigraphy table."""
        for key, value in settings.items():
            if key not in self.SETTINGS:
                raise InputError(
                    f"Model {name} has no setting '{key}'; it has {listed(self.SETTINGS) or 'none'}."
                )
            if not self.SETTINGS[key].low <= value <= self.SETTINGS[key].high:
                raise InputError(
                    f"Set {key} between {self.SETTINGS[key].low:g} and {self.SETTINGS[key].high:g}."
                )
        self.name, self.predictor_names, self.formations = name, tuple(predictors), formations
        self.settings: dict[str, Any] = {
            key: type(setting.default)(settings.get(key, setting.default))
            for key, setting in self.SETTINGS.items()
        }

    def fit(self, readings: pd.DataFrame, progress: Progress = SILENT, cached: bool = False) -> Self:
        """With `cached`, what is learnt is kept on disk for the same data and settings."""
        optional = ("well", "elevation_m", "surface_temperature_c")
        needed = [*POSITION, "depth_m", "temperature_c"]
        readings = _checked(readings, needed, self.predictor_names)
        readings = readings[
            list(
                dict.fromkeys(
                    [*needed, *(name for name in optional if name in readings), *self.predictor_names]
                )
            )
        ]
        boreholes = borehole_numbers(readings) if len(readings) else np.empty(0, int)
        self._require_enough(boreholes.max(initial=-1) + 1, len(readings))
        self.plane = LocalPlane.around(readings["longitude"], readings["latitude"])
        points_km = self.plane.to_km(readings["longitude"], readings["latitude"])
        if not np.abs(points_km).max() < WIDEST_SPAN_KM:
            raise InputError(
                "The wells span more than a continent; check their positions, or map one region at a time."
            )
        self.predictors = Predictors(readings, self.plane, self.predictor_names, self.formations)
        training = Training(readings, points_km, boreholes)

        def learn() -> Arrays:
            return self._learn(training, progress)

        key = (self.name, self.settings, self.predictor_names, self.formations, readings)
        self._adopt(cached_arrays(key, learn) if cached else learn(), training)
        return self

    def _require_enough(self, wells: int, readings: int) -> None:
        if wells == 1 and readings > 1:
            raise InputError(
                f"All readings are at one spot; a map needs wells at {self.LEAST_WELLS} or more places."
            )
        if wells < self.LEAST_WELLS:
            raise InputError(
                f"Model {self.name} needs at least {self.LEAST_WELLS} wells at different places "
                f"and there {'is' if wells == 1 else 'are'} {counted(wells, 'well')}; add more."
            )

    def predict(self, points: pd.DataFrame) -> pd.DataFrame:
        """`temperature_c`, and the 90% interval `low_c` to `high_c`, at each row's position and depth."""
        if not hasattr(self, "plane"):
            raise InputError("Fit the model before predicting.")
        checked = _checked(points, [*POSITION, "depth_m"])
        temperature_c, margin_c = np.empty((2, len(checked)))
        depth_m = checked["depth_m"].to_numpy()
        for rows in _rows_by_column(checked, self.predictor_names):
            profiles = self.columns(checked.iloc[rows[:, 0]])(depth_m[rows])
            temperature_c[rows], margin_c[rows] = profiles.temperature_c, profiles.margin_c
        bounds = {"low_c": temperature_c - margin_c, "high_c": temperature_c + margin_c}
        return pd.DataFrame({"temperature_c": temperature_c, **bounds}, points.index)

    def caution(self, known: tuple[str, ...] = ()) -> str:
        """A sentence if the fit shows that its map says little, where the `known` predictors are given."""
        return ""

    @abstractmethod
    def columns(self, places: pd.DataFrame, progress: Progress = SILENT) -> Columns:
        """Do the work that depends on position alone, so that each further depth is cheap."""

    @abstractmethod
    def _learn(self, training: "Training", progress: Progress) -> Arrays:
        """The slow part of fitting."""

    @abstractmethod
    def _adopt(self, learnt: Arrays, training: "Training") -> None:
        """Get ready to predict from what `_learn` returned, now or in an earlier run."""


@dataclass(frozen=True)
class Training:
    readings: pd.DataFrame
    points_km: np.ndarray
    boreholes: np.ndarray

    def subset(self, rows: np.ndarray) -> "Training":
        return Training(self.readings.iloc[rows], self.points_km[rows], pd.factorize(self.boreholes[rows])[0])


def depth_table_m(depth_m: np.ndarray, places: int) -> np.ndarray:
    return np.broadcast_to(np.asarray(depth_m, float), (places, np.shape(depth_m)[-1]))


def _checked(table: pd.DataFrame, needed: list[str], also_present: Sequence[str] = ()) -> pd.DataFrame:
    if lacking := [name for name in (*needed, *also_present) if name not in table]:
        raise InputError(f"The table lacks the column {listed(lacking)}.")
    table = table.reset_index(drop=True)
    for name, (low, high) in {
        "longitude": (-360, 360),
        "latitude": (-90, 90),
        "depth_m": (0, 1e5),
        "temperature_c": (-273, 2000),
    }.items():
        if name in needed:
            table[name] = pd.to_numeric(table[name], errors="coerce").astype(float)
            if (bad := table.index[~table[name].between(low, high)]).size:
                raise InputError(
                    f"{name} is missing or impossible in row {listed(bad[:1000])}; mend or drop those rows."
                )
    return table


def _rows_by_column(points: pd.DataFrame, predictors: Sequence[str]) -> list[np.ndarray]:
    """Row numbers as [place, depth] slabs, so that points above one another share their work."""
    site = site_numbers(points["longitude"], points["latitude"])
    if given := [name for name in predictors if name in points]:
        site = (
            points[given]
            .assign(site_number=site)
            .groupby([*given, "site_number"], dropna=False)
            .ngroup()
            .to_numpy()
        )
    order, counts = np.argsort(site, kind="stable"), np.bincount(site)
    starts = np.cumsum(counts) - counts
    slabs = []
    size_class = np.ceil(np.log2(counts))
    for size in np.unique(size_class):
        alike = np.flatnonzero(size_class == size)
        # Shorter columns repeat their last point.
        rows = order[
            starts[alike, None] + np.minimum(np.arange(counts[alike].max()), counts[alike, None] - 1)
        ]
        slabs += np.array_split(
            rows, min(len(rows), max(len(rows) // SLAB_PLACES, rows.size // 1_000_000) + 1)
        )
    return slabs
