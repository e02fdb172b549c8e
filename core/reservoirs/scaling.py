"""Min-max scaling and the filling of gaps, learnt from training rows alone."""

from dataclasses import dataclass

import numpy as np

DONORS = 5
MAX_DONOR_ROWS = 1_000
_CHUNK_ROWS = 4_000


def spaced_rows(rows: int, most: int) -> np.ndarray:
    """At most `most` row numbers, evenly spread."""
    return np.linspace(0, rows - 1, min(rows, most)).round().astype(int)


def capped_rows(labels: np.ndarray, most: int) -> np.ndarray:
    """About `most` row numbers, with an equal allowance for each class, so that rare ones stay whole."""
    if len(labels) <= most:
        return np.arange(len(labels))
    members = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    return np.sort(np.concatenate([rows[spaced_rows(len(rows), most // len(members))] for rows in members]))


@dataclass(frozen=True)
class Scaler:
    """A gap takes the values of the training reservoirs that are nearest in the known features.

    A median would pull a hot reservoir of unknown fracturing towards the commonest class.
    """

    low: np.ndarray
    span: np.ndarray  # infinite for a feature that did not vary, which then counts for nothing
    donors: np.ndarray  # scaled, without gaps

    @classmethod
    def fit(cls, values: np.ndarray) -> "Scaler":
        low = np.nan_to_num(np.fmin.reduce(values))
        span = np.fmax.reduce(values) - low
        span = np.where(span > 0, span, np.inf)
        donors = (values[spaced_rows(len(values), MAX_DONOR_ROWS)] - low) / span
        if np.isnan(donors).any():
            from sklearn.impute import KNNImputer

            donors = KNNImputer(n_neighbors=DONORS, keep_empty_features=True).fit_transform(donors)
        return cls(low, span, donors)

    def scale(self, values: np.ndarray) -> np.ndarray:
        """0 to 1 over the training range; gaps stay."""
        return (values - self.low) / self.span

    def filled(self, values: np.ndarray) -> np.ndarray:
        """Scaled, with the mean of the donors in each gap."""
        scaled = self.scale(values)
        if (gappy := np.isnan(scaled).any(axis=1)).any():
            scaled[np.isnan(scaled)] = self.completions(scaled[gappy]).mean(axis=1)[np.isnan(scaled[gappy])]
        return scaled

    def completions(self, scaled: np.ndarray) -> np.ndarray:
        """[row, donor, feature]: each row as completed by each of its donors."""
        count = min(DONORS, len(self.donors))
        nearest = []
        for chunk in np.array_split(scaled, -(-len(scaled) // _CHUNK_ROWS)):
            # The squared distance over known features, less the term that all donors share.
            distances = np.isfinite(chunk) @ (self.donors**2).T - 2 * np.nan_to_num(chunk) @ self.donors.T
            nearest.append(np.argpartition(distances, count - 1, axis=1)[:, :count].copy())
        return np.where(np.isnan(scaled)[:, None], self.donors[np.concatenate(nearest)], scaled[:, None])


def principal_axes(scaled: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """PCA's axes as columns, each with its largest loading positive, and their shares of the variance."""
    variances, axes = np.linalg.eigh(np.cov(scaled, rowvar=False))
    variances, axes = variances[::-1].clip(0), axes[:, ::-1]
    signs = np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))])
    return axes * signs, variances / (variances.sum() or 1.0)


@dataclass(frozen=True)
class Components:
    """Places reservoirs on a table's first three principal components, for drawing."""

    scaler: Scaler
    centre: np.ndarray
    axes: np.ndarray
    shares: np.ndarray

    @classmethod
    def fit(cls, values: np.ndarray) -> "Components":
        scaler = Scaler.fit(values)
        scaled = scaler.filled(values)
        axes, shares = principal_axes(scaled)
        return cls(scaler, scaled.mean(axis=0), axes[:, :3], shares[:3])

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return (self.scaler.filled(values) - self.centre) @ self.axes
