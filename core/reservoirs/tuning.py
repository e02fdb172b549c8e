"""Searches for a classifier's parameters, scored on reservoirs that the search never saw."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError, listed
from ..progress import SILENT, Progress
from ..store.cache import Arrays
from ..threads import parallel_map
from .pipeline import Pipeline
from .preparation import prepare
from .scaling import capped_rows
from .scores import Scores
from .settings import PARAMETERS, Settings
from .splits import stratified_folds
from .validation import Validation

SEARCHES = {"fast": "Fast search", "grid": "Grid search"}
INNER_FOLDS = 3
FAST_CANDIDATES = 18
MAX_GRID = 243
SEARCHED_ROWS = 2_000


@dataclass(frozen=True)
class Search:
    best: Settings  # from a last search over every reservoir
    candidates: int
    nested: Scores  # of searching afresh inside each training fold
    before: Scores  # of the starting settings, on the same folds

    def summary(self) -> str:
        return (
            f"Searching {self.candidates} combinations gives a held-out accuracy of "
            f"{self.nested.accuracy:.3f}, against {self.before.accuracy:.3f} for the starting settings on "
            f"the same folds: {self.nested.against(self.before)[1]}."
        )


def default_grid(classifier: str) -> list[str]:
    if classifier == "xgboost":
        return ["max_depth", "learning_rate", "min_child_weight"]
    return [parameter.name for parameter in PARAMETERS[classifier]][-2:]


def candidates(start: Settings, kind: str, varied: Sequence[str] | None = None) -> list[Settings]:
    """The starting settings come first, so that they win a tie."""
    tried = {parameter.name: parameter.tried for parameter in PARAMETERS[start.classifier]}
    if kind not in SEARCHES:
        raise InputError(f"There is no search '{kind}'; use {listed(SEARCHES, last='or')}.")
    names = list(tried) if kind == "fast" else default_grid(start.classifier) if varied is None else varied
    if not names or set(names) - set(tried):
        raise InputError(f"Choose the settings to search from {listed(tried, 9)}.")
    grid = list(itertools.product(*(tried[name] for name in names)))
    if kind == "fast":
        grid = [grid[each] for each in np.random.default_rng(0).permutation(len(grid))[: FAST_CANDIDATES - 1]]
    elif len(grid) > MAX_GRID:
        raise InputError(
            f"This grid has {len(grid):,} combinations and the limit is {MAX_GRID}; vary fewer settings, "
            "or use the fast search, which varies them all."
        )
    others = (start.with_parameters(dict(zip(names, values, strict=True))) for values in grid)
    return [start, *(other for other in others if other != start)]


def search(
    validation: Validation,
    start: Settings,
    kind: str = "fast",
    varied: Sequence[str] | None = None,
    progress: Progress = SILENT,
) -> Search:
    """The grid tries everything on every inner fold. The fast search keeps the best third after each."""
    tried = candidates(start, kind, varied)
    outer = Validation(validation.classes, validation.split, repeats=1)

    def compute() -> Arrays:
        trainings = [*(train for train, _ in outer.folds), np.arange(len(outer.labels))]
        winners = []
        for number, rows in enumerate(trainings):
            part = progress.part(number / (len(trainings) + 0.3), (number + 1) / (len(trainings) + 0.3))
            part(0, f"search {number + 1} of {len(trainings)}")
            winners.append(_winner(outer, rows, tried, kind == "fast", part))
        held_out = [
            Pipeline.fit(prepared, len(outer.classes.names), tried[winner]).probabilities(outer.values[test])
            for prepared, winner, (_, test) in zip(outer.prepared(start), winners, outer.folds, strict=False)
        ]
        return {"probabilities": np.concatenate(held_out), "winner": np.array(winners[-1])}

    found = outer.cached(("search", kind, tried), compute)
    best = tried[int(found["winner"])]
    nested, before = outer.scores_of(best, found["probabilities"]), outer.score(start)
    return Search(best, len(tried), nested, before)


def _winner(
    outer: Validation, rows: np.ndarray, tried: list[Settings], halving: bool, progress: Progress
) -> int:
    """The candidate with the lowest Brier score on these rows alone; accuracy would tie too often."""
    rows = rows[capped_rows(outer.labels[rows], SEARCHED_ROWS)]
    values, labels, class_count = outer.values[rows], outer.labels[rows], len(outer.classes.names)
    folds = stratified_folds(labels, outer.groups[rows], INNER_FOLDS)
    if len(folds) < 2:
        return 0
    prepared = prepare([(values[train], labels[train]) for train, _ in folds], tried[0])
    alive, errors = np.arange(len(tried)), np.zeros(len(tried))
    for number, (_, test) in enumerate(folds):

        def brier(candidate: int, number: int = number, test: np.ndarray = test) -> float:
            probabilities = Pipeline.fit(prepared[number], class_count, tried[candidate]).probabilities(
                values[test]
            )
            return float(np.square(probabilities - np.eye(class_count)[labels[test]]).sum())

        errors[alive] += parallel_map(
            brier, alive.tolist(), progress.part(number / len(folds), (number + 1) / len(folds))
        )
        alive = alive[np.lexsort((alive, errors[alive]))]
        if halving:
            alive = alive[: math.ceil(len(alive) / 3)]
    return int(alive[0])
