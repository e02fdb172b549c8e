"""t-SNE of measured and generated samples together."""

import numpy as np
import pandas as pd

from ..store.cache import cached_arrays
from ..threads import thread_budget
from .samples import Samples

MOST_EMBEDDED = 400  # of each kind; t-SNE cannot be cancelled, so it must be short


def embed(measured: Samples, generated: Samples, seed: int = 0) -> pd.DataFrame:
    """Columns x, y and origin. Top-up samples are copies of measured ones, and are left out."""
    made = generated.values[generated.values.index != "top-up"]
    parts = [measured.in_order().values.set_axis(["measured"] * len(measured)), made]
    both = pd.concat([part.sample(min(len(part), MOST_EMBEDDED), random_state=seed) for part in parts])

    def place() -> dict[str, np.ndarray]:
        from sklearn.manifold import TSNE
        from threadpoolctl import threadpool_limits

        standard = ((both - measured.values.mean()) / measured.values.std()).to_numpy()
        tsne = TSNE(perplexity=min(30, (len(both) - 1) / 3), max_iter=500, random_state=seed)
        with threadpool_limits(thread_budget(), "openmp"):
            return dict(zip("xy", tsne.fit_transform(standard).T, strict=True))

    return pd.DataFrame(cached_arrays(("conductivity t-SNE", both, seed), place)).assign(origin=both.index)
