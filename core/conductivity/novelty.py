"""How far new rock lies from the samples."""

import numpy as np

MARGIN = 1.25
LEAST_VARIANCE = 0.01  # in any direction, so that predictors that go closely together still leave room


class Envelope:
    """The ellipsoid of Mahalanobis distance that holds every sample, with a margin."""

    def __init__(self, known: np.ndarray) -> None:
        self._centre = known.mean(axis=0)
        scale = np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), np.inf)
        standard = (known - self._centre) / scale
        sizes, directions = np.linalg.eigh(standard.T @ standard / len(known))
        self._whitening = directions / np.sqrt(sizes + LEAST_VARIANCE) / scale[:, None]
        self._whitening /= MARGIN * (self.reach(known).max() or 1.0)

    def reach(self, values: np.ndarray) -> np.ndarray:
        """0 at the centre, 1 on the ellipsoid."""
        whitened = (values - self._centre) @ self._whitening
        return np.sqrt(np.einsum("ij,ij->i", whitened, whitened))
