"""The report and the files."""

from functools import partial

import streamlit as st

from core.progress import Progress
from core.prospects.assessment import Assessment
from core.prospects.skill import validate_map
from core.render.prospects import files
from core.render.prospects.studies import study_figures, study_state
from core.render.style import file_stem
from core.store.project import Project
from core.temperature.mapping import Extent, ModelChoice

from .. import controls
from ..downloading import Content, download_button
from ..exports import FORMATS
from ..jobs import run_job
from ..state import project, units


def _download(label: str, content: Content, ending: str, primary: bool = False) -> None:
    mime, file_name = FORMATS[ending.rpartition(".")[2]][1], f"{file_stem(project().name)}-{ending}"
    download_button(
        label,
        content,
        file_name,
        f"download.{ending}",
        mime=mime,
        icon=":material/download:",
        type="primary" if primary else "secondary",
    )


def downloads_view(assessment: Assessment) -> None:
    search, shown = assessment.search, units()
    choice, extent = ModelChoice.saved_in(project(), search.atlas.wells), Extent.saved_in(project())
    inputs = (
        search.atlas.wells.key,
        choice,
        extent,
        search.target,
        assessment.assumptions,
        assessment.rank_by,
        shown,
    )
    left, right = st.columns(2, gap="medium")
    with left.container(border=True, height="stretch"):
        _report(assessment, inputs)
    with right.container(border=True):
        st.subheader("Prospects", anchor=False)
        st.markdown("One row for each, best first, in metric units. The GeoPackage adds outlines and wells.")
        with st.container(horizontal=True):
            _download("CSV", partial(files.prospects_csv, assessment), "prospects.csv")
            _download("GeoPackage", partial(files.prospects_geopackage, assessment), "prospects.gpkg")
    with right.container(border=True):
        st.subheader("All maps", anchor=False)
        st.markdown("Each map as a 300 dpi picture and a GeoTIFF, with the prospects and the readings.")
        pack = partial(files.maps_zip, assessment, shown)
        if packed := run_job("prospects.zip", "Drawing the maps", inputs, pack, start_label="Make the zip"):
            _download("Download the zip", packed, "maps.zip", primary=True)


def _report(assessment: Assessment, inputs: object) -> None:
    from core.render.prospects.report import PROSPECT_PAGES, Report, report_pdf

    wells, shown = assessment.search.atlas.wells, units()
    choice, extent = ModelChoice.saved_in(project(), wells), Extent.saved_in(project())
    saved = Project(project().folder)  # as it is now, whatever is changed while the report is written
    st.subheader("Report", anchor=False)
    st.markdown(
        "One PDF, with:\n- a one-page summary for a manager\n- the data, corrections and validation\n"
        "- the maps, and a page for each prospect\n- figures from the other studies that you have worked on\n"
        "- the settings that reproduce it"
    )
    pages = PROSPECT_PAGES
    if len(assessment.ranked) > PROSPECT_PAGES:
        pages = controls.number(
            "Prospects with a page", "prospects.pages", pages, 0, len(assessment.ranked), width=200
        )

    def write(progress: Progress) -> bytes:
        validation = validate_map(wells, choice, progress.part(0, 0.5))
        name, studies = saved.get("name", ""), study_figures(saved, shown)
        report = Report(assessment, validation, choice, extent, shown, name, pages, studies)
        return report_pdf(report, progress.part(0.5, 1))

    inputs = (inputs, pages, study_state(saved))
    if pdf := run_job("prospects.report", "Report", inputs, write, start_label="Write the report"):
        _download("Download the report", pdf, "prospects.pdf", primary=True)
