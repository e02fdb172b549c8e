import io

import numpy as np
import pandas as pd
import pytest
import torch

from core.errors import InputError
from core.learning.metrics import coverage
from core.learning.training import dense_network
from core.temperature import make_model
from core.temperature.shallow.example import PLANE, SyntheticRegion, true_temperature_c
from core.temperature.shallow.network import Network
from core.temperature.shallow.settings import ALGORITHMS, Design, Swarm

QUICK = Design(iterations=25)
POSITION = ["longitude", "latitude", "depth_m"]


@pytest.fixture(scope="module")
def model():
    return make_model("multitask").fit(SyntheticRegion(300).readings())


@pytest.fixture(scope="module")
def unseen():
    return SyntheticRegion(800, seed=1).readings()


def test_the_batched_network_is_torchs_own():
    network, inputs = Network(Design(), 4, 2), torch.linspace(-1, 1, 28).reshape(4, 7)
    expected = dense_network([4, 15, 5, 2], torch.nn.Tanh)(inputs.T).T
    assert torch.allclose(network(network.starting_weights(3), inputs)[2], expected, atol=1e-6)
    assert network.connections().sum() == 4 * 15 + 15 * 5 + 5 * 2


@pytest.mark.parametrize("depth_m", [0.0, 50.0, 120.0, 150.0, 180.0])
def test_the_true_field_is_recovered_at_any_depth(model, unseen, depth_m):
    assert model.network.sizes == (4, 15, 5, 2)
    truth_c = true_temperature_c(PLANE.to_km(unseen["longitude"], unseen["latitude"]), depth_m)
    found = model.predict(unseen[POSITION].assign(depth_m=depth_m))
    assert np.abs(found["temperature_c"] - truth_c).mean() < 0.4
    assert coverage(truth_c, found["low_c"], found["high_c"]) > 0.88


@pytest.mark.parametrize("known", [[], ["elevation_m"], ["elevation_m", "surface_temperature_c"]])
@pytest.mark.parametrize("level", [0.8, 0.95])
def test_the_stated_level_holds_whatever_the_place_knows(model, unseen, known, level):
    found = model.columns(unseen[POSITION + known], level=level)(unseen[["depth_m"]].to_numpy())
    inside = np.abs(found.temperature_c[:, 0] - unseen["temperature_c"]) <= found.margin_c[:, 0]
    assert inside.mean() == pytest.approx(level, abs=0.3 * (1 - level) + 0.02)


def test_intervals_widen_below_and_beyond_the_boreholes(model):
    points = pd.DataFrame(
        {"longitude": [2.4, 2.4, 2.4, 6], "latitude": 42.0, "depth_m": [150, 180, 1000, 150]}
    )
    found = model.predict(points)
    width_c = (found["high_c"] - found["low_c"]).to_numpy()
    assert width_c[0] < width_c[1] < width_c[2] and width_c[3] > 2 * width_c[0]
    assert found["temperature_c"][:3].is_monotonic_increasing


def test_rows_at_one_place_keep_their_own_surface_temperatures(model):
    points = pd.DataFrame(
        {"longitude": 2.4, "latitude": 42.0, "depth_m": 0.0, "surface_temperature_c": [12, 15]}, [7, 7]
    )
    assert model.predict(points)["temperature_c"].tolist() == pytest.approx([12, 15])


def test_boreholes_that_lack_a_depth_teach_it(region, unseen):
    few = region["well"].isin(region["well"].unique()[:20])
    deep = unseen[unseen["depth_m"] == 150]

    def mae_c(readings):
        found = make_model("multitask", design=Design(iterations=100)).fit(readings).predict(deep[POSITION])
        return np.abs(found["temperature_c"] - deep["temperature_c"]).mean()

    assert mae_c(region[few | (region["depth_m"] == 50)]) < 0.75 * mae_c(region[few])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_learns(region, unseen, algorithm):
    found = (
        make_model("multitask", design=Design(algorithm=algorithm, iterations=40)).fit(region).predict(unseen)
    )
    assert np.abs(found["temperature_c"] - unseen["temperature_c"]).mean() < 0.8


def test_the_swarm_is_kept_only_where_it_helps(region, unseen):
    def found_c(name, **options):
        fitted = make_model(name, design=Design(iterations=2), **options).fit(region)
        return fitted, fitted.predict(unseen)["temperature_c"]

    _, plain_c = found_c("multitask")
    helped, refined_c = found_c("multitask-firefly", swarm=Swarm(generations=20, reach=0.3))
    idle, idle_c = found_c("multitask-firefly", swarm=Swarm(generations=2, reach=0.001))
    assert helped.convergence.helped and not idle.convergence.helped
    assert (refined_c - unseen["temperature_c"]).abs().mean() < (
        plain_c - unseen["temperature_c"]
    ).abs().mean()
    assert idle_c.equals(plain_c)


def test_a_cached_fit_is_the_same_and_is_not_repeated(region, monkeypatch):
    def found():
        return (
            make_model("multitask-firefly", design=QUICK, swarm=Swarm(generations=2))
            .fit(region, cached=True)
            .predict(region)
        )

    first = found()
    monkeypatch.delattr(Network, "trained")
    assert found().equals(first)


def test_an_unreached_depth_names_those_that_can_be_learned(region):
    with pytest.raises(InputError, match=r"reach 400 m .* allow 50 m and 150 m"):
        make_model("multitask", depths_m=[50, 400]).fit(region)


@pytest.mark.parametrize(("wells", "deepest_m"), [(5, 3000), (6, 1000), (80, 3000)])
def test_one_reading_a_well_and_no_ground_facts(wells, deepest_m):
    random = np.random.default_rng(wells)
    readings = pd.DataFrame(random.uniform([10, 50, 1000], [11, 51, deepest_m], (wells, 3)), columns=POSITION)
    readings["temperature_c"] = 10 + 0.03 * readings["depth_m"] + random.normal(0, 1, wells)
    found = make_model("multitask", design=QUICK).fit(readings).predict(readings.assign(depth_m=2000.0))
    assert np.abs(found["temperature_c"] - 70).mean() < 3
    assert coverage(np.full(wells, 70), found["low_c"], found["high_c"]) > 0.8


def test_the_command_maps_with_it(hotrock, region, tmp_path):
    region.to_csv(path := tmp_path / "holes.csv", index=False)
    code, out, _ = hotrock("map", path, "--model", "multitask", "--depth", 120, "-o", "-")
    cells = pd.read_csv(io.StringIO(out))
    truth_c = true_temperature_c(PLANE.to_km(cells["longitude"], cells["latitude"]), 120)
    assert code == 0 and np.abs(cells["temperature_c"] - truth_c).mean() < 0.6


@pytest.mark.parametrize("span_m", [(30, 300), (100, 100)])
def test_lone_cold_readings_give_a_cold_surface(span_m):
    random = np.random.default_rng(0)
    depth_m = random.uniform(*span_m, 40)
    readings = pd.DataFrame(
        {"longitude": 8 + random.random(40), "latitude": 46 + random.random(40), "depth_m": depth_m}
    )
    readings["temperature_c"] = 1 + 0.03 * depth_m + random.normal(0, 0.3, 40)
    points = pd.DataFrame({"longitude": 8.5, "latitude": 46.5, "depth_m": [0, 20, 50, 200]})
    found = make_model("multitask").fit(readings).predict(points)
    np.testing.assert_allclose(found["temperature_c"], 1 + 0.03 * points["depth_m"], atol=1.5)
