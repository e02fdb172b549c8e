"""What several steps need: the table, its classes, the folds and the way that tables look."""

from typing import Any

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.reservoirs import Choices, Classes, Reservoirs, Validation, find_classes, read_reservoirs, saved
from core.reservoirs.dataset import Survey, roles_to_settle, survey_table
from core.reservoirs.example import example_table
from core.store.cache import fingerprint
from core.tables import Table, open_question

from .. import messages
from ..exports import show_table
from ..jobs import run_job
from ..state import project
from ..uploads import saved_file, saved_table

_example_table = st.cache_resource(show_spinner=False)(example_table)


def training_table() -> Table:
    file = saved_file(saved.TABLE)
    return saved_table(file, project().get(saved.TABLE).get("sheet")) if file else _example_table()


def survey(table: Table, choices: Choices) -> Survey:
    return _survey(fingerprint(project().get(saved.TABLE), choices.mapping, choices.label), table, choices)


@st.cache_resource(max_entries=6, ttl=900, show_spinner="Reading the columns…")
def _survey(key: str, _table: Table, _choices: Choices) -> Survey:
    return survey_table(_table, _choices)


def question(table: Table, choices: Choices) -> str:
    found = survey(table, choices)
    return open_question(table, roles_to_settle(table, found, choices), found.mapping)


def reservoirs(table: Table, choices: Choices) -> Reservoirs:
    if asked := question(table, choices):
        raise InputError(f"{asked.removesuffix('.')}, under Columns and units in the Data step.")
    file = project().get(saved.TABLE)
    return _reservoirs(fingerprint(file, choices), table, choices, not file, survey(table, choices))


@st.cache_resource(max_entries=6, ttl=900, show_spinner=False)
def _reservoirs(key: str, _table: Table, _choices: Choices, _synthetic: bool, _survey: Survey) -> Reservoirs:
    return read_reservoirs(_table, _choices, _synthetic, _survey)


def current_reservoirs() -> Reservoirs:
    """The reservoirs as chosen in the Data step, under a line that says where they come from."""
    rows = reservoirs(training_table(), saved.choices(project()))
    show_source(rows)
    return rows


def show_source(rows: Reservoirs) -> None:
    if not project().get(saved.TABLE):
        messages.synthetic_badge("102 reservoirs drawn around the five classes of the Ying-Qiong Basin study")
        return
    if rows.synthetic:
        messages.synthetic_badge("The uploaded table is labelled synthetic.")
    origin = f", with classes from '{rows.label}'" if rows.label else ""
    messages.caption(
        f"{len(rows):,} reservoirs and {len(rows.features)} features from {rows.source}{origin}."
    )


def classes(rows: Reservoirs) -> Classes | None:
    count, method = saved.clustering(project())
    return run_job(
        "reservoirs.classes",
        "Clustering",
        (rows.digest, count, method),
        lambda progress: find_classes(rows, count, method, progress),
    )


def validation(found: Classes) -> Validation:
    return _validation(found.digest, project().get(saved.SPLIT, "folds"), found)


@st.cache_resource(max_entries=4, ttl=900, show_spinner=False)
def _validation(digest: str, split: str, _classes: Classes) -> Validation:
    return Validation(_classes, split)


def show_scores(table: pd.DataFrame, name: str, synthetic: bool, **columns: Any) -> None:
    """A table whose fractions get three decimals; `columns` configures others by header."""
    fractions = {
        header: st.column_config.NumberColumn(format="%.3f") for header in table.select_dtypes(float)
    }
    show_table(table, name, synthetic, column_config=fractions | columns)
