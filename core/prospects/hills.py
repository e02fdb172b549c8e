"""The hills of a raster, and the middle of a hill's top."""

import numpy as np
import pandas as pd
from scipy import ndimage


def hill_numbers(height: np.ndarray, least_rise: np.ndarray) -> np.ndarray:
    """For each cell of a raster, the flat index of its hill's summit; −1 where the height is NaN.

    A summit that stands less than its `least_rise` above the pass to a higher one is part of that hill.
    """
    present = np.isfinite(height).ravel()
    level = np.where(present, height.ravel(), -np.inf)
    order = np.argsort(level, kind="stable")
    rank = np.argsort(order).reshape(height.shape)  # breaks ties, so that a plateau has no loops
    beside = ndimage.generate_binary_structure(2, 1)
    summit = order[ndimage.maximum_filter(rank, footprint=beside, mode="nearest").ravel()]
    summit = _roots(np.where(present, summit, np.arange(height.size)))

    cell = np.arange(height.size).reshape(height.shape)
    one = np.concatenate([cell[:, :-1].ravel(), cell[:-1].ravel()])
    other = np.concatenate([cell[:, 1:].ravel(), cell[1:].ravel()])
    crossing = present[one] & present[other] & (summit[one] != summit[other])
    one, other = one[crossing], other[crossing]
    passes = pd.Series(np.minimum(level[one], level[other])).groupby([summit[one], summit[other]]).max()

    parent = np.arange(height.size)
    for ends, pass_level in passes.sort_values(ascending=False).items():
        lower, higher = sorted((_root(parent, end) for end in ends), key=rank.item)
        if level[lower] - pass_level < least_rise.item(lower):
            parent[lower] = higher
    return np.where(present, _roots(parent)[summit], -1).reshape(height.shape)


def _root(parent: np.ndarray, cell: int) -> int:
    while parent[cell] != cell:
        cell = parent[cell]
    return cell


def _roots(parent: np.ndarray) -> np.ndarray:
    while not np.array_equal(further := parent[parent], parent):
        parent = further
    return parent


def middle_of_top(height: np.ndarray, drop: float) -> tuple[int, int]:
    """Row and column nearest the centre of mass of the highest `drop` of a hill. NaN is off the hill.

    The highest cell alone wanders with the noise of the nearest well.
    """
    above = np.nan_to_num(height - (np.nanmax(height) - max(drop, 1e-9)))
    patches, count = ndimage.label(above > 0)
    top = patches == 1 + np.argmax(ndimage.sum_labels(above, patches, np.arange(1, count + 1)))
    centre = ndimage.center_of_mass(above * top)
    cells = np.argwhere(top & (above >= above[top].max() / 2))  # the centre of a crescent is not on it
    row, column = cells[np.argmin(np.sum((cells - centre) ** 2, axis=1))]
    return int(row), int(column)
