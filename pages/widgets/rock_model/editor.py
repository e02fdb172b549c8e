"""The Python side of the SVG editor in assets/section/editor."""

import functools
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import ASSETS
from core.section.document import from_document, to_document

from .. import messages
from ..state import project
from . import editing

KEY = "section.editor"
SCRIPTS = ("viewport.js", "paint.js", "gestures.js", "panel.js", "main.js")
DRAWN_PARTS = ("shapes", "wells", "background")


@dataclass
class Link:
    """What this tab's editor and Python have told each other."""

    acknowledged: int = 0
    image_held: str | None = None  # the digest of a tracing image that need not be sent again


def _link() -> Link:
    return st.session_state.setdefault(f"{KEY}.link", Link())


def _section_id() -> str:
    return f"{project().id}/{editing.shelf().current_id}"


@functools.cache
def _sources() -> dict[str, Any]:
    def read(*names: str) -> str:
        return "\n".join((ASSETS / "section" / "editor" / name).read_text("utf-8") for name in names)

    return {"html": read("editor.html"), "css": read("editor.css"), "js": read(*SCRIPTS)}


def show_editor(scene: dict[str, Any], tracing: dict[str, Any] | None) -> None:
    link, history = _link(), editing.history()
    if tracing and tracing["digest"] == link.image_held:
        tracing = {**tracing, "image": None}
    link.image_held = None
    state = {"id": _section_id(), "acknowledged": link.acknowledged, "tracing": tracing}
    steps = {"canUndo": bool(history.past), "canRedo": bool(history.future)}
    mount = st.components.v2.component("section_editor", **_sources())
    mount(key=KEY, data=scene | state | steps, on_edits_change=messages.callback(_receive))


def _receive() -> None:
    message, link = st.session_state[KEY].get("edits"), _link()
    if not message:
        return
    link.image_held = message.get("image")
    for edit in message["edits"]:
        if edit["serial"] > link.acknowledged:
            if message["id"] == _section_id():
                with messages.deferring():
                    _apply(edit)
            link.acknowledged = edit["serial"]


def _apply(edit: dict[str, Any]) -> None:
    if "command" in edit:
        editing.step_back_or_forth(edit["command"])
    else:
        drawn = {part: edit["drawing"][part] for part in DRAWN_PARTS}
        editing.save(from_document(to_document(editing.current_section()) | drawn))
