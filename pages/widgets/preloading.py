"""Has the browser fetch the chart scripts with the page; Streamlit waits until it meets a chart."""

from pathlib import Path

import streamlit
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .plotly_script import PLOTLY_SCRIPT


def _of_streamlit(name: str) -> list[str]:
    """A script that a later Streamlit renames is only fetched later."""
    static = Path(streamlit.__file__).parent / "static"
    return [f"static/js/{path.name}" for path in static.glob(f"static/js/{name}.*.js")]


_CHARTS, _MAPS = _of_streamlit("PlotlyChart"), _of_streamlit("DeckGlJsonChart")
_SCRIPTS_OF_PAGE = {
    "wells": _CHARTS,
    "temperature_maps": _MAPS + _CHARTS,
    "shallow_3d": [PLOTLY_SCRIPT],
    "reservoirs": _CHARTS,
    "conductivity": _CHARTS,
    "prospects": _MAPS,
}


class ChartPreloading:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                for script in _SCRIPTS_OF_PAGE.get(scope["path"].rpartition("/")[2], ()):
                    MutableHeaders(scope=message).append(
                        "link", f"<./{script}>; rel=modulepreload; crossorigin"
                    )
            await send(message)

        await self.app(scope, receive, send_with_links)
