"""Controls whose values live in the project, under keys such as 'maps.depth_m'.

Numbers go in and come out in metric units, and are shown in `unit`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st

from core.render.charts import round_step
from core.render.display import PLAIN, Shown

from .binding import showing
from .state import project

Option = TypeVar("Option")
Number = TypeVar("Number", int, float)


def bound(
    key: str,
    shown: object,
    to_saved: Callable[[Any], Any] = lambda value: value,
    options: Iterable[Any] | None = None,
) -> dict[str, Any]:
    """Arguments that make any Streamlit widget show `shown`, and save its changes under `key`."""
    return showing(key, shown, lambda value: project().set(key, to_saved(value)), options)


def choice(
    label: str,
    key: str,
    options: Iterable[Option] | Mapping[Option, str],
    default: Option | None = None,
    *,
    widget: Callable[..., Any] = st.selectbox,
    **settings: Any,
) -> Option:
    """One of the options, which may map to their labels. `widget` may be `st.radio`."""
    values = list(options)
    saved = project().get(key)
    current = saved if saved in values else default if default in values else values[0]
    widget(label, **bound(key, current, options=options), **settings)
    return current


def segments(
    label: str,
    key: str,
    options: Iterable[Option] | Mapping[Option, str],
    default: Option | None = None,
    **settings: Any,
) -> Option:
    """A row of buttons. Unlike `st.tabs`, it lets the page compute only the part on view."""
    settings.setdefault("label_visibility", "collapsed")
    return choice(label, key, options, default, widget=st.segmented_control, required=True, **settings)


def several(
    label: str,
    key: str,
    options: Iterable[Option] | Mapping[Option, str],
    default: Iterable[Option] = (),
    **settings: Any,
) -> list[Option]:
    values = list(options)
    saved = project().get(key)
    current = [value for value in (saved if isinstance(saved, list) else default) if value in values]
    st.multiselect(label, **bound(key, current, options=options), **settings)
    return current


def toggle(label: str, key: str, default: bool = False, **settings: Any) -> bool:
    return st.toggle(label, **bound(key, bool(project().get(key, default))), **settings)


def text(label: str, key: str, default: str = "", **settings: Any) -> str:
    return st.text_input(label, **bound(key, str(project().get(key, default))), **settings)


def number(
    label: str,
    key: str,
    default: Number,
    low: Number,
    high: Number,
    step: Number | None = None,
    *,
    unit: Shown = PLAIN,
    slider: bool = False,
    **settings: Any,
) -> Number:
    """A typed or slid number; an int `default` gives ints."""
    kind = type(default)
    saved = project().get(key)
    value = kind(min(max(saved if isinstance(saved, int | float) else default, low), high))
    shown: list[Any] = [kind(float(f"{each:.12g}")) for each in (low, high, value)] + [step and kind(step)]
    if (unit.scale, unit.offset) != (1, 0):
        shown = [float(f"{unit(float(each)):.5g}") for each in shown[:3]] + [
            step and round_step(step * unit.scale, 1)
        ]
        if slider and step:  # a slider counts its steps from its low end
            shown[0] = min(shown[2], shown[3] * -(-shown[0] // shown[3]))
    if isinstance(shown[2], float):
        settings.setdefault("format", "%g" if unit.scale == 1 else "%.0f" if (shown[3] or 0) >= 5 else "%.4g")
    widget: Any = st.slider if slider else st.number_input
    saving = bound(
        key, shown[2], lambda typed: round(unit.to_metric(typed)) if kind is int else unit.to_metric(typed)
    )
    widget(unit.label(label), shown[0], shown[1], step=shown[3], **saving, **settings)
    return value
