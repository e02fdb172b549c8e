"""Whose work this is: the signed-in user, or else the browser, known by a random cookie."""

import secrets

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "hotrock_owner"
COOKIE_LIFE_S = 400 * 86_400  # the longest that browsers allow; every visit renews it


class OwnerCookie:
    """Sets the cookie with the page itself, so that it is there when the page connects."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html") or message["status"] == 304:
                    sent = HTTPConnection(scope).cookies.get(COOKIE, "")
                    owner = sent if sent.isascii() and sent.isalnum() else secrets.token_hex(24)
                    secure = "; Secure" if scope["scheme"] == "https" else ""
                    flags = f"Max-Age={COOKIE_LIFE_S}; Path=/; HttpOnly; SameSite=Lax{secure}"
                    headers.append("set-cookie", f"{COOKIE}={owner}; {flags}")
            await send(message)

        await self.app(scope, receive, send_with_cookie)


def owner() -> str:
    if st.user.get("is_logged_in"):
        return f"user:{st.user.get('iss')}:{st.user.get('sub')}"
    cookie = st.context.cookies.get(COOKIE)
    if not isinstance(cookie, str):  # without cookies, work lasts for this visit and is nobody else's
        cookie = st.session_state.setdefault(COOKIE, secrets.token_hex(24))
    return f"browser:{cookie}"
