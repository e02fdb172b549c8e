"""The firefly algorithm, for several independent swarms at once. Positions are [firefly, swarm, axis]."""

from collections.abc import Callable, Iterator

import torch

from .settings import Swarm


def adapted(swarm: Swarm, variance: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Equation 9: γ and α, which reach their ultimate values as the brightness evens out."""
    settled = torch.exp(-swarm.adaptation * variance)
    return (
        swarm.absorption * (1 + settled * (swarm.absorption_growth - 1)),
        swarm.randomness * (1 - settled * (1 - swarm.randomness_kept)),
    )


def moved(
    positions: torch.Tensor, losses: torch.Tensor, variance: torch.Tensor, chance: torch.Tensor, swarm: Swarm
) -> torch.Tensor:
    """Each firefly makes the mean of its moves towards all brighter ones; the brightest stays.

    Equation 7 moves by β₀ exp(−γ r²) (xⱼ − xᵢ) + α (chance − ½). Equation 8 adapts γ and α, and
    multiplies the random step by r. Here r is the root mean square distance over the axes.
    """
    flock, losses = positions.transpose(0, 1), losses.T
    distance = torch.cdist(flock, flock, compute_mode="donot_use_mm_for_euclid_dist") / flock.shape[2] ** 0.5
    brighter = (losses[:, None, :] < losses[:, :, None]).to(flock.dtype)
    share = brighter / brighter.sum(2, keepdim=True).clamp(min=1)
    if swarm.modified:
        absorption, randomness = adapted(swarm, variance[:, None, None])
        pull, jitter = torch.exp(-absorption * distance**2), randomness * distance
    else:
        pull, jitter = torch.exp(-swarm.absorption * distance**2), torch.full_like(distance, swarm.randomness)
    pull = swarm.attraction * pull * share
    towards = pull @ flock - pull.sum(2, keepdim=True) * flock
    wander = (jitter * share).sum(2, keepdim=True) * (chance.transpose(0, 1) - 0.5)
    return positions + (towards + wander).transpose(0, 1)


def fly(
    start: torch.Tensor, losses_of: Callable[[torch.Tensor], torch.Tensor], swarm: Swarm
) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Each swarm's best position and every firefly's loss, after each generation, from start[swarm, axis].

    `losses_of` judges every firefly of every swarm in one call. One firefly begins at the start,
    and the brightest never moves, so no swarm ends worse than it began.
    """
    generator = torch.Generator().manual_seed(0)

    def chance() -> torch.Tensor:
        return torch.rand((swarm.fireflies, *start.shape), generator=generator)

    offsets = 2 * chance() - 1  # in units of the reach, so that γ means the same for any network
    offsets[0] = 0
    losses = losses_of(start + swarm.reach * offsets)
    first_variance = losses.var(0) + 1e-30
    for _ in range(swarm.generations):
        offsets = moved(offsets, losses, losses.var(0) / first_variance, chance(), swarm)
        losses = losses_of(start + swarm.reach * offsets)
        yield start + swarm.reach * offsets[losses.argmin(0), torch.arange(len(start))], losses
