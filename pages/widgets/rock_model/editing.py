"""Changes to the section on view. Each is saved at once, and can be undone until the page is reloaded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from core.errors import InputError, listed
from core.section import limits
from core.section.catalogue import unused_name, with_added_rocks
from core.section.logs import Transect
from core.section.model import Section
from core.section.presets import blank_section
from core.section.shelf import Shelf

from ..state import project

UNDO_STEPS = 100


@dataclass
class UndoHistory:
    past: list[Section] = field(default_factory=list)
    future: list[Section] = field(default_factory=list)


def shelf() -> Shelf:
    return Shelf(project())


def current_section() -> Section:
    return with_added_rocks(shelf().current(), project().get("rocks.added", []))


def history() -> UndoHistory:
    return st.session_state.setdefault(f"{shelf().key('undo')}.{project().id}", UndoHistory())


def save(changed: Section) -> None:
    before = shelf().current()
    shelf().save(changed)
    if shelf().current() != before:
        history().past = [*history().past[-UNDO_STEPS:], before]
        history().future.clear()


def change(**fields: Any) -> None:
    save(replace(current_section(), **fields))


def change_conditions(**fields: Any) -> None:
    change(conditions=replace(current_section().conditions, **fields))


def change_width(width_m: float) -> None:
    width_m = limits.WIDTH.number(width_m, "the section")
    if outside := [well.name for well in current_section().wells if well.x_m > width_m]:
        raise InputError(
            f"That width leaves {listed(outside)} outside; move or delete wells under Draw first."
        )
    change(width_m=width_m)


def step_back_or_forth(command: str) -> None:
    steps = history()
    source, target = (steps.past, steps.future) if command == "undo" else (steps.future, steps.past)
    if source:
        left = shelf().current()
        shelf().save(source[-1])
        source.pop()
        target.append(left)


def add_section(make: Callable[[str], Section], name: str, transect: Transect | None = None) -> None:
    shelf().add(make(unused_name(name, shelf().names().values())), transect)
    project().set("section.part", "draw")


def open_transect(start: Sequence[float], end: Sequence[float], name: str, depth_m: float = 6_000) -> None:
    """Make a section along this line, with its wells, the one that the Rock model page shows.

    The ends are longitude and latitude. The present drawing stays in the page's list of sections, and
    a line that was opened before gets its own drawing back. Do not set 'section.transect' first.
    """
    line = Transect((float(start[0]), float(start[1])), (float(end[0]), float(end[1])), name)
    if drawn_id := shelf().drawn_along(line):
        shelf().open(drawn_id)
        return
    width_m, depth_m = float(round(line.length_m)), limits.DEPTH.number(depth_m, "the section")
    add_section(lambda title: blank_section(title, width_m, depth_m), name.strip() or "Transect", line)
