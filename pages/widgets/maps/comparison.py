"""The models side by side: scores, maps, and logs kept out of training."""

from functools import partial

import streamlit as st

from core.errors import InputError
from core.progress import Progress
from core.render import validation as drawings
from core.render.maps.picture import MapPicture
from core.temperature.layer import Layer, agreement_layer, difference_layer
from core.temperature.layers import LayerRequest, make_layer
from core.temperature.log_check import check_logs, logged_wells
from core.temperature.mapping import Extent, ModelChoice, TemperatureMap, map_temperatures
from core.temperature.models import MAPPING_MODELS, short_title
from core.temperature.validation import BASELINE, compare_models, predictor_importance, with_baseline
from core.wells.study import WellData

from .. import controls, messages
from ..exports import show_chart, show_panels, show_table
from ..jobs import run_job
from ..map_view import show_map
from ..state import project, units
from .views import show_regions

_TITLES = {name: short_title(name) for name in MAPPING_MODELS}


def chosen_models(wells: WellData) -> list[ModelChoice]:
    names = controls.several("Models to compare", "maps.compared", _TITLES, MAPPING_MODELS)
    return [ModelChoice.saved_in(project(), wells, name) for name in names or ["auto"]]


def scores_view(wells: WellData, choices: list[ModelChoice]) -> None:
    st.caption(
        "Each model is scored only on readings that it never saw, "
        "in three ways, beside a single mean gradient."
    )
    choices = with_baseline(choices)
    comparison = run_job(
        "maps.compare",
        "Comparing",
        (wells.key, choices),
        partial(compare_models, wells, choices),
        start_label="Score the models",
    )
    if comparison is None:
        return
    for note in comparison.notes:
        messages.info(note)
    scores, note = comparison.scores(), f"{wells.caption} Whiskers are the standard deviation between folds."
    for column, scheme in zip(st.columns(3), comparison.schemes, strict=False):
        column.caption(scheme.meaning)
    show_panels(drawings.score_panels(comparison, scores, units()), note, 280)
    with st.container(horizontal=True):
        scheme_name = controls.choice(
            "Held out",
            "maps.scheme",
            {scheme.name: units().worded(scheme.title) for scheme in comparison.schemes},
        )
        scored = scores["model"][scores["scheme"] == scheme_name]
        model = controls.choice("Look closer at", "maps.examined", {name: _TITLES[name] for name in scored})
    show_table(drawings.score_table(scores, scheme_name, units()), "Scores", wells.synthetic)
    show_panels(drawings.diagnosis_panels(comparison, scheme_name, model, units()), wells.caption, 360)
    tests, importance = st.columns([3, 2], gap="large")
    with tests:
        st.markdown(
            "**Paired t-tests**",
            help="On the MAE of the same folds, corrected for the training data that folds share.",
        )
        if len(table := drawings.paired_test_table(comparison, scheme_name, units())):
            show_table(table, "Paired tests", wells.synthetic, height=260 if len(table) > 6 else "content")
        else:
            st.caption("A test needs two models and several folds; the deepest readings are a single split.")
    with importance:
        choice = ModelChoice.saved_in(project(), wells, model)
        rises = run_job(
            "maps.importance",
            "Shuffling the inputs",
            (wells.key, choice),
            partial(predictor_importance, wells, choice),
        )
        if rises is not None:
            show_chart(drawings.importance_chart(rises, model, units()), wells.caption, 290)


def maps_view(
    atlas: TemperatureMap, choices: list[ModelChoice], depth_m: float, threshold_c_km: float
) -> None:
    wells, extent = atlas.wells, Extent.saved_in(project())
    choices = [choice for choice in choices if choice.name != BASELINE]
    if len(choices) < 2:
        raise InputError("Choose two or more models on the left, other than the baseline.")

    def map_all(progress: Progress) -> dict[str, TemperatureMap | InputError]:
        maps: dict[str, TemperatureMap | InputError] = {}
        for choice, part in progress.each(choices):
            try:
                maps[choice.name] = map_temperatures(wells, choice, extent, part)
            except InputError as problem:
                maps[choice.name] = problem
        return maps

    found = run_job("maps.all", "Mapping with each model", (wells.key, choices, extent), map_all)
    if found is None:
        return
    maps = {name: each for name, each in found.items() if isinstance(each, TemperatureMap)}
    for problem in (each for each in found.values() if isinstance(each, InputError)):
        messages.info(problem)
    titles = {name: _TITLES[name] for name in maps}
    with st.container(horizontal=True):
        shown = controls.choice(
            "Show", "maps.versus", ["Where the models agree", "One model's regions", "Difference between two"]
        )
        first = controls.choice("Model", "maps.first", titles, disabled=shown.startswith("Where"))
        second = controls.choice(
            "Minus", "maps.second", titles, list(titles)[-1], disabled=not shown.startswith("Diff")
        )
    regions, at_depth = (
        LayerRequest("regions", threshold_c_km=threshold_c_km),
        LayerRequest("temperature", depth_m),
    )
    layer: Layer
    if shown.startswith("Where"):
        layer, caption = (
            agreement_layer([make_layer(each, regions) for each in maps.values()]),
            f"{wells.caption} Models: {', '.join(titles.values())}.",
        )
    elif shown.startswith("One"):
        layer, caption = make_layer(maps[first], regions), maps[first].caption
    else:
        layer = difference_layer(
            make_layer(maps[first], at_depth),
            make_layer(maps[second], at_depth),
            (titles[first], titles[second]),
        )
        caption = wells.caption
    name = "All models agree" if shown.startswith("Where") else "Above the threshold"
    show_map(
        MapPicture(layer, caption, units(), wells.synthetic, regions_name=name),
        "maps.versus_map",
        width_px=900,
        height_px=460,
    )
    messages.caption(caption)
    if layer.regions_km is not None:
        show_regions(layer, wells.synthetic)


def logs_view(wells: WellData, choices: list[ModelChoice]) -> None:
    choices = [choice for choice in choices if choice.name != BASELINE] or choices
    st.caption(
        "Wells with temperature logs are taken out, each model is trained without them, "
        "and its profile is laid over the log."
    )
    start = "Check against the logs" if logged_wells(wells.readings) else None
    check = run_job(
        "maps.logs",
        "Training without the logs",
        (wells.key, choices),
        partial(check_logs, wells, choices),
        start_label=start,
    )
    if check is None:
        return
    show_table(
        drawings.log_error_table(check, units(), by_well=False), "Mean errors on the logs", wells.synthetic
    )
    names = list(check.errors["well"].unique())
    shown = controls.several("Logs", "maps.logs_shown", names, names[:3], max_selections=12) or names[:3]
    show_panels(drawings.log_panels(check, shown, units()), wells.caption, 470)
    with st.expander("Errors of each log"):
        show_table(
            drawings.log_error_table(check, units(), by_well=True), "Errors of each log", wells.synthetic
        )
