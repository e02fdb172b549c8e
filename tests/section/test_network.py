from dataclasses import replace

import numpy as np
import pytest
import torch

from core.errors import InputError
from core.progress import Cancelled, Progress
from core.section import predict_section, solve_section
from core.section.network.comparison import compare_with_solver
from core.section.network.dataset import generate, paper_medium
from core.section.network.generator import RANGES, STRUCTURES, random_model
from core.section.network.recipes import PRESETS, Recipe
from core.section.network.scope import check_section
from core.section.network.seams import without_seams
from core.section.network.surrogate import SHIPPED_WEIGHTS, Surrogate, shipped_surrogate
from core.section.network.training import fit
from core.section.network.unet import Attention, Bottleneck, UNet
from core.section.presets import presets
from tests.section.unseen import drawn

TINY = Recipe(models=20, epochs=4, cells=16, width=4, patch=1, learning_rate=0.003)


@pytest.fixture(scope="module")
def dataset():
    return generate(TINY.models, TINY.cells)


def test_the_generator_is_seeded_and_keeps_to_the_papers_ranges():
    models = np.array([random_model(number, 32) for number in range(50)])
    assert np.array_equal(models[7], random_model(7, 32))
    assert not np.array_equal(models[7], random_model(7, 32, seed=1))
    for limit, values in zip(RANGES, models.swapaxes(0, 1), strict=True):
        assert (values.min(), values.max()) == (limit.low, limit.high)


def test_labels_come_from_the_solver_and_columns_ignore_their_neighbours(dataset):
    model = dataset.properties[STRUCTURES.index("horst")].astype(float)
    assert dataset.temperature_c[2] == pytest.approx(solve_section(*model), abs=1e-3)
    assert dataset.columns_c[2, :, 5] == pytest.approx(solve_section(*model[..., 5:6])[:, 0], abs=0.05)


def test_the_architectures_differ_as_the_paper_says():
    networks = [UNet(3, architecture, 16, 1) for architecture in ("plain", "cbam", "cbam-b")]
    parts = [
        [sum(isinstance(part, kind) for part in network.modules()) for kind in (Attention, Bottleneck)]
        for network in networks
    ]
    assert parts == [[0, 0], [9, 0], [9, 9]]
    plain, cbam, bottlenecked = (sum(map(torch.numel, network.parameters())) for network in networks)
    assert bottlenecked < plain < cbam


def test_training_learns_the_papers_form_and_its_weights_can_be_read_back(dataset):
    surrogate, scores = fit(replace(TINY, residual=False, schedule="constant", epochs=8), dataset)
    assert scores.validation_loss_c[-1] < 0.9 * scores.validation_loss_c[0]
    model = dataset.properties[-2]
    assert np.array_equal(
        Surrogate.from_bytes(surrogate.to_bytes()).predict(*model), surrogate.predict(*model)
    )


def test_cancelled_training_resumes_to_the_same_weights(dataset, monkeypatch, tmp_path):
    def cancel(fraction, *_):
        if fraction > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit(TINY, dataset, Progress(cancel))
    fractions = []
    resumed, _ = fit(TINY, dataset, Progress(lambda fraction, *_: fractions.append(fraction)))
    assert fractions[0] == 0.5
    monkeypatch.setenv("HOTROCK_HOME", str(tmp_path / "elsewhere"))
    assert resumed.to_bytes() == fit(TINY, dataset)[0].to_bytes()


def test_the_seam_filter_removes_a_chequerboard_and_keeps_a_kink():
    model = np.ones((3, 160, 160)) * np.array([1, 2_500, 900])[:, None, None]
    model[0, 80:] = 8
    steady_c = solve_section(*model, years=None)
    chequers_c = 5.0 * (-1) ** np.indices((160, 160)).sum(0)
    filtered_c = without_seams(steady_c + chequers_c, paper_medium(model), PRESETS["shipped"])
    assert np.abs(filtered_c - steady_c).max() < 0.05


def test_the_shipped_network_is_small_and_close_on_models_of_another_kind():
    assert SHIPPED_WEIGHTS.stat().st_size < 5e6
    assert shipped_surrogate().recipe == PRESETS["shipped"]
    errors = np.array(
        [np.abs(predict_section(*model) - solve_section(*model)) for model in map(drawn, range(6))]
    )
    assert errors.mean() < 1.5
    assert compare_with_solver(presets()["granite"]).worst_cell_c < 10


@pytest.mark.parametrize(
    ("conductivity", "words"),
    [
        (np.full((160, 160), 0.3), "conductivity of 1 to 8 W/m·K, and this rock has 0.3"),
        (np.full((80, 160), 3.0), "160 × 160 cells, not 80 × 160"),
        (np.random.default_rng(0).uniform(1, 8, (160, 160)), "changes more often"),
    ],
)
def test_it_declines_rock_unlike_its_training(conductivity, words):
    with pytest.raises(InputError, match=words):
        predict_section(conductivity, 0 * conductivity + 2_500, 0 * conductivity + 900)


@pytest.mark.parametrize(
    ("section", "conditions", "words"),
    [
        ({"width_m": 20_000}, {}, "16 × 16 km"),
        ({"background": "Coal"}, {}, "'Coal' has 0.3"),
        ({}, {"years": None}, "600,000 years"),
        ({}, {"start": "linear"}, "cold start"),
        ({}, {"surface_c": 10}, "surface at 20 °C"),
        ({}, {"base_c": None, "base_heat_flow_mw_m2": 800}, "base at 800 °C"),
        ({}, {"heat_production": True}, "no heat production"),
    ],
)
def test_it_declines_other_conditions(section, conditions, words):
    flat = presets()["flat"]
    with pytest.raises(InputError, match=words):
        check_section(replace(flat, conditions=replace(flat.conditions, **conditions), **section))
