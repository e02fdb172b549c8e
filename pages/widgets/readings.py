"""The Wells page's data, for every page that needs them."""

from dataclasses import replace
from functools import partial
from typing import Any

import shapely
import streamlit as st

from core.errors import counted
from core.progress import Progress
from core.store.cache import fingerprint
from core.wells.corrections import CorrectionPlan
from core.wells.gather import Gathered, gather
from core.wells.sources import Source, SourceOptions
from core.wells.stratigraphy import DEFAULT_CONDUCTIVITY_W_MK
from core.wells.study import Exclusions, WellData, WellSettings, example_wells, prepare

from . import messages
from .jobs import run_job
from .state import project
from .studies import WELLS

FILES_KEY = "wells.files"  # a list of name, digest, las, options and correction
POSITIONS_KEY = "wells.positions"
AREAS_KEY = "wells.areas"  # a list of name, wkt and correction
EXCLUSIONS_KEY = "wells.exclusions"


def saved_files() -> list[dict[str, Any]]:
    return project().get(FILES_KEY, [])


def saved_source(file: dict[str, Any]) -> Source:
    return Source(
        file["name"],
        file["digest"],
        partial(project().read_file, file["digest"]),
        SourceOptions(**file["options"]),
    )


@st.cache_resource(show_spinner=False)
def _example() -> Gathered:
    return example_wells()


def _inputs() -> tuple[list[Source], dict[str, Any]]:
    return [saved_source(file) for file in saved_files()], project().get(POSITIONS_KEY, {})


def gathered_files() -> Gathered | None:
    """What the files hold, or the example where there are none. None while they are being read."""
    if not saved_files():
        return _example()
    return run_job("wells.read", "Reading the files", _inputs(), partial(gather, *_inputs()))


def saved_conductivity() -> dict[str, Any]:
    """`value_w_mk`, and where the Conductivity page set it, its `source` and whether that is `synthetic`."""
    return project().get("conduction.conductivity", {"value_w_mk": DEFAULT_CONDUCTIVITY_W_MK})


def _settings() -> WellSettings:
    saved, defaults = project(), CorrectionPlan()
    plan = CorrectionPlan(
        by_source={file["name"]: file["correction"] for file in saved_files()},
        by_area=tuple(
            (shapely.from_wkt(area["wkt"]), area["correction"])
            for area in saved.get(AREAS_KEY, [])
            if area["correction"]
        ),
        air_share=saved.get("wells.air_share", defaults.air_share),
        circulation_h=saved.get("wells.circulation_h", defaults.circulation_h),
    )
    surface_c = saved.get("wells.surface_c", 10.0) if saved.get("wells.surface_given") else None
    conductivity = saved_conductivity()
    return WellSettings(plan, surface_c, conductivity["value_w_mk"], bool(conductivity.get("synthetic")))


def saved_exclusions() -> Exclusions:
    return Exclusions(**{name: tuple(values) for name, values in project().get(EXCLUSIONS_KEY, {}).items()})


def prepared_wells(gathered: Gathered) -> WellData | None:
    settings, exclusions, synthetic = _settings(), saved_exclusions(), not saved_files()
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
        messages.synthetic_badge("Your files are labelled synthetic." if saved_files() else built_in)
    elif raw := int((wells.readings["kind"] == "bht").sum()):
        messages.warning(
            f"{counted(raw, 'bottom-hole reading')} not corrected, so temperatures here run cold. "
            "The Wells page has the corrections, and says where one cannot be applied."
        )
