"""The constructive search for a network, and the swarm's sensitivity sweep.

Both are judged on inner folds of four fifths of the boreholes; the last fifth is kept for the scores.
"""

from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...errors import InputError
from ...progress import SILENT, Progress
from .ground import Ground
from .samples import LEAST_BOREHOLES
from .scores import outer_folds
from .settings import ACTIVATIONS, ALGORITHMS, MOST_LAYERS, MOST_NEURONS, SWARM_SETTINGS, Design, Swarm
from .survey import Survey

if TYPE_CHECKING:
    from .lesson import Lesson

MOST_BOREHOLES = 1000  # beyond this, a random share is searched on
LAYER_SIZES = (2, 4, 6, 10, 15, 20, 30)
RATES = (0.003, 0.03, 0.3)
WORTHWHILE_GAIN = 0.005  # a larger network must beat a smaller one by this share of the error


@dataclass(frozen=True)
class Trial:
    design: Design
    training_mae_c: float
    validation_mae_c: float


def _lesson(survey: Survey) -> "Lesson":
    from .lesson import Lesson, Scaling

    kept, _ = outer_folds(survey)[0]
    samples = survey.teaching.subset(np.sort(np.random.default_rng(0).permutation(kept)[:MOST_BOREHOLES]))
    if samples.known.sum(axis=0).min() < LEAST_BOREHOLES:
        raise InputError("One depth has too few boreholes to spare any for a search; learn fewer depths.")
    ground = Ground(samples, survey.ground.plane)
    return Lesson(samples, ground, Scaling(samples, ground, None))


def best_trial(trials: list[Trial]) -> Trial:
    """The smallest network that is as good as the best."""
    bar_c = min(trial.validation_mae_c for trial in trials) * (1 + WORTHWHILE_GAIN)
    good = (trial for trial in trials if trial.validation_mae_c <= bar_c)
    return min(good, key=lambda trial: (sum(trial.design.hidden), trial.validation_mae_c))


def search_designs(survey: Survey, start: Design | None = None, progress: Progress = SILENT) -> list[Trial]:
    """Try every activation and algorithm on `start`; then grow the best pair by neurons and by layers."""
    lesson, start = _lesson(survey), start or Design()
    first = lesson.fit(start, progress=progress.part(0, 0.08))
    trials = {start: Trial(start, *lesson.mae_c(first.network, first.weights))}

    def best_of(designs: list[Design], part: Progress) -> Design:
        for number, design in enumerate(designs):
            part(number / len(designs), design.title, list(trials.values()))
            if design not in trials:
                try:
                    fitted = lesson.fit(design, (first.penalty,), part.silent())
                    trials[design] = Trial(design, *lesson.mae_c(fitted.network, fitted.weights))
                except InputError:  # the training ran away, which is this design's result
                    trials[design] = Trial(design, np.inf, np.inf)
        return min(designs, key=lambda design: trials[design].validation_mae_c)

    stepping = [name for name in ALGORITHMS if name != "lbfgs"]
    methods = [replace(start, algorithm="lbfgs")] + [
        best_of(
            [replace(start, algorithm=name, learning_rate=rate) for rate in RATES],
            progress.part(at, at + 0.06),
        )
        for name, at in zip(stepping, np.arange(0.08, 1, 0.06), strict=False)
    ]
    pairs = [replace(method, activation=name) for method, name in product(methods, ACTIVATIONS)]
    method = best_of(pairs, progress.part(0.26, 0.55))
    stem: tuple[int, ...] = ()
    for layer in range(MOST_LAYERS):
        grown = [
            replace(method, hidden=(*stem, size)) for size in LAYER_SIZES if sum(stem) + size <= MOST_NEURONS
        ]
        best_of(grown, progress.part(0.55 + 0.15 * layer, 0.7 + 0.15 * layer))
        room = MOST_NEURONS - LAYER_SIZES[1] * (MOST_LAYERS - 1 - layer)  # for the layers still to come
        stem = best_of([design for design in grown if sum(design.hidden) <= room], SILENT).hidden
    return list(trials.values())


def sweep_swarm(survey: Survey, design: Design, swarm: Swarm, progress: Progress = SILENT) -> pd.DataFrame:
    """One setting at a time through its candidates, the others held. Errors before and after the swarm."""
    from .refinement import refine

    lesson = _lesson(survey)
    fitted = lesson.fit(design, progress=progress.part(0, 0.2))
    tried = [(name, value) for name, setting in SWARM_SETTINGS.items() for value in setting.candidates]
    rows = []
    for number, (name, value) in enumerate(tried):
        progress(0.2 + 0.8 * number / len(tried), f"{SWARM_SETTINGS[name].label} = {value:g}")
        _, course = refine(lesson, fitted, replace(swarm, **{name: value}), progress.silent())  # type: ignore[arg-type]
        rows.append((name, value, course.training_mae_c[-1], *course.validation_mae_c[[-1, 0]]))
    return pd.DataFrame(
        rows, columns=["setting", "value", "training_mae_c", "validation_mae_c", "unrefined_mae_c"]
    )
