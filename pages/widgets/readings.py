"""The Wells page's data, for every page that needs them."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.errors import counted
from core.progress import Progress
from core.store.cache import fingerprint
from core.wells.gather import Gathered, gather
from core.wells.saved import POSITIONS_KEY, saved_exclusions, saved_files, saved_settings, saved_source
from core.wells.sources import Source
from core.wells.study import WellData, example_wells, prepare

from . import messages
from .jobs import run_job
from .state import project
from .studies import WELLS


@st.cache_resource(show_spinner=False)
def _example() -> Gathered:
    return example_wells()


def _inputs() -> tuple[list[Source], dict[str, Any]]:
    saved = project()
    return [saved_source(saved, file) for file in saved_files(saved)], saved.get(POSITIONS_KEY, {})


def gathered_files() -> Gathered | None:
    """What the files hold, or the example where there are none. None while they are being read."""
    if not saved_files(project()):
        return _example()
    return run_job("wells.read", "Reading the files", _inputs(), partial(gather, *_inputs()))


def prepared_wells(gathered: Gathered) -> WellData | None:
    saved = project()
    settings, exclusions, synthetic = saved_settings(saved), saved_exclusions(saved), not saved_files(saved)
    key = fingerprint(_inputs(), settings)
    screened = run_job(
        "wells.screen", "Correcting and screening", key, lambda _: prepare(gathered, settings, synthetic)
    )
    if screened is None:
        return None

    def choose(_: Progress) -> WellData:
        wells = replace(screened, exclusions=exclusions)
        _remembered = wells.key, wells.caption  # worked out here, off the page's thread
        return wells

    return run_job("wells.choose", "Leaving out excluded readings", (key, exclusions), choose)


def project_wells() -> WellData | None:
    """None while they are being read, and where the files give no readings; the page is told why."""
    gathered = gathered_files()
    if gathered is None:
        return None
    waiting = [part for part in gathered.parts if part.answerable]
    if waiting or gathered.readings.empty:
        problem = (
            f"{counted(len(waiting), 'file')} cannot be used until you answer a question"
            if waiting
            else "The files give no readings yet"
        )
        messages.warning(f"{problem}; see the Wells page.")
        st.page_link(WELLS.page(), label="Go to Wells")
    return None if gathered.readings.empty else prepared_wells(gathered)


def show_data_line(wells: WellData) -> None:
    """Which data a page is showing, and whether they can be trusted as they are."""
    if wells.synthetic:
        built_in = "A made-up basin with planted hot spots. Bring your own data on the Wells page."
        messages.synthetic_badge("Your files are labelled synthetic." if saved_files(project()) else built_in)
    elif raw := int((wells.readings["kind"] == "bht").sum()):
        messages.warning(
            f"{counted(raw, 'bottom-hole reading')} not corrected, so temperatures here run cold. "
            "The Wells page has the corrections, and says where one cannot be applied."
        )
