"""Rock models that share no code with the network's generator: drawn sections, and mosaics."""

from dataclasses import replace

import numpy as np

from core.section.geometry import lay_out
from core.section.gridding import to_grid
from core.section.model import Rock, Shape
from core.section.presets import presets

SIZE_M = 16_000


def random_properties(random, count):
    return random.uniform([1, 2_000, 700], [8, 3_000, 1_200], (count, 3))


def random_drawing(seed):
    """Kinked layers, ragged bodies and bent faults, as a user of the editor would draw them."""
    random = np.random.default_rng([17, seed])
    rocks = tuple(Rock(f"R{number}", *values) for number, values in enumerate(random_properties(random, 20)))
    shapes = []

    def add(kind, x, z, **fault):
        points = tuple(map(tuple, np.clip([x, z], 0, SIZE_M).T.tolist()))
        shapes.append(Shape(kind, f"S{len(shapes)}", rocks[len(shapes) + 1].name, points, **fault))

    for depth in np.sort(random.uniform(500, 15_500, random.integers(2, 8))):
        x = np.linspace(0, SIZE_M, random.integers(2, 10))
        add("layer", x, np.maximum(depth + random.normal(0, 700, len(x)), 1))
    for _ in range(random.integers(0, 3)):
        turn = np.linspace(0, 2 * np.pi, random.integers(4, 10), endpoint=False) + random.uniform(0, 1)
        radius = random.uniform(1_000, 4_000) * random.uniform(0.6, 1.3, len(turn))
        x, z = random.uniform(2_000, 14_000, 2)
        add("body", x + radius * np.cos(turn), z + radius * np.sin(turn))
    for _ in range(random.integers(0, 4)):
        x = random.uniform(2_000, 14_000) + random.uniform(-3_000, 3_000) * np.array([-1, 0.3, 1])
        add("fault", x, [0, 8_000, SIZE_M], width_m=random.uniform(50, 500), throw_m=random.normal(0, 1_000))
    return replace(presets()["flat"], rocks=rocks, background="R0", shapes=tuple(shapes))


def drawn(seed):
    section = random_drawing(seed)
    cells = to_grid(section, lay_out(section))[1]
    return np.array([cells.conductivity_w_mk, cells.density_kg_m3, cells.heat_capacity_j_kgk])


def mosaic(seed):
    """Voronoi blocks with no layering at all."""
    random = np.random.default_rng([18, seed])
    seeds = random.uniform(0, 160, (random.integers(4, 25), 2, 1, 1))
    nearest = ((np.indices((160, 160)) - seeds) ** 2).sum(1).argmin(0)
    return random_properties(random, len(seeds)).T[:, nearest]
