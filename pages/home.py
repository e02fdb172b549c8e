import streamlit as st

from core import ASSETS
from pages.widgets.studies import STUDIES

words, picture = st.columns([2, 3], gap="large")
with words:
    st.markdown(
        "From well tables and LAS files to temperature maps that say how sure they are. "
        "Every page opens on a synthetic example; start with **Wells** to bring your own data."
    )
    for study in STUDIES:
        with st.container(gap=None):
            st.page_link(study.page(), label=f"**{study.title}**")
            st.caption(study.answers)
picture.image(ASSETS / "home.jpg", alt="Temperature at 3 km in the synthetic basin", width="stretch")
