import numpy as np
import pytest
from scipy import stats

from core.learning.intervals import conformal_quantile
from core.learning.metrics import paired_p_value, regression_scores
from core.progress import Cancelled, Progress


def test_scores_that_can_be_checked_by_hand():
    expected = {
        "mae": 1,
        "rmse": (5 / 3) ** 0.5,
        "mape": 100 * (1 / 2 + 2 / 6) / 3,
        "r2": 3 / 8,
        "agreement": 1 - 5 / 45,
    }
    assert regression_scores([2, 4, 6], [3, 4, 8]) == pytest.approx(expected)


def test_the_paired_test_matches_scipy_and_its_correction_is_more_cautious():
    first, second = np.random.default_rng(0).normal([[0], [1]], size=(2, 8))
    assert paired_p_value(first, second) == pytest.approx(stats.ttest_rel(first, second).pvalue)
    assert paired_p_value(first, second, 0.25) > paired_p_value(first, second)


@pytest.mark.parametrize("count", [6, 19, 200])
def test_conformal_intervals_cover_their_level(count):
    errors = np.random.default_rng(count).normal(size=(3000, count + 1))
    assert np.mean([abs(row[0]) <= conformal_quantile(row[1:]) for row in errors]) == pytest.approx(
        0.9, abs=0.025
    )


def test_training_fits_a_line_resumes_and_can_be_cancelled():
    import torch

    from core.learning.training import dense_network, train

    x = torch.linspace(-1, 1, 64)[:, None]

    def run(*stages, progress=None):
        network, history = dense_network([1, 1]), None
        optimiser = torch.optim.SGD(network.parameters(), 0.3)
        for epochs in stages:
            arguments = (
                network,
                optimiser,
                lambda rows: ((network(x[rows]) - 2 * x[rows]) ** 2).mean(),
                64,
                epochs,
            )
            history = train(*arguments, batch_size=16, history=history, progress=Progress(progress))
        return network[0].weight.item(), history

    def cancel(*_):
        raise Cancelled

    assert run(20)[0] == pytest.approx(2, abs=1e-3)
    assert run(2, 5) == run(5)
    with pytest.raises(Cancelled):
        run(5, progress=cancel)
