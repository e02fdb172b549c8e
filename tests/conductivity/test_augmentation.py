from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.conductivity import Augmentation, example_samples
from core.conductivity.augmentation import augment
from core.conductivity.embedding import embed
from core.errors import InputError
from tests.conductivity.laws import LAWS, geometric, rocks


def on_a_line(count=47):
    along = np.linspace(0, 1, count)[:, None]
    values = [0.05, 2565, 5000, 3.0] + along * [0.15, -405, -2000, -1.0]
    samples = rocks(geometric, 0, count)
    return replace(samples, values=pd.DataFrame(values, columns=samples.values.columns))


def test_the_papers_counts_grow_only_for_larger_sets():
    assert [Augmentation().counts(count) for count in (20, 47, 470)] == [(100, 150), (100, 150), (1000, 1500)]


def test_splines_through_a_line_stay_on_it():
    splines = augment(on_a_line()).samples.values.loc["spline"]
    np.testing.assert_allclose(splines, on_a_line(100).values)


@pytest.mark.parametrize(("basis", "spread"), [("range", 1.0), ("deviation", 0.298)])
def test_the_noise_has_the_stated_size(basis, spread):
    settings = Augmentation(100, 4000, 0.02, basis, deviation_limit=1.0)
    noisy = augment(on_a_line(), settings).samples.values.loc["noise"]
    off_the_line = noisy["conductivity_w_mk"] - noisy["vp_m_s"] / 2000
    assert off_the_line.std() == pytest.approx(0.02 * spread * np.sqrt(2), rel=0.05)


@given(st.integers(0, 999), st.integers(10, 60), st.floats(0, 1), st.floats(0.01, 1))
def test_every_generated_sample_is_possible_and_near_a_measured_one(seed, count, noise, limit):
    samples = rocks(LAWS[seed % 5], seed, count)
    result = augment(samples, Augmentation(100, 150, noise, deviation_limit=limit), seed)
    made, measured = result.samples.values.to_numpy(), samples.values.to_numpy()
    assert len(made) == 150
    assert result.count("top-up") == result.impossible + result.deviating
    assert (made >= [0, 300, 300, 0.02]).all()
    assert (made[:, 1] / (1 - made[:, 0]) < 3300).all()
    assert (np.abs(made[:, None] / measured - 1).max(axis=2).min(axis=1) <= limit + 1e-6).all()


def test_row_order_has_no_say():
    samples = example_samples()
    shuffled = samples.take(np.random.default_rng(1).permutation(47))
    pd.testing.assert_frame_equal(augment(samples).samples.values, augment(shuffled).samples.values)


@pytest.mark.parametrize(
    "settings", [Augmentation(100, 99), Augmentation(100, 10**6), Augmentation(noise_share=10)]
)
def test_senseless_settings_are_refused(settings):
    with pytest.raises(InputError):
        augment(example_samples(), settings)


def test_tsne_separates_generated_samples_that_are_unlike_the_measured():
    samples = example_samples()
    alien = replace(samples, values=(samples.values * 5).set_axis(["noise"] * 47))
    embedding = embed(samples, alien)
    places = embedding[["x", "y"]].to_numpy()
    nearest = np.linalg.norm(places[:, None] - places, axis=2).argsort(axis=1)[:, 1]
    assert list(embedding["origin"].iloc[nearest]) == list(embedding["origin"])
