"""Stratified splits that keep each well, and each set of identical rows, on one side."""

import numpy as np
import pandas as pd

from ..learning.folds import Fold
from .dataset import Reservoirs

FOLDS = 5
TEST_SHARE = 0.3
FEWEST_WELLS = 3


def uses_wells(reservoirs: Reservoirs) -> bool:
    wells = reservoirs.about.get("well")
    return wells is not None and wells[wells != ""].nunique() >= FEWEST_WELLS


def row_groups(reservoirs: Reservoirs) -> np.ndarray:
    """A group number for each row, in `reservoirs.order`."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    rows = len(reservoirs)
    twins = pd.factorize(
        pd.util.hash_pandas_object(pd.DataFrame(reservoirs.values[reservoirs.order]), index=False)
    )[0]
    if not uses_wells(reservoirs):
        return twins
    wells = reservoirs.about["well"].iloc[reservoirs.order]
    named = (wells != "").to_numpy()
    links = (twins[named], rows + pd.factorize(wells[named])[0])
    graph = coo_array((np.ones(named.sum()), links), shape=(2 * rows, 2 * rows))
    return pd.factorize(connected_components(graph, directed=False)[1][twins])[0]


def _places(labels: np.ndarray, groups: np.ndarray, seed: int) -> np.ndarray:
    """Each row's group's place in a line, sorted by the group's rarest class and shuffled within that."""
    groups = pd.factorize(groups)[0]
    rarity = np.argsort(np.argsort(np.bincount(labels), kind="stable"))
    rarest = np.full(groups.max() + 1, len(rarity))
    np.minimum.at(rarest, groups, rarity[labels])
    line = np.lexsort((np.random.default_rng(seed).random(len(rarest)), rarest))
    return np.argsort(line)[groups]


def stratified_folds(labels: np.ndarray, groups: np.ndarray, count: int = FOLDS, seed: int = 0) -> list[Fold]:
    """Groups are dealt out like cards. Unlike StratifiedGroupKFold, this takes classes of any size."""
    fold_of_row = _places(labels, groups, seed) % count
    return [
        (np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))
        for fold in np.unique(fold_of_row)
    ]


def stratified_split(labels: np.ndarray, groups: np.ndarray) -> Fold:
    places = _places(labels, groups, seed=0)
    tested = np.floor((places + 1) * TEST_SHARE + 0.5) > np.floor(places * TEST_SHARE + 0.5)
    return np.flatnonzero(~tested), np.flatnonzero(tested)
