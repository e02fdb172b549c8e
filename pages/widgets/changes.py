"""A change runs to its end, and in its turn, whatever is clicked meanwhile.

Streamlit answers a click by starting a new run at once and stopping the old one at its next use of `st`,
even inside a callback. That would drop an upload that is still being read.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


@dataclass
class Changes:
    """Unlike the session's state, this can be read from any thread."""

    latest: threading.Event | None = None  # set once that change is done


def changes() -> Changes:
    return st.session_state.setdefault("changes", Changes())


@contextmanager
def whole_change() -> Iterator[None]:
    """For callbacks. It cannot be nested: the inner change would wait for the outer."""
    context: Any = get_script_run_ctx()
    context.script_requests.on_scriptrunner_yield = lambda: None  # there is no public way to put off a stop
    done = threading.Event()
    try:
        earlier, changes().latest = changes().latest, done
        if earlier:
            earlier.wait()
        yield
    finally:
        done.set()
        del context.script_requests.on_scriptrunner_yield


def wait_for_changes() -> None:
    if latest := changes().latest:
        latest.wait()
