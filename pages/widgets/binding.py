"""Widgets that show a saved value, and pass on the user's changes to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from .messages import callback


def showing(
    key: str, value: object, answer: Callable[[Any], object], options: Iterable[Any] | None = None
) -> dict[str, Any]:
    """Arguments for any Streamlit widget. `answer` gets each new value, and may refuse it.

    With every click the browser sends all that it shows, which may be out of date: 2,000 m would come back
    as 2,000 ft. So where we change the value, or the labels of the `options`, a new widget takes over.
    """
    labels = _labels(options or ())
    turn, last_labels = st.session_state.get(turn_key := f"{key}#", (0, labels))
    if st.session_state.get(_key_at(key, turn), value) != value or labels != last_labels:
        turn += 1
    st.session_state[turn_key] = turn, labels
    st.session_state[widget_key := _key_at(key, turn)] = value

    def changed() -> None:
        if st.session_state[turn_key][0] == turn:
            answer(st.session_state[widget_key])

    arguments = {"key": widget_key, "on_change": callback(changed)}
    return arguments if options is None else arguments | {"options": list(options), "format_func": labels.get}


def _key_at(key: str, turn: int) -> str:
    return f"{key}#{turn}" if turn else key


def _labels(options: Iterable[Any]) -> dict[Any, str]:
    """`options` may map to their labels. Namesakes are numbered, as the browser answers with the label."""
    labels, counts = {}, Counter[str]()
    for value in sorted(options, key=str):
        counts[label := options[value] if isinstance(options, Mapping) else str(value)] += 1
        labels[value] = label if counts[label] == 1 else f"{label} [{counts[label]}]"
    return labels
