"""The torch training loop. Import this module where it is first needed: torch is slow to load."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import torch

from ..progress import SILENT, Progress
from ..threads import thread_budget

_seeding = threading.RLock()


@dataclass
class History:
    """Losses by epoch. Pass it back to `train`, with the same optimiser, to resume."""

    training_loss: list[float] = field(default_factory=list)
    validation_loss: list[float] = field(default_factory=list)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Build networks in here: torch's generator is global, and jobs run side by side."""
    with _seeding, torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


def dense_network(
    sizes: Sequence[int], activation: type = torch.nn.ReLU, seed: int = 0
) -> torch.nn.Sequential:
    """Fully connected layers, inputs first, with a linear output."""
    with seeded(seed):
        layers = [part for pair in pairwise(sizes) for part in (torch.nn.Linear(*pair), activation())]
    return torch.nn.Sequential(*layers[:-1])


def train(
    network: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    batch_loss: Callable[[torch.Tensor], torch.Tensor],
    rows: int,
    epochs: int,
    *,
    batch_size: int | None = None,
    scheduler: torch.optim.lr_scheduler.LRScheduler | None = None,
    validation_loss: Callable[[], float] | None = None,
    patience: int | None = None,
    after_epoch: Callable[[History], None] | None = None,
    history: History | None = None,
    threads: int = 1,
    seed: int = 0,
    progress: Progress = SILENT,
) -> History:
    """Minimise `batch_loss(row numbers)` until `epochs` have been run in all.

    The scheduler steps after every batch. With `patience`, training stops after that many epochs
    without a better validation loss, and the best weights are put back. Small networks are fastest
    on one thread; `threads` is capped by the budget.
    """
    torch.set_num_threads(min(threads, thread_budget()))
    history = history or History()
    best_weights = None
    for epoch in range(len(history.training_loss), epochs):
        network.train()
        order = torch.from_numpy(np.random.default_rng([seed, epoch]).permutation(rows))
        batches = order.split(batch_size or rows)
        total = 0.0
        for number, batch in enumerate(batches):
            progress((epoch + number / len(batches)) / epochs, partial=history)
            total += _step(optimiser, batch_loss, batch) * len(batch)
            if scheduler:
                scheduler.step()
        network.eval()
        history.training_loss.append(total / rows)
        if validation_loss:
            with torch.no_grad():
                history.validation_loss.append(float(validation_loss()))
        if after_epoch:
            after_epoch(history)
        if patience and history.validation_loss:
            epochs_since_best = epoch - int(np.argmin(np.nan_to_num(history.validation_loss, nan=np.inf)))
            if epochs_since_best == 0:
                best_weights = {name: value.clone() for name, value in network.state_dict().items()}
            elif epochs_since_best >= patience:
                break
    if best_weights:
        network.load_state_dict(best_weights)
    return history


def _step(
    optimiser: torch.optim.Optimizer, batch_loss: Callable[[torch.Tensor], torch.Tensor], batch: torch.Tensor
) -> float:
    def evaluate() -> torch.Tensor:  # a closure, because L-BFGS evaluates many times in a step
        optimiser.zero_grad()
        loss = batch_loss(batch)
        loss.backward()
        return loss.detach()

    return float(optimiser.step(evaluate))
