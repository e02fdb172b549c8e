"""Many copies of one small network, run and trained as one batch. A copy is a flat row of weights."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import torch

from ...learning.training import dense_network, train
from ...progress import SILENT, Progress
from .settings import Design

LBFGS_ITERATIONS_AT_ONCE = 25  # between chances to cancel
_ACTIVATIONS = {
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "relu": torch.relu,
    "softplus": torch.nn.functional.softplus,
}


@dataclass(frozen=True)
class Network:
    design: Design
    inputs: int
    outputs: int

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *self.design.hidden, self.outputs)

    def starting_weights(self, copies: int) -> torch.Tensor:
        """All copies start alike, so that those trained on folds behave as the one trained on everything."""
        weights = torch.nn.utils.parameters_to_vector(dense_network(self.sizes).parameters())
        return weights.detach().repeat(copies, 1)

    def connections(self) -> torch.Tensor:
        """1 for each weight that joins two neurons, and 0 for each bias."""
        return torch.cat(
            [
                part
                for fed, fired in pairwise(self.sizes)
                for part in (torch.ones(fed * fired), torch.zeros(fired))
            ]
        )

    def __call__(self, weights: torch.Tensor, inputs: torch.Tensor) -> torch.Tensor:
        """weights[copy, weight] and inputs[input, place] -> [copy, output, place]."""
        shapes = list(pairwise(self.sizes))
        parts = weights.split([size for fed, fired in shapes for size in (fed * fired, fired)], dim=1)
        signal = inputs.expand(len(weights), -1, -1)
        for layer, (fed, fired) in enumerate(shapes):
            signal = _ACTIVATIONS[self.design.activation](signal) if layer else signal
            signal = torch.baddbmm(
                parts[2 * layer + 1][..., None], parts[2 * layer].reshape(-1, fired, fed), signal
            )
        return signal

    def trained(
        self, copies: int, losses: Callable[[torch.Tensor], torch.Tensor], progress: Progress = SILENT
    ) -> torch.Tensor:
        """The weights that minimise `losses`, which gives one loss for each copy."""
        design, weights = self.design, torch.nn.Parameter(self.starting_weights(copies))
        epochs, rate = design.iterations, design.learning_rate
        match design.algorithm:
            case "lbfgs":
                at_once = min(LBFGS_ITERATIONS_AT_ONCE, epochs)
                epochs = round(epochs / at_once)
                optimiser = torch.optim.LBFGS(
                    [weights], max_iter=at_once, history_size=8, line_search_fn="strong_wolfe"
                )
            case "adam":
                optimiser = torch.optim.Adam([weights], rate)
            case "rprop":
                optimiser = torch.optim.Rprop([weights], rate)
            case "momentum":
                optimiser = torch.optim.SGD([weights], rate, momentum=0.9)
        module = torch.nn.ParameterList([weights])
        train(module, optimiser, lambda _: losses(weights).sum(), 1, epochs, progress=progress)
        return weights.detach()
