import streamlit as st

from pages.widgets import controls
from pages.widgets.maps import choices, comparison, views
from pages.widgets.readings import project_wells, show_data_line

wells = project_wells()
if wells is None:
    st.stop()
show_data_line(wells)
view = controls.segments(
    "View", "maps.view", ["Map", "3D", "Section", "Model scores", "Model maps", "Log check"]
)

# The model's controls are drawn first, so that they are there to mend a model that cannot be fitted.
view_controls = st.sidebar.container()
with st.sidebar:
    if view in ("Map", "3D", "Section"):
        choices.model_control()
    else:
        compared = comparison.chosen_models(wells)
    choices.tuning_controls(wells)
    choices.area_controls()

if view == "Model scores":
    comparison.scores_view(wells, compared)
elif view == "Log check":
    comparison.logs_view(wells, compared)
elif atlas := choices.project_map(wells):
    match view:
        case "Map":
            with view_controls:
                request = views.layer_controls(atlas)
            views.map_view(atlas, request)
        case "3D":
            views.scene_view(atlas)
        case "Section":
            with view_controls:
                depth_m = views.depth_control(atlas)
            views.section_view(atlas, depth_m)
        case "Model maps":
            with view_controls:
                depth_m, threshold_c_km = views.depth_control(atlas), views.threshold_control()
            comparison.maps_view(atlas, compared, depth_m, threshold_c_km)
