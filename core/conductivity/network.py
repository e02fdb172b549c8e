"""The paper's network: one hidden ReLU layer, trained by Levenberg-Marquardt.

Written here because torch has no such optimiser, and SciPy's needs more samples than weights.
"""

from typing import Self

import numpy as np

MOST_EPOCHS = 1000
LEAST_GRADIENT = 1e-10
MOST_DAMPING = 1e10
PATIENCE = 6


class Network:
    """Takes standardised values. A share of the training rows is set aside to tell when to stop."""

    def __init__(self, neurons: int = 10, seed: int = 0, stopping_share: float = 0.15) -> None:
        self.neurons, self.seed, self.stopping_share = neurons, seed, stopping_share

    def fit(self, inputs: np.ndarray, target: np.ndarray) -> Self:
        random = np.random.default_rng(self.seed)
        watched, taught = np.split(
            random.permutation(len(target)), [round(self.stopping_share * len(target))]
        )
        watched = watched if len(watched) else taught
        inputs = _with_ones(inputs)
        hidden = random.normal(0, inputs.shape[1] ** -0.5, inputs.shape[1] * self.neurons)
        weights = np.r_[hidden, random.normal(0, 0.1, self.neurons), 0.0]
        damping, best_loss, waited = 1.0, np.inf, 0
        for _ in range(MOST_EPOCHS):
            loss = self._loss(weights, inputs[watched], target[watched])
            waited += 1
            if loss < best_loss:
                self.weights, best_loss, waited = weights, loss, 0
            if waited >= PATIENCE or damping > MOST_DAMPING:
                break
            weights, damping = self._step(weights, damping, inputs[taught], target[taught])
        return self

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return self._forward(self.weights, _with_ones(inputs))[1]

    def _step(
        self, weights: np.ndarray, damping: float, inputs: np.ndarray, target: np.ndarray
    ) -> tuple[np.ndarray, float]:
        """Solve (JᵀJ + μI) δ = Jᵀe, raising μ until the step lowers the error."""
        hidden, output = self._forward(weights, inputs)
        slopes = (hidden > 0) * weights[-self.neurons - 1 : -1]
        by_hidden_weight = (inputs[:, :, None] * slopes[:, None, :]).reshape(len(inputs), -1)
        jacobian = np.column_stack([by_hidden_weight, _with_ones(hidden)])
        errors = target - output
        gradient, curvature = jacobian.T @ errors, jacobian.T @ jacobian
        while damping <= MOST_DAMPING and np.linalg.norm(gradient) / len(target) > LEAST_GRADIENT:
            trial = weights + np.linalg.solve(curvature + damping * np.eye(len(weights)), gradient)
            if self._loss(trial, inputs, target) < errors @ errors:
                return trial, max(damping / 10, 1e-9)
            damping *= 10
        return weights, np.inf

    def _forward(self, weights: np.ndarray, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.maximum(inputs @ weights[: -self.neurons - 1].reshape(-1, self.neurons), 0)
        return hidden, hidden @ weights[-self.neurons - 1 : -1] + weights[-1]

    def _loss(self, weights: np.ndarray, inputs: np.ndarray, target: np.ndarray) -> float:
        return float(np.sum((self._forward(weights, inputs)[1] - target) ** 2))


def _with_ones(values: np.ndarray) -> np.ndarray:
    return np.column_stack([values, np.ones(len(values))])
