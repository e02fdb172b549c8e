"""Rock types: typical values to start from, and rocks that the Conductivity page has added."""

import functools
import json
from collections.abc import Iterable, Mapping
from typing import Any

from .. import ASSETS
from . import limits
from .document import read_rock
from .model import Rock

# The Conductivity page studies granites, so what it does not give is a typical granite's.
STAND_IN = "Granite"
SPARE_COLOURS = ("#dd9c86", "#c9a0dc", "#8fd0c3", "#d7d38a", "#9db6e8", "#e5a7cb")


@functools.cache
def typical_rocks() -> tuple[Rock, ...]:
    return tuple(map(read_rock, json.loads((ASSETS / "section" / "rocks.json").read_bytes())))


def added_rock(entry: Mapping[str, Any], number: int, taken_names: Iterable[str]) -> Rock:
    """One entry of the project key 'rocks.added'."""
    stand_in = next(rock for rock in typical_rocks() if rock.name == STAND_IN)
    return read_rock(
        {
            "name": unused_name(str(entry["name"]), taken_names),
            "conductivity_w_mk": entry["conductivity_w_mk"],
            "density_kg_m3": entry.get("density_kg_m3") or stand_in.density_kg_m3,
            "heat_capacity_j_kgk": stand_in.heat_capacity_j_kgk,
            "heat_production_uw_m3": stand_in.heat_production_uw_m3,
            "colour": SPARE_COLOURS[number % len(SPARE_COLOURS)],
            "synthetic": bool(entry.get("synthetic")),
        }
    )


def unused_name(name: str, taken_names: Iterable[str]) -> str:
    taken, name = set(taken_names), name.strip()[: limits.MAX_NAME_LETTERS - 5]
    candidates = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)
