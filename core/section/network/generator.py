"""Seeded random rock models for training, on a unit square with depth downward."""

import numpy as np
from scipy.ndimage import zoom

from ..limits import Limit

STRUCTURES = ("folded", "faulted", "horst", "flat", "intruded")
RANGES = (
    Limit("conductivity", 1, 8, "W/m·K"),
    Limit("density", 2_000, 3_000, "kg/m³"),
    Limit("heat capacity", 700, 1_200, "J/kg·K"),
)
MAX_ROCKS = 64

Random = np.random.Generator
Fault = tuple[np.ndarray, float]  # each cell's signed distance from the plane, and the throw


def structure_of(number: int) -> str:
    return STRUCTURES[number % len(STRUCTURES)]


def random_model(number: int, cells: int = 160, seed: int = 0) -> np.ndarray:
    """Conductivity, density and heat capacity, (3, cells, cells). The structures take turns by `number`."""
    random = np.random.default_rng([seed, number])
    structure = structure_of(number)
    z, x = (np.indices((cells, cells)) + 0.5) / cells
    faults = _faults(random, structure, x, z)
    level = z - _folding(random, structure, x, z) - sum((side > 0) * throw for side, throw in faults)
    layers = random.integers(2, 9) if random.random() < 0.75 else random.integers(9, 22)
    rock = np.searchsorted(np.sort(random.uniform(0, 1, layers - 1)), level)
    bodies = random.integers(1, 6) if structure == "intruded" else random.choice([0, 0, 0, 1, 2])
    masks = [side > 0 for side, _ in faults[:1] if random.random() < 0.2]  # one wall is all basement
    masks += [_body(random, x, z) for _ in range(bodies)]
    masks += [np.abs(side) < random.uniform(0.003, 0.02) for side, _ in faults if random.random() < 0.5]
    masks += [_channel(random, x, z) for _ in range(random.choice([0, 0, 0, 1, 2, 4]))]
    if faults and random.random() < 0.3:  # younger cover, that the faults do not cut
        masks.append(z < random.uniform(0.03, 0.3))
    for index, mask in enumerate(masks):
        rock[mask] = layers + index
    return _properties(random, rock)


def _folding(random: Random, structure: str, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    if structure == "flat" or (structure != "folded" and random.random() < 0.45):
        return np.zeros_like(x)

    def surface() -> np.ndarray:
        waves = random.uniform(0.3, 4, random.integers(1, 4))
        heights = random.uniform(0.01, 0.16, len(waves)) / np.sqrt(np.maximum(waves, 1))
        phases = random.uniform(0, 1, len(waves))
        relief = heights @ np.sin(2 * np.pi * (np.outer(waves, x[0]) + phases[:, None]))
        return relief + random.choice([0, 1]) * random.normal(0, 0.25) * (x[0] - 0.5)

    upper = surface()
    return upper + z * (surface() - upper) * random.choice([0, 1])


def _faults(random: Random, structure: str, x: np.ndarray, z: np.ndarray) -> list[Fault]:
    def plane(middle: float, lean: float) -> np.ndarray:
        return (x - middle) * np.cos(lean) - (z - 0.5) * np.sin(lean)

    if structure == "horst":  # or, with the throw reversed, a graben
        middle, half = random.uniform(0.3, 0.7), random.uniform(0.08, 0.3)
        lean, throw = random.uniform(-0.1, 0.6), random.uniform(0.04, 0.3) * random.choice([1, 1, -1])
        return [(-plane(middle - half, -lean), throw), (plane(middle + half, lean), throw)]
    count = (
        random.integers(1, 5) if structure == "faulted" else (structure != "flat") * (random.random() < 0.3)
    )
    return [
        (plane(random.uniform(0.05, 0.95), random.normal(0, 0.5)), random.uniform(-0.2, 0.2))
        for _ in range(count)
    ]


def _turned(x: np.ndarray, z: np.ndarray, angle: float) -> tuple[np.ndarray, np.ndarray]:
    return x * np.cos(angle) + z * np.sin(angle), z * np.cos(angle) - x * np.sin(angle)


def _body(random: Random, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """A pluton, lens or block: round, lobed or square."""
    angle = random.choice([0, random.uniform(0, np.pi)])
    along, across = _turned(x - random.uniform(0, 1), z - random.uniform(0.1, 1.05), angle)
    along, across = along / random.uniform(0.04, 0.35), across / random.uniform(0.03, 0.35)
    power = random.choice([1.2, 2, 2, 12])
    lobes = np.sin(random.integers(2, 6) * np.arctan2(across, along) + random.uniform(0, 7))
    outline = 1 + random.choice([0, 0.1, 0.3]) * lobes
    return np.abs(along) ** power + np.abs(across) ** power < outline**power


def _channel(random: Random, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """A dyke, sill or fracture zone."""
    angle = random.choice([np.pi / 2, random.normal(np.pi / 2, 0.4), random.uniform(0, np.pi)])
    along, across = _turned(x - random.uniform(0, 1), z - random.uniform(0.2, 1), angle)
    return (np.abs(across) < random.uniform(0.004, 0.03)) & (np.abs(along) < random.uniform(0.1, 0.7))


def _properties(random: Random, rock: np.ndarray) -> np.ndarray:
    beyond = random.choice([0.03, 0.03, 0.03, 0.3, 2])  # clipped below, so that some contrasts are stark
    shares = random.uniform(-beyond, 1 + beyond, (3, MAX_ROCKS))[:, rock]
    if random.random() < 0.2:  # rock that varies within its layers
        knots = random.choice([3, 5, 8, 16])
        patches = random.normal(0, random.uniform(0.03, 0.25), (3, knots, knots))
        shares += zoom(patches, (1, *(np.array(rock.shape) / knots)), order=1)
    shares = shares.clip(0, 1)
    if random.random() < 0.5:  # most real rock is at the low end of the range
        shares[0] = (8 ** shares[0] - 1) / 7
    return np.array(
        [each.low + share * (each.high - each.low) for each, share in zip(RANGES, shares, strict=True)]
    )
