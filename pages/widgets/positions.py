"""What a file does not say about its coordinates."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core.wells.coordinates import parse_crs
from core.wells.sources import X_AXES

from .binding import showing
from .uploads import ask


def position_controls(options: Any, key: str, save: Callable[..., None]) -> None:
    """Shows the `crs`, `x_axis`, `west` and `south` of the options, and passes a change to `save` by name."""

    def change(name: str, value: Any) -> None:
        if name == "crs" and (value := value.strip()):
            parse_crs(value)
        save(**{name: value})

    def bound(name: str) -> dict[str, Any]:
        return showing(f"{key}.{name}", getattr(options, name), partial(change, name))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Coordinate system", placeholder="Degrees, or e.g. EPSG:32617", **bound("crs"))
        if options.crs:
            help_text = "For projected coordinates that are headed only X and Y."
            ask(
                "X runs",
                f"{key}.x_axis",
                X_AXES,
                options.x_axis or None,
                lambda new: save(x_axis=new),
                help=help_text,
            )
        for side, label in (("west", "West longitudes"), ("south", "South latitudes")):
            st.checkbox(label, help="They are written without their minus sign.", **bound(side))
