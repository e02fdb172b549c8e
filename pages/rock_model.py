import streamlit as st

from core.errors import listed
from core.render.section.view import FILLS, View
from core.render.style import for_markdown
from pages.widgets import controls, messages
from pages.widgets.rock_model import editing, sidebar
from pages.widgets.rock_model.measured import show_measured_logs
from pages.widgets.rock_model.network import show_network
from pages.widgets.rock_model.results import show_drawing, show_results, solved
from pages.widgets.rock_model.rocks import show_rocks
from pages.widgets.rock_model.tracing import tracing_controls
from pages.widgets.rock_model.training import show_training, training_controls
from pages.widgets.rock_model.wells import show_virtual_wells
from pages.widgets.state import project, units

PARTS = {
    "draw": "Draw",
    "results": "Results",
    "wells": "Virtual wells",
    "logs": "Measured logs",
    "rocks": "Rocks",
    "network": "Network",
    "train": "Train",
}

section = editing.current_section()
view = View.saved_in(project(), units())

with st.container(horizontal=True, vertical_alignment="center"):
    part = controls.segments("Part", "section.part", PARTS)
    made_up_rocks = [rock.name for rock in section.rocks_in_use if rock.synthetic]
    if part == "train":
        messages.synthetic_badge("Generated models.")
    elif section.synthetic:
        messages.synthetic_badge("Not a surveyed section.")
    elif made_up_rocks:
        messages.synthetic_badge(f"The values of {for_markdown(listed(made_up_rocks))}.")

if part == "train":
    with st.sidebar:
        recipes = training_controls()
    show_training(recipes, view)
else:
    tracing = None
    with st.sidebar:
        sidebar.section_choice(section)
        if part == "draw":
            fill = controls.choice("Colour by", "section.fill", FILLS)
        if part in ("draw", "results"):
            controls.toggle("Heat-flow arrows", "section.arrows")
        sidebar.time_slider(section)
        sidebar.condition_controls(section)
        sidebar.size_controls(section, view)
        if part == "draw":
            with st.expander("Trace over a picture"), messages.explained():
                tracing = tracing_controls(section, view)
        sidebar.display_controls()

    if part == "draw":
        show_drawing(section, view, fill, tracing)
    elif part == "rocks":
        show_rocks(section, view)
    elif part == "network":
        show_network(section, view)
    elif solution := solved(section):
        {"results": show_results, "wells": show_virtual_wells, "logs": show_measured_logs}[part](
            solution, view
        )
