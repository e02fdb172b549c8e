"""Scores on boreholes that the models never saw."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.render.shallow.scores import (
    MODEL_NAMES,
    confusion_chart,
    coverage_sentence,
    curve_chart,
    depth_label,
    parity_chart,
    shown_scores,
)
from core.temperature.shallow.choice import MODELS, ShallowChoice
from core.temperature.shallow.mapping import ShallowMap
from core.temperature.shallow.saved import saved_choice, was_searched
from core.temperature.shallow.scores import class_curve, held_out, mae_by_model_c, warm_curve
from core.temperature.shallow.survey import Survey
from core.temperature.shallow.terrain import Terrain

from .. import controls, messages
from ..exports import csv_maker, export_menu, show_chart, show_table
from ..jobs import run_job
from ..state import project, units

_CASES = {"map": "Anywhere on the map", "site": "With its ground measured"}
_CASE_HELP = (
    "On the map, elevation and surface temperature are interpolated, unless a GeoTIFF gives the elevation. "
    "The paper scores the easier case, in which the new borehole brings its own."
)


def _unseen(
    name: str, label: str, survey: Survey, choices: list[ShallowChoice], known: tuple[str, ...], level: float
) -> pd.DataFrame | None:
    arguments = choices, known, level, was_searched(project())
    return run_job(name, label, (survey.key, arguments), partial(held_out, survey, *arguments))


def coverage_line(atlas: ShallowMap, choice: ShallowChoice) -> None:
    terrain = atlas.terrain
    unseen = _unseen(
        "shallow.coverage", "Measuring the coverage", terrain.survey, [choice], terrain.known, atlas.level
    )
    if unseen is not None:
        messages.info(coverage_sentence(unseen, atlas.level, units()))


def scores_view(terrain: Terrain, model: str, level: float, sidebar: DeltaGenerator) -> None:
    survey, shown = terrain.survey, units()
    with sidebar:
        case = controls.choice(
            "Score a new borehole", "shallow.score_case", _CASES, widget=st.radio, help=_CASE_HELP
        )
    known = survey.ground.facts if case == "site" else terrain.known
    choices = [saved_choice(project(), name) for name in MODELS]
    unseen = _unseen(
        "shallow.scores", "Scoring four models on unseen boreholes", survey, choices, known, level
    )
    if unseen is None:
        return
    split = (
        "The network came from the search, so the scores are on the one fifth that it never saw."
        if was_searched(project())
        else "Each fifth of the boreholes is predicted from the rest, on the same split for every model."
    )
    note = (
        f"{split} New borehole: {_CASES[case].lower()}. "
        f"Coverage and width are of the {level:.0%} interval. {survey.caption}"
    )
    best = mae_by_model_c(unseen)
    st.markdown(
        f"**{MODEL_NAMES[best.idxmin()]}** has the lowest error, {shown.difference.text(best.min(), 2)}. "
        "Map with any model by choosing it on the left."
    )
    show_table(shown_scores(unseen, shown), "Scores on unseen boreholes", survey.synthetic)
    messages.caption(note)
    depths = {float(depth_m): depth_label(rows, shown) for depth_m, rows in unseen.groupby("learned_m")}
    with st.container(horizontal=True, vertical_alignment="center"):
        depth_m = controls.segments("Depth scored", "shallow.score_depth_m", depths, max(depths))
        export_menu(
            "Predictions for unseen boreholes",
            csv_maker(unseen.assign(interval_level=level), survey.synthetic),
            "Export every prediction",
        )
    rows = unseen[unseen["learned_m"] == depth_m]
    own = rows[rows["model"] == model]
    charts = (
        parity_chart(own, shown),
        confusion_chart(own, shown),
        curve_chart(f"Naming the right class at {depths[depth_m]}", rows, class_curve),
        curve_chart(f"Finding the warmest quarter at {depths[depth_m]}", rows, warm_curve),
    )
    for column, chart in zip([*st.columns(2), *st.columns(2)], charts, strict=True):
        with column:
            show_chart(chart, f"{MODEL_NAMES[model]}. {note}" if chart is charts[1] else note, 420)
    st.caption("The figure beside each model is the area under its curve; 1 is perfect.")
