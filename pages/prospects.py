from functools import partial

import streamlit as st

from core.errors import InputError
from core.prospects import assess, find_prospects
from core.prospects.saved import saved_changes
from core.render.prospects.figures import MAP_LAYERS
from core.temperature.mapping import Extent, ModelChoice
from pages.widgets import controls, messages
from pages.widgets.jobs import run_job
from pages.widgets.maps.choices import model_control, project_map
from pages.widgets.prospects import choices, views
from pages.widgets.prospects.downloads import downloads_view
from pages.widgets.readings import project_wells, show_data_line
from pages.widgets.state import project

wells = project_wells()
if wells is None:
    st.stop()
show_data_line(wells)
view = controls.segments("View", views.VIEW_KEY, views.VIEWS)

with st.sidebar:
    target = choices.target_controls()
    rank_by = choices.ranking_control()
    if view == views.RANKING:
        layer_name = controls.choice("Map", "prospects.layer", MAP_LAYERS)
    with st.expander("Temperature model"):
        model_control()
        st.caption("The model and the mapped area are those of the Temperature maps page.")

atlas = project_map(wells)
if atlas is None:
    st.stop()
search = run_job(
    "prospects.search",
    "Finding prospects",
    (wells.key, ModelChoice.saved_in(project(), wells), Extent.saved_in(project()), target),
    partial(find_prospects, atlas, target),
)
if search is None:
    st.stop()

# Results go above the assumptions, which keep their place, and so the cursor, when one is refused.
results = st.container()
try:
    assessment = assess(search, saved_changes(project(), target), rank_by)
except InputError as problem:
    with results:
        messages.error(problem)
    choices.assumption_editor(target)
    st.stop()

with results:
    match view:
        case views.RANKING:
            views.ranking_view(assessment, layer_name)
        case views.DETAIL | views.HEAT if not assessment.ranked:
            views.show_finding(assessment)
        case views.DETAIL:
            views.detail_view(assessment)
        case views.HEAT:
            views.heat_view(assessment)
        case views.NEXT:
            views.next_measurement_view(assessment)
        case views.REPORT:
            downloads_view(assessment)
if view == views.HEAT:
    choices.assumption_editor(target)
