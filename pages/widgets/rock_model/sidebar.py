"""The choice of section, and its conditions, size and display."""

from dataclasses import replace

import streamlit as st

from core.render.display import HEAT_FLOW
from core.render.section.view import View, time_text
from core.section import limits
from core.section.anomaly import GEOTHERMS, Geotherm
from core.section.conditions import PAPER_CONDITIONS, STARTS
from core.section.document import read_section
from core.section.limits import MAX_FILE_BYTES
from core.section.model import Section
from core.section.presets import CRUST, blank_section, presets

from .. import controls, messages
from ..state import project, units
from ..uploads import ask, drop_zone
from . import editing
from .editing import change, change_conditions
from .fields import number, showing

SLIDER_YEARS = [factor * 10.0**power for power in range(4, 8) for factor in (1, 2, 3, 4, 6)]
STEADY = float("inf")


def section_choice(section: Section) -> None:
    shelf = editing.shelf()
    ask("Section", "section.choice", shelf.names(), shelf.current_id, lambda key: editing.shelf().open(key))

    def add_copy(original: Section) -> None:
        editing.add_section(lambda name: replace(original, name=name), original.name)

    with st.container(horizontal=True, gap="xsmall"):
        new = messages.callback(lambda: editing.add_section(blank_section, "My section"))
        st.button("New", icon=":material/add:", on_click=new)
        with st.popover("Manage", key="section.manage"):
            renaming = showing("name", section.name, lambda name: change(name=name))
            st.text_input("Name", max_chars=limits.MAX_NAME_LETTERS, **renaming)
            st.toggle(
                "Label as a synthetic example",
                help="Turn this off once the drawing shows a real place.",
                **showing("synthetic", section.synthetic, lambda on: change(synthetic=on)),
            )
            copy = messages.callback(lambda: add_copy(section))
            st.button("Make a copy", icon=":material/content_copy:", on_click=copy)
            drop_zone(
                "Open a section file (JSON)",
                "section.open",
                lambda files: add_copy(read_section(*files[0][::-1])),
                max_upload_size=MAX_FILE_BYTES // 2**20,
            )
            if example := presets().get(shelf.current_id):
                restore = messages.callback(lambda: editing.save(example))
                if shelf.current_id in shelf.edited:
                    with st.expander("Restore the example"):
                        st.button("Discard my changes to it", icon=":material/history:", on_click=restore)
            else:
                with st.expander("Delete this section"):
                    delete = messages.callback(lambda: editing.shelf().delete())
                    st.button("Delete the section for good", icon=":material/delete:", on_click=delete)


def time_slider(section: Section) -> None:
    years = STEADY if section.conditions.years is None else section.conditions.years
    st.select_slider(
        "Time",
        sorted({*SLIDER_YEARS, years, STEADY}),
        format_func=lambda each: time_text(None if each == STEADY else each),
        help="Since the start. Old, quiet crust is in the steady state; 16 km of rock takes about "
        "10 million years to reach it.",
        **showing("time", years, lambda each: change_conditions(years=None if each == STEADY else each)),
    )


def condition_controls(section: Section) -> None:
    given, temperature = section.conditions, units().temperature
    number(
        "Surface temperature",
        given.surface_c,
        lambda value: change_conditions(surface_c=value),
        1,
        temperature,
    )

    def hold_base(kind: str) -> None:
        by_flow = kind == "Heat flow"
        crustal_c = min(round(given.surface_c + 0.03 * section.depth_m), limits.BASE_TEMPERATURE.high)
        last = {"base_c": crustal_c, "base_heat_flow_mw_m2": CRUST.base_heat_flow_mw_m2}
        for earlier in editing.history().past:
            last |= {key: value for key in last if (value := getattr(earlier.conditions, key)) is not None}
        change_conditions(**last | {"base_c" if by_flow else "base_heat_flow_mw_m2": None})

    kinds = ["Temperature", "Heat flow"]
    st.segmented_control(
        "At the base", kinds, required=True, **showing("base", kinds[given.base_c is None], hold_base)
    )
    if given.base_c is None:
        flow = given.base_heat_flow_mw_m2 or 0
        number(
            "Basal heat flow", flow, lambda value: change_conditions(base_heat_flow_mw_m2=value), 5, HEAT_FLOW
        )
    else:
        number(
            "Basal temperature", given.base_c, lambda value: change_conditions(base_c=value), 10, temperature
        )
    st.toggle(
        "Heat production",
        help="Radioactive heat from the rocks, as given under Rocks.",
        **showing("production", given.heat_production, lambda on: change_conditions(heat_production=on)),
    )
    with st.expander("Start and exact time"):
        st.radio(
            "Start",
            STARTS,
            format_func=str.capitalize,
            captions=["All at the surface temperature", "Rising evenly with depth"],
            disabled=given.years is None,
            **showing("start", given.start, lambda start: change_conditions(start=start)),
        )
        if given.years is not None:
            number("Years since the start", given.years, lambda years: change_conditions(years=years), 10_000)
        st.button(
            "Use the paper's conditions",
            help="20 °C at the surface and 800 °C at the base, 600,000 years after a cold start, "
            "with no heat production.",
            on_click=messages.callback(lambda: change(conditions=PAPER_CONDITIONS)),
            disabled=given == PAPER_CONDITIONS,
        )


def size_controls(section: Section, view: View) -> None:
    with st.expander("Size and grid"):
        number("Width", section.width_m, editing.change_width, 1, view.length)
        number("Depth", section.depth_m, lambda value: change(depth_m=value), 1, view.length)
        number("Rows of cells", section.rows, lambda value: change(rows=value), 20)
        number("Columns of cells", section.columns, lambda value: change(columns=value), 20)
        width, height = map(
            view.units.length.text, (section.width_m / section.columns, section.depth_m / section.rows)
        )
        st.caption(f"A cell is {width} wide and {height} tall. Thinner faults and beds still count.")


def display_controls() -> None:
    with st.expander("Isotherms and anomaly"):
        symbol = units().temperature.symbol
        steps = {0: "Automatic", **{step: f"{step} {symbol}" for step in (2, 5, 10, 20, 25, 50, 100)}}
        controls.choice("Isotherms every", "section.isotherms", steps, help="At most 100 are drawn.")
        controls.choice(
            "Anomaly against",
            "section.geotherm",
            {kind: text.capitalize() for kind, text in GEOTHERMS.items()},
            help="One average rock: the same conditions, with the section's rocks evenly mixed.",
        )
        if project().get("section.geotherm") == "gradient":
            controls.number(
                "Gradient", "section.gradient_c_km", Geotherm.gradient_c_km, 0, 500, 1, unit=units().gradient
            )
