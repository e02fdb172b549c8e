"""Serves the installed plotly package's script, for the 3D view."""

from importlib.metadata import distribution

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

_PLOTLY = distribution("plotly")
PLOTLY_SCRIPT = f"plotly-{_PLOTLY.version}.js"


def _send_plotly(_: Request) -> FileResponse:
    path = str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js"))
    kept = {"cache-control": "public, max-age=31536000, immutable"}
    return FileResponse(path, headers=kept, media_type="text/javascript")


PLOTLY_ROUTE = Route("/{base:path}" + PLOTLY_SCRIPT, _send_plotly)  # beside the page, under any base path
