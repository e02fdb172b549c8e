"""Navigation. Start it with `hotrock`, or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from core import ASSETS
from core.threads import tame_native_threads
from pages.widgets.identity import OwnerCookie
from pages.widgets.plotly_script import PLOTLY_ROUTE
from pages.widgets.preloading import ChartPreloading
from pages.widgets.studies import HOME, STUDIES

tame_native_threads()


def main() -> None:
    from pages.widgets.frame import run_page

    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=270)
    pages = [HOME.page(default=True, url_path="start"), *(study.page() for study in STUDIES)]
    run_page(st.navigation([*pages, HOME.page(visibility="hidden")], position="top"))  # / and /home alike


app = st.App(main, routes=[PLOTLY_ROUTE], middleware=[Middleware(OwnerCookie), Middleware(ChartPreloading)])

if __name__ == "__main__":
    main()
