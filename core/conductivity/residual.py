"""The default model: the mixing law, and a Gaussian process for what the law misses.

The process models ln(λ / λ_law) as a sum of parts: a slope and a bend for each predictor, and one
smooth surface over them all. The samples decide how large each part may be, so a useless predictor
fades out. It is written on a fixed number of basis functions, because scikit-learn's process has no
priors on its settings, which 47 samples need, and its cost grows with the cube of the samples.
"""

from collections.abc import Iterator
from typing import Self

import numpy as np
import pandas as pd

from ..learning.intervals import conformal_quantile
from .mixing import MixingLaw, apparent_porosity
from .novelty import MARGIN, Envelope
from .quantities import CONDUCTIVITY, POROSITY

LANDMARKS = 24
# Prior variances, as shares of the variance that the law leaves.
LAW_VARIANCE, SLOPE_VARIANCE, BEND_VARIANCE, SURFACE_VARIANCE = 10.0, 0.2, 0.01, 0.1
PRIOR_WEIGHT = 0.5  # in samples
TAIL_DEGREES = 8.0  # Student's t noise, so that one bad measurement cannot bend the fit
ROUNDS = 12
CHUNK_ROWS = 2048


class _Basis:
    """Predictors -> basis functions, with the part to which each belongs."""

    def __init__(self, inputs: pd.DataFrame) -> None:
        values = inputs.to_numpy(float)
        self.least = values.min(axis=0)
        self.logged = (self.least > 0) & (values.max(axis=0) > 1e3 * self.least)  # such as permeability
        self.logged &= inputs.columns != POROSITY.name
        values = self._columns(inputs)
        self.centre, self.scale = values.mean(axis=0), values.std(axis=0)
        self.scale[np.ptp(values, axis=0) == 0] = np.inf
        standard = ((values - self.centre) / self.scale)[:, 1:]
        self.lowest, self.highest = standard.min(axis=0), standard.max(axis=0)
        self.length = np.sqrt(standard.shape[1])
        self.landmarks = _spread_out(standard, LANDMARKS)
        sizes, directions = np.linalg.eigh(self._nearness(self.landmarks))
        self.whitening = directions[:, sizes > 1e-4] / np.sqrt(sizes[sizes > 1e-4])
        count = standard.shape[1]
        self.parts = np.r_[0, 0, 1 + np.arange(2 * count), np.full(self.whitening.shape[1], 2 * count + 1)]
        self.priors = np.r_[LAW_VARIANCE, [SLOPE_VARIANCE] * count, [BEND_VARIANCE] * count, SURFACE_VARIANCE]

    def _columns(self, inputs: pd.DataFrame) -> np.ndarray:
        values = inputs.to_numpy(float, copy=True)
        values[:, self.logged] = np.log(np.maximum(values[:, self.logged], self.least[self.logged] / 10))
        return np.column_stack([apparent_porosity(inputs), values])

    def _nearness(self, standard: np.ndarray) -> np.ndarray:
        squares = (standard**2).sum(axis=1)[:, None] + (self.landmarks**2).sum(axis=1)
        return np.exp((standard @ self.landmarks.T - squares / 2) / self.length**2)

    def standardised(self, inputs: pd.DataFrame) -> np.ndarray:
        return (self._columns(inputs) - self.centre) / self.scale

    def expand(self, standard: np.ndarray) -> np.ndarray:
        own = standard[:, 1:]
        bends = np.clip(own, self.lowest, self.highest) ** 2 - 1  # no parabola runs on beyond the samples
        return np.hstack([np.ones((len(own), 1)), standard, bends, self._nearness(own) @ self.whitening])


def _spread_out(points: np.ndarray, count: int) -> np.ndarray:
    """The most central point, and then each time the one farthest from those taken."""
    chosen = [int((points**2).sum(axis=1).argmin())]
    distances = np.full(len(points), np.inf)
    while len(chosen) < min(count, len(points)):
        distances = np.minimum(distances, ((points - points[chosen[-1]]) ** 2).sum(axis=1))
        chosen.append(int(distances.argmax()))
    return points[chosen]


class ResidualModel:
    def fit(self, inputs: pd.DataFrame, conductivity_w_mk: np.ndarray) -> Self:
        self.law = MixingLaw().fit(inputs, conductivity_w_mk)
        residuals = np.log(conductivity_w_mk / self.law.predict(inputs))
        self._size = max(float(residuals.std()), 1e-6)
        self._basis = _Basis(inputs)
        standard = self._basis.standardised(inputs)
        self._envelope = Envelope(standard[:, 1:])
        self._limits = MARGIN * np.array([residuals.min(), residuals.max()]) / self._size
        self._learn(self._basis.expand(standard), residuals / self._size)
        return self

    def _learn(self, design: np.ndarray, target: np.ndarray) -> None:
        """MacKay's evidence updates for the size of each part and of the noise."""
        parts, priors = self._basis.parts, self._basis.priors
        variances, noise, trust = priors, 0.5, np.ones(len(target))
        for _ in range(ROUNDS):
            weighted = design.T * (trust / noise)
            self._covariance = np.linalg.inv(weighted @ design + np.diag(1 / variances[parts]))
            self._weights = self._covariance @ (weighted @ target)
            errors = target - design @ self._weights
            doubt = ((design @ self._covariance) * design).sum(axis=1)
            left_out_errors = errors / (1 - doubt * trust / noise)
            left_out_variance = noise + doubt / (1 - doubt * trust / noise)
            used = np.bincount(parts, 1 - np.diag(self._covariance) / variances[parts])
            variances = (np.bincount(parts, self._weights**2) + PRIOR_WEIGHT * priors) / (used + PRIOR_WEIGHT)
            variances[0] = LAW_VARIANCE
            noise = (trust @ errors**2 + 0.01) / max(len(target) - used.sum(), 1.0)
            trust = (TAIL_DEGREES + 1) / (TAIL_DEGREES + left_out_errors**2 / left_out_variance)
        self._noise = noise
        # The parts were sized on all samples, which flatters the left-out errors a little.
        self._reach = conformal_quantile(left_out_errors / np.sqrt(left_out_variance))
        self._reach *= 1 + 2 / len(target)

    def predict(self, inputs: pd.DataFrame) -> np.ndarray:
        designs = self._designs(self._basis.standardised(inputs))
        return self._conductivity(inputs, np.concatenate([design @ self._weights for design in designs]))

    def predict_interval(self, inputs: pd.DataFrame) -> np.ndarray:
        """Rows of the best value and of the low and high ends of the 90% interval, in W/m·K."""
        standard = self._basis.standardised(inputs)
        mean, variance = np.hstack(
            [
                (design @ self._weights, np.einsum("ij,ij->i", design @ self._covariance, design))
                for design in self._designs(standard)
            ]
        )
        # No sample speaks for the model beyond them, so the interval keeps widening there.
        variance += self._noise + np.maximum(self._envelope.reach(standard[:, 1:]) - 1, 0) ** 2
        return self._conductivity(inputs, mean, np.outer([0, -1, 1], self._reach * np.sqrt(variance)))

    def _designs(self, standard: np.ndarray) -> Iterator[np.ndarray]:
        return map(self._basis.expand, np.array_split(standard, 1 + len(standard) // CHUNK_ROWS))

    def _conductivity(
        self, inputs: pd.DataFrame, mean: np.ndarray, offsets: np.ndarray | float = 0.0
    ) -> np.ndarray:
        """Beyond the samples the law goes on, but its correction stays near what a sample needed."""
        values = self.law.predict(inputs) * np.exp(
            np.minimum(self._size * (mean.clip(*self._limits) + offsets), 20)
        )
        return values.clip(CONDUCTIVITY.low, CONDUCTIVITY.high)
