"""Step 1: the table, its features and their correlations."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from core.errors import counted
from core.render.reservoirs import clusters, tables
from core.render.reservoirs.naming import number_text, source_note
from core.reservoirs import Choices, Reservoirs, saved
from core.reservoirs.dataset import Survey
from core.reservoirs.features import ROLES
from core.tables import Mapping, Table

from .. import controls, messages
from ..binding import showing
from ..exports import csv_maker, export_menu, show_chart, show_table
from ..state import project, units
from ..uploads import ask, columns_and_units
from . import shared

_CLUSTERING = "Find them by clustering"
_SIDE_BY_SIDE_FEATURES = 9


def label_control(table: Table, choices: Choices) -> None:
    def choose(header: str) -> None:
        changed = replace(choices, label="" if header == _CLUSTERING else header, features=None)
        if changed.label:
            shared.reservoirs(table, changed)  # a column that cannot serve is refused, and not saved
        # Picked features stay, less any that the new label makes unsafe.
        unsafe = {each.feature.header for each in shared.survey(table, changed).columns if each.reason}
        kept = choices.features and tuple(each for each in choices.features if each not in unsafe)
        saved.save_choices(project(), replace(changed, features=kept))

    help_text = "A column of your own classes replaces the clustering."
    ask(
        "Classes",
        "reservoirs.label",
        [_CLUSTERING, *table.headers],
        choices.label or _CLUSTERING,
        choose,
        help=help_text,
    )


def feature_control(survey: Survey, choices: Choices) -> None:
    usable = [each.feature.header for each in survey.columns if each.values is not None]
    proposed = [each.feature.header for each in survey.columns if not each.reason]
    chosen = proposed if choices.features is None else [each for each in choices.features if each in usable]

    def save(headers: list[str]) -> None:
        saved.save_choices(project(), replace(choices, features=tuple(headers)))

    arguments = showing("reservoirs.features", chosen, save, usable)
    st.multiselect("Features", help="The columns that describe a reservoir.", **arguments)


def show(table: Table, survey: Survey, choices: Choices) -> None:
    question = shared.question(table, choices)
    with st.container(), messages.explained():
        if not question:
            _show_rows(shared.reservoirs(table, choices), survey)

    def save(changed: Mapping) -> None:
        saved.save_choices(project(), replace(choices, mapping=changed))

    with columns_and_units(table, ROLES, survey.mapping, choices.mapping, saved.CHOICES, question, save):
        st.caption("The paper's features get units, words and weights. Any other numeric column works too.")


def _show_rows(rows: Reservoirs, survey: Survey) -> None:
    shared.show_source(rows)
    _show_doubts(rows, survey)
    view = controls.segments("View", "reservoirs.data_view", ["Features", "Reservoirs"])
    if view == "Features":
        _show_features(rows)
    else:
        show_table(tables.reservoir_table(rows, units()), "Reservoirs", rows.synthetic)
    if rows.left_out:
        with st.expander(f"{counted(len(rows.left_out), 'column')} not used as features"):
            reasons = pd.DataFrame(rows.left_out.items(), columns=["Column", "Reason"])
            st.dataframe(reasons, hide_index=True, alt="Columns left out")


def _show_doubts(rows: Reservoirs, survey: Survey) -> None:
    if rows.notes:
        messages.warning(" ".join(rows.notes))
    headers = {feature.header for feature in rows.features}
    for column in survey.columns:
        if column.reason and column.feature.header in headers:
            messages.warning(f"'{column.feature.header}' ({column.reason}) is a feature only by your choice.")
    told = rows.remarks()
    if gaps := int(pd.isna(rows.values).sum()):
        told.append(
            f"{counted(gaps, 'gap')} will be imputed from similar reservoirs, within each training fold."
        )
    if told:
        messages.info(" ".join(told))


def _show_features(rows: Reservoirs) -> None:
    count = len(rows.features)
    picture, figures = (
        st.columns([5, 6]) if count <= _SIDE_BY_SIDE_FEATURES else (st.container(), st.container())
    )
    with picture:
        show_chart(clusters.correlation_chart(rows), source_note(rows), min(max(440, 200 + 20 * count), 900))
    with figures:
        table = tables.feature_table(rows, units())
        ranges = ["Lowest", "Mean", "Highest"]
        aligned = dict.fromkeys(ranges, st.column_config.TextColumn(alignment="right"))
        shown = table.drop(columns="Group", errors="ignore").assign(
            **table[ranges].map(number_text)
        )  # so that it fits
        st.dataframe(shown, hide_index=True, height="content", column_config=aligned, alt="The features")
        export_menu("Features", csv_maker(table, rows.synthetic))
