"""Runs pages without a browser."""

import time

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from core import ROOT
from core.store.workspace import Workspace

OWNER = "tester"
PagesManager.is_pages_directory_enabled = False  # or AppTest skips app.py, and with it the frame


def saved_project():
    """The project that `open_page` shows; fill it first to stand in for uploads."""
    return Workspace(f"browser:{OWNER}").open()


def save_upload(key, name, data):
    project = saved_project()
    project.set(key, {"name": name, "digest": project.put_file(data)})


def open_page(name, may_fail=False):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.session_state["hotrock_owner"] = OWNER
    return settle(app.switch_page(f"pages/{name}.py"), may_fail)


def failed(app):
    return any(error.value.startswith("This page stopped") for error in app.error)


def settle(app, may_fail=False):
    """Run until no job is left, and fail on a traceback."""
    deadline = time.monotonic() + 120
    while any(button.label == "Cancel" for button in app.run().button):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    assert not app.exception, app.exception[0].stack_trace
    assert may_fail or not failed(app), "the page failed; see the captured log"
    return app
