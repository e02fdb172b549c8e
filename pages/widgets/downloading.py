"""Downloads that hold the latest settings, even those that the same click has just sent."""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from core.errors import InputError

from .changes import changes

# Leaving a box sends what was typed in it, just ahead of the click.
CHANGE_ARRIVES_S = 0.1
PAGE_CATCHES_UP_S = 20.0

Content = bytes | Callable[[], bytes | str]


def download_button(label: str, content: Content, file_name: str, key: str, **settings: Any) -> None:
    """A callable runs on another thread at the click, and cannot see session state: bind its values."""
    session, offers = changes(), st.session_state.setdefault("downloads", {})
    offer = offers[key] = session.latest, content

    def make() -> bytes | str:
        time.sleep(CHANGE_ARRIVES_S)
        (after, newest), deadline_s = offer, time.monotonic() + PAGE_CATCHES_UP_S
        while after is not session.latest:
            if time.monotonic() > deadline_s:
                raise InputError(f"{file_name} is out of date, and the page no longer offers it.")
            time.sleep(0.05)
            after, newest = offers.get(key, offer)
        return newest() if callable(newest) else newest

    st.download_button(label, make, file_name, key=key, on_click="ignore", **settings)


def forget_downloads() -> None:
    """At the start of a run, so that old results are not held in memory."""
    st.session_state.get("downloads", {}).clear()
