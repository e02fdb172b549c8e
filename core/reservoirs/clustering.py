"""k-means++, Gaussian mixture and DBSCAN on scaled features. A label of -1 is DBSCAN's 'no cluster'."""

import numpy as np

from .scaling import spaced_rows

METHODS = {"kmeans": "k-means++", "mixture": "Gaussian mixture", "dbscan": "DBSCAN"}
FITTED_ROWS = 5_000  # larger tables are fitted on a sample, and every row is then assigned
SILHOUETTE_ROWS = 1_500
_DBSCAN_NEIGHBOURS = 4
_DBSCAN_MOST_UNCLUSTERED = 0.25


class Silhouettes:
    """Scores many clusterings of the same rows from one distance matrix."""

    def __init__(self, scaled: np.ndarray) -> None:
        from scipy.spatial.distance import cdist

        self.rows = spaced_rows(len(scaled), SILHOUETTE_ROWS)
        self.distances = cdist(scaled[self.rows], scaled[self.rows])

    def __call__(self, labels: np.ndarray) -> float:
        """The mean silhouette of the clustered rows, or NaN with fewer than two clusters.

        One matrix product, where scikit-learn's takes a Python step for each row.
        """
        labels = labels[self.rows]
        members = labels[:, None] == np.unique(labels[labels >= 0])
        if members.shape[1] < 2:
            return np.nan
        sums, sizes = (self.distances @ members)[labels >= 0], members.sum(axis=0)
        members = members[labels >= 0]
        companions = members @ sizes - 1
        within = sums[members] / np.maximum(companions, 1)
        between = np.where(members, np.inf, sums / sizes).min(axis=1)
        return float(
            np.mean((companions > 0) * (between - within) / np.maximum(within, between).clip(1e-300))
        )


def kmeans(scaled: np.ndarray, count: int, starts: int = 10) -> tuple[np.ndarray, float]:
    """Labels, and the sum of squared distances to the centres."""
    from sklearn.cluster import KMeans

    sample = scaled[spaced_rows(len(scaled), FITTED_ROWS)]
    count = min(count, len(np.unique(sample @ np.sqrt(np.arange(2, 2 + sample.shape[1])))))
    fitted = KMeans(count, n_init=starts, random_state=0).fit(sample)
    if len(sample) < len(scaled):
        fitted = KMeans(count, init=fitted.cluster_centers_, n_init=1, max_iter=50).fit(scaled)
    return fitted.labels_, float(fitted.inertia_)


def mixture(scaled: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Started from k-means' labels. Full covariances need many more rows than features."""
    from sklearn.mixture import GaussianMixture

    sample = scaled[spaced_rows(len(scaled), FITTED_ROWS)]
    centres = np.array([scaled[start == label].mean(axis=0) for label in np.unique(start)])
    shape = "full" if len(sample) >= 10 * centres.size else "diag"
    model = GaussianMixture(
        len(centres), covariance_type=shape, reg_covar=1e-3, means_init=centres, random_state=0
    )
    return model.fit(sample).predict(scaled)


def dbscan(scaled: np.ndarray, radius: float) -> np.ndarray:
    from sklearn.cluster import DBSCAN
    from sklearn.metrics import pairwise_distances_argmin_min

    sample = scaled[spaced_rows(len(scaled), SILHOUETTE_ROWS)]
    fitted = DBSCAN(radius, min_samples=_DBSCAN_NEIGHBOURS).fit(sample)
    cores = fitted.core_sample_indices_
    if not len(cores):
        return np.full(len(scaled), -1)
    nearest, distances = pairwise_distances_argmin_min(scaled, sample[cores])
    return np.where(distances <= radius, fitted.labels_[cores][nearest], -1)


def dbscan_radius(silhouettes: Silhouettes) -> float:
    """The radius with the best silhouette, counting unclustered rows as zero."""
    from sklearn.cluster import DBSCAN

    distances = silhouettes.distances
    reaches = np.partition(distances, _DBSCAN_NEIGHBOURS - 1, axis=1)[:, _DBSCAN_NEIGHBOURS - 1]
    radii = np.quantile(reaches, [0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 1.0]).clip(1e-6) * 1.0001
    labels, scores = np.full(silhouettes.rows[-1] + 1, -1), []
    for radius in radii:
        found = DBSCAN(radius, min_samples=_DBSCAN_NEIGHBOURS, metric="precomputed").fit_predict(distances)
        labels[silhouettes.rows] = found
        clustered = (found >= 0).mean()
        enough = clustered >= 1 - _DBSCAN_MOST_UNCLUSTERED
        scores.append(np.nan_to_num(silhouettes(labels) * clustered, nan=-1) if enough else -2)
    return float(radii[np.argmax(scores)])
