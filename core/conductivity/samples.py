"""Lab samples, ready to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .quantities import CONDUCTIVITY, Quantity

FEWEST_SAMPLES = 10
MOST_SAMPLES = 5_000
MOST_PREDICTORS = 20


@dataclass(frozen=True)
class Samples:
    """`values` has no gaps. Its index names each sample, and its columns are in base units."""

    values: pd.DataFrame
    predictors: tuple[Quantity, ...]
    source: str = ""
    synthetic: bool = False
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return (*self.predictors, CONDUCTIVITY)

    @property
    def inputs(self) -> pd.DataFrame:
        return self.values[[each.name for each in self.predictors]]

    @property
    def conductivity_w_mk(self) -> np.ndarray:
        return self.values[CONDUCTIVITY.name].to_numpy()

    def take(self, rows: np.ndarray) -> "Samples":
        return replace(self, values=self.values.iloc[rows])

    def in_order(self) -> "Samples":
        """By the first predictor, porosity as a rule, so that the file's row order changes no result."""
        return self.take(np.lexsort([self.values[each.name].to_numpy() for each in self.quantities[::-1]]))

    def with_predictors(self, predictors: Sequence[Quantity]) -> "Samples":
        names = [each.name for each in (*predictors, CONDUCTIVITY)]
        return replace(self, values=self.values[names], predictors=tuple(predictors))

    def repeats(self) -> np.ndarray:
        """A number that rows share when their predictors are the same, as for one core measured twice."""
        return np.unique(self.inputs.to_numpy(), axis=0, return_inverse=True)[1].ravel()


def summary(samples: Samples) -> pd.DataFrame:
    """The paper's Table 1, in the units that labs use, with each rank correlation to conductivity."""
    shown = pd.DataFrame(
        {
            each.heading: samples.values[each.name].to_numpy() * each.shown_per_base
            for each in samples.quantities
        }
    )
    statistics = {
        "mean": shown.mean(),
        "minimum": shown.min(),
        "median": shown.median(),
        "maximum": shown.max(),
    }
    statistics["standard_deviation"] = shown.std()
    statistics["coefficient_of_variation"] = shown.std() / shown.mean().abs()
    statistics["rank_correlation"] = shown.rank().corr().iloc[:, -1]
    return pd.DataFrame(statistics).rename_axis("property").reset_index()
