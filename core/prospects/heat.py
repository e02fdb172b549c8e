"""Heat in place and power by the volumetric method, with their spread."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..temperature.base import Profiles
from .assumptions import ASSUMPTIONS, Assumptions, Range

SECONDS_PER_YEAR = 365.25 * 86_400
TRIALS = 8000
CASES = {"p90": 0.1, "p50": 0.5, "p10": 0.9}  # P90 is exceeded nine times in ten: the low case
TEMPERATURE = "temperature"
Values = Mapping[str, np.ndarray]


def stored_heat_j(area_km2: float, temperature_c: np.ndarray, given: Values) -> np.ndarray:
    """Q = ((1 − φ) ρ_r c_r + φ ρ_f c_f) A h (T − T_ref), and nil in rock cooler than the reference."""
    rock_j_m3_k = given["rock_density_kg_m3"] * given["rock_heat_capacity_j_kg_k"]
    water_j_m3_k = given["water_density_kg_m3"] * given["water_heat_capacity_j_kg_k"]
    capacity_j_m3_k = (1 - given["porosity"]) * rock_j_m3_k + given["porosity"] * water_j_m3_k
    volume_m3 = 1e6 * area_km2 * given["area_share"] * given["thickness_m"]
    return capacity_j_m3_k * volume_m3 * np.maximum(temperature_c - given["reference_c"], 0)


@dataclass(frozen=True)
class Body:
    """The rock under a prospect: its mean temperature and mean 90% margin, down to the drilling depth."""

    area_km2: float
    depth_m: np.ndarray
    temperature_c: np.ndarray
    margin_c: np.ndarray

    def slab_c(self, thickness_m: np.ndarray, error_margins: np.ndarray) -> np.ndarray:
        """At the middle of the slab. One error moves the whole area, so none of it averages away."""
        middle_m = self.depth_m[-1] - thickness_m / 2
        margin_c = np.interp(middle_m, self.depth_m, self.margin_c)
        return np.interp(middle_m, self.depth_m, self.temperature_c) + error_margins * margin_c


@dataclass(frozen=True)
class Resource:
    body: Body
    assumptions: Assumptions

    @property
    def power(self) -> str:
        """The outcome that the use is after."""
        return "electric_mw" if "efficiency" in self.assumptions else "thermal_mw"

    def _outcomes(self, probabilities: Values, error_margins: np.ndarray) -> dict[str, np.ndarray]:
        """P = Q R η / (F t), with each assumption at the given quantiles of its range."""
        given = {name: values.quantile(probabilities[name]) for name, values in self.assumptions.items()}
        slab_c = self.body.slab_c(given["thickness_m"], error_margins)
        stored_j = stored_heat_j(self.body.area_km2, slab_c, given)
        recoverable_j = stored_j * given["recovery"]
        thermal_mw = recoverable_j / (given["load_factor"] * given["lifetime_years"] * SECONDS_PER_YEAR) / 1e6
        return {
            "reservoir_c": slab_c,
            "stored_pj": stored_j / 1e15,
            "recoverable_pj": recoverable_j / 1e15,
            "thermal_mw": thermal_mw,
            "electric_mw": thermal_mw * given.get("efficiency", np.nan),
        }

    def trials(self) -> dict[str, np.ndarray]:
        return self._outcomes(*_draws())

    @functools.cached_property
    def cases(self) -> dict[str, np.ndarray]:
        """P90, P50 and P10 of each outcome. Electric power is NaN where the use is heat."""
        return {name: np.quantile(values, list(CASES.values())) for name, values in self.trials().items()}

    @functools.cached_property
    def power_mw_km2(self) -> np.ndarray:
        """P90, P50 and P10 for each km² that is developed, whatever share of the outline that is."""
        whole = Resource(self.body, {**self.assumptions, "area_share": Range.fixed(1.0)})
        return whole.cases[self.power] / self.body.area_km2

    def swings(self) -> pd.DataFrame:
        """Power with one uncertain input at its P90 and its P10 and the rest at P50, widest swing first."""
        names = [TEMPERATURE, *(name for name, each in self.assumptions.items() if each.low < each.high)]
        middle = dict.fromkeys([TEMPERATURE, *self.assumptions], np.full(len(CASES), 0.5))
        tried = [{**middle, name: np.array(list(CASES.values()))} for name in names]
        power_mw = [self._outcomes(each, _in_margins(each[TEMPERATURE]))[self.power] for each in tried]
        table = pd.DataFrame(power_mw, names, ["at_low_mw", "middle_mw", "at_high_mw"])
        return table.iloc[np.argsort(-np.ptp(table.to_numpy(), axis=1), kind="stable")]


def _in_margins(probability: Any) -> np.ndarray:
    """Quantiles of the map's error, as multiples of its 90% margin."""
    return Profiles(np.zeros(1), np.ones(1)).quantile_c(probability)


@functools.cache
def _draws() -> tuple[Values, np.ndarray]:
    """One seeded Latin hypercube for all prospects, so that chance never reorders them."""
    random, strata = np.random.default_rng(0), (np.arange(TRIALS) + 0.5) / TRIALS
    return {name: random.permutation(strata) for name in ASSUMPTIONS}, _in_margins(strata)
