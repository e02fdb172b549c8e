"""Corrections for the cooling of bottom-hole temperatures by drilling. Each gives °C to add."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import shapely

from ..errors import InputError, listed
from .geography import longitude_near
from .sources import annotate

LOG_READINGS = 10  # a well with this many depths is a temperature log, unless the user says otherwise
_AIR = r"(?i)\b(?:air|gas|foam|empty|dry|mist)\b"


def harrison_c(depth_m: np.ndarray) -> np.ndarray:
    """Held at its peak below 3,895 m; nil above 600 m, where the parabola has no data and dives."""
    z = np.minimum(depth_m, 3895.0)
    return np.where(depth_m < 600, 0.0, -16.51213476 + 0.01826842109 * z - 2.344936959e-6 * z**2)


def west_virginia_c(depth_m: np.ndarray) -> np.ndarray:
    return np.where(depth_m <= 305, 0.0, np.clip(-1.99 + 0.00652 * depth_m, 0, 15))


def allegheny_air_c(depth_m: np.ndarray) -> np.ndarray:
    return np.where(depth_m > 2500, 15.4, 0.0104 * (np.cbrt(1090.0**3 + depth_m**3) - 1090))


def allegheny_mud_c(depth_m: np.ndarray) -> np.ndarray:
    return np.where(depth_m > 4000, 37.8, 0.0155 * (np.cbrt(1650.0**3 + depth_m**3) - 1650))


def horner_c(runs: pd.DataFrame) -> pd.Series:
    """Fit T = T∞ − C log₁₀((t_c + Δt)/Δt) to the runs at each depth of a well.

    NaN where there are not two different waits, or the hole did not warm.
    """
    waited_h = runs["since_circulation_h"].where(runs["since_circulation_h"] > 0)
    x = np.log10((runs["circulation_h"] + waited_h) / waited_h)
    stop = [runs["well"], runs["depth_m"].round()]

    def mean(values: pd.Series) -> pd.Series:
        return values.where(x.notna()).groupby(stop).transform("mean")

    spread = mean((x - mean(x)) ** 2)
    slope = mean((x - mean(x)) * runs["temperature_c"]) / spread.where(spread > 1e-6)
    return (mean(runs["temperature_c"]) - slope * mean(x) - runs["temperature_c"]).where(slope <= 0)


@dataclass(frozen=True)
class Correction:
    title: str
    added_c: Callable[[pd.DataFrame], np.ndarray | pd.Series]
    calibrated_m: tuple[float, float] = (0.0, np.inf)


def _by_depth(formula: Callable[[np.ndarray], np.ndarray]) -> Callable[[pd.DataFrame], np.ndarray]:
    return lambda readings: formula(readings["depth_m"].to_numpy())


def _allegheny_c(readings: pd.DataFrame) -> np.ndarray:
    depth_m, air = readings["depth_m"].to_numpy(), readings["air_share"].to_numpy()
    return air * allegheny_air_c(depth_m) + (1 - air) * allegheny_mud_c(depth_m)


CORRECTIONS = {
    "none": Correction("No correction", _by_depth(np.zeros_like)),
    "harrison": Correction("Harrison", _by_depth(harrison_c), (600, 3000)),
    "horner": Correction("Horner", horner_c),
    "west-virginia": Correction("West Virginia", _by_depth(west_virginia_c), (305, 2606)),
    "allegheny": Correction("Allegheny Plateau, by drilling fluid", _allegheny_c, (0, 4000)),
    "allegheny-air": Correction("Allegheny Plateau, air", _by_depth(allegheny_air_c), (0, 2500)),
    "allegheny-mud": Correction("Allegheny Plateau, mud", _by_depth(allegheny_mud_c), (0, 4000)),
    "rome-trough": Correction("Rome Trough (adds nothing)", _by_depth(np.zeros_like)),
}


@dataclass(frozen=True)
class CorrectionPlan:
    """An area's method wins over a file's, and a file's over the default."""

    default: str = "none"
    by_source: dict[str, str] = field(default_factory=dict)
    by_area: tuple[tuple[shapely.Geometry, str], ...] = ()
    air_share: float = 0.5  # of wells whose drilling fluid is unknown
    circulation_h: float = 5.0  # for Horner, where the data do not say


def correction_named(text: str) -> str:
    name = text.strip().lower().replace("_", "-").replace(" ", "-")
    if name not in CORRECTIONS:
        raise InputError(f"There is no correction '{text}'; choose {listed(CORRECTIONS, 10, 'or')}.")
    return name


def correctable(readings: pd.DataFrame) -> pd.Series:
    """Raw bottom-hole readings, and those of unstated kind that are not part of a log."""
    in_log = readings.groupby("well")["depth_m"].transform("nunique") >= LOG_READINGS
    return (readings["kind"] == "bht") | ((readings["kind"] == "") & ~in_log)


def apply_corrections(readings: pd.DataFrame, plan: CorrectionPlan) -> pd.DataFrame:
    """Adds `raw_temperature_c`, `correction` and `outside_range`. Only raw readings are ever changed."""
    result = readings.assign(
        raw_temperature_c=readings["raw_temperature_c"].fillna(readings["temperature_c"]),
        correction=readings["correction"].replace("", "none"),
        outside_range=False,
    )
    if {plan.default, *plan.by_source.values(), *(name for _, name in plan.by_area)} == {"none"}:
        return result
    method = readings["source"].map(plan.by_source).astype("str").fillna(plan.default)
    for area, name in plan.by_area:
        longitude = longitude_near(readings["longitude"].to_numpy(), sum(area.bounds[::2]) / 2)
        method = method.mask(shapely.intersects_xy(area, longitude, readings["latitude"]), name)
    method = method.where(correctable(readings), "none")
    air_share = readings["fluid"].str.contains(_AIR).astype(float)
    inputs = readings.assign(
        air_share=air_share.mask(readings["fluid"] == "", plan.air_share),
        circulation_h=readings["circulation_h"].where(readings["circulation_h"] > 0, plan.circulation_h),
    )
    for name in set(method.unique()) - {"none"}:
        correction, chosen = CORRECTIONS[correction_named(name)], method == name
        added_c = pd.Series(correction.added_c(inputs[chosen]), readings.index[chosen]).reindex(
            readings.index
        )
        done = added_c.notna()
        result["temperature_c"] += added_c.fillna(0)
        result.loc[done, ["correction", "kind"]] = name, "corrected"
        result["outside_range"] |= done & ~readings["depth_m"].between(*correction.calibrated_m)
        annotate(
            result,
            chosen & ~done,
            "not corrected: Horner needs two warming runs at one depth, with their times",
        )
    return result


def describe_corrections(readings: pd.DataFrame) -> str:
    """For captions: 'Harrison correction on 8,919 of 8,919 readings'."""
    counts = readings["correction"][readings["correction"] != "none"].value_counts()
    if counts.empty:
        return "corrected at source" if (readings["kind"] == "corrected").all() else "no correction applied"
    return listed(
        f"{CORRECTIONS[name].title} correction" + (f" on {count:,} readings" if count < len(readings) else "")
        for name, count in counts.items()
    )
