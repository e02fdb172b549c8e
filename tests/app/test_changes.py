"""Streamlit stops a run when the next click comes. A change that is under way must still be saved."""

import threading

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.testing.v1 import AppTest

from core.store.project import Project
from pages.widgets.changes import Changes
from tests.app.driver import open_page, saved_project


def test_a_change_in_several_steps_is_finished_before_the_run_stops(monkeypatch):
    app, put_file = open_page("conductivity"), Project.put_file

    def clicked_meanwhile(project, data):
        get_script_run_ctx().script_requests.request_stop()
        return put_file(project, data)

    monkeypatch.setattr(Project, "put_file", clicked_meanwhile)
    [zone] = [each for each in app.file_uploader if each.label.startswith("Lab samples")]
    zone.upload("lab.csv", b"a,b\n1,2\n").run()
    assert [file["name"] for file in saved_project().everything().values()] == ["lab.csv"]


def test_a_change_waits_for_the_one_before_it():
    def page():
        import streamlit as st

        from pages.widgets.changes import whole_change

        with whole_change():
            st.session_state["order"].append("second")

    app, order, first_done = AppTest.from_function(page, default_timeout=60), [], threading.Event()
    app.session_state["order"], app.session_state["changes"] = order, Changes(first_done)
    threading.Timer(0.5, lambda: (order.append("first"), first_done.set())).start()
    app.run()
    assert order == ["first", "second"]
