"""Every still figure of a finished study, with its caption, for the report and the command."""

import io
import zipfile
from collections.abc import Callable, Iterator
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from ...reservoirs import Classes, Prediction, Scores, Study, Validation
from ...reservoirs.clustering import METHODS
from ...tables import csv_text
from ..charts import Chart, Panels
from ..display import UnitSystem
from ..still import image_bytes, to_matplotlib
from ..style import file_stem
from . import answers, clusters, scenes
from .naming import prediction_note, source_note
from .summary import every_table, score_sentence

Entry = tuple[str, Callable[[], Figure], str]  # title, drawing and caption
_EXPORTED_DRIVER_CHARTS = 10


def entry(drawing: Chart | Panels, caption: str) -> Entry:
    return drawing.title, partial(to_matplotlib, drawing), caption


def class_figures(classes: Classes, ranking: pd.DataFrame) -> Iterator[Entry]:
    reservoirs, evidence = classes.reservoirs, classes.evidence
    doubts = " ".join(classes.warnings())
    origin = f"found by {METHODS[evidence.method]}" if evidence else f"from column '{reservoirs.label}'"
    yield entry(clusters.correlation_chart(reservoirs), "Correlation between the features of the reservoirs.")
    if evidence:
        caption = (
            f"The silhouette suggests {evidence.suggested} classes. The {len(classes.names)} in use have "
            f"{evidence.silhouette:.2f}, where noise reaches {evidence.noise_silhouette:.2f}."
        )
        yield entry(clusters.count_panels(evidence, len(classes.names)), caption)
    yield entry(clusters.scatter_chart(classes), f"{len(classes.names)} classes {origin}. {doubts}")
    if scenes.has_scene(classes):
        yield (
            scenes.SCENE_TITLE,
            partial(scenes.scene_still, classes),
            f"The classes {origin}, in 3D. {doubts}",
        )
    ranked = ranking.sort_values("rank", kind="stable")
    described = "; ".join(f"{name}: {words}" for name, words in ranked["description"].items())
    order = "Classes by development rank, best first" if ranked["rank"].notna().all() else "Classes"
    yield entry(clusters.profile_chart(classes), f"{order}. {described}. {doubts}")
    if "formation" in reservoirs.about:
        yield entry(
            clusters.formation_chart(classes), f"Reservoirs of each class in each formation. {doubts}"
        )
    if scenes.placed(classes):
        yield (
            scenes.MAP_TITLE,
            partial(to_matplotlib, scenes.map_chart(classes)),
            f"Where the classes lie. {doubts}",
        )


def score_figures(scores: Scores, validation: Validation) -> Iterator[Entry]:
    caption = " ".join([score_sentence(scores, validation), *validation.notes(scores.settings)])
    yield entry(answers.confusion_chart(scores), caption)
    yield entry(answers.roc_chart([scores]), caption)


def prediction_figures(prediction: Prediction, units: UnitSystem, explained: int) -> Iterator[Entry]:
    """The new reservoirs together, then the drivers of the first few."""
    names, doubts = prediction.newcomers.about["name"], " ".join(prediction.warnings())
    answered = [
        f"{names.iloc[row]}: class {prediction.class_names[row]} ({prediction.probabilities[row].max():.0%})"
        for row in range(min(len(names), 10))
        if prediction.labels[row] >= 0
    ]
    source = f"{len(names):,} new from {prediction.newcomers.source}"
    more = "; and more" if len(names) > 10 else ""
    yield entry(answers.newcomer_chart(prediction), f"{source}. {'; '.join(answered)}{more}. {doubts}")
    for row, added in enumerate(prediction.contributions[:explained]):
        if prediction.labels[row] >= 0:
            doubt = prediction.unlike[row] and f" Unlike any in training: {prediction.unlike[row]}."
            yield entry(
                answers.driver_chart(prediction, row, added, units),
                f"Shapley values of the known features.{doubt}",
            )


def study_archive(study: Study, units: UnitSystem, kind: str) -> bytes:
    """A zip of every table as CSV, and of every figure as `kind`."""
    entries = [*class_figures(study.classes, study.ranking), *score_figures(study.scores, study.validation)]
    if len(curves := study.model.pipeline.reduction.curves):
        entries.append(entry(answers.autoencoder_panels(curves), "Trained on every reservoir."))
    if study.comparison:
        chart = answers.roc_chart(study.comparison.classifiers, "ROC of the classifiers, micro-averaged")
        entries.append(entry(chart, f"Held out in {study.validation.description()}."))
    noted = [(each, source_note(study.classes.reservoirs)) for each in entries]
    if study.prediction:
        figures = prediction_figures(study.prediction, units, _EXPORTED_DRIVER_CHARTS)
        noted += [(each, prediction_note(study.prediction)) for each in figures]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for title, table in every_table(study, units).items():
            archive.writestr(f"{file_stem(title)}.csv", csv_text(table))
        for number, ((title, draw, caption), note) in enumerate(noted, 1):
            image = image_bytes(draw(), kind, f"{caption.strip()} {note}")
            archive.writestr(f"{number:02}-{file_stem(title)}.{kind}", image)
    return packed.getvalue()
