"""Inputs for values that are kept inside something larger, such as the section, and not under a key."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.render.display import PLAIN, Shown

from .. import binding


def showing(key: str, value: object, answer: Callable[[Any], object]) -> dict[str, Any]:
    return binding.showing(f"section.field.{key}", value, answer)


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
