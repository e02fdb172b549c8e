"""Training rows -> scaled, filled, reduced and balanced rows. Nothing here sees a test row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..progress import SILENT, Progress
from .reduction import Reduction
from .scaling import Scaler, principal_axes
from .settings import REDUCTIONS, Settings

SMOTE_NEIGHBOURS = 3
MAX_BALANCED_ROWS = 200_000


@dataclass(frozen=True)
class Prepared:
    scaler: Scaler
    reduction: Reduction
    rows: np.ndarray  # what the classifier learns from
    labels: np.ndarray


def prepare(
    trainings: Sequence[tuple[np.ndarray, np.ndarray]], settings: Settings, progress: Progress = SILENT
) -> list[Prepared]:
    """Each pair of values and labels is prepared by itself; autoencoders are quicker side by side."""
    scalers = [Scaler.fit(values) for values, _ in trainings]
    tables = [scaler.filled(values) for scaler, (values, _) in zip(scalers, trainings, strict=True)]
    prepared = []
    for scaler, table, reduction, (_, labels) in zip(
        scalers, tables, _reductions(tables, settings, progress), trainings, strict=True
    ):
        progress(1)
        prepared.append(balanced(scaler, reduction, table, labels, settings.smote))
    return prepared


def balanced(
    scaler: Scaler, reduction: Reduction, scaled: np.ndarray, labels: np.ndarray, smote: bool
) -> Prepared:
    rows = reduction(scaled)
    return Prepared(scaler, reduction, *(oversample(rows, labels) if smote else (rows, labels)))


def _reductions(tables: list[np.ndarray], settings: Settings, progress: Progress) -> list[Reduction]:
    if settings.reduction == "none":
        return [Reduction(table.mean(axis=0)) for table in tables]
    if settings.width >= (features := tables[0].shape[1]):
        raise InputError(
            f"{REDUCTIONS[settings.reduction]} cannot reduce {features} features to {settings.width}; "
            "keep fewer, or choose no reduction."
        )
    if settings.reduction == "pca":
        return [
            Reduction(table.mean(axis=0), (principal_axes(table)[0][:, : settings.width],))
            for table in tables
        ]
    progress(0, "training the autoencoder")
    from .autoencoder import fit_autoencoders

    return fit_autoencoders(tables, settings.width, progress)


def oversample(rows: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """SMOTE up to the largest class. A small class uses the neighbours it has; a class of one is repeated."""
    from imblearn.over_sampling import SMOTE, RandomOverSampler

    classes, sizes = np.unique(labels, return_counts=True)
    target = min(sizes.max(), MAX_BALANCED_ROWS // len(classes))
    neighbours = np.minimum(sizes - 1, SMOTE_NEIGHBOURS)
    for count in np.unique(neighbours[sizes < target]):
        wanted = dict.fromkeys(classes[(neighbours == count) & (sizes < target)].tolist(), int(target))
        options = {"sampling_strategy": wanted, "random_state": 0}
        sampler = SMOTE(k_neighbors=int(count), **options) if count else RandomOverSampler(**options)
        rows, labels = sampler.fit_resample(rows, labels)
    return rows, labels
