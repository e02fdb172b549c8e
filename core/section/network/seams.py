"""A fixed filter for the seams that a network leaves between its patches of cells."""

import numpy as np

from ..conditions import PAPER_CONDITIONS
from ..medium import Medium
from .recipes import Recipe

DAMPING = 0.8  # at 1, a chequerboard would only change its sign


def without_seams(field_c: np.ndarray, medium: Medium, recipe: Recipe) -> np.ndarray:
    """Cells move toward the conductance-weighted mean of their neighbours, which spares kinks at contacts.

    It reaches about half a patch. Larger cells get fewer passes, because it also flattens true curvature.
    """
    passes = round((recipe.patch**2 - 1) * (recipe.cells / 160) ** 2)
    across = np.pad(medium.across, ((0, 0), (1, 1)))
    down = medium.down * medium.cell_height_m / medium.spans_m[:, None]
    weights = np.array([across[:, :-1], across[:, 1:], down[:-1], down[1:]])
    weights /= weights.sum(0)
    framed = np.pad(field_c, 1)
    framed[0], framed[-1] = PAPER_CONDITIONS.surface_c, PAPER_CONDITIONS.base_c
    inner = framed[1:-1, 1:-1]
    neighbours = [framed[1:-1, :-2], framed[1:-1, 2:], framed[:-2, 1:-1], framed[2:, 1:-1]]
    for _ in range(passes):
        inner += DAMPING * ((weights * neighbours).sum(0) - inner)
    return inner.copy()
