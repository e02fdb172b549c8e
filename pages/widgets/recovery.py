"""A way out for a page that fails. Its settings are saved, so it would fail again at every visit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from . import messages
from .state import project, switch_project, workspace

# What each page saves, by the first word of its keys.
_SAVED_WORK = {
    "wells": "the well files and their settings",
    "maps": "the map settings",
    "shallow": "the Shallow 3D table and settings",
    "section": "the rock models",
    "rocks": "the rocks from the Conductivity page",
    "reservoirs": "the reservoir tables and settings",
    "conductivity": "the conductivity tables and settings",
    "conduction": "the conductivity of the wells",
    "prospects": "the prospect settings",
}


@contextmanager
def recoverable() -> Iterator[None]:
    try:
        yield
    except Exception as fault:
        logging.getLogger(__name__).exception("A page failed.")
        _offer_copies(fault)


def _offer_copies(fault: Exception) -> None:
    used = dict.fromkeys(key.partition(".")[0] for key in reversed([*project().keys_read]))
    suspects = [name for name in used if name in _SAVED_WORK]
    with st.container(key="page-failed"):
        cause = (
            "It cannot use something that this project has saved: the project's file was edited, "
            "or Hotrock has a fault."
            if suspects
            else "Hotrock has a fault, or the machine is short of memory."
        )
        messages.error(
            f"This page stopped ({type(fault).__name__}). {cause} "
            "Nothing is lost, and the server's log has the details."
        )
        for name in suspects:
            reopen = messages.callback(partial(_open_copy_without, name))
            st.button(f"Open a copy without {_SAVED_WORK[name]}", f"recover.{name}", on_click=reopen)


def _open_copy_without(first_word: str) -> None:
    original = project()
    copy = workspace().open_archive(original.to_archive(), original.name)
    kept = {key: value for key, value in copy.everything().items() if key.partition(".")[0] != first_word}
    copy.replace_state(kept | {"name": f"Copy of {original.name}"})
    switch_project(copy)
