"""A section as JSON. A key that is not known is refused: ignoring a misspelt one would change the answer."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import MISSING, asdict, fields
from typing import Any

import numpy as np

from ..errors import InputError, listed
from . import limits
from .conditions import Conditions
from .model import KINDS, Point, Rock, Section, Shape, Well

FORMAT = "hotrock-section"
VERSION = 1
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def read_section(data: bytes | str, name: str = "The file") -> Section:
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(f"{name} is over the {limits.MAX_FILE_BYTES // 2**20} MB that a section may take.")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}); mend it."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not a JSON text; save the section as JSON in UTF-8.") from error
    return from_document(document, name)


def section_json(section: Section) -> str:
    """Indented, with each point on one line."""
    text = json.dumps(to_document(section), indent=2, ensure_ascii=False)
    return re.sub(r"\[\n\s+(\S+),\n\s+(\S+)\n\s+\]", r"[\1, \2]", text) + "\n"


def to_document(section: Section) -> dict[str, Any]:
    document = {"format": FORMAT, "version": VERSION, **asdict(section)}
    for shape in document["shapes"]:
        if shape["kind"] != "fault":
            del shape["width_m"], shape["throw_m"]
    return json.loads(json.dumps(document))


def from_document(document: object, name: str = "The file") -> Section:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'{name} is not a Hotrock section; it needs "format": "{FORMAT}".')
    if (version := document.get("version")) != VERSION:
        raise InputError(
            f"{name} has format version {version!r:.20} and this Hotrock reads version {VERSION}; "
            "upgrade, or correct the number."
        )
    content = {key: value for key, value in document.items() if key not in ("format", "version")}
    given = _filled({"name": "Section", **content}, Section, "The section")
    rocks = tuple(map(read_rock, _items(given["rocks"], "rocks", limits.MAX_ROCKS)))
    names = [rock.name for rock in rocks]
    _check_distinct(names, "Two rocks are named")
    shapes = tuple(
        _shape(item, number, names)
        for number, item in enumerate(_items(given["shapes"], "shapes", limits.MAX_SHAPES), 1)
    )
    _check_count(sum(shape.kind == "fault" for shape in shapes), "faults", limits.MAX_FAULTS)
    _check_count(sum(len(shape.points_m) for shape in shapes), "vertices", limits.MAX_VERTICES)
    width_m = limits.WIDTH.number(given["width_m"], "the section")
    depth_m = limits.DEPTH.number(given["depth_m"], "the section")
    steps = (np.diff(np.divide(shape.points_m, (width_m, depth_m)).clip(0, 1), axis=0) for shape in shapes)
    crossings = int(sum(np.hypot(*step.T).sum() for step in steps))
    _check_count(crossings, "section-widths of line", limits.MAX_LINE_LENGTH)
    wells = tuple(_well(item, width_m) for item in _items(given["wells"], "wells", limits.MAX_WELLS))
    _check_distinct((well.name for well in wells), "Two wells are named")
    return Section(
        name=_name(given["name"], "The section"),
        width_m=width_m,
        depth_m=depth_m,
        conditions=Conditions(**_filled(given["conditions"], Conditions, "'conditions'")),
        rocks=rocks,
        background=_known_rock(given["background"], names, "The background"),
        shapes=shapes,
        wells=wells,
        rows=_cell_count(given["rows"], "a column"),
        columns=_cell_count(given["columns"], "a row"),
        synthetic=_flag(given["synthetic"], "the section"),
    )


def read_rock(item: object) -> Rock:
    given = _filled(item, Rock, "A rock")
    name = _name(given["name"], "A rock")
    owner = f"rock '{name}'"
    if not isinstance(given["colour"], str) or not re.fullmatch("#[0-9a-fA-F]{6}", given["colour"]):
        raise InputError(f"The colour of {owner} is {given['colour']!r:.30}; write it like #d9a679.")
    return Rock(
        name,
        limits.CONDUCTIVITY.number(given["conductivity_w_mk"], owner),
        limits.DENSITY.number(given["density_kg_m3"], owner),
        limits.HEAT_CAPACITY.number(given["heat_capacity_j_kgk"], owner),
        limits.HEAT_PRODUCTION.number(given["heat_production_uw_m3"], owner),
        given["colour"],
        _flag(given["synthetic"], owner),
    )


def _shape(item: object, number: int, rock_names: list[str]) -> Shape:
    place = f"Shape {number}"
    given = _filled({"name": place, **item} if isinstance(item, dict) else item, Shape, place)
    name, kind = _name(given["name"], place), given["kind"]
    if kind not in KINDS:
        raise InputError(f"The kind of '{name}' is {kind!r:.30}; choose {listed(KINDS, last='or')}.")
    owner = f"{kind} '{name}'"
    points = _items(given["points_m"], f"vertices of {owner}", limits.MAX_VERTICES)
    if len(points) < (fewest := 3 if kind == "body" else 2):
        raise InputError(f"The {owner} needs at least {fewest} vertices; add some.")
    width_m = limits.FAULT_WIDTH.number(given["width_m"], owner)
    throw_m = limits.THROW.number(given["throw_m"], owner)
    if kind != "fault" and (width_m or throw_m):
        raise InputError(f"The {owner} has a width or a throw, which only a fault can; remove it.")
    rock = _known_rock(given["rock"], rock_names, f"The {owner}")
    return Shape(kind, name, rock, tuple(_point(point, owner) for point in points), width_m, throw_m)


def _point(point: object, owner: str) -> Point:
    if not isinstance(point, list) or len(point) != 2:
        raise InputError(f"A vertex of {owner} is {point!r:.30}; write it as [x, depth] in metres.")
    return limits.COORDINATE.number(point[0], owner), limits.COORDINATE.number(point[1], owner)


def _well(item: object, width_m: float) -> Well:
    given = _filled(item, Well, "A well")
    name = _name(given["name"], "A well")
    return Well(name, limits.Limit("position", 0, width_m, "m").number(given["x_m"], f"well '{name}'"))


def _filled(item: object, kind: type, owner: str) -> dict[str, Any]:
    """The item's keys, with the defaults of the dataclass for those that it leaves out."""
    defaults = {field.name: field.default for field in fields(kind)}
    if not isinstance(item, dict):
        raise InputError(f"{owner} must be a JSON object with {listed(defaults, 12)}.")
    if unknown := [key for key in item if key not in defaults]:
        raise InputError(f"{owner} has the unknown key {unknown[0]!r:.40}; use {listed(defaults, 12, 'or')}.")
    given = defaults | item
    if lacking := [key for key, value in given.items() if value is MISSING]:
        raise InputError(f"{owner} lacks {listed(lacking)}; add what is missing.")
    return given


def _items(items: object, what: str, most: int) -> list[Any]:
    if not isinstance(items, list | tuple):
        raise InputError(f"The {what} must be a list in square brackets.")
    _check_count(len(items), what, most)
    return list(items)


def _check_count(count: int, what: str, most: int) -> None:
    if count > most:
        raise InputError(f"There are {count:,} {what} and the limit is {most:,}; simplify the section.")


def _name(name: object, owner: str) -> str:
    text = _UNPRINTABLE.sub(" ", name).strip() if isinstance(name, str) else ""
    if not 0 < len(text) <= limits.MAX_NAME_LETTERS:
        raise InputError(f"{owner} needs a name of 1 to {limits.MAX_NAME_LETTERS} letters.")
    return text


def _known_rock(name: object, rock_names: list[str], owner: str) -> str:
    if not isinstance(name, str) or name.strip() not in rock_names:
        raise InputError(f"{owner} is made of {name!r:.90}, which is not among the rocks; add that rock.")
    return name.strip()


def _cell_count(count: object, owner: str) -> int:
    number = limits.CELLS_A_SIDE.number(count, owner)
    if not number.is_integer():
        raise InputError(f"The number of cells of {owner} is {number:g}; give a whole number.")
    return int(number)


def _flag(value: object, owner: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"'synthetic' of {owner} is {value!r:.30}; give true or false.")
    return value


def _check_distinct(names: Iterable[str], complaint: str) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"{complaint} {repeated[0]!r:.90}; rename or remove one.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _check_distinct((key for key, _ in pairs), "Two keys of one object are named")
    return dict(pairs)
