"""The open project, which is the truth: a reload erases everything else."""

import streamlit as st

from core.render.display import IMPERIAL, METRIC, UnitSystem
from core.store.project import Project
from core.store.workspace import Workspace

from .identity import owner


def workspace() -> Workspace:
    return Workspace(owner())


def load_project() -> None:
    """Read the project from disk; the frame does so once for each run."""
    current = st.session_state.get("project")
    st.session_state["project"] = workspace().open(current and current.id)


def switch_project(chosen: Project) -> None:
    st.session_state["project"] = chosen


def project() -> Project:
    if "project" not in st.session_state:
        load_project()
    return st.session_state["project"]


def units() -> UnitSystem:
    return IMPERIAL if project().get("imperial") else METRIC
