"""What surrounds every page: the project menu, the unit switch and the net for bad input."""

import functools
from typing import Any

import streamlit as st

from core import ASSETS
from core.render.style import file_stem, for_markdown

from . import controls, messages
from .changes import wait_for_changes
from .downloading import download_button, forget_downloads
from .recovery import recoverable
from .state import load_project, project, switch_project, workspace
from .uploads import ask, drop_zone


@functools.cache
def _page_fittings() -> str:
    css, script = ((ASSETS / name).read_text("utf-8") for name in ("page.css", "decimal_comma.js"))
    return f"<i id=fittings></i><style>{css}</style><script>{script}</script>"


def run_page(page: Any) -> None:
    st.set_page_config(page_title=f"{page.title} · Hotrock")
    if _sign_in_needed():
        st.title("Hotrock")
        st.button("Sign in", type="primary", on_click=st.login)
        return
    wait_for_changes()
    forget_downloads()
    load_project()
    st.html(_page_fittings(), unsafe_allow_javascript=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Hotrock" if page.title == "Home" else page.title, anchor=False, width="stretch")
        controls.toggle("°F and feet", "imperial")
        with st.popover(for_markdown(project().name[:30]), icon=":material/folder_open:", key="project.menu"):
            _project_menu()
    messages.show_deferred()
    with recoverable(), messages.explained():
        page.run()


def _sign_in_needed() -> bool:
    return st.user.get("is_logged_in") is False  # the key exists only where sign-in is set up


def _project_menu() -> None:
    mine, current = workspace(), project()
    controls.text("Project name", "name", current.name, max_chars=80)
    st.caption("Everything is saved as you work.")
    if len(projects := mine.projects()) > 1:
        names = {each.id: each.name for each in projects}
        ask(
            "Switch to",
            "project.switch",
            names,
            current.id,
            lambda chosen: switch_project(mine.choose(mine.open(chosen))),
        )
    with st.container(horizontal=True):
        create = messages.callback(lambda: switch_project(mine.create(f"Project {len(projects) + 1}")))
        st.button("New project", icon=":material/add:", on_click=create)
        file_name = f"{file_stem(current.name)}.hotrock"
        download_button(
            "Download project", current.to_archive, file_name, "project.download", icon=":material/download:"
        )
    drop_zone(
        "Open a downloaded project",
        "project.open",
        lambda files: switch_project(mine.open_archive(files[0][1], files[0][0])),
    )
    with st.expander(
        f"Delete {for_markdown(current.name)}", key=f"project.delete.{current.id}"
    ):  # shuts afterwards
        st.caption("Its uploads, settings and drawings are erased for good.")
        st.button(
            "Delete for good",
            f"project.erase.{current.id}",
            icon=":material/delete:",
            on_click=messages.callback(lambda: mine.delete(current)),
        )
    if st.user.get("is_logged_in"):
        st.button("Sign out", on_click=st.logout)
