import streamlit as st

from core.temperature.shallow.choice import NETWORKS
from core.temperature.shallow.saved import saved_choice, saved_level
from pages.widgets import controls
from pages.widgets.maps.choices import area_controls
from pages.widgets.shallow import data, scores, tuning, views
from pages.widgets.state import project, units

PICTURES = ("Surfaces", "Volume", "Maps")

view_controls, model_controls, data_controls = (st.sidebar.container() for _ in range(3))
with data_controls:
    depth_control = st.container()
    source, table = data.source_controls()

boreholes = data.chosen_boreholes(source, table)
if boreholes is None:
    st.stop()
view = controls.segments(
    "View", "shallow.view", [*PICTURES, "Scores", "Network search", "Swarm", "Boreholes"]
)

# Every control is drawn before any work, so that it is there to mend what cannot be done.
with depth_control:
    depths_m = data.learned_depths_control(boreholes)
if view in (*PICTURES, "Scores"):
    with model_controls:
        tuning.model_controls()
choice, level = saved_choice(project()), saved_level(project())
with st.sidebar:
    if choice.name in NETWORKS or view not in PICTURES:
        tuning.network_controls()
    if choice.name == "multitask-firefly" or view in ("Scores", "Swarm"):
        tuning.swarm_controls()
    data.terrain_controls()
    area_controls()

terrain = data.project_terrain(boreholes, depths_m)
if terrain and view in PICTURES:
    terrain = views.field_control(terrain, view_controls)
if terrain is None:
    st.stop()

match view:
    case "Scores":
        scores.scores_view(terrain, choice.name, level, view_controls)
    case "Network search":
        tuning.search_view(terrain.survey)
    case "Swarm":
        tuning.swarm_view(terrain.survey)
    case "Boreholes":
        data.boreholes_view(boreholes, terrain, units())
    case _ if atlas := views.project_atlas(terrain, choice, level):
        if view == "Surfaces":
            views.surfaces_view(atlas, view_controls)
        elif view == "Volume":
            views.volume_view(atlas, view_controls)
        else:
            views.map_view(atlas, choice, view_controls)
