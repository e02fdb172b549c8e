"""Readings -> one row for each borehole, with its temperature at each learned depth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import InputError
from ...wells.gather import DEEPEST_M
from ...wells.joins import borehole_numbers

ELEVATION, SURFACE = GROUND_FACTS = ("elevation_m", "surface_temperature_c")
SURFACE_LAYER_M = 1.0  # a reading no deeper than this is the surface temperature
SAME_DEPTH = 0.005  # as a share of the depth, so that 164 ft is 50 m
# Readings beyond these multiples of the shallowest and deepest learned depth teach nothing.
USEFUL_SPAN = (0.5, 2.0)
LEAST_BOREHOLES = 3  # at each learned depth
MOST_DEPTHS = 12
ROUND_DEPTHS_M = np.array([50.0, 150, 300, 600, 1000, 1500, 2000, 3000, 4000, 6000])


@dataclass(frozen=True)
class Samples:
    """[borehole, learned depth] arrays, NaN where a borehole has nothing near that depth.

    A borehole with no reading at a learned depth, nor close on both sides of it, gives its nearest
    reading at that reading's own depth: nothing is extrapolated to make a target.
    """

    places: pd.DataFrame  # well, position and the ground facts, which may be NaN
    learned_m: np.ndarray
    depth_m: np.ndarray
    temperature_c: np.ndarray

    def subset(self, rows: np.ndarray) -> "Samples":
        return Samples(self.places.iloc[rows], self.learned_m, self.depth_m[rows], self.temperature_c[rows])

    @property
    def known(self) -> np.ndarray:
        return np.isfinite(self.temperature_c)

    @property
    def exact(self) -> np.ndarray:
        return self.depth_m == self.learned_m

    def teaching(self) -> "Samples":
        return self.subset(np.flatnonzero(self.known.any(axis=1)))

    def readings(self, with_surface: bool = True) -> pd.DataFrame:
        rows = np.nonzero(self.known)[0]
        below = self.places.iloc[rows].assign(
            depth_m=self.depth_m[self.known], temperature_c=self.temperature_c[self.known]
        )
        top = self.places.assign(depth_m=0.0, temperature_c=self.places[SURFACE]).dropna(subset=SURFACE)
        table = pd.concat([top, below]) if with_surface else below
        return table.sort_index(kind="stable").reset_index(drop=True)


def checked_depths_m(depths_m: Sequence[float]) -> np.ndarray:
    learned_m = np.unique(np.asarray(depths_m, float))
    if not (
        1 <= len(learned_m) <= MOST_DEPTHS and SURFACE_LAYER_M < learned_m[0] <= learned_m[-1] <= DEEPEST_M
    ):
        raise InputError(
            f"Give 1 to {MOST_DEPTHS} depths to learn, "
            f"below {SURFACE_LAYER_M:g} m and within {DEEPEST_M:,.0f} m."
        )
    return learned_m


def _profiles(readings: pd.DataFrame, boreholes: np.ndarray) -> pd.DataFrame:
    """In order of borehole and depth, with repeated readings averaged."""
    table = readings[["depth_m", "temperature_c"]].assign(borehole=boreholes)
    return table.groupby(["borehole", "depth_m"], as_index=False).mean()


def _places(readings: pd.DataFrame, boreholes: np.ndarray, further: Sequence[str]) -> pd.DataFrame:
    columns = list(dict.fromkeys(["well", "longitude", "latitude", *GROUND_FACTS, *further]))
    places = readings.reindex(columns=columns).groupby(boreholes).first()
    places[list(GROUND_FACTS)] = (
        places[list(GROUND_FACTS)].apply(pd.to_numeric, errors="coerce").astype(float)
    )
    logged_c = (
        readings["temperature_c"].where(readings["depth_m"] <= SURFACE_LAYER_M).groupby(boreholes).mean()
    )
    # One value for every borehole is an assumption, and gives way to what was logged.
    assumed = places[SURFACE].nunique() == 1 and logged_c.notna().any()
    places[SURFACE] = logged_c if assumed else places[SURFACE].fillna(logged_c)
    return places


def sample_boreholes(
    readings: pd.DataFrame, depths_m: Sequence[float], further: Sequence[str] = ()
) -> Samples:
    """`further` columns of the readings are kept with the places."""
    learned_m, boreholes = checked_depths_m(depths_m), borehole_numbers(readings)
    places, profiles = _places(readings, boreholes, further), _profiles(readings, boreholes)
    edges_m = [
        USEFUL_SPAN[0] * learned_m[0],
        *(learned_m[1:] + learned_m[:-1]) / 2,
        USEFUL_SPAN[1] * learned_m[-1],
    ]
    columns = [
        _sample(profiles, depth_m, top_m, base_m).reindex(places.index)
        for depth_m, top_m, base_m in zip(learned_m, edges_m[:-1], edges_m[1:], strict=True)
    ]
    arrays = (np.column_stack([column[name] for column in columns]) for name in ("depth_m", "temperature_c"))
    return Samples(places, learned_m, *arrays)


def _sample(profiles: pd.DataFrame, depth_m: float, top_m: float, base_m: float) -> pd.DataFrame:
    away_m = profiles["depth_m"] - depth_m
    above, below = (
        profiles[away_m < 0].groupby("borehole").last(),
        profiles[away_m > 0].groupby("borehole").first(),
    )
    step = below - above
    between = above + step.mul((depth_m - above["depth_m"]) / step["depth_m"], axis=0)
    between = between[step["depth_m"] <= depth_m].assign(depth_m=depth_m)
    near = profiles[profiles["depth_m"].between(max(top_m, SURFACE_LAYER_M), base_m, "right")]
    nearest = near.loc[away_m[near.index].abs().groupby(near["borehole"]).idxmin()].set_index("borehole")
    at_depth = nearest[(nearest["depth_m"] - depth_m).abs() <= SAME_DEPTH * depth_m].assign(depth_m=depth_m)
    return at_depth.combine_first(between).combine_first(nearest)


def supported(samples: Samples) -> np.ndarray:
    """The learned depths that enough boreholes both reach and have a reading near."""
    reaching = np.fmax.reduce(samples.depth_m, axis=1)[:, None] >= samples.learned_m
    return np.minimum(reaching.sum(axis=0), samples.known.sum(axis=0)) >= LEAST_BOREHOLES


def depths_from_data_m(readings: pd.DataFrame) -> tuple[float, ...]:
    """The few depths at which the boreholes were all read, or else round ones through their range."""
    below = readings[readings["depth_m"] > SURFACE_LAYER_M]
    profiles = _profiles(below, borehole_numbers(below) if len(below) else np.empty(0, int))
    spans_m = profiles.groupby("borehole")["depth_m"].agg(["min", "max"])
    if len(spans_m) < LEAST_BOREHOLES:
        raise InputError(
            f"Fewer than {LEAST_BOREHOLES} boreholes have a temperature below the surface; add more."
        )
    counts = profiles["depth_m"].value_counts()
    shared = counts[counts >= max(LEAST_BOREHOLES, 0.05 * len(spans_m))]
    if len(shared) <= 6 and shared.sum() >= 0.95 * counts.sum():
        return tuple(sorted(map(float, shared.index)))
    deepest_m = float(spans_m["max"].nlargest(max(LEAST_BOREHOLES, len(spans_m) // 25)).iloc[-1])
    digit_m = 10 ** (np.floor(np.log10(deepest_m)) - 1)
    deepest_m, shallowest_m = float(deepest_m // digit_m * digit_m), float(spans_m["min"].quantile(0.05))
    inner_m = ROUND_DEPTHS_M if deepest_m > 100 else deepest_m * np.array([0.25, 0.5])
    depths_m = np.array([*inner_m[(inner_m >= shallowest_m) & (inner_m < 0.8 * deepest_m)], deepest_m])
    depths_m = (
        depths_m[depths_m > SURFACE_LAYER_M] if deepest_m > SURFACE_LAYER_M else spans_m["max"].to_numpy()[:1]
    )
    # Dropping a depth hands its readings to its neighbours, so the shallowest unsupported one goes first.
    while not (sound := supported(sample_boreholes(below, list(depths_m)))).all():
        if len(depths_m) == 1:
            raise InputError(
                "The readings are too few and too far apart in depth for the network; add more, or use auto."
            )
        depths_m = np.delete(depths_m, min(int(sound.argmin()), len(depths_m) - 2))
    return tuple(map(float, depths_m))
