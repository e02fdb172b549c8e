"""New reservoirs -> class, probabilities, the features behind the answer, and doubts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import counted, listed
from ..progress import SILENT, Progress
from .drivers import contributions
from .model import Model
from .newcomers import Newcomers
from .novelty import novelty
from .scores import Scores

EXPLAINED_ROWS = 200
_LEAST_CONTRIBUTION = 0.02
_MOST_DRIVERS = 3


@dataclass(frozen=True, eq=False)
class Prediction:
    model: Model
    newcomers: Newcomers
    probabilities: np.ndarray  # NaN for a row with no feature
    labels: np.ndarray  # -1 for such a row
    unlike: list[str]  # why a reservoir is unlike any in training, or ''
    contributions: np.ndarray  # of the first rows only

    @cached_property
    def class_names(self) -> list[str]:
        return np.array([*self.model.classes.names, ""])[self.labels].tolist()

    @property
    def unknown_features(self) -> list[int]:
        """Those that no new reservoir has."""
        return np.flatnonzero(np.isnan(self.newcomers.values).all(axis=0)).tolist()

    def drivers(self) -> list[str]:
        """The features that did most for each answer, strongest first."""
        labels = [feature.label for feature in self.model.classes.reservoirs.features]
        named = [
            ", ".join(
                labels[each] for each in np.argsort(-row)[:_MOST_DRIVERS] if row[each] >= _LEAST_CONTRIBUTION
            )
            for row in self.contributions
        ]
        return named + [""] * (len(self.labels) - len(named))

    def imputed(self) -> list[str]:
        labels = np.array([feature.label for feature in self.model.classes.reservoirs.features])
        patterns, pattern_of_row = np.unique(np.isnan(self.newcomers.values), axis=0, return_inverse=True)
        named = ["" if gaps.all() else ", ".join(labels[gaps]) for gaps in patterns]
        return [named[each] for each in pattern_of_row]

    def warnings(self) -> list[str]:
        found = []
        if odd := sum(map(bool, self.unlike)):
            found.append(
                f"Unlike any in training: {counted(odd, 'reservoir')}. Do not trust the class given there."
            )
        gaps = np.isnan(self.newcomers.values[self.labels >= 0]).any(axis=0)
        if gaps.any():
            names = [
                each.label
                for each, gap in zip(self.model.classes.reservoirs.features, gaps, strict=True)
                if gap
            ]
            found.append(f"Imputed from similar training reservoirs, where unknown: {listed(names, 8)}.")
        if empty := int((self.labels < 0).sum()):
            found.append(f"No class is given for {counted(empty, 'row')} with no feature.")
        return found

    def reliability(self, scores: Scores) -> str:
        """`scores` are with the unknown features hidden."""
        count = self.newcomers.values.shape[1]
        known = count - len(self.unknown_features)
        given = f"Given only these {known} of its {count} features, " if known < count else ""
        fewer = np.isfinite(self.newcomers.values[self.labels >= 0]).sum(axis=1).min() < known
        return (
            f"{given}{self.model.settings.name} is right on {scores.accuracy:.1%} of held-out training "
            f"reservoirs; naming the commonest class gives {scores.baseline:.1%}."
            + (" Expect less for the rows with fewer features." if fewer else "")
        )

    def notes(self) -> list[str]:
        explained = len(self.contributions)
        cut = [f"Driving features are listed for the first {explained:,} rows."] * (
            explained < len(self.labels)
        )
        return [*self.newcomers.notes, *cut]


def predict(
    model: Model, newcomers: Newcomers, explained: int = EXPLAINED_ROWS, progress: Progress = SILENT
) -> Prediction:
    values = newcomers.values
    probabilities = model.pipeline.probabilities(values)
    described = np.isfinite(values).any(axis=1)
    labels = np.where(described, probabilities.argmax(axis=1), -1)
    probabilities[~described] = np.nan
    unlike = novelty(model, values, progress.part(0.1, 0.3))
    added = contributions(model, values[:explained], labels[:explained], progress.part(0.3, 1))
    return Prediction(model, newcomers, probabilities, labels, unlike, added)
