"""The boreholes of a shallow study: sampled at depths that they can bear, with what had to give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...errors import InputError, counted
from ...store.cache import fingerprint
from ...wells.geography import LocalPlane
from ..base import TemperatureModel
from .ground import Ground
from .samples import Samples, depths_from_data_m, sample_boreholes, supported

DEFAULT_DEPTHS_M = (50.0, 150.0)


@dataclass(frozen=True, eq=False)
class Survey:
    samples: Samples
    label: str
    synthetic: bool = False
    refused_m: tuple[float, ...] = ()  # depths that were asked for, and that too few boreholes reach
    has_raw_bht: bool = False

    @cached_property
    def readings(self) -> pd.DataFrame:
        return self.samples.readings()

    @cached_property
    def teaching(self) -> Samples:
        return self.samples.teaching()

    @cached_property
    def key(self) -> str:
        return fingerprint(self.samples, self.label)

    @cached_property
    def ground(self) -> Ground:
        places = self.samples.places
        return Ground(self.samples, LocalPlane.around(places["longitude"], places["latitude"]))

    @property
    def learned_m(self) -> tuple[float, ...]:
        return tuple(self.samples.learned_m.tolist())

    @property
    def caption(self) -> str:
        raw = "; bottom-hole temperatures not corrected" * self.has_raw_bht
        return f"Data: {self.label}; {counted(len(self.teaching.places), 'borehole')}{raw}."


def make_survey(
    readings: pd.DataFrame,
    depths_m: Sequence[float] = DEFAULT_DEPTHS_M,
    label: str = "boreholes",
    synthetic: bool = False,
) -> Survey:
    """A depth that too few boreholes reach gives way to the nearest that enough do."""
    samples = sample_boreholes(readings, depths_m)
    wanted_m, sound = samples.learned_m, supported(samples)
    if not sound.all():
        kept_m, possible_m = list(wanted_m[sound]), np.array(depths_from_data_m(readings))
        for depth_m in wanted_m[~sound]:
            nearest_m = possible_m[np.abs(possible_m - depth_m).argmin()]
            if all(abs(nearest_m - each) > 0.2 * nearest_m for each in kept_m):
                kept_m.append(nearest_m)
        samples = sample_boreholes(readings, kept_m)
        if not (sound.any() and supported(samples).all()):
            samples = sample_boreholes(readings, list(possible_m))
    if (count := len(samples.teaching().places)) < TemperatureModel.LEAST_WELLS:
        raise InputError(
            f"A map needs temperatures from at least {TemperatureModel.LEAST_WELLS} boreholes at different "
            f"places, and {label} gives {count}; add more."
        )
    refused_m = tuple(np.setdiff1d(wanted_m[~sound], samples.learned_m).tolist())
    has_raw_bht = "kind" in readings and bool((readings["kind"] == "bht").any())
    return Survey(samples, label, synthetic, refused_m, has_raw_bht)
