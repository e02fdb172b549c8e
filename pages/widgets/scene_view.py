"""A 3D view that keeps the user's viewpoint. `st.plotly_chart` starts afresh for every new figure."""

import functools
from importlib.metadata import distribution
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from core import ASSETS

_PLOTLY = distribution("plotly")
PLOTLY_SCRIPT = f"plotly-{_PLOTLY.version}.js"


def _send_plotly(_: Request) -> FileResponse:
    path = str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js"))
    kept = {"cache-control": "public, max-age=31536000, immutable"}
    return FileResponse(path, headers=kept, media_type="text/javascript")


PLOTLY_ROUTE = Route("/{base:path}" + PLOTLY_SCRIPT, _send_plotly)  # beside the page, under any base path


@functools.cache
def _script() -> str:
    return (ASSETS / "scene.js").read_text("utf-8")


def show_scene(figure: Any, alt: str) -> None:
    """One to a page. The viewpoint holds while the figure's `uirevision` does."""
    mount = st.components.v2.component(
        "scene", html='<div class="scene" role="figure"></div>', js=_script(), isolate_styles=False
    )
    mount(key="scene", data={"figure": figure.to_json(), "alt": alt, "script": PLOTLY_SCRIPT})
