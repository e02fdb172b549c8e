"""Ways on to the other studies. They are imported at the click, so that this page opens without them."""

import streamlit as st

from core.prospects.assessment import Assessment, Ranked
from core.prospects.handover import reservoir_features, section_ends
from core.render.prospects.wording import place_text

from .. import messages

SECTION_DEPTH_M = 6000.0


def section_button(assessment: Assessment, ranked: Ranked) -> None:
    help_text = "Opens a new section on the Rock model page, through the peak and past the most wells."
    if st.button("Draw a section through it", icon=":material/draw:", help=help_text):
        from ..rock_model import open_transect

        search = assessment.search
        start, end = section_ends(search.atlas, ranked.prospect).tolist()
        name = f"{ranked.name} at {place_text(ranked.prospect.peak)}"
        with messages.explained():
            open_transect(start, end, name, max(SECTION_DEPTH_M, 1.5 * search.target.depth_m))
            st.switch_page("pages/rock_model.py")


def classify_button(assessment: Assessment) -> None:
    help_text = (
        "Sends each peak's temperature, depth and gradient, and its heat flow where there is a stratigraphy. "
        "It takes the place of the table waiting to be classified on the Reservoirs page."
    )
    if st.button("Classify as reservoirs", icon=":material/category:", help=help_text):
        from ..reservoirs import send_to_classify

        with messages.explained():
            send_to_classify(
                reservoir_features(assessment), "Prospects", assessment.search.atlas.wells.synthetic
            )
            st.switch_page("pages/reservoirs.py")
