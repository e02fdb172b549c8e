"""What kind of temperature each file holds, and how to correct it."""

import shapely
import streamlit as st

from core.errors import counted
from core.render.style import for_markdown
from core.render.wells import correction_chart
from core.temperature.gis_inputs import read_outline
from core.wells.corrections import CORRECTIONS, CorrectionPlan, correctable
from core.wells.saved import AREAS_KEY
from core.wells.sources import KINDS
from core.wells.study import WellData

from .. import controls, messages
from ..exports import show_chart
from ..state import project, units
from ..uploads import ask, drop_zone
from .files import File, change_files, file_groups

_TITLES = {name: correction.title for name, correction in CORRECTIONS.items()}
_HELP = (
    "Drilling fluid cools the hole, so raw bottom-hole readings run cold. "
    "Harrison is the usual choice where no local "
    "formula exists. Horner needs two or more timed runs at one depth. Logs, "
    "drill-stem tests and corrected values are never changed."
)


def kind_questions(wells: WellData) -> None:
    """One line for each file, always on view: this is the choice that moves a map most."""
    as_read = wells.gathered.readings
    for title, group in file_groups().items():
        rows = as_read[as_read["source"].isin([file["name"] for file in group])]
        if len(rows):
            _kind_question(title, group, list(rows["kind"].unique()), bool(correctable(rows).any()))
    for note in wells.correction_notes():
        messages.warning(note)


def _kind_question(title: str, group: list[File], kinds: list[str], can_correct: bool) -> None:
    key = f"wells.kind.{title}"
    kind = group[0]["options"].get("kind") or ("bht" if "bht" in kinds else kinds[0]) or None
    name, holds, method = st.columns([3, 4, 4], vertical_alignment="bottom")
    name.markdown(f":material/description: **{for_markdown(title)}**")
    with holds:
        ask(
            "Its temperatures are",
            key,
            KINDS,
            kind,
            lambda new: change_files(group, kind=new),
            placeholder="Not stated: choose",
        )
    with method:
        current = group[0]["correction"] if can_correct else "none"
        ask(
            "Correction",
            f"{key}.correction",
            _TITLES,
            current,
            lambda new: change_files(group, correction=new),
            disabled=not can_correct,
            help=_HELP,
        )


def add_area(name: str, shape: shapely.Geometry) -> None:
    """It changes nothing until its correction is chosen."""
    project().change(
        AREAS_KEY, lambda areas: [*(areas or []), {"name": name, "wkt": shape.wkt, "correction": ""}]
    )


def _change_area(number: int, correction: str | None) -> None:
    """None removes the area."""
    areas = project().get(AREAS_KEY, [])
    areas[number : number + 1] = [{**areas[number], "correction": correction}] if correction else []
    project().set(AREAS_KEY, areas)


def corrections_view(wells: WellData) -> None:
    chart, settings = st.columns([3, 2], gap="large")
    with chart:
        show_chart(correction_chart(wells, units()), wells.caption, 480)
    with settings:
        if wells.synthetic:
            st.caption("The example's readings are equilibrium temperatures, so no correction changes them.")
        if outside := int(wells.readings["outside_range"].sum()):
            messages.caption(
                f"{outside:,} readings lie outside the depths that their "
                "correction was made for, and are flagged."
            )
        if len(
            lowered_c := (wells.readings["raw_temperature_c"] - wells.readings["temperature_c"]).loc[
                lambda by: by > 0
            ]
        ):
            most = units().difference.text(lowered_c.max(), 1)
            messages.caption(f"The correction lowers {counted(len(lowered_c), 'reading')}, by up to {most}.")
        st.markdown("**A different correction in one area**")
        st.caption("Upload its outline, or select its wells on the map under Overview.")
        drop_zone(
            "Outline of an area",
            "wells.area",
            lambda files: add_area(files[0][0], read_outline(files[0][1], files[0][0])),
        )
        for number, area in enumerate(project().get(AREAS_KEY, [])):

            def change(correction: str | None = None, number: int = number) -> None:
                _change_area(number, correction)

            with st.container(horizontal=True, vertical_alignment="bottom"):
                ask(
                    for_markdown(area["name"]),
                    f"wells.area.{number}",
                    _TITLES,
                    area["correction"] or None,
                    change,
                    placeholder="As its file: choose",
                )
                st.button("Remove", key=f"wells.area.{number}.remove", on_click=messages.callback(change))
        defaults = CorrectionPlan()
        with st.expander("Assumptions of Horner and Allegheny"):
            controls.number(
                "Hours of circulation, where not given",
                "wells.circulation_h",
                defaults.circulation_h,
                0.1,
                100.0,
                0.5,
            )
            controls.number(
                "Share drilled with air, where the fluid is unknown",
                "wells.air_share",
                defaults.air_share,
                0.0,
                1.0,
                0.05,
            )
