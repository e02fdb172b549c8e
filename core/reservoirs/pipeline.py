"""Features in, probabilities out: the same path for held-out and for new reservoirs."""

from dataclasses import dataclass

import numpy as np

from ..progress import SILENT, Progress
from .classifiers import Classifier, fit_classifier
from .preparation import Prepared
from .reduction import Reduction
from .scaling import Scaler
from .settings import Settings


@dataclass(frozen=True)
class Pipeline:
    scaler: Scaler
    reduction: Reduction
    classifier: Classifier

    @classmethod
    def fit(
        cls, prepared: Prepared, class_count: int, settings: Settings, progress: Progress = SILENT
    ) -> "Pipeline":
        classifier = fit_classifier(prepared.rows, prepared.labels, class_count, settings, progress)
        return cls(prepared.scaler, prepared.reduction, classifier)

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        """[row, class]. A row with gaps is averaged over its completions, so that doubt shows."""
        scaled = self.scaler.scale(values)
        gappy = np.isnan(scaled).any(axis=1)
        probabilities = np.empty((len(values), self.classifier.class_count))
        if not gappy.all():
            probabilities[~gappy] = self.classifier.probabilities(self.reduction(scaled[~gappy]))
        if gappy.any():
            completions = self.scaler.completions(scaled[gappy])
            each = self.classifier.probabilities(self.reduction(completions.reshape(-1, values.shape[1])))
            probabilities[gappy] = each.reshape(*completions.shape[:2], -1).mean(axis=1)
        return probabilities
