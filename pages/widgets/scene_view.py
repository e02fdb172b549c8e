"""A 3D view that keeps the user's viewpoint. `st.plotly_chart` starts afresh for every new figure."""

import functools
import textwrap
from typing import Any

import streamlit as st

from core import ASSETS
from core.render.style import file_stem, for_html

from . import messages
from .exports import Makers, export_menu
from .plotly_script import PLOTLY_SCRIPT

_NOTE_COLUMNS = 150  # fit the saved view


@functools.cache
def _script() -> str:
    return (ASSETS / "scene.js").read_text("utf-8")


def show_scene(figure: Any, title: str, note: str, makers: Makers) -> None:
    """One to a page. The viewpoint holds while the figure's `uirevision` does."""
    mount = st.components.v2.component(
        "scene", html='<div class="scene" role="figure"></div>', js=_script(), isolate_styles=False
    )
    lines = [for_html(line) for line in textwrap.wrap(note, _NOTE_COLUMNS)]
    saving = {"lines": lines, "filename": file_stem(title)}
    mount(
        key="scene",
        data={"figure": figure.to_json(), "alt": title, "script": PLOTLY_SCRIPT, "saving": saving},
    )
    export_menu(title, makers)
    messages.caption(note)
