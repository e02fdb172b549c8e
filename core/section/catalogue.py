"""Rock types: typical values to start from, and rocks that the Conductivity page has added."""

import contextlib
import functools
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .. import ASSETS
from ..errors import InputError
from . import limits
from .document import read_rock
from .model import Rock, Section

# The Conductivity page studies granites, so what it does not give is a typical granite's.
STAND_IN = "Granite"
SPARE_COLOURS = ("#dd9c86", "#c9a0dc", "#8fd0c3", "#d7d38a", "#9db6e8", "#e5a7cb")


@functools.cache
def typical_rocks() -> tuple[Rock, ...]:
    return tuple(map(read_rock, json.loads((ASSETS / "section" / "rocks.json").read_bytes())))


def with_added_rocks(section: Section, added: Iterable[Mapping[str, Any]]) -> Section:
    """With the entries of the project key 'rocks.added' in its catalogue.

    A rock that the section already holds keeps its values, so that no temperature changes unasked. If the
    entry differs from it, the entry comes in beside it, with its conductivity in its name.
    """
    rocks = {rock.name: rock for rock in section.rocks}
    for entry in added:
        name = str(entry["name"]).strip()[: limits.MAX_NAME_LETTERS - 20]
        values = {"conductivity_w_mk": entry["conductivity_w_mk"], "synthetic": bool(entry.get("synthetic"))}
        if name in rocks and replace(rocks[name], **values) != rocks[name]:
            name = f"{name} ({entry['conductivity_w_mk']:.4g} W/m·K)"
        if name not in rocks and len(rocks) < limits.MAX_ROCKS:
            density = {"density_kg_m3": entry["density_kg_m3"]} if entry.get("density_kg_m3") else {}
            with contextlib.suppress(InputError):  # one entry out of range must not close the page
                rock = read_rock(vars(_stand_in(name, len(rocks))) | values | density)
                rocks.setdefault(rock.name, rock)
    return replace(section, rocks=tuple(rocks.values()))


def with_new_rock(section: Section) -> Section:
    name = unused_name("New rock", (rock.name for rock in section.rocks))
    return replace(section, rocks=(*section.rocks, _stand_in(name, len(section.rocks))))


def without_rock(section: Section, name: str) -> Section:
    return replace(section, rocks=tuple(rock for rock in section.rocks if rock.name != name))


def edited_catalogue(section: Section, edits: Mapping[str, Mapping[str, Any]]) -> Section:
    """`edits` holds new values by the rock's present name. Shapes follow a rock that is renamed."""
    rocks = {rock.name: read_rock({**vars(rock), **edits.get(rock.name, {})}) for rock in section.rocks}
    shapes = tuple(replace(shape, rock=rocks[shape.rock].name) for shape in section.shapes)
    return replace(
        section, rocks=tuple(rocks.values()), shapes=shapes, background=rocks[section.background].name
    )


def _stand_in(name: str, number: int) -> Rock:
    typical = next(rock for rock in typical_rocks() if rock.name == STAND_IN)
    return replace(typical, name=name, colour=SPARE_COLOURS[number % len(SPARE_COLOURS)])


def unused_name(name: str, taken_names: Iterable[str]) -> str:
    taken, name = set(taken_names), name.strip()[: limits.MAX_NAME_LETTERS - 5]
    candidates = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)
