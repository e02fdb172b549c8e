"""The target and the assumptions. Each use keeps its own temperature and its own assumptions."""

from typing import Any

import streamlit as st

from core.prospects.assessment import RANKINGS
from core.prospects.assumptions import ASSUMPTIONS, Range, default_assumptions
from core.prospects.saved import assumption_key, saved_changes
from core.prospects.target import (
    CONFIDENCE_LIMITS,
    DEFAULT_CONFIDENCE,
    DEPTH_LIMITS_M,
    TEMPERATURE_LIMITS_C,
    USES,
    Target,
)
from core.render.charts import round_step
from core.render.display import PERCENT
from core.render.prospects.tables import assumption_unit

from .. import controls, messages
from ..state import project, units

DEPTH_KEY = "prospects.depth_m"
DEFAULT_DEPTH_M = 2000.0
_ANY_NUMBER = 1e7  # the boxes take anything, so that an impossible value is refused by name


def target_controls() -> Target:
    shown = units()
    titles = {name: use.title for name, use in USES.items()}
    use = controls.segments("Use", "prospects.use", titles, label_visibility="visible", width="stretch")
    temperature_c = controls.number(
        "Temperature wanted",
        f"prospects.{use}.target_c",
        USES[use].target_c,
        *TEMPERATURE_LIMITS_C,
        5.0,
        unit=shown.temperature,
        help="Each use starts from a typical temperature; type your own.",
    )
    depth_m = controls.number(
        "Deepest you would drill", DEPTH_KEY, DEFAULT_DEPTH_M, *DEPTH_LIMITS_M, 100.0, unit=shown.length
    )
    confidence = controls.number(
        "Confidence",
        "prospects.confidence",
        DEFAULT_CONFIDENCE,
        *CONFIDENCE_LIMITS,
        0.01,
        unit=PERCENT,
        slider=True,
        help="The least chance that a new well in a prospect reads that temperature at that depth.",
    )
    return Target(temperature_c, depth_m, confidence, use)


def ranking_control() -> str:
    help_text = "Assured is what a peak reaches with your confidence. Power favours large areas."
    return controls.choice("Rank by", "prospects.rank_by", RANKINGS, help=help_text)


def assumption_editor(target: Target) -> None:
    defaults = default_assumptions(target)
    current = defaults | saved_changes(project(), target)

    def box(name: str, part: str, label: str, **settings: Any) -> None:
        value, unit = float(getattr(current[name], part)), assumption_unit(name, units())
        key, step = assumption_key(target, name, part), round_step(defaults[name].likely, 20)
        controls.number(label, key, value, -_ANY_NUMBER, _ANY_NUMBER, step, unit=unit, **settings)

    def forget() -> None:
        for name in current:
            for part in Range._fields:
                project().set(assumption_key(target, name, part), None)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Assumptions**", width="content")
        st.caption("Generic values for a sedimentary aquifer; replace them with your own.", width="stretch")
        st.button(
            "Back to defaults",
            on_click=messages.callback(forget),
            disabled=not saved_changes(project(), target),
        )
    ranged, single = st.columns([3, 1], gap="large")
    for column, heading in zip(ranged.columns([3, 2, 2, 2])[1:], ("Least", "Likeliest", "Most"), strict=True):
        column.caption(heading)
    for name in current:
        assumption = ASSUMPTIONS[name]
        if not assumption.uncertain:
            with single:
                box(name, "likely", assumption.label, help=assumption.meaning)
            continue
        title, *cells = ranged.columns([3, 2, 2, 2], vertical_alignment="center")
        title.markdown(assumption_unit(name, units()).label(assumption.label), help=assumption.meaning)
        for cell, part in zip(cells, Range._fields, strict=True):
            with cell:
                box(name, part, f"{assumption.label}, {part}", label_visibility="collapsed")
