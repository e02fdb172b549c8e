"""Has the browser fetch the chart scripts with the page; Streamlit waits until it meets a chart."""

from pathlib import Path

import streamlit
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SCRIPTS = Path(streamlit.__file__).parent / "static" / "static" / "js"
_PLOTLY, _DECK = "PlotlyChart", "DeckGlJsonChart"
# By page, where it is not plotly alone. A script that a later Streamlit renames is only fetched later.
_NEEDED = {"": (), "home": (), "rock_model": (), "prospects": (_DECK,), "temperature_maps": (_DECK, _PLOTLY)}


def preload_links(page: str) -> str:
    scripts = [path.name for name in _NEEDED.get(page, (_PLOTLY,)) for path in _SCRIPTS.glob(f"{name}.*.js")]
    return ", ".join(f"<./static/js/{name}>; rel=modulepreload; crossorigin" for name in scripts)


class ChartPreloading:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("content-type", "").startswith("text/html")
                if is_page and (links := preload_links(scope["path"].rpartition("/")[2])):
                    headers.append("link", links)
            await send(message)

        await self.app(scope, receive, send_with_links)
