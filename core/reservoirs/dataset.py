"""A table -> reservoirs: their features, names, wells, places and any classes of the user's own."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..store.cache import fingerprint
from ..tables import Mapping, Role, Table, propose_mapping, require_complete
from ..tables.mapping import find_header, stated_unit
from ..tables.porosity import FRACTION, PERCENT, porosity_unit
from ..tables.spelling import one_spelling
from .about import is_geographic, read_about
from .columns import PLACE_REASONS, SPOILT, Column, filled_text, judge_columns
from .features import PAPER_FEATURES, ROLES, Feature

MIN_ROWS, MAX_ROWS = 6, 200_000
MAX_COLUMNS, MAX_FEATURES = 500, 100
MAX_CELLS = 5_000_000
MAX_CLASSES = 26
NOT_CHOSEN = "not chosen"


@dataclass(frozen=True)
class Choices:
    """What the user has said about a table; the rest is proposed."""

    mapping: Mapping = field(default_factory=Mapping)
    features: tuple[str, ...] | None = None
    label: str = ""
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Reservoirs:
    source: str
    features: tuple[Feature, ...]
    values: np.ndarray  # [reservoir, feature], NaN in the gaps
    about: pd.DataFrame  # by line of the file: name, and any of well, formation, longitude and latitude
    label: str = ""
    labels: pd.Categorical | None = None
    geographic: bool = False  # False where the coordinates are eastings and northings
    left_out: dict[str, str] = field(default_factory=dict)  # the reason, by header
    notes: tuple[str, ...] = ()
    synthetic: bool = False
    unit_remarks: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def order(self) -> np.ndarray:
        """Rows sorted by their values, so that no result depends on the order of the file."""
        return np.lexsort(self.values.T)

    @cached_property
    def digest(self) -> str:
        labels = None if self.labels is None else pd.Series(self.labels)
        return fingerprint(
            self.source, self.synthetic, self.label, self.features, self.values, self.about, labels
        )

    def remarks(self) -> list[str]:
        """What was decided for the user about the columns. Names and places are no surprise."""
        headers: dict[str, list[str]] = {}
        for header, reason in self.left_out.items():
            if reason != NOT_CHOSEN and reason not in PLACE_REASONS.values():
                headers.setdefault(reason, []).append(f"'{header}'")
        said = [f"Left out {listed(named)} ({reason})." for reason, named in headers.items()]
        if readings := [each.reading for each in self.features if each.reading]:
            said.append(f"Read {listed(readings, 8)}.")
        if unitless := [f"'{each.header}'" for each in self.features if each.paper and not each.metric]:
            said.append(f"No unit is stated for {listed(unitless)}, so the numbers are used as they are.")
        return [*said, *self.unit_remarks]

    def correlations(self) -> np.ndarray:
        """Pearson's r of each pair of features, over the rows that have both."""
        return pd.DataFrame(self.values).corr(min_periods=3).to_numpy()


@dataclass(frozen=True, eq=False)
class Survey:
    """A table's columns as judged, before the features are picked."""

    mapping: Mapping
    columns: list[Column]
    label: str
    labels: pd.Categorical | None


def check_size(table: Table) -> None:
    rows, columns = table.cells.shape
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"{table.name} has {rows:,} rows and {columns:,} columns, and the limit is {MAX_ROWS:,} rows, "
            f"{MAX_COLUMNS} columns and {MAX_CELLS:,} cells; use a part of it."
        )


def survey_table(table: Table, choices: Choices) -> Survey:
    check_size(table)
    mapping = propose_mapping(table, ROLES, choices.mapping)
    label = choices.label and find_header(table, choices.label)
    labels = _read_labels(table, label) if label else None
    columns = judge_columns(table, mapping, label, None if labels is None else labels.codes)
    kinds = [*PAPER_FEATURES, ""]
    return Survey(mapping, sorted(columns, key=lambda each: kinds.index(each.feature.kind)), label, labels)


def read_reservoirs(
    table: Table, choices: Choices | None = None, synthetic: bool = False, survey: Survey | None = None
) -> Reservoirs:
    choices = choices or Choices()
    survey = survey or survey_table(table, choices)
    if len(table.cells) < MIN_ROWS:
        raise InputError(
            f"{table.name} has {counted(len(table.cells), 'row')}; classes need at least {MIN_ROWS}."
        )
    require_complete(table, roles_to_settle(table, survey, choices), survey.mapping)
    used, left_out = _pick_features(table, survey, choices)
    values = np.column_stack([np.asarray(column.values) for column in used])
    spoilt = [each for each in survey.columns if left_out.get(each.feature.header) == SPOILT]
    notes = [note for column in (*used, *spoilt) for note in column.notes]
    kept = np.isfinite(values).any(axis=1)
    notes += _left_rows(table, ~kept, "no feature")
    labels = survey.labels
    if labels is not None:
        notes += _left_rows(table, kept & (labels.codes < 0), f"no '{survey.label}'")
        kept &= labels.codes >= 0
        labels = labels[kept].remove_unused_categories()
        _check_classes(labels, survey.label)
    if kept.sum() < MIN_ROWS:
        raise InputError(
            f"{table.name} has {counted(int(kept.sum()), 'usable row')}; classes need at least {MIN_ROWS}."
        )
    for column, known in zip(used, np.isfinite(values[kept]).any(axis=0), strict=True):
        if not known:
            raise InputError(f"'{column.feature.header}' is empty in every row with a class; leave it out.")
    about = read_about(table, survey.mapping)[kept]
    geographic = is_geographic(about, survey.mapping)
    medians = np.nanmedian(values[kept], axis=0)
    features = tuple(replace(each.feature, median=median) for each, median in zip(used, medians, strict=True))
    return Reservoirs(
        table.name,
        features,
        values[kept],
        about,
        survey.label,
        labels,
        geographic,
        left_out,
        tuple(notes),
        synthetic or table.synthetic,
        _porosity_remarks(table, features, choices),
    )


def roles_to_settle(table: Table, survey: Survey, choices: Choices) -> list[Role]:
    """Other features may do without a unit, but a bare porosity reads as a fraction to anyone."""
    used = survey.mapping.columns.get("porosity") in _wanted_headers(table, survey, choices)
    return [PAPER_FEATURES["porosity"].role] if used else []


def _porosity_remarks(table: Table, features: tuple[Feature, ...], choices: Choices) -> tuple[str, ...]:
    feature = next((each for each in features if each.kind == "porosity"), None)
    if not feature or "porosity" in choices.mapping.units:
        return ()
    header, written = feature.header, table.sample_numbers(feature.header)
    if feature.unit == FRACTION.symbol and not stated_unit(table, header, (FRACTION,)):
        return (f"'{header}' states no unit, and was read as a fraction; choose % if the rock is tight.",)
    written = written[np.isfinite(written)]
    if feature.unit == PERCENT.symbol and written.size and porosity_unit(written) == FRACTION.symbol:
        return (f"'{header}' was read as %, as stated, but looks like fractions; if so, choose that unit.",)
    return ()


def _wanted_headers(table: Table, survey: Survey, choices: Choices) -> set[str]:
    if choices.features is None:
        wanted = {column.feature.header for column in survey.columns if not column.reason}
    else:
        wanted = {find_header(table, header) for header in choices.features} - {survey.label}
    return wanted - {find_header(table, header) for header in choices.ignored}


def _pick_features(table: Table, survey: Survey, choices: Choices) -> tuple[list[Column], dict[str, str]]:
    reasons = {column.feature.header: column.reason for column in survey.columns}
    wanted = _wanted_headers(table, survey, choices)
    used = [column for column in survey.columns if column.feature.header in wanted]
    for column in used:
        if column.values is None:
            raise InputError(
                f"'{column.feature.header}' cannot be a feature ({column.reason}); leave it out."
            )
    left_out = {header: reason or NOT_CHOSEN for header, reason in reasons.items() if header not in wanted}
    if len(used) < 2:
        why = listed((f"'{header}' ({reason})" for header, reason in left_out.items()), 4)
        raise InputError(
            f"Classes need at least two numeric features that vary, and {table.name} gives {len(used)}"
            + (f" without {why}." if why else ".")
        )
    if len(used) > MAX_FEATURES:
        raise InputError(
            f"{table.name} has {len(used)} features and the limit is {MAX_FEATURES}; choose fewer."
        )
    return used, left_out


def _left_rows(table: Table, rows: np.ndarray, lack: str) -> list[str]:
    if not rows.any():
        return []
    return [
        f"Left out {counted(int(rows.sum()), 'row')} with {lack}: line {listed(table.cells.index[rows])}."
    ]


def _read_labels(table: Table, header: str) -> pd.Categorical:
    text = one_spelling(filled_text(table, header))
    names = [name for name in text.unique() if name]
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"'{header}' has {len(names):,} different values and the limit is {MAX_CLASSES} classes; "
            "choose a column that names each row's class."
        )
    names.sort(key=lambda name: re.sub(r"\d+", lambda digits: digits.group().zfill(12), name.lower()))
    return pd.Categorical(text.where(text != ""), names)


def _check_classes(labels: pd.Categorical, header: str) -> None:
    if len(labels.categories) < 2:
        held = f"one class only, '{labels.categories[0]}'" if len(labels) else "no class"
        raise InputError(f"'{header}' holds {held}; choose a column with two classes or more.")
    if (np.bincount(labels.codes) > 1).sum() < 2:
        raise InputError(
            f"'{header}' has fewer than two classes with more than one row; choose a column that names "
            "each row's class."
        )
