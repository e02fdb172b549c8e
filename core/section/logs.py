"""Measured wells on a section: where they fall, how far the model is from them, and the best heat flow."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from ..learning.metrics import regression_scores
from . import limits
from .solution import MELTING_C, Solution, under

TRIAL_MW_M2 = 1_000.0
# Below this warming at the logs for each mW/m², 1 °C of error would move the fit by over 200 mW/m².
MIN_SENSITIVITY_C = 0.005
SURFACE_TOLERANCE_C = 2.0
TOP_OF_LOG_M = (20.0, 400.0)


@dataclass(frozen=True)
class Transect:
    """The section's line on the map, as longitude and latitude."""

    start: tuple[float, float]
    end: tuple[float, float]
    name: str = ""

    def __post_init__(self) -> None:
        for longitude, latitude in (self.start, self.end):
            limits.Limit("longitude", -180, 360, "degrees").number(longitude, "the line")
            limits.Limit("latitude", -90, 90, "degrees").number(latitude, "the line")
        limits.Limit("length", limits.WIDTH.low, limits.WIDTH.high, "m").number(self.length_m, "the line")

    @property
    def length_m(self) -> float:
        return float(self.offsets_m(np.array([self.end[0]]), np.array([self.end[1]]))[0][0])

    def spans(self, width_m: float) -> bool:
        return abs(self.length_m / width_m - 1) <= 0.02

    def offsets_m(self, longitude: np.ndarray, latitude: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The distance along the line from its start, and the distance off it."""
        from pyproj import Geod

        earth = Geod(ellps="WGS84")
        heading = earth.inv(*self.start, *self.end)[0]
        origin = np.outer(self.start, np.ones(len(longitude)))
        bearing, _, distance_m = earth.inv(origin[0], origin[1], longitude, latitude)
        turn = np.radians(bearing - heading)
        return distance_m * np.cos(turn), np.abs(distance_m * np.sin(turn))


def along_transect(readings: pd.DataFrame, transect: Transect, corridor_m: float) -> pd.DataFrame:
    """The readings within `corridor_m` of the line and between its ends, with `x_m` and `offset_m`."""
    x_m, offset_m = transect.offsets_m(
        readings["longitude"].to_numpy(float), readings["latitude"].to_numpy(float)
    )
    length_m = transect.length_m
    near = (offset_m <= corridor_m) & (x_m >= -1) & (x_m <= length_m + 1)  # a well may be an end of it
    return readings.assign(x_m=x_m.clip(0, length_m), offset_m=offset_m)[near]


def at_positions(readings: pd.DataFrame, positions_m: Mapping[str, float]) -> pd.DataFrame:
    chosen = readings[readings["well"].isin(list(positions_m))]
    return chosen.assign(x_m=chosen["well"].map(dict(positions_m)).astype(float), offset_m=np.nan)


def compare(solution: Solution, placed: pd.DataFrame) -> pd.DataFrame:
    """The placed readings that lie inside the section, with `model_c`."""
    compared = placed.assign(model_c=solution.at(placed["x_m"], placed["depth_m"]))
    return compared.dropna(subset=["model_c", "temperature_c"])


def misfits(compared: pd.DataFrame) -> pd.DataFrame:
    """One row for each well, from left to right. A positive bias means that the model is too hot."""
    rows = [
        {
            "well": well,
            "x_m": log["x_m"].mean(),
            "offset_m": log["offset_m"].mean(),
            "readings": len(log),
            "bias_c": (log["model_c"] - log["temperature_c"]).mean(),
            "rms_c": regression_scores(log["temperature_c"], log["model_c"])["rmse"],
        }
        for well, log in compared.groupby("well", sort=False)
    ]
    return pd.DataFrame(rows).sort_values("x_m", ignore_index=True)


def overall_misfit_c(compared: pd.DataFrame) -> float:
    """A root mean square in which every well counts equally, however dense its log."""
    squares = (compared["model_c"] - compared["temperature_c"]) ** 2
    return float(np.sqrt(squares.groupby(compared["well"]).mean().mean()))


def other_surface_c(solution: Solution, compared: pd.DataFrame) -> float | None:
    """The wells' own surface temperature, if they give one and the section's is far from it."""
    wells_c = pd.Series([_surface_c(log) for _, log in compared.groupby("well")], dtype=float)
    surface_c = round(float(wells_c.mean()), 1)
    return surface_c if abs(surface_c - solution.section.conditions.surface_c) > SURFACE_TOLERANCE_C else None


def _surface_c(log: pd.DataFrame) -> float:
    """As stated; else where the top of the log, below the reach of the seasons, points to; else NaN."""
    if "surface_temperature_c" in log and log["surface_temperature_c"].notna().any():
        return log["surface_temperature_c"].mean()
    top = log[log["depth_m"].between(*TOP_OF_LOG_M)]
    if len(top) < 3 or top["depth_m"].max() < 2 * top["depth_m"].min():
        return np.nan
    return np.polyfit(top["depth_m"], top["temperature_c"], 1)[1]


@dataclass(frozen=True)
class HeatFlowFit:
    base_heat_flow_mw_m2: float
    misfit_c: float
    held_out_misfit_c: float | None  # each well against the heat flow fitted to the others


def fit_base_heat_flow(solution: Solution, placed: pd.DataFrame) -> HeatFlowFit:
    """Temperature is linear in the basal heat flow, so two solves give the least-squares value exactly."""
    trials = [under(solution, base_c=None, base_heat_flow_mw_m2=trial) for trial in (0, TRIAL_MW_M2)]
    unheated, heated = (compare(trial, placed) for trial in trials)
    if unheated.empty:
        raise InputError("No measured temperature lies inside the section; place a well on it first.")
    response = (heated["model_c"] - unheated["model_c"]) / TRIAL_MW_M2
    wanted = unheated["temperature_c"] - unheated["model_c"]
    products = pd.DataFrame({"rr": response**2, "rw": response * wanted, "ww": wanted**2})
    rr, rw, ww = products.groupby(unheated["well"]).mean().to_numpy().T
    steady_or = "" if solution.section.conditions.years is None else "choose the steady state, or "
    if np.sqrt(rr.mean()) < MIN_SENSITIVITY_C:
        raise InputError(
            f"The logs barely feel the base, so they cannot fix its heat flow; {steady_or}use deeper wells."
        )
    best = float(rw.sum() / rr.sum())
    if not limits.BASE_HEAT_FLOW.low <= best <= limits.BASE_HEAT_FLOW.high:
        raise InputError(
            f"The logs would need a basal heat flow of {best:,.0f} mW/m², outside {limits.BASE_HEAT_FLOW}; "
            "check the surface temperature and the heat production."
        )
    cool_c, hot_c = (trial.temperature_c for trial in trials)
    if (cool_c + (hot_c - cool_c) * best / TRIAL_MW_M2).max() > MELTING_C:
        raise InputError(
            f"The logs would need {best:,.0f} mW/m², which melts the base; "
            f"{steady_or}make the section shallower."
        )

    def misfit_c(heat_flow: float | np.ndarray) -> float:
        return float(np.sqrt(max(np.mean(rr * heat_flow**2 - 2 * rw * heat_flow + ww), 0)))

    others = rr.sum() - rr
    held_out_c = misfit_c((rw.sum() - rw) / others) if (others > 0).all() else None
    return HeatFlowFit(best, misfit_c(best), held_out_c)
