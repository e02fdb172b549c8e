"""Scores settings on reservoirs that the whole pipeline never saw."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..learning.folds import Fold
from ..progress import SILENT, Progress
from ..store.cache import Arrays, cached_arrays, fingerprint
from ..threads import parallel_map
from .classes import Classes
from .classifiers import MOST_ROWS
from .pipeline import Pipeline
from .preparation import Prepared, prepare
from .scores import Scores
from .settings import SPLITS, Settings
from .splits import FOLDS, row_groups, stratified_folds, stratified_split, uses_wells

REPEATS = 3
REPEATED_UP_TO_ROWS = 2_000  # with more rows, one pass is already steady


class Validation:
    """Fixed folds over a table, so that any two settings can be compared fold by fold.

    `values`, `labels` and `groups` are in `reservoirs.order`, and the folds point into them.
    """

    def __init__(self, classes: Classes, split: str = "folds", repeats: int | None = None) -> None:
        if split not in SPLITS:
            raise InputError(f"There is no split '{split}'; use {listed(SPLITS, last='or')}.")
        self.classes, self.split = classes, split
        order = classes.reservoirs.order
        self.values, self.labels = classes.reservoirs.values[order], classes.labels[order]
        self.groups = row_groups(classes.reservoirs)
        if self.groups.max() < 2:
            raise InputError("Fewer than three reservoirs differ, so none can be held out; add more.")
        self.repeats = (
            1 if split == "70/30" else repeats or (REPEATS if len(order) <= REPEATED_UP_TO_ROWS else 1)
        )
        self.folds: list[Fold] = (
            [stratified_split(self.labels, self.groups)]
            if split == "70/30"
            else [
                fold
                for seed in range(self.repeats)
                for fold in stratified_folds(self.labels, self.groups, FOLDS, seed)
            ]
        )
        self.digest = fingerprint(self.values, self.labels, self.groups, split, self.repeats)
        self._prepared: dict[object, list[Prepared]] = {}

    @property
    def test_to_train(self) -> float:
        """For the test of a change: folds share training rows, and a single split does not."""
        return 0.0 if len(self.folds) == 1 else 1 / (len(self.folds) / self.repeats - 1)

    def description(self) -> str:
        wells = ", with each well kept whole" if uses_wells(self.classes.reservoirs) else ""
        if self.split == "70/30":
            held_out = f"{len(self.folds[0][1]):,} of {len(self.labels):,}"
            return f"one stratified split that holds out {held_out}{wells}"
        times = f" repeated {self.repeats} times" if self.repeats > 1 else ""
        return f"{len(self.folds) // self.repeats} stratified folds{times}{wells}"

    def notes(self, settings: Settings) -> list[str]:
        """What a reader of the scores must know."""
        reservoirs, notes = self.classes.reservoirs, []
        if self.classes.evidence:
            notes.append(
                "The classes come from clustering, so accuracy means agreement with the clustering, "
                "not that the classes are real."
            )
        if gaps := int(np.isnan(self.values).sum()):
            notes.append(
                f"Imputed {counted(gaps, 'gap')}, each from similar reservoirs in the training fold."
            )
        if "well" in reservoirs.about and not uses_wells(reservoirs):
            notes.append("There are too few wells to hold out whole, so the scores may flatter a new well.")
        lone = [
            name
            for label, name in enumerate(self.classes.names)
            if np.ptp(self.groups[self.labels == label]) == 0
        ]
        if lone:
            notes.append(
                f"A class of one reservoir or one well cannot be found when held out: {listed(lone)}."
            )
        if copies := int(pd.DataFrame(self.values).duplicated().sum()):
            notes.append(f"Identical rows are held out together; the table has {counted(copies, 'repeat')}.")
        most = MOST_ROWS.get(settings.classifier, np.inf)
        if (
            self.classes.sizes.max() * len(self.classes.names) if settings.smote else len(self.labels)
        ) > most:
            notes.append(
                f"This classifier learns from at most {most:,} rows, spread evenly over the classes."
            )
        return notes

    def prepared(self, settings: Settings, progress: Progress = SILENT) -> list[Prepared]:
        """By fold. The last preparation is kept, as most changes of setting leave it as it is."""
        if (kept := self._prepared.get(settings.preparation)) is None:
            kept = prepare(
                [(self.values[train], self.labels[train]) for train, _ in self.folds], settings, progress
            )
            self._prepared = {settings.preparation: kept}
        return kept

    def score(self, settings: Settings, progress: Progress = SILENT, unknown: Sequence[int] = ()) -> Scores:
        """Features numbered in `unknown` are hidden from the held-out rows, as for a prospect."""

        def compute() -> Arrays:
            shown = np.where(np.isin(np.arange(self.values.shape[1]), unknown), np.nan, self.values)
            prepared = self.prepared(settings, progress.part(0, 0.3))

            def held_out(fold: int) -> np.ndarray:
                pipeline = Pipeline.fit(prepared[fold], len(self.classes.names), settings)
                return pipeline.probabilities(shown[self.folds[fold][1]])

            by_fold = parallel_map(held_out, range(len(self.folds)), progress.part(0.3, 1), settings.name)
            return {"probabilities": np.concatenate(by_fold)}

        key = (settings.classifier, settings.preparation, settings.parameters, tuple(unknown))
        return self.scores_of(settings, self.cached(key, compute)["probabilities"])

    def cached(self, key: object, compute: Callable[[], Arrays]) -> Arrays:
        return cached_arrays(("reservoir validation", self.digest, key), compute)

    def scores_of(self, settings: Settings, probabilities: np.ndarray) -> Scores:
        """`probabilities` are of the held-out rows, fold after fold."""
        tests = [test for _, test in self.folds]
        rows = np.concatenate(tests)
        folds = np.repeat(np.arange(len(tests)), list(map(len, tests)))
        baseline = float(np.mean(self.labels[rows] == self.classes.sizes.argmax()))
        order = self.classes.reservoirs.order
        return Scores(
            settings,
            self.classes.names,
            order[rows],
            folds,
            self.labels[rows],
            probabilities,
            baseline,
            self.test_to_train,
        )
