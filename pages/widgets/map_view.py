"""A map on a page, with its legend, basemap choice and export menu."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.render.maps.deck import deck_map
from core.render.maps.files import MAP_KINDS, map_file
from core.render.maps.picture import MapPicture
from core.render.maps.web import legend_html
from core.render.style import for_markdown

from . import controls, messages
from .exports import export_menu

_BASEMAPS = {"plain": "Plain", "street": "Street (online)", "terrain": "Terrain (online)"}


def show_map(
    picture: MapPicture,
    key: str,
    *,
    on_click: Callable[[float, float], object] | None = None,
    make_file: Callable[..., bytes | str] = map_file,
    width_px: int = 640,
    height_px: int = 500,
) -> None:
    """`on_click` gets a longitude and latitude. `width_px` is the least that the map is given."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**{for_markdown(picture.title)}**", width="stretch")
        with st.popover("View", icon=":material/layers:", type="tertiary", key=f"{key}.options"):
            basemap = controls.choice(
                "Basemap",
                f"{key}.basemap",
                _BASEMAPS,
                widget=st.radio,
                help="Online maps fetch tiles of this area from OpenStreetMap or OpenTopoMap.",
            )
            show_wells = controls.toggle("Wells", f"{key}.wells", True, disabled=basemap != "plain")
        export_menu(
            picture.title,
            {kind: partial(make_file, picture, kind) for kind in MAP_KINDS},
            "Export map",
            type="primary",
        )
        st.space(30 if width_px > 450 else 70)  # the map's own buttons float here
    if basemap != "plain":
        from core.render.maps.leaflet import leaflet_html

        st.iframe(leaflet_html(picture, basemap), height=height_px + 40, alt=picture.title)
        return
    # The key follows the area, so that the view is kept for a new depth and reset for new data.
    chart_key = f"{key}.deck.{hash(picture.grid.outline_km.bounds)}"

    def clicked() -> None:
        for objects in st.session_state[chart_key].selection.objects.values():
            if objects and on_click:
                on_click(*objects[0]["at"])

    deck = deck_map(picture, width_px, height_px, show_wells)
    st.pydeck_chart(
        deck, height=height_px, key=chart_key, on_select=messages.callback(clicked), alt=picture.title
    )
    st.html(legend_html(picture))
