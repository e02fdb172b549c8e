"""A fitted reduction of scaled features, as plain arrays: using one needs no torch."""

from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Reduction:
    centre: np.ndarray
    weights: tuple[np.ndarray, ...] = ()  # none; PCA's axes; or the encoder's two weights and biases
    curves: np.ndarray = field(default_factory=lambda: np.empty((0, 2)))  # [epoch, (loss, ‖h‖₁)]

    def __call__(self, scaled: np.ndarray) -> np.ndarray:
        centred = scaled - self.centre
        match self.weights:
            case (axes,):
                return centred @ axes
            case (first, first_bias, second, second_bias):
                return 1 / (1 + np.exp(-np.tanh(centred @ first + first_bias) @ second - second_bias))
        return centred
