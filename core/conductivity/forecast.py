"""Predictions for typed values, a table or a log, with their means and all that the reader must know."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from ..errors import listed
from ..progress import SILENT, Progress
from ..tables import Mapping, Table
from ..tables.mapping import find_header
from .averages import THICKNESS_M, bed_thickness, group_means, interval_means
from .example import example_log
from .logs import read_log
from .prediction import COMBINATION, RESULTS
from .quantities import CONDUCTIVITY
from .reading import read_inputs
from .samples import Samples
from .study import Study

if TYPE_CHECKING:
    from ..wells.las import LasLog


@dataclass(frozen=True)
class Forecast:
    source: str
    synthetic: bool  # the samples or the inputs
    predicted: pd.DataFrame  # inputs in base units, and results
    rows: pd.DataFrame  # for export: the results beside the user's own columns, or beside depth
    means: pd.DataFrame  # harmonic; the first row is of everything
    notes: tuple[str, ...]
    cautions: tuple[str, ...]

    @property
    def along_log(self) -> bool:
        return "top_m" in self.means

    def headline(self) -> str:
        best, low, high = self.means[RESULTS].iloc[0]
        what = "Harmonic mean" if len(self.predicted) > 1 else "Conductivity"
        return f"{what} for {self.source}: {best:.2f} W/m·K (90% interval {low:.2f} to {high:.2f})."


def for_values(study: Study, values: dict[str, float], progress: Progress = SILENT) -> Forecast:
    """`values` are in base units, by the predictors' names."""
    predicted = study.predict(pd.DataFrame([values]), progress)
    return _forecast(study, "typed values", False, predicted, predicted, group_means(predicted), [])


def for_table(
    study: Study,
    table: Table,
    chosen: Mapping | None = None,
    group: str | None = None,
    trust_porosity: bool = False,
    progress: Progress = SILENT,
) -> Forecast:
    """`group` is the header of a column to average by, such as rock type."""
    inputs, notes = read_inputs(table, study.samples, chosen, trust_porosity)
    predicted = study.predict(inputs, progress)
    own = pd.DataFrame({header: table.text(header) for header in table.headers}).loc[predicted.index]
    results = predicted.loc[:, CONDUCTIVITY.name :].rename(columns={CONDUCTIVITY.name: "predicted_w_mk"})
    thickness_m, bed_notes = bed_thickness(table, predicted.index)
    means = group_means(predicted, own[find_header(table, group)] if group else None, thickness_m)
    rows = own.rename(columns={name: f"{name} (given)" for name in results}).join(results)
    return _forecast(study, table.name, table.synthetic, predicted, rows, means, notes + bed_notes)


def for_log(
    study: Study,
    log: "LasLog | None",
    chosen: Mapping | None = None,
    thickness_m: float = THICKNESS_M,
    tops_m: Sequence[float] = (),
    progress: Progress = SILENT,
) -> Forecast:
    """With no log, along the synthetic one."""
    inputs, notes = read_log(log, study.samples, chosen) if log else (example_log(), [])
    predicted = study.predict(inputs, progress)
    means = interval_means(predicted, thickness_m, tops_m)
    if unused := len(set(tops_m)) - sum(means["top_m"].iloc[1:].isin(tops_m)):
        notes.append(f"{unused} of the {len(set(tops_m))} tops lie outside the logged depths.")
    source = log.name if log else "the synthetic log"
    return _forecast(study, source, not log, predicted, predicted.reset_index(), means, notes)


def _forecast(
    study: Study,
    source: str,
    synthetic: bool,
    predicted: pd.DataFrame,
    rows: pd.DataFrame,
    means: pd.DataFrame,
    notes: list[str],
) -> Forecast:
    notes = [*notes, *_gap_notes(study.samples, predicted), study.conditions_note()]
    cautions = _cautions(study.samples, predicted)
    synthetic = synthetic or study.samples.synthetic
    return Forecast(source, synthetic, predicted, rows, means, tuple(notes), tuple(cautions))


def _cautions(samples: Samples, predicted: pd.DataFrame) -> list[str]:
    done, found = predicted[predicted[CONDUCTIVITY.name].notna()], []

    def share(count: int) -> str:
        return f"in {count:,} of {len(predicted):,} rows" if len(predicted) > 1 else "here"

    flags = done["outside_range"].value_counts().drop("", errors="ignore")
    if beyond := flags.drop(COMBINATION, errors="ignore").sum():
        spans = [
            f"{each.in_sentence} {each.span_text(*samples.values[each.name].agg(['min', 'max']))}"
            for each in samples.predictors
            if any(f", {each.in_sentence}, " in f", {flag}, " for flag in flags.index)
        ]
        found.append(
            f"The inputs {share(beyond)} are outside the range of the samples ({listed(spans)}), "
            "where the interval cannot be relied on."
        )
    if COMBINATION in flags:
        found.append(
            f"The inputs {share(flags[COMBINATION])} are each within range, but no sample combines them so, "
            "and the interval cannot be relied on."
        )
    return found


def _gap_notes(samples: Samples, predicted: pd.DataFrame) -> list[str]:
    done, notes = predicted[predicted[CONDUCTIVITY.name].notna()], []
    absent = []
    for each in samples.predictors:
        if lacking := int(done[each.name].isna().sum()) if each.name in done else len(done):
            if lacking == len(done):
                absent.append(each.in_sentence)
                continue
            where = f"in {lacking:,} of {len(predicted):,} rows"
            notes.append(f"There is no {each.in_sentence} {where}, so a model trained without it was used.")
    if absent:
        them = "them" if len(absent) > 1 else "it"
        notes.insert(
            0, f"There is no {listed(absent, 20, 'or')}, so a model trained without {them} was used."
        )
    if empty := len(predicted) - len(done):
        notes.append(f"No input, and so no prediction, in {empty:,} of {len(predicted):,} rows.")
    return notes
