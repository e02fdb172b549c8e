"""Reservoirs -> lettered classes, from clustering or from the user's own column."""

import string
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..progress import SILENT, Progress
from ..store.cache import Arrays, cached_arrays, fingerprint
from ..threads import thread_budget
from .clustering import METHODS, Silhouettes, dbscan, dbscan_radius, kmeans, mixture
from .dataset import MAX_CLASSES, Reservoirs
from .scaling import Components, Scaler, principal_axes
from .structure import noise_silhouette, stability

MOST_CLUSTERS_TRIED = 10
WEAK_SILHOUETTE = 0.25
UNSTABLE_OVERLAP = 0.6


@dataclass(frozen=True, eq=False)
class Evidence:
    """What speaks for a clustering."""

    method: str
    counts: np.ndarray  # the numbers of clusters tried with k-means
    squared_errors: np.ndarray
    silhouettes: np.ndarray
    suggested: int
    silhouette: float
    noise_silhouette: float
    stability: np.ndarray  # by class
    unclustered: int  # rows that DBSCAN left over, which joined the class of their nearest neighbour


@dataclass(frozen=True, eq=False)
class Classes:
    reservoirs: Reservoirs
    names: tuple[str, ...]
    labels: np.ndarray  # each reservoir's place in `names`
    evidence: Evidence | None = None  # None for the user's own classes

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels, minlength=len(self.names))

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.reservoirs.digest, self.names, self.labels)

    @cached_property
    def means(self) -> np.ndarray:
        """[class, feature], of measured values only."""
        return pd.DataFrame(self.reservoirs.values).groupby(self.labels).mean().to_numpy()

    @cached_property
    def components(self) -> Components:
        return Components.fit(self.reservoirs.values[self.reservoirs.order])

    def noise_warning(self) -> str:
        if not (evidence := self.evidence) or evidence.silhouette > evidence.noise_silhouette:
            return ""
        return (
            f"These classes are no better than noise: their silhouette is {evidence.silhouette:.2f}, and "
            f"similar tables with no classes in them reach {evidence.noise_silhouette:.2f}. They may be "
            "mere slices of one continuous spread, so do not take them for kinds of reservoir."
        )

    def warnings(self) -> list[str]:
        if not (evidence := self.evidence):
            return []
        found = list(filter(None, [self.noise_warning()]))
        if not found and evidence.silhouette < WEAK_SILHOUETTE:
            found.append(f"The classes overlap: a silhouette of {evidence.silhouette:.2f} is weak.")
        if unstable := [self.names[each] for each in np.flatnonzero(evidence.stability < UNSTABLE_OVERLAP)]:
            noun, verb, them = ("Classes", "are", "them") if len(unstable) > 1 else ("Class", "is", "it")
            found.append(
                f"{noun} {listed(unstable)} {verb} unstable: resampling the reservoirs breaks {them} up."
            )
        if evidence.unclustered:
            left = counted(evidence.unclustered, "reservoir")
            found.append(f"DBSCAN left {left} in no cluster; each joined the class of its nearest neighbour.")
        return found


def find_classes(
    reservoirs: Reservoirs, count: int | None = None, method: str = "kmeans", progress: Progress = SILENT
) -> Classes:
    """The user's own classes if there are any; else `count` clusters, by default the suggested number."""
    if reservoirs.labels is not None:
        return Classes(reservoirs, tuple(reservoirs.labels.categories), reservoirs.labels.codes.astype(int))
    if method not in METHODS:
        raise InputError(f"There is no clustering method '{method}'; use {listed(METHODS, last='or')}.")
    values = reservoirs.values[reservoirs.order]
    scaled = Scaler.fit(values).filled(values)
    distinct = len(pd.DataFrame(scaled).drop_duplicates())
    if count is not None and method != "dbscan":
        _check_count(count, len(scaled), distinct)
    trial = _cached(("counts", scaled), lambda: _try_counts(scaled, distinct, progress.part(0, 0.5)))
    count = int(trial["suggested"]) if count is None else count
    found = _cached((method, count, scaled), lambda: _cluster(scaled, method, count, progress.part(0.5, 1)))
    ranks = _letter_order(reservoirs, scaled, found["labels"])
    labels = np.empty(len(scaled), int)
    labels[reservoirs.order] = np.argsort(ranks)[found["labels"]]
    evidence = Evidence(
        method=method,
        counts=trial["counts"],
        squared_errors=trial["squared_errors"],
        silhouettes=trial["silhouettes"],
        suggested=int(trial["suggested"]),
        silhouette=float(found["silhouette"]),
        noise_silhouette=float(found["noise"]),
        stability=found["stability"][ranks],
        unclustered=int(found["unclustered"]),
    )
    return Classes(reservoirs, tuple(string.ascii_uppercase[: len(ranks)]), labels, evidence)


def _cached(key: object, compute: Callable[[], Arrays]) -> Arrays:
    def within_budget() -> Arrays:
        import sklearn.cluster  # noqa: F401  (its OpenMP library must be loaded to be limited)
        from threadpoolctl import threadpool_limits

        with threadpool_limits(thread_budget(), "openmp"):
            return compute()

    return cached_arrays(("reservoir clusters", key), within_budget)


def _check_count(count: int, rows: int, distinct: int) -> None:
    most = min(distinct, rows - 1, MAX_CLASSES)
    if count > min(distinct, rows - 1):
        held = counted(rows, "row") if distinct == rows else counted(distinct, "different row")
        raise InputError(f"{count} clusters are too many for {held}; ask for {most} or fewer.")
    if not 2 <= count <= MAX_CLASSES:
        raise InputError(f"The number of clusters must be from 2 to {most}, not {count}.")


def _try_counts(scaled: np.ndarray, distinct: int, progress: Progress) -> Arrays:
    counts = np.arange(2, min(MOST_CLUSTERS_TRIED, distinct, len(scaled) // 2) + 1)
    if not len(counts):
        raise InputError("All the reservoirs have the same features; choose features that vary.")
    silhouette = Silhouettes(scaled)
    trials: list[tuple[float, float, bool]] = []
    for count in counts.tolist():
        progress(len(trials) / len(counts), f"trying {count} classes")
        labels, squared_error = kmeans(scaled, count)
        trials.append((squared_error, silhouette(labels), np.bincount(labels).min() == 1))
    squared_errors, silhouettes, has_loner = np.array(trials).T
    # One stray reservoir makes a fine silhouette and a useless class.
    best = np.lexsort((-np.nan_to_num(silhouettes, nan=-1), has_loner))[0]
    return {
        "counts": counts,
        "squared_errors": squared_errors,
        "silhouettes": silhouettes,
        "suggested": counts[best],
    }


def _clusterer(
    method: str, count: int, silhouette: Silhouettes, starts: int
) -> Callable[[np.ndarray], np.ndarray]:
    if method == "dbscan":
        radius = dbscan_radius(silhouette)
        return lambda rows: dbscan(rows, radius)
    if method == "mixture":
        return lambda rows: mixture(rows, kmeans(rows, count, starts)[0])
    return lambda rows: kmeans(rows, count, starts)[0]


def _cluster(scaled: np.ndarray, method: str, count: int, progress: Progress) -> Arrays:
    from sklearn.metrics import pairwise_distances_argmin

    silhouette = Silhouettes(scaled)
    cluster = _clusterer(method, count, silhouette, starts=10)
    labels = cluster(scaled)
    found = len(np.unique(labels[labels >= 0]))
    if not 2 <= found <= MAX_CLASSES:
        raise InputError(
            f"{METHODS[method]} finds {counted(found, 'cluster')} in these reservoirs; use k-means++."
        )
    if (left := labels < 0).any():
        labels[left] = labels[~left][pairwise_distances_argmin(scaled[left], scaled[~left])]
    labels = np.unique(labels, return_inverse=True)[1]
    quicker = cluster if method == "dbscan" else _clusterer(method, count, silhouette, starts=4)
    return {
        "labels": labels,
        "silhouette": np.array(silhouette(labels)),
        "stability": stability(scaled, labels, quicker, progress.part(0, 0.6)),
        "noise": np.array(noise_silhouette(scaled, found, progress.part(0.6, 1))),
        "unclustered": left.sum(),
    }


def _letter_order(reservoirs: Reservoirs, scaled: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Clusters from coolest to hottest, or else along the first principal component."""
    kinds = [feature.kind for feature in reservoirs.features]
    heat = [kinds.index(kind) for kind in ("temperature", "gradient", "heat_flow") if kind in kinds]
    keys = [scaled @ principal_axes(scaled)[0][:, 0], *(scaled[:, column] for column in heat[:1])]
    return np.lexsort([(np.bincount(labels, key) / np.bincount(labels)).round(9) for key in keys])


def compare_methods(classes: Classes, count: int | None = None, progress: Progress = SILENT) -> pd.DataFrame:
    """Each clustering method's figures, and its agreement (adjusted Rand index) with `classes`."""
    from sklearn.metrics import adjusted_rand_score

    rows: list[dict[str, object]] = []
    for number, (method, name) in enumerate(METHODS.items()):
        try:
            other = find_classes(
                classes.reservoirs, count, method, progress.part(number / 3, (number + 1) / 3)
            )
        except InputError as problem:
            rows.append({"Method": name, "Remark": str(problem)})
            continue
        assert other.evidence
        rows.append(
            {
                "Method": name,
                "Classes": len(other.names),
                "Silhouette": other.evidence.silhouette,
                "Noise reaches": other.evidence.noise_silhouette,
                "Stability": np.nanmean(other.evidence.stability),
                "Unclustered": other.evidence.unclustered,
                "Agreement": adjusted_rand_score(classes.labels, other.labels),
            }
        )
    return pd.DataFrame(rows)
