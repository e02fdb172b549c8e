"""The paper's augmentation: splines, noise, a deviation check and a top-up."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..errors import InputError
from .quantities import DENSITY, POROSITY
from .samples import Samples

MOST_AUGMENTED = 20_000
NOISE_BASES = {"range": "range", "deviation": "standard deviation"}
DEVIATION_BASES = {"value": "measured value", "range": "range"}
PAPER_SAMPLES = 47


@dataclass(frozen=True)
class Augmentation:
    """Counts of None keep the paper's proportions, 47 to 100 to 150, for larger sets."""

    spline_count: int | None = None
    total_count: int | None = None
    noise_share: float = 0.10
    noise_basis: str = "range"
    deviation_limit: float = 0.15
    deviation_basis: str = "value"

    def counts(self, measured: int) -> tuple[int, int]:
        """How many samples there are after the splines, and in the end."""
        growth = max(measured / PAPER_SAMPLES, 1.0)
        splines = round(100 * growth) if self.spline_count is None else self.spline_count
        total = min(round(1.5 * splines), MOST_AUGMENTED) if self.total_count is None else self.total_count
        if not 2 <= splines <= total <= MOST_AUGMENTED:
            raise InputError(
                f"Augmentation cannot go by {splines:,} spline samples to {total:,} in all; give at least 2 "
                f"spline samples, and a total between that number and {MOST_AUGMENTED:,}."
            )
        if not (0 <= self.noise_share <= 1 and 0 < self.deviation_limit <= 1):
            raise InputError("The noise and the deviation limit of augmentation must lie between 0 and 100%.")
        return splines, total


@dataclass(frozen=True)
class Augmented:
    samples: Samples  # indexed by origin: spline, noise or top-up
    impossible: int  # how many candidates were refused for each reason
    deviating: int

    def count(self, origin: str) -> int:
        return int((self.samples.values.index == origin).sum())

    def account(self) -> str:
        return (
            f"{len(self.samples):,} samples: {self.count('spline'):,} from splines, {self.count('noise'):,} "
            f"with noise, and {self.count('top-up'):,} measured ones that replace {self.deviating:,} beyond "
            f"the deviation limit and {self.impossible:,} that no rock could have."
        )


def augment(samples: Samples, settings: Augmentation | None = None, seed: int = 0) -> Augmented:
    """The paper's dataset B. It stands in for the measured samples; it is not added to them."""
    from scipy.interpolate import CubicSpline

    settings = settings or Augmentation()
    spline_count, total_count = settings.counts(len(samples))
    random = np.random.default_rng(seed)
    names = [each.name for each in samples.quantities]
    measured = samples.in_order().values[names].to_numpy()
    curve = CubicSpline(np.arange(len(measured)), measured)
    splines = curve(np.linspace(0, len(measured) - 1, spline_count))

    spread = np.ptp(measured, axis=0) if settings.noise_basis == "range" else measured.std(axis=0, ddof=1)
    parents = np.resize(random.permutation(spline_count), total_count - spline_count)
    noisy = splines[parents] + random.normal(0, settings.noise_share * spread, (len(parents), len(names)))

    candidates = np.vstack([splines, noisy])
    impossible = _impossible(pd.DataFrame(candidates, columns=names), samples)
    deviating = ~impossible & ~_near_a_sample(candidates, measured, settings)
    kept = ~(impossible | deviating)
    top_up = measured[np.resize(random.permutation(len(measured)), total_count - kept.sum())]
    origins = np.repeat(["spline", "noise"], [len(splines), len(noisy)])[kept].tolist()
    index = pd.Index(origins + ["top-up"] * len(top_up), name="origin")
    values = pd.DataFrame(np.vstack([candidates[kept], top_up]), index, names)
    return Augmented(replace(samples, values=values), int(impossible.sum()), int(deviating.sum()))


def _impossible(candidates: pd.DataFrame, samples: Samples) -> np.ndarray:
    refused = np.zeros(len(candidates), bool)
    for quantity in samples.quantities:
        values, measured = candidates[quantity.name].to_numpy(), samples.values[quantity.name]
        refused |= quantity.impossible(values)
        if not quantity.symbol:  # its limits are unknown, so it keeps to those measured
            refused |= (values < measured.min()) | (values > measured.max())
    if POROSITY in samples.predictors and DENSITY in samples.predictors:
        made, real = (
            table[DENSITY.name].to_numpy() / (1 - table[POROSITY.name].to_numpy().clip(max=POROSITY.high))
            for table in (candidates, samples.values)
        )
        refused |= (made < 0.95 * real.min()) | (made > 1.05 * real.max())  # grains unlike any measured
    return refused


def _near_a_sample(candidates: np.ndarray, measured: np.ndarray, settings: Augmentation) -> np.ndarray:
    """Whether some one measured sample is within the limit in every property."""
    bases = np.ptp(measured, axis=0) if settings.deviation_basis == "range" else np.abs(measured)
    room = settings.deviation_limit * bases + 1e-9 * np.abs(measured)
    blocks = np.array_split(candidates, 1 + candidates.size * len(measured) // 2_000_000)
    return np.concatenate(
        [(np.abs(block[:, None] - measured) <= room).all(axis=2).any(axis=1) for block in blocks]
    )
