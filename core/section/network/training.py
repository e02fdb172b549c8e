"""Training that can stop and go on again: every finished epoch is kept in the model cache."""

import contextlib
import math
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.torch
import torch

from ...learning.training import History, train
from ...progress import SILENT, Progress
from ...store.cache import code_version, fingerprint
from ...store.files import private_folder, write_atomically
from ...threads import thread_budget
from .dataset import Dataset
from .recipes import Recipe
from .surrogate import Surrogate, first_guess_c

SCALING_MODELS = 200


@dataclass(frozen=True)
class Scores:
    """On the validation models. Losses are root mean squares in °C, by epoch."""

    mean_error_c: float
    worst_cell_c: float  # the median model's
    columns_error_c: float  # the baseline: the columns' 1D solutions, blurred
    weights: int
    seconds_per_epoch: float
    training_loss_c: list[float]
    validation_loss_c: list[float]


def losses_c(history: History) -> tuple[list[float], list[float]]:
    return np.sqrt(history.training_loss).tolist(), np.sqrt(history.validation_loss).tolist()


def fit(recipe: Recipe, dataset: Dataset, progress: Progress = SILENT) -> tuple[Surrogate, Scores]:
    """Adam on the mean square error, from the last finished epoch of this recipe if there is one."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    arrays = [
        torch.from_numpy(each) for each in (dataset.properties, dataset.columns_c, dataset.temperature_c)
    ]
    rows = recipe.training_models
    surrogate = Surrogate(recipe).to(device)
    optimiser = torch.optim.Adam(surrogate.parameters(), recipe.learning_rate, (0.9, 0.99), fused=True)

    def batch(numbers: torch.Tensor) -> list[torch.Tensor]:
        return [array[numbers].to(device).float() for array in arrays]

    def batch_loss(numbers: torch.Tensor) -> torch.Tensor:
        mirror = (numbers[0] + len(history.training_loss)) % 2  # doubles the models at no cost
        *inputs, truth_c = [each.flip(-1) if mirror else each for each in batch(numbers)]
        return (surrogate(*inputs) - truth_c).square().mean()

    def validation_errors_c() -> torch.Tensor:
        """Each model's mean square, mean and largest error."""
        summaries = []
        for numbers in torch.arange(rows, recipe.models).split(8):
            *inputs, truth_c = batch(numbers)
            errors = (surrogate(*inputs) - truth_c).abs().flatten(1)
            summaries.append(torch.stack([errors.square().mean(1), errors.mean(1), errors.amax(1)]))
        return torch.cat(summaries, 1)

    surrogate.learn_scaling(*batch(torch.arange(min(rows, SCALING_MODELS))))
    checkpoint = _Checkpoint(recipe, surrogate, optimiser)
    history = checkpoint.restore()
    train(
        surrogate,
        optimiser,
        batch_loss,
        rows,
        recipe.epochs,
        batch_size=recipe.batch_size,
        scheduler=_scheduler(recipe, optimiser, len(history.training_loss)),
        validation_loss=lambda: float(validation_errors_c()[0].mean()),
        after_epoch=checkpoint.save,
        history=history,
        threads=thread_budget(),
        seed=recipe.seed,
        progress=progress,
    )
    with torch.no_grad():
        _, mean_c, worst_c = validation_errors_c()
    scores = Scores(
        float(mean_c.mean()),
        float(worst_c.median()),
        float(np.abs(first_guess_c(dataset.columns_c[rows:]) - dataset.temperature_c[rows:]).mean()),
        sum(weights.numel() for weights in surrogate.parameters()),
        float(np.median(checkpoint.epoch_seconds)),
        *losses_c(history),
    )
    return surrogate.cpu().eval(), scores


def _scheduler(
    recipe: Recipe, optimiser: torch.optim.Optimizer, epochs_done: int
) -> torch.optim.lr_scheduler.LRScheduler | None:
    """Three cosine cycles, each twice as long as the last, so that training ends on a low rate."""
    if recipe.schedule == "constant":
        return None
    steps = math.ceil(recipe.training_models / recipe.batch_size)
    first_cycle = math.ceil(steps * recipe.epochs / 7)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingWarmRestarts(optimiser, first_cycle, T_mult=2)
    scheduler.step(epochs_done * steps)
    return scheduler


class _Checkpoint:
    """The weights, Adam's moments and the losses. A damaged file or a full disk only costs time."""

    def __init__(self, recipe: Recipe, surrogate: Surrogate, optimiser: torch.optim.Optimizer) -> None:
        self.path: Path = private_folder("cache") / f"{fingerprint(recipe, code_version())}.safetensors"
        self.parameters, self.optimiser = list(surrogate.parameters()), optimiser
        self.epoch_seconds: list[float] = []
        self.clock_s = time.perf_counter()

    def save(self, history: History) -> None:
        self.epoch_seconds.append(time.perf_counter() - self.clock_s)
        record = [history.training_loss, history.validation_loss, self.epoch_seconds]
        tensors = {"record": torch.tensor(record, dtype=torch.float64)}
        for number, weights in enumerate(self.parameters):
            state = {"weights": weights.detach(), **self.optimiser.state[weights]}
            tensors |= {f"{number}.{name}": value.cpu().contiguous() for name, value in state.items()}
        with contextlib.suppress(OSError):
            write_atomically(self.path, safetensors.torch.save(tensors))
        self.clock_s = time.perf_counter()

    def restore(self) -> History:
        try:
            tensors = safetensors.torch.load(self.path.read_bytes())
        except (OSError, safetensors.SafetensorError):
            return History()
        for number, weights in enumerate(self.parameters):
            weights.data.copy_(tensors[f"{number}.weights"])
            # Fused Adam needs its moments laid out in memory as the weights are.
            moments = {
                name: torch.empty_like(weights).copy_(tensors[f"{number}.{name}"])
                for name in ("exp_avg", "exp_avg_sq")
            }
            self.optimiser.state[weights] = {"step": tensors[f"{number}.step"].to(weights.device), **moments}
        training_loss, validation_loss, self.epoch_seconds = tensors["record"].tolist()
        return History(training_loss, validation_loss)
