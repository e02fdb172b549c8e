"""The ranking, one prospect close up, its heat, and the next measurement."""

import math
from functools import partial

import pandas as pd
import shapely
import streamlit as st

from core.prospects.assessment import Assessment, Ranked
from core.render.prospects import figures, tables, wording
from core.render.prospects.files import prospect_map_file

from .. import controls, messages
from ..exports import show_chart, show_table
from ..map_view import show_map
from ..state import project, units
from . import links
from .choices import DEPTH_KEY

VIEW_KEY, CHOSEN_KEY = "prospects.view", "prospects.chosen"
RANKING, DETAIL, HEAT, NEXT, REPORT = VIEWS = (
    "Ranking",
    "One prospect",
    "Heat and power",
    "Next measurement",
    "Report and files",
)


def show_finding(assessment: Assessment) -> None:
    headline, finding = wording.headline(assessment, units()), wording.finding(assessment, units())
    best = assessment.ranked[:1]
    cautions = wording.cautions(best[0], assessment.search.target, units()) if best else []
    st.markdown(" ".join([f"**{headline}**", finding, *cautions]))
    miss = assessment.search.nearest_miss
    if miss and miss.assured_depth_m > assessment.search.target.depth_m:
        length = units().length
        step = 100 if length(miss.assured_depth_m) > 500 else 10
        deeper_m = length.to_metric(step * math.ceil(1.05 * length(miss.assured_depth_m) / step))
        deepen = messages.callback(partial(project().set, DEPTH_KEY, deeper_m))
        st.button(f"Try {length.text(deeper_m)}", icon=":material/arrow_downward:", on_click=deepen)


def ranking_view(assessment: Assessment, layer_name: str) -> None:
    search = assessment.search

    def open_prospect(longitude: float, latitude: float) -> None:
        grid = search.atlas.grid
        point = shapely.Point(grid.plane.to_km([longitude], [latitude])[0])
        away_km = {each.rank: each.prospect.outline_km.distance(point) for each in assessment.ranked}
        if away_km and min(away_km.values()) < 4 * grid.cell_km:  # clicks land on every few cells
            project().set(CHOSEN_KEY, min(away_km, key=away_km.__getitem__))
            project().set(VIEW_KEY, DETAIL)

    show_finding(assessment)
    show_map(
        figures.prospect_map(assessment, units(), layer_name),
        "prospects.map",
        on_click=open_prospect,
        make_file=partial(prospect_map_file, assessment),
        width_px=900,
        height_px=400,
    )
    if assessment.ranked:
        show_table(
            tables.ranking_table(assessment, units()), "Ranked prospects", search.atlas.wells.synthetic
        )
        messages.caption(f"{wording.ranking_note(assessment)} Click a prospect on the map to open it.")
        links.classify_button(assessment)
    for note in wording.search_notes(search):
        messages.info(note)
    messages.caption(f"{wording.PERMEABILITY} {search.atlas.caption}")


def chosen_prospect(assessment: Assessment) -> Ranked:
    names = {
        each.rank: f"{each.name}: {wording.place_text(each.prospect.peak)}" for each in assessment.ranked
    }
    rank = controls.choice("Prospect", CHOSEN_KEY, names, label_visibility="collapsed", width=330)
    return assessment.ranked[rank - 1]


def detail_view(assessment: Assessment) -> None:
    shown, search = units(), assessment.search
    note, synthetic = figures.caption(assessment, shown), search.atlas.wells.synthetic
    with st.container(horizontal=True, vertical_alignment="center"):
        ranked = chosen_prospect(assessment)
        links.section_button(assessment, ranked)
    if cautions := wording.cautions(ranked, search.target, shown):
        messages.warning(" ".join(cautions))
    left, middle, right = st.columns([9, 8, 7])
    with left:
        facts = pd.DataFrame(
            wording.facts(ranked, search.target, shown).items(), columns=[ranked.name, "Value"]
        )
        show_table(facts, f"{ranked.name} in brief", synthetic, height="content")
        st.caption("Ranges are 90% intervals at the peak.")
    with middle:
        outline = figures.outline_chart(assessment, ranked, shown)
        show_chart(outline, note, 450, f"{ranked.name} outline")
    with right:
        show_chart(figures.peak_profile_chart(assessment, ranked, shown), note, 450, f"{ranked.name} profile")
    st.markdown(
        "**Wells inside**",
        help="A well supports it if its own reading, carried to the drilling depth, meets the target.",
    )
    wells = tables.well_table(ranked.prospect, search.target.depth_m, shown)
    show_table(wells, f"{ranked.name} wells", synthetic, height=min(290, 35 * len(wells) + 38))


def heat_view(assessment: Assessment) -> None:
    shown = units()
    note = f"{figures.caption(assessment, shown)} {wording.PERMEABILITY}"
    left, middle, right = st.columns([9, 9, 7])
    with left:
        ranked = chosen_prospect(assessment)
        synthetic = assessment.search.atlas.wells.synthetic
        show_table(tables.heat_table(ranked, shown), f"{ranked.name} heat and power", synthetic)
    with middle:
        show_chart(figures.sensitivity_chart(assessment, ranked), note, 330, f"{ranked.name} sensitivity")
    with right:
        show_chart(figures.exceedance_chart(assessment, ranked), note, 330, f"{ranked.name} power")
    messages.warning(wording.PERMEABILITY)
    messages.caption(f"{wording.CASES_MEANING} {wording.MEAN_MEANING} 1 PJ is 278 GWh.")


def next_measurement_view(assessment: Assessment) -> None:
    st.markdown(wording.suggestion_text(assessment, units()))
    show_map(
        figures.suggestion_map(assessment, units()),
        "prospects.next_map",
        make_file=partial(prospect_map_file, assessment),
        width_px=900,
        height_px=400,
    )
    if assessment.suggestions:
        synthetic = assessment.search.atlas.wells.synthetic
        show_table(tables.suggestion_table(assessment, units()), "Sites to measure", synthetic)
        messages.caption("Worth is the doubt that a reading there would remove, as a share of site A's.")
