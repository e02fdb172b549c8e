"""A picture of a section, laid over the editor to draw from."""

from functools import partial
from typing import Any

import streamlit as st

from core.errors import InputError
from core.render.display import PERCENT
from core.render.section.scene import tracing_image
from core.render.section.view import View
from core.section.model import Section

from .. import controls
from ..state import project
from ..uploads import SavedFile, file_input
from . import editing
from .fields import number


@st.cache_resource(max_entries=4, show_spinner=False)
def _image(file: SavedFile) -> str:
    return tracing_image(file.read(), file.name)


def tracing_controls(section: Section, view: View) -> dict[str, Any] | None:
    """What the editor needs in order to show the picture, if there is one."""
    shelf = editing.shelf()
    file = file_input("A picture of a section", shelf.key("image"), tracing_image)
    if not file:
        return None
    opacity = controls.number("Opacity", "section.opacity", 0.6, 0, 1, 0.05, unit=PERCENT, slider=True)
    whole = {"left": 0.0, "right": section.width_m, "top": 0.0, "bottom": section.depth_m}
    edges_m = whole | project().get(shelf.key("image_place"), {})

    def move(edge: str, place_m: float) -> None:
        moved = edges_m | {edge: place_m}
        if moved["left"] >= moved["right"] or moved["top"] >= moved["bottom"]:
            raise InputError("The picture's edges would cross; move the opposite edge first.")
        project().set(shelf.key("image_place"), moved)

    st.caption("Move its edges until its scales match the axes.")
    for edge, place_m in edges_m.items():
        number(f"{edge.capitalize()} edge", place_m, partial(move, edge), 0.1, view.length)
    left, right, top, bottom = edges_m.values()
    attributes = {"x": left, "y": top, "width": right - left, "height": bottom - top, "opacity": opacity}
    return {"digest": file.digest, "image": _image(file), "attributes": attributes}
