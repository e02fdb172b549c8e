"""Long work on a page: progress and Cancel, surviving clicks, page changes and reloads."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import Any, TypeVar

import streamlit as st

from core.errors import InputError
from core.jobs import Job, JobBoard
from core.progress import Progress
from core.render.style import for_markdown
from core.store.cache import fingerprint

from .state import project

Result = TypeVar("Result")

# Work this quick is waited for, so that the page does not flicker.
PATIENCE_S = 1.2

_board = JobBoard()
# What a project with nothing saved shows is the same for everyone, and holds nobody's data.
_examples: dict[str, tuple[str, Any]] = {}


def run_job(
    name: str,
    label: str,
    inputs: object,
    work: Callable[[Progress], Result],
    *,
    start_label: str | None = None,
    show_partial: Callable[[Any], None] | None = None,
) -> Result | None:
    """The result of `work` for these inputs, or None while its progress is on view.

    `work` runs on another thread, so it must not touch Streamlit. Other `inputs` replace the job.
    With `start_label`, the job waits for a click on that button. Its errors are raised here.
    """
    slot, key = (project().folder, name), fingerprint(inputs)
    if name in _examples and _examples[name][0] == key:
        _board.forget(slot)
        return _examples[name][1]
    earlier = _board.find(slot)
    fresh = not earlier or earlier.inputs != key
    if fresh and start_label:
        place = st.empty()
        if not place.button(start_label, key=f"start.{name}", type="primary"):
            return None
        place.empty()
    job = _board.ensure(slot, key, work)
    if fresh:
        wait([job.future], PATIENCE_S)
    if job.cancelled.is_set():
        st.info(f"Cancelled: {for_markdown(label.lower())}.", icon=":material/cancel:")
        st.button(
            start_label or "Start again", key=f"restart.{name}", on_click=_restart, args=(slot, key, work)
        )
        return None
    if job.future.done():
        if not isinstance(job.future.exception(), InputError | None):
            _board.forget(slot)  # such as running out of memory: the next click tries again
        if project().untouched and not start_label:
            _examples[name] = key, job.future.result()
        return job.future.result()
    _show_progress(name, label, job, show_partial)
    return None


def is_finished(name: str, inputs: object) -> bool:
    """Whether `run_job` would answer at once."""
    job, key = _board.find((project().folder, name)), fingerprint(inputs)
    return _examples.get(name, ("",))[0] == key or bool(job and job.inputs == key and job.future.done())


def start_early(name: str, inputs: object, work: Callable[[Progress], object]) -> None:
    """Begin, unseen, a job that `run_job` is likely to ask for next."""
    _board.ensure((project().folder, name), fingerprint(inputs), work)


def _restart(slot: tuple[Any, str], key: str, work: Callable[[Progress], Any]) -> None:
    _board.forget(slot)
    _board.ensure(slot, key, work)


@st.fragment(run_every=0.4)
def _show_progress(name: str, label: str, job: Job[Any], show_partial: Callable[[Any], None] | None) -> None:
    if job.future.done() or job.cancelled.is_set():
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.fraction, for_markdown(f"{label}: {job.message}" if job.message else label))
        st.button("Cancel", key=f"cancel.{name}", on_click=job.cancelled.set)
    if show_partial and job.partial is not None:
        show_partial(job.partial)
