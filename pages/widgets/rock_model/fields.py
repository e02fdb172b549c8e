"""Inputs for values that are kept inside something larger, such as the section, and not under a key."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.render.display import PLAIN, Shown

from .. import messages


def showing(key: str, value: object, answer: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and pass a new one to `answer`, which may refuse it."""
    key = f"section.field.{key}"
    st.session_state[key] = value
    return {"key": key, "on_change": messages.callback(lambda: answer(st.session_state[key]))}


def number(
    label: str,
    value: float,
    answer: Callable[[float], object],
    step: float,
    unit: Shown = PLAIN,
    **settings: Any,
) -> None:
    """Metric in and out. `step` is in the unit shown."""
    shown = float(f"{unit(float(value)):.7g}")
    arguments = showing(label, shown, lambda typed: answer(float(f"{unit.to_metric(typed):.12g}")))
    st.number_input(unit.label(label), step=float(step), format="%.7g", **arguments, **settings)
