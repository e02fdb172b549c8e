"""A trained network's weights refined by the swarm, and whether that helped."""

from dataclasses import dataclass, replace

import numpy as np
import torch

from ...progress import SILENT, Progress
from .firefly import fly
from .lesson import Fitted, Lesson
from .settings import Swarm

LEAST_GAIN = 0.005  # of the validation error; less is chance
PLACES_AT_ONCE = 500_000  # fireflies × copies × boreholes in one batch, which bounds the memory


@dataclass(frozen=True)
class Convergence:
    """By generation; the first is the unrefined network."""

    best_loss: np.ndarray
    mean_loss: np.ndarray  # of all fireflies
    training_mae_c: np.ndarray
    validation_mae_c: np.ndarray

    @property
    def helped(self) -> bool:
        return bool(self.validation_mae_c[-1] < (1 - LEAST_GAIN) * self.validation_mae_c[0])


def refine(
    lesson: Lesson, fitted: Fitted, swarm: Swarm, progress: Progress = SILENT
) -> tuple[Fitted, Convergence]:
    """Each inner fold has its own swarm, which never sees the boreholes that then judge it."""
    at_once = max(PLACES_AT_ONCE // (len(fitted.weights) * len(lesson.samples.places)), 1)

    def losses(weights: torch.Tensor) -> torch.Tensor:
        return torch.cat(
            [lesson.losses(fitted.network, part, fitted.penalty) for part in weights.split(at_once)]
        )

    def record(weights: torch.Tensor, flock: torch.Tensor) -> tuple[float, ...]:
        return float(flock.amin(0).mean()), float(flock.mean()), *lesson.mae_c(fitted.network, weights)

    records = [record(fitted.weights, losses(fitted.weights[None]))]
    for best, flock in fly(fitted.weights, losses, swarm):
        progress(len(records) / swarm.generations, "refining with the swarm")
        records.append(record(best, flock))
    return replace(fitted, weights=best), Convergence(*np.transpose(records))
