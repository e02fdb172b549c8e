"""Messages for the user. They may quote the user's text, so they are escaped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from core.errors import InputError
from core.render.style import for_markdown

from .changes import whole_change
from .state import units


def error(message: object) -> None:
    st.error(for_markdown(units().worded(message)), icon=":material/error:")


def warning(message: object) -> None:
    st.warning(for_markdown(message), icon=":material/warning:")


def info(message: object) -> None:
    st.info(for_markdown(message), icon=":material/info:")


def caption(message: object) -> None:
    st.caption(for_markdown(message))


def synthetic_badge(what: str) -> None:
    st.markdown(f":orange-badge[:material/science: Synthetic example] :small[:gray[{what}]]")


@contextmanager
def explained() -> Iterator[None]:
    """Show bad input as its sentence, in place, and go on with the rest of the page."""
    try:
        yield
    except InputError as problem:
        error(problem)


@contextmanager
def deferring() -> Iterator[None]:
    """Show bad input at the top of the next run."""
    try:
        yield
    except InputError as problem:
        defer(problem)


def callback(action: Callable[[], object]) -> Callable[[], None]:
    """For every `on_click` and `on_change` that saves something."""

    def run() -> None:
        with whole_change(), deferring():
            action()

    return run


def defer(problem: object) -> None:
    st.session_state.setdefault("deferred_errors", []).append(units().worded(problem))


def show_deferred() -> None:
    with st.container():  # always there, so that the page below keeps its place
        for problem in dict.fromkeys(st.session_state.pop("deferred_errors", [])):
            error(problem)
