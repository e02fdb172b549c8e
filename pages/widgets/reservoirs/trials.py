"""The Tune step's larger questions: what helped, which model is best, and the searches."""

from functools import partial

import pandas as pd
import streamlit as st

from core.render.reservoirs import answers, tables
from core.reservoirs import Settings, Validation, compare, history, saved, search
from core.reservoirs.settings import PARAMETERS
from core.reservoirs.tuning import SEARCHES, Search, candidates, default_grid

from .. import controls, messages
from ..exports import show_chart, show_table
from ..jobs import run_job
from ..state import project
from ..uploads import ask
from . import shared

VIEW = "reservoirs.tune_view"


def show_history(runs: list[history.Run], validation: Validation, note: str) -> None:
    table = history.history_table(runs, validation)
    gain = st.column_config.NumberColumn(format="%+.3f", help="In accuracy, since the last run.")
    shared.show_scores(table[::-1], "History of runs", validation.classes.reservoirs.synthetic, Gain=gain)
    if len(runs) == 1:
        st.caption(
            "Change a setting in the sidebar, and the new run is compared with this one on the same folds."
        )
        return
    st.caption(
        "Runs are compared on the same folds, and a change with p over 0.05 is within chance. "
        "The best of many runs flatters a little; a search gives a score that does not."
    )
    by_number = {run["number"]: Settings(**run["settings"]) for run in runs[-2::-1]}
    labels = {number: f"Run {number}" for number in by_number}
    ask(
        "Go back to",
        "reservoirs.restore",
        labels,
        None,
        lambda number: saved.save_settings(project(), by_number[number]),
        width=240,
    )
    show_chart(answers.history_chart(table), note, 300)


def show_comparison(validation: Validation, settings: Settings, note: str) -> None:
    st.caption("Five classifiers, then XGBoost after each reduction: the paper's Tables 6, 4 and 3.")
    parameters = saved.parameters(project())
    comparison = run_job(
        "reservoirs.comparison",
        "Comparing",
        (validation.classes.digest, validation.digest, settings.preparation, parameters),
        partial(compare, validation, settings, parameters),
        start_label="Compare the models",
    )
    if comparison:
        for title, table in tables.comparison_tables(comparison).items():
            st.markdown(f"**{title}**")
            shared.show_scores(table, title, validation.classes.reservoirs.synthetic)
        show_chart(
            answers.roc_chart(comparison.classifiers, "ROC of the classifiers, micro-averaged"), note, 440
        )


def show_search(validation: Validation, settings: Settings) -> None:
    kind = controls.choice(
        "Search",
        "reservoirs.search",
        SEARCHES,
        widget=st.radio,
        horizontal=True,
        label_visibility="collapsed",
    )
    varied = None
    if kind == "grid":
        own = PARAMETERS[settings.classifier]
        labels = {
            each.name: f"{each.label}: {', '.join(f'{value:g}' for value in each.tried)}" for each in own
        }
        key = f"reservoirs.grid.{settings.classifier}"
        varied = controls.several("Settings to vary", key, labels, default_grid(settings.classifier))
    how = (
        "on three inner folds"
        if kind == "grid"
        else "drawn over all the settings, dropping the weaker as it goes"
    )
    st.caption(
        f"Tries {len(candidates(settings, kind, varied))} combinations {how}. The search is run again "
        "inside each training fold of one repeat, so its score comes from reservoirs that it never saw."
    )
    found = run_job(
        "reservoirs.search",
        SEARCHES[kind],
        (validation.classes.digest, validation.digest, settings, kind, varied),
        partial(search, validation, settings, kind, varied),
        start_label="Start the search",
    )
    if found:
        _show_found(found, settings, validation.classes.reservoirs.synthetic)


def _show_found(found: Search, settings: Settings, synthetic: bool) -> None:
    messages.info(found.summary())
    own = PARAMETERS[settings.classifier]
    columns = {"Yours": settings.parameters.values(), "Found": found.best.parameters.values()}
    show_table(
        pd.DataFrame({"Setting": [each.label for each in own], **columns}), "Search", synthetic, width=480
    )

    def use() -> None:
        saved.save_settings(project(), found.best)
        project().set(VIEW, "History")

    st.button(
        "Use these settings", type="primary", on_click=messages.callback(use), disabled=found.best == settings
    )
