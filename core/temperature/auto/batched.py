"""Many small symmetric systems at once, with the batch in the last axis.

At 30 to 60 unknowns, numpy's vector instructions over the batch beat one LAPACK call per system
several times over. Matrices are packed: the lower triangle, row by row.
"""

import functools

import numpy as np


@functools.cache
def packed_pairs(size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Row and column of each packed element, and where the diagonal lies."""
    rows, columns = np.tril_indices(size)
    return rows, columns, np.flatnonzero(rows == columns)


def cholesky(packed: np.ndarray, size: int) -> np.ndarray:
    """The packed lower factors L."""
    rows, columns, _ = packed_pairs(size)
    factor = np.empty((size, size, packed.shape[-1]), packed.dtype)
    factor[rows, columns] = packed
    for column in range(size):
        own = factor[column:, column]
        rest = own - np.einsum("ikb,kb->ib", factor[column:, :column], factor[column, :column])
        rest[0] = np.maximum(rest[0], 1e-5 * own[0])  # rounding must not make a pivot negative
        own[...] = rest / np.sqrt(rest[0])
    return factor[rows, columns]


def factor_row(factor: np.ndarray, row: int) -> np.ndarray:
    start = row * (row + 1) // 2
    return factor[start : start + row + 1]


def solve_lower(factor: np.ndarray, right: np.ndarray) -> np.ndarray:
    """L⁻¹ right, for right[row, any, batch], in place."""
    for row in range(len(right)):
        entries = factor_row(factor, row)
        right[row] -= np.einsum("kb,kmb->mb", entries[:-1], right[:row])
        right[row] /= entries[-1]
    return right


def solve_upper(factor: np.ndarray, right: np.ndarray) -> np.ndarray:
    """L⁻ᵀ right, in place."""
    for row in reversed(range(len(right))):
        entries = factor_row(factor, row)
        right[row] /= entries[-1]
        right[:row] -= entries[:-1, None] * right[row]
    return right
