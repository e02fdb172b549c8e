"""Held-out probabilities -> accuracy, precision, recall, F1, confusion and ROC."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..learning.metrics import paired_p_value
from .scaling import spaced_rows
from .settings import Settings

SIGNIFICANCE = 0.05
_Z_95 = 1.959964
_ROC_POINTS = 400
_SPLIT_BLOCKS = 100


@dataclass(frozen=True, eq=False)
class Scores:
    """One entry for each time that a reservoir was held out."""

    settings: Settings
    names: tuple[str, ...]
    rows: np.ndarray  # the reservoir
    folds: np.ndarray
    truth: np.ndarray
    probabilities: np.ndarray
    baseline: float  # the accuracy of always naming the commonest class
    test_to_train: float  # for the test of a change

    @cached_property
    def predicted(self) -> np.ndarray:
        return self.probabilities.argmax(axis=1)

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == self.truth))

    @property
    def accuracy_range(self) -> tuple[float, float]:
        """Wilson's 95% interval. Repeats add no reservoirs, so they do not narrow it."""
        count, share = len(np.unique(self.rows)), self.accuracy
        reach = _Z_95 * np.sqrt(share * (1 - share) * count + _Z_95**2 / 4)
        middle, total = share * count + _Z_95**2 / 2, count + _Z_95**2
        return float(max(0, (middle - reach) / total)), float(min(1, (middle + reach) / total))

    @property
    def fold_accuracies(self) -> np.ndarray:
        """By fold. A single split has no folds to compare, so its reservoirs are dealt into blocks."""
        blocks = self.folds if self.folds.any() else np.arange(len(self.folds)) % _SPLIT_BLOCKS
        return np.bincount(blocks, self.predicted == self.truth) / np.bincount(blocks)

    @cached_property
    def confusion(self) -> np.ndarray:
        """[true class, predicted class], summed over the repeats."""
        count = len(self.names)
        return np.bincount(self.truth * count + self.predicted, minlength=count**2).reshape(count, count)

    @property
    def confusion_counts(self) -> np.ndarray:
        """The mean over the repeats, so that a row adds up to the class's held-out reservoirs."""
        return self.confusion * len(np.unique(self.rows)) / len(self.rows)

    def by_class(self) -> pd.DataFrame:
        """A class that was never held out has no scores. Accuracy is for this class against the rest."""
        hits, held, named = np.diag(self.confusion), self.confusion.sum(axis=1), self.confusion.sum(axis=0)
        scores = {
            "precision": hits / np.maximum(named, 1),
            "recall": hits / np.maximum(held, 1),
            "f1": 2 * hits / np.maximum(held + named, 1),
            "accuracy": 1 - (held + named - 2 * hits) / len(self.truth),
        }
        table = pd.DataFrame(scores, pd.Index(self.names, name="class"))
        table.loc[held == 0] = np.nan
        return table

    def overall(self) -> dict[str, float]:
        """Precision, recall and F1 count every class equally, however small."""
        return {**self.by_class().mean().to_dict(), "accuracy": self.accuracy}

    def warning(self) -> str:
        doubtful = self.accuracy_range[0] <= self.baseline
        return (
            "The classifier is not clearly better than always naming the commonest class." if doubtful else ""
        )

    def against(self, other: "Scores") -> tuple[float, str]:
        """The p-value and the verdict on this run, beside another on the same folds."""
        return judge_change(self.fold_accuracies, other.fold_accuracies, self.test_to_train)

    def roc(self) -> tuple[np.ndarray, np.ndarray, float]:
        """Micro-averaged false and true positive rates, and the area under them."""
        from sklearn.metrics import auc, roc_curve

        is_class = self.truth[:, None] == np.arange(len(self.names))
        false, true, _ = roc_curve(is_class.ravel(), self.probabilities.ravel())
        drawn = spaced_rows(len(false), _ROC_POINTS)
        return false[drawn], true[drawn], float(auc(false, true))


def judge_change(after: np.ndarray, before: np.ndarray, test_to_train: float) -> tuple[float, str]:
    """The p-value of a change in `fold_accuracies`, and what it means."""
    if np.array_equal(after, before):
        return 1.0, "no change"
    p_value = paired_p_value(after, before, test_to_train)
    if not p_value < SIGNIFICANCE:
        return p_value, "within chance"
    return p_value, "better" if np.mean(after) > np.mean(before) else "worse"
