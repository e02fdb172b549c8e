"""Step 2: the classes, the evidence for them, and their rank."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core.errors import counted
from core.render.reservoirs import clusters, scenes, tables
from core.render.reservoirs.naming import source_note
from core.render.style import for_markdown
from core.reservoirs import Classes, Reservoirs, compare_methods, rank_classes, saved
from core.reservoirs.clustering import METHODS
from core.reservoirs.dataset import MAX_CLASSES
from core.reservoirs.ranking import MAX_WEIGHT, default_weight, rank_basis

from .. import controls, messages
from ..exports import csv_maker, export_menu, image_makers, show_chart, show_panels, show_plotly, show_table
from ..jobs import run_job
from ..state import project, units
from . import shared

_HEIGHT_PX = 420


def sidebar(rows: Reservoirs) -> None:
    if rows.label:
        messages.caption(f"Your column '{rows.label}' replaces the clustering. Change that in the Data step.")
    elif controls.choice("Method", saved.METHOD, METHODS) == "dbscan":
        st.caption("DBSCAN finds its own number of classes.")
    elif not controls.toggle(
        "Suggested number of classes", saved.SUGGESTED, True, help="The one with the best silhouette."
    ):
        controls.number("Number of classes", saved.COUNT, saved.DEFAULT_COUNT, 2, MAX_CLASSES, 1)
    with st.expander("Weights of the rank"):
        st.caption("Above zero, more is better. Below zero, less is better.")
        for feature in rows.features:
            label, key = for_markdown(feature.label), saved.weight_key(feature)
            controls.number(label, key, default_weight(feature), -MAX_WEIGHT, MAX_WEIGHT, 0.5, slider=True)


def show(classes: Classes) -> None:
    rows = classes.reservoirs
    if warnings := classes.warnings():
        messages.warning(" ".join(warnings))
    weights = saved.weights(project(), rows)
    ranking = rank_classes(classes, weights)
    views = {
        "Classes": True,
        "Class means": True,
        "Evidence": classes.evidence,
        "Formations": "formation" in rows.about,
        "Map": scenes.placed(classes),
        "Members": True,
    }
    note = " ".join([source_note(rows), *warnings])
    match controls.segments("View", "reservoirs.cluster_view", [view for view in views if views[view]]):
        case "Classes":
            _show_ranking(classes, ranking, weights)
            _show_scatters(classes, note)
        case "Class means":
            _show_means(classes, note)
        case "Evidence":
            _show_evidence(classes, note)
        case "Formations":
            show_chart(clusters.formation_chart(classes), note, 480)
            show_table(tables.formation_table(classes), "Counts by formation", rows.synthetic)
        case "Map":
            show_chart(scenes.map_chart(classes), note, 560, scenes.MAP_TITLE)
            if unplaced := len(rows) - scenes.placed(classes):
                messages.caption(
                    f"Not on the map: {counted(unplaced, 'reservoir')} without readable coordinates."
                )
        case "Members":
            show_table(
                tables.member_table(classes, ranking, units()), "Classes of the reservoirs", rows.synthetic
            )


def _show_ranking(classes: Classes, ranking: pd.DataFrame, weights: np.ndarray) -> None:
    config = st.column_config
    shared.show_scores(
        tables.ranking_table(classes, ranking),
        "Classes",
        classes.reservoirs.synthetic,
        Rank=config.NumberColumn(help="For development, by the weights in the sidebar."),
        Score=config.ProgressColumn(
            format="%.0f", min_value=0, max_value=100, help="The weighted mean of the scaled features."
        ),
        Stability=config.NumberColumn(
            format="%.2f", help="1 if resampling always finds the class again. Under 0.6 is unstable."
        ),
    )
    if basis := rank_basis(classes.reservoirs.features, weights):
        messages.caption(f"{basis} Say which matter under 'Weights of the rank' in the sidebar.")


def _show_scatters(classes: Classes, note: str) -> None:
    flat, solid = st.columns(2) if scenes.has_scene(classes) else (st.container(), None)
    with flat:
        show_chart(clusters.scatter_chart(classes), note, _HEIGHT_PX)
    if solid:
        with solid:
            makers = image_makers(partial(scenes.scene_still, classes), note)
            show_plotly(scenes.scene_plotly(classes, _HEIGHT_PX), scenes.SCENE_TITLE, makers)


def _show_means(classes: Classes, note: str) -> None:
    marked = tables.marked_means(classes, units())
    aligned = dict.fromkeys(marked.columns[2:], st.column_config.TextColumn(alignment="right"))
    st.caption("The mean of each class. ▲ marks the highest class for a feature, and ▼ the lowest.")
    st.dataframe(marked, hide_index=True, height="content", column_config=aligned, alt="Class means")
    export_menu("Class means", csv_maker(tables.means_table(classes, units()), classes.reservoirs.synthetic))
    show_chart(clusters.profile_chart(classes), note, max(360, 120 + 24 * len(marked)))


def _show_evidence(classes: Classes, note: str) -> None:
    assert classes.evidence
    show_panels(clusters.count_panels(classes.evidence, len(classes.names)), note, 330)
    count, _ = saved.clustering(project())
    work = partial(compare_methods, classes, count)
    table = run_job("reservoirs.methods", "Comparing the methods", (classes.digest, count), work)
    if table is not None:
        whole = st.column_config.NumberColumn(format="%d")
        shared.show_scores(
            table, "Clustering methods", classes.reservoirs.synthetic, Classes=whole, Unclustered=whole
        )
        st.caption(
            "A silhouette near 1 means tight, separate classes; one that noise reaches means nothing. "
            "Stability is how well the classes come back from 80% of the reservoirs. Agreement is with the "
            "classes in use: 1 is the same, 0 is chance."
        )
