"""A finished study as tables, as text and as JSON."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from ...reservoirs import Scores, Study, Validation
from ...tables import label_synthetic
from ..display import METRIC, UnitSystem
from ..style import SYNTHETIC_NOTE
from . import tables
from .naming import is_synthetic

_PRINTED_ROWS = 50


def score_sentence(scores: Scores, validation: Validation) -> str:
    return (
        f"{scores.settings.name} is right on {scores.accuracy:.1%} of held-out reservoirs, in "
        f"{validation.description()}; naming the commonest class gives {scores.baseline:.1%}."
    )


def _any_synthetic(study: Study) -> bool:
    return is_synthetic(study.prediction) if study.prediction else study.classes.reservoirs.synthetic


def answer_table(study: Study, units: UnitSystem) -> pd.DataFrame:
    """The class of each new reservoir, or else of each in the table."""
    if study.prediction:
        table = tables.full_prediction_table(study.prediction, study.ranking, units)
    else:
        table = tables.member_table(study.classes, study.ranking, units)
    return label_synthetic(table, _any_synthetic(study))


def _comparisons(study: Study) -> dict[str, pd.DataFrame]:
    methods = {} if study.methods is None else {"Clustering methods": study.methods}
    return methods | (tables.comparison_tables(study.comparison) if study.comparison else {})


def every_table(study: Study, units: UnitSystem) -> dict[str, pd.DataFrame]:
    classes = study.classes
    named = {
        "Features": tables.feature_table(classes.reservoirs, units),
        "Classes": tables.ranking_table(classes, study.ranking),
        "Class means": tables.means_table(classes, units),
        "Classes of the reservoirs": tables.member_table(classes, study.ranking, units),
        "Scores by class": tables.class_scores_table(study.scores, classes),
        "Confusion matrix": tables.confusion_table(study.scores),
        **_comparisons(study),
    }
    if "formation" in classes.reservoirs.about:
        named["Counts by formation"] = tables.formation_table(classes)
    named = {title: label_synthetic(table, classes.reservoirs.synthetic) for title, table in named.items()}
    return named | ({"Classified reservoirs": answer_table(study, units)} if study.prediction else {})


def as_text(study: Study, units: UnitSystem) -> str:
    classes, overall = study.classes, study.scores.overall()
    scores = ", ".join(f"{name} {value:.3f}" for name, value in overall.items())
    parts = [
        *[SYNTHETIC_NOTE] * _any_synthetic(study),
        f"{len(classes.labels):,} reservoirs in {len(classes.names)} classes",
        tables.ranking_table(classes, study.ranking),
        tables.marked_means(classes, units),
        f"{score_sentence(study.scores, study.validation)}\nOverall: {scores}",
        tables.class_scores_table(study.scores, classes),
    ]
    if study.search:
        parts.append(
            f"Found: {', '.join(f'{name}={value:g}' for name, value in study.search.best.parameters.items())}"
        )
    for title, table in _comparisons(study).items():
        parts += [title, table]
    if study.prediction:
        table = tables.brief_prediction_table(study.prediction, study.ranking)
        cut = f" (the first {_PRINTED_ROWS}; -o writes all)" if len(table) > _PRINTED_ROWS else ""
        parts += [f"New reservoirs{cut}", table.head(_PRINTED_ROWS)]
    printed = (
        part
        if isinstance(part, str)
        else part.to_string(index=False, na_rep="", float_format="{:.3f}".format)
        for part in parts
    )
    return "\n\n".join(printed) + "\n"


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def as_json(study: Study) -> dict[str, Any]:
    classes, scores, evidence = study.classes, study.scores, study.classes.evidence
    reservoirs = classes.reservoirs
    means = _records(tables.shown_values(reservoirs.features, classes.means, METRIC))
    by_class = _records(study.ranking.join(scores.by_class()).reset_index())
    result = {
        **scores.overall(),
        "accuracy_range": scores.accuracy_range,
        "baseline_accuracy": scores.baseline,
        "roc_area": scores.roc()[2],
        "validation": study.validation.description(),
        "settings": asdict(scores.settings),
        "synthetic": _any_synthetic(study),
        "rows": len(reservoirs),
        "features": [feature.header for feature in reservoirs.features],
        "left_out": reservoirs.left_out,
        "classes": [{**row, "means": mean} for row, mean in zip(by_class, means, strict=True)],
        "confusion": scores.confusion_counts,
        "clustering": evidence and {**asdict(evidence), "better_than_noise": not classes.noise_warning()},
        "messages": study.messages(),
    }
    if comparisons := _comparisons(study):
        result["comparison"] = {title: _records(table) for title, table in comparisons.items()}
    if study.prediction:
        result["new"] = _records(tables.prediction_table(study.prediction, study.ranking))
    return result
