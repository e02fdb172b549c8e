"""What a model may know beyond position and depth, at the wells and everywhere between them."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

from ..errors import InputError
from ..tables.units import words
from ..wells.geography import LocalPlane, earth_points_km
from ..wells.neighbours import GaussianNeighbours
from ..wells.strata import Strata

_GROUND_FACTS = ("elevation_m", "surface_temperature_c")
_FROM_TEMPERATURE = r"heat ?fl|\bhf\b|grad|\bgra$|temp|bht|\bmrt\b|harrison|horner|\best\b|isotherm|\bq$"


class Predictors:
    def __init__(
        self, readings: pd.DataFrame, plane: LocalPlane, names: Sequence[str], formations: pd.DataFrame | None
    ) -> None:
        self._plane = plane
        self.strata = Strata(formations, plane) if formations is not None else None
        self.carriers = {}
        for name in names:
            known = readings[readings[name].notna()]
            if known.empty:
                raise InputError(f"The predictor '{name}' has no values; leave it out.")
            points_km = plane.to_km(known["longitude"], known["latitude"])
            self.carriers[name] = GaussianNeighbours(points_km, known[[name]].to_numpy(float))

    def at(self, places: pd.DataFrame) -> np.ndarray:
        """[place, predictor]: the place's own value where it has one, else carried from the wells."""
        values = places.reindex(columns=list(self.carriers)).to_numpy(float, copy=True)
        for column, carrier in zip(values.T, self.carriers.values(), strict=True):
            lacking = places[np.isnan(column)]
            column[np.isnan(column)] = carrier(self._plane.to_km(lacking["longitude"], lacking["latitude"]))[
                :, 0
            ]
        return values


def reason_to_keep_out(name: str, values: np.ndarray, readings: pd.DataFrame) -> str:
    """Why a column must not be a predictor, or ''. Where nobody has drilled, its source is unknown."""
    known = np.flatnonzero(np.isfinite(values))
    known = known[:: len(known) // 20_000 + 1]
    values, readings = values[known], readings.iloc[known]
    if len(np.unique(values)) < 2:
        return "It has no values that vary."
    if name in _GROUND_FACTS:
        return ""
    if re.search(_FROM_TEMPERATURE, words(name)) and not re.search("surf|air", words(name)):
        return "Its name says that it comes from the temperature."
    ranks = pd.Series(values).rank()
    for column, what in (("depth_m", "depth"), ("longitude", "position"), ("latitude", "position")):
        other = pd.Series(readings[column].to_numpy()).rank()
        if other.std() > 0 and abs(ranks.corr(other)) > (0.9 if what == "depth" else 0.995):
            return f"It repeats the {what}."
    if len(known) >= 30 and _explains_neighbours(values, readings):
        return "It explains even the noise between neighbouring wells, so it comes from the temperature."
    return ""


def _explains_neighbours(values: np.ndarray, readings: pd.DataFrame) -> bool:
    """Geology changes little from one well to the next; a column made from the readings follows them."""
    places = readings.assign(value=values).drop_duplicates(["longitude", "latitude"], keep="last")
    if len(places) < 30:
        return False
    points = earth_points_km(places["longitude"], places["latitude"])
    neighbour = cKDTree(points).query(points, 2)[1][:, 1]
    z, value = places["depth_m"].to_numpy() / 1000, places["value"].to_numpy()
    value = value / np.abs(value).mean()
    terms = np.column_stack([z, z**2, value, value * z, z / (np.abs(value) + 0.01), places["temperature_c"]])
    steps = terms - terms[neighbour]

    def misfit(count: int) -> float:
        fitted = steps[:, :count] @ np.linalg.lstsq(steps[:, :count], steps[:, -1])[0]
        return float(np.abs(steps[:, -1] - fitted).mean())

    return misfit(5) < 0.6 * misfit(2)
