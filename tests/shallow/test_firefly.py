import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.temperature.shallow.firefly import adapted, fly, moved
from core.temperature.shallow.settings import Design, Swarm


@pytest.mark.parametrize(
    ("modified", "expected"),
    [(False, 2 - 0.5 * math.exp(-4) * 2 + 0.2 * 0.5), (True, 2 - 0.5 * math.exp(-8) * 2 + 0.1 * 2 * 0.5)],
)
def test_a_move_by_hand(modified, expected):
    """Two fireflies 2 apart, in a settled swarm: γ and α of the modified move are at 2 and 0.1."""
    positions = torch.tensor([[[0.0]], [[2.0]]])
    after = moved(
        positions, torch.tensor([[1.0], [5.0]]), torch.zeros(1), torch.ones(2, 1, 1), Swarm(modified)
    )
    assert after.flatten().tolist() == pytest.approx([0, expected])


def test_a_scattered_swarm_has_the_initial_settings():
    assert [float(each) for each in adapted(Swarm(), torch.tensor(100.0))] == pytest.approx([1.0, 0.2])


@given(st.booleans(), st.floats(0, 1), st.floats(0, 1))
def test_no_swarm_ever_gets_worse(modified, attraction, randomness):
    def losses(positions):
        return (positions.square() + torch.sin(5 * positions)).sum(-1)

    start, swarm = (
        torch.tensor([[1.0, 2], [-1, 0]]),
        Swarm(modified, 5, 4, attraction, 1, randomness, reach=1),
    )
    course = losses(torch.stack([start, *(best for best, _ in fly(start, losses, swarm))]))
    assert (course.diff(dim=0) <= 1e-6).all()


@pytest.mark.parametrize("modified", [True, False])
def test_each_swarm_finds_its_own_minimum_in_one_call_a_generation(modified):
    minima, shapes = torch.tensor([[0.5, -0.3], [-0.4, 0.6]]), []

    def losses(positions):
        shapes.append(tuple(positions.shape))
        return (positions - minima).square().sum(-1)

    *_, (best, _) = fly(
        torch.zeros(2, 2), losses, Swarm(modified, reach=1, randomness=1 if modified else 0.2)
    )
    assert (best - minima).abs().max() < 0.05
    assert shapes == [(30, 2, 2)] * 61


@pytest.mark.parametrize(
    "make",
    [
        lambda: Design((20, 11)),
        lambda: Design((2,) * 4),
        lambda: Design(activation="x"),
        lambda: Swarm(fireflies=1),
    ],
)
def test_impossible_settings_are_refused(make):
    with pytest.raises(InputError):
        make()
