"""Synthetic samples with the statistics of the paper's Table 1, and a synthetic log of the same rock."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..errors import InputError
from .mixing import geometric_mean
from .quantities import CONDUCTIVITY, DENSITY, POROSITY, STANDARD_PREDICTORS, VELOCITY
from .samples import Samples

# Mean, standard deviation, minimum and maximum.
TABLE_1 = {
    POROSITY.name: (0.07392, 0.06443, 0.0045, 0.2099),
    DENSITY.name: (2556.0, 209.0, 2120.0, 2926.0),
    VELOCITY.name: (3847.0, 1039.0, 2309.0, 5814.0),
    CONDUCTIVITY.name: (2.451, 0.377, 1.392, 2.961),
}


def example_samples(roles: Sequence[str] | None = None) -> Samples:
    """Granite whose pores and cracks vary, each property then stretched to match Table 1."""
    random, count = np.random.default_rng(8), 47
    porosity = 0.0045 + 0.21 * random.beta(0.6, 1.2, count)
    minerals, cracks = random.normal(size=(2, count))
    matrix_w_mk = 2.9 * np.exp(0.04 * minerals - 0.03 * cracks + random.normal(0, 0.06, count))
    drawn = {
        POROSITY.name: porosity,
        DENSITY.name: (2760 + 80 * minerals) * (1 - porosity),
        VELOCITY.name: 5000 * np.exp(-3.5 * porosity - 0.14 * cracks),
        CONDUCTIVITY.name: geometric_mean(porosity, matrix_w_mk, 0.25),
    }
    names = pd.Index([f"G{number:02}" for number in range(1, count + 1)], name="sample")
    values = pd.DataFrame({name: _stretched(drawn[name], *TABLE_1[name]) for name in drawn}, names)
    digits = {POROSITY.name: 4, DENSITY.name: 0, VELOCITY.name: 0, CONDUCTIVITY.name: 3}
    samples = Samples(values.round(digits), STANDARD_PREDICTORS, "the synthetic granites", synthetic=True)
    kept = [each for each in STANDARD_PREDICTORS if roles is None or each.role.name in roles]
    if not kept or len(kept) < len(set(roles or ())):
        raise InputError("Choose one or more of the example's predictors: porosity, density and velocity.")
    return samples.with_predictors(kept)


def _stretched(values: np.ndarray, mean: float, deviation: float, low: float, high: float) -> np.ndarray:
    """The same order of values, with these four statistics."""
    shares = (values - values.min()) / np.ptp(values)
    shift, power = 1.0, 1.0
    for _ in range(150):
        result = low + (high - low) * shift * shares**power / (shift * shares**power + (1 - shares) ** power)
        shift *= np.exp(4 * (mean - result.mean()) / (high - low))
        power *= deviation / result.std(ddof=1)
    return result


def example_log(rows: int = 3000) -> pd.DataFrame:
    """Weathered granite that tightens downward, cut by two fractured zones; indexed by depth in m."""
    random = np.random.default_rng(3)
    depth_m = 300 + 1500 * (np.arange(rows) + 0.5) / rows
    knots_m = np.linspace(300, 1800, 240)
    beds, minerals, cracks = (np.interp(depth_m, knots_m, random.normal(size=240)) for _ in range(3))
    zones = 0.09 * np.exp(-(((depth_m - 980) / 45) ** 2)) + 0.07 * np.exp(-(((depth_m - 1480) / 30) ** 2))
    porosity = (0.012 + 0.14 * np.exp((300 - depth_m) / 260) + zones) * np.exp(0.14 * beds)
    curves = {
        POROSITY.name: porosity,
        DENSITY.name: (2750 + 35 * minerals) * (1 - porosity),
        VELOCITY.name: 5000 * np.exp(-3.5 * porosity - 0.06 * cracks),
    }
    return pd.DataFrame(curves, pd.Index(depth_m, name="depth_m"))
