"""The sparse autoencoder: mean squared reconstruction error plus λ‖h‖₁ on the code h.

Each fold has a network of its own. They are trained as one batch of matrix products, which costs
little more than training one; they share no weights and no rows, and Adam treats each weight alone.
"""

from collections.abc import Sequence

import numpy as np
import torch

from ..learning.training import dense_network, train
from ..progress import Progress
from .reduction import Reduction
from .scaling import spaced_rows

HIDDEN_UNITS = 16
EPOCHS = 300
LEARNING_RATE = 0.02
SPARSITY_WEIGHT = 3e-3
MAX_ROWS = 500


class _Autoencoders(torch.nn.Module):
    def __init__(self, count: int, features: int, width: int) -> None:
        super().__init__()
        layers = dense_network([features, HIDDEN_UNITS, width, HIDDEN_UNITS, features])[::2]
        self.weights = torch.nn.ParameterList(each.weight.detach().T.repeat(count, 1, 1) for each in layers)
        self.biases = torch.nn.ParameterList(each.bias.detach().repeat(count, 1, 1) for each in layers)

    def forward(self, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        code = self._layer(1, self._layer(0, rows).tanh()).sigmoid()
        return code, self._layer(3, self._layer(2, code).tanh())

    def _layer(self, number: int, rows: torch.Tensor) -> torch.Tensor:
        return torch.baddbmm(self.biases[number], rows, self.weights[number])


def fit_autoencoders(tables: Sequence[np.ndarray], width: int, progress: Progress) -> list[Reduction]:
    """One encoder for each table of scaled features."""
    samples = [table[spaced_rows(len(table), MAX_ROWS)] for table in tables]
    centres = [table.mean(axis=0) for table in tables]
    rows = torch.zeros(len(samples), max(map(len, samples)), tables[0].shape[1])
    shares = torch.zeros(rows.shape[:2])  # zero on the padding of the shorter tables
    for number, (sample, centre) in enumerate(zip(samples, centres, strict=True)):
        rows[number, : len(sample)] = torch.from_numpy(sample - centre)
        shares[number, : len(sample)] = 1 / len(sample)
    network = _Autoencoders(len(samples), rows.shape[2], width)
    curves = []

    def loss(_: torch.Tensor) -> torch.Tensor:
        code, rebuilt = network(rows)
        sparsity = (code.sum(dim=2) * shares).sum(dim=1)
        total = ((rebuilt - rows).square().mean(dim=2) * shares).sum(dim=1) + SPARSITY_WEIGHT * sparsity
        curves.append(torch.stack([total, sparsity]).detach())
        return total.sum()

    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, fused=True)
    train(network, optimiser, loss, rows=1, epochs=EPOCHS, progress=progress)
    history = torch.stack(curves).numpy()
    encoder = [network.weights[0], network.biases[0], network.weights[1], network.biases[1]]
    return [
        Reduction(centre, tuple(part[number].detach().numpy() for part in encoder), history[:, :, number])
        for number, centre in enumerate(centres)
    ]
