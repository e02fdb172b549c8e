"""Splits for cross-validation."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

Fold = tuple[np.ndarray, np.ndarray]  # row numbers for training, and for testing


def group_folds(groups: ArrayLike, count: int = 5, seed: int = 0) -> list[Fold]:
    """Shuffled folds that keep each group whole. Pass `np.arange(rows)` for plain k-fold."""
    codes, names = pd.factorize(np.asarray(groups), sort=True)
    count = min(count, len(names))
    fold_of_row = np.random.default_rng(seed).permutation(len(names))[codes] % count
    return [
        (np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold)) for fold in range(count)
    ]
