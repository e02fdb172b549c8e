"""Charts of a classifier's scores and of its answers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...reservoirs import Prediction, Scores
from ...reservoirs.scaling import spaced_rows
from ..charts import Axis, Bars, Chart, Field, Line, Panels, Points
from ..display import UnitSystem
from ..style import MUTED, SERIES, ColourScale
from .clusters import DRAWN_POINTS, scatter_chart
from .naming import number_text, shown_unit

_MOST_BARS = 12


def confusion_chart(scores: Scores) -> Chart:
    held = scores.confusion.sum(axis=1, keepdims=True)
    shares = 100 * scores.confusion / np.where(held > 0, held, np.nan)
    cells = Field(
        scores.names, scores.names, shares, ColourScale("% of the true class", 0, 100, "viridis"), ".0f"
    )
    return Chart("Confusion matrix", Axis("Predicted class"), Axis("True class", downward=True), [cells])


def roc_chart(rivals: Sequence[Scores], title: str = "ROC, micro-averaged") -> Chart:
    marks = []
    for scores in rivals:
        false, true, area = scores.roc()
        marks.append(Line(false, true, name=f"{scores.settings.name}, area {area:.3f}"))
    marks.append(Line([0, 1], [0, 1], dashed=True, width=1, colour=MUTED, name="Guessing"))
    return Chart(title, Axis("False positive rate", (-0.02, 1)), Axis("True positive rate", (0, 1.02)), marks)


def autoencoder_panels(curves: np.ndarray) -> Panels:
    epochs = np.arange(1, len(curves) + 1)
    charts = [
        Chart("Loss", Axis("Epoch"), Axis("Mean squared error + λ‖h‖₁"), [Line(epochs, curves[:, 0])]),
        Chart("Sparsity", Axis("Epoch"), Axis("Mean ‖h‖₁ of the code"), [Line(epochs, curves[:, 1])]),
    ]
    return Panels("Training of the autoencoder", charts, 2)


def history_chart(history: pd.DataFrame) -> Chart:
    runs = [f"Run {number}" for number in history["Run"]]
    marks = [Line(runs, history[name], markers=True, name=name) for name in ("Accuracy", "F1")]
    return Chart("Held-out scores by run", Axis(), Axis("Score"), marks)


def probability_chart(prediction: Prediction, row: int) -> Chart:
    bars = Bars(prediction.model.classes.names, 100 * prediction.probabilities[row])
    title = f"Probabilities for {prediction.newcomers.about['name'].iloc[row]}"
    return Chart(title, Axis("Class"), Axis("Probability (%)", (0, 100)), [bars])


def driver_chart(prediction: Prediction, row: int, added: np.ndarray, units: UnitSystem) -> Chart:
    """`added` are the row's contributions."""
    values, features = prediction.newcomers.values[row], prediction.model.classes.reservoirs.features
    strongest = [each for each in np.argsort(-np.abs(added)) if np.isfinite(values[each])][:_MOST_BARS]
    labels = []
    for each in strongest:
        unit = shown_unit(features[each], units)
        labels.append(f"{features[each].label}: {number_text(unit(values[each]))} {unit.symbol}".strip())
    bars = Bars(labels, 100 * added[strongest], horizontal=True, colour=SERIES[0])
    title = f"Why {prediction.newcomers.about['name'].iloc[row]} is class {prediction.class_names[row]}"
    return Chart(title, Axis("Added to its probability (points)"), Axis(downward=True), [bars])


def newcomer_chart(prediction: Prediction) -> Chart:
    classes, newcomers = prediction.model.classes, prediction.newcomers
    rows = np.flatnonzero(prediction.labels >= 0)
    rows = rows[spaced_rows(len(rows), DRAWN_POINTS)]
    x, y = classes.components(newcomers.values[rows]).T[:2]
    names, size = list(newcomers.about["name"].iloc[rows]), 12 if len(rows) < 100 else 5
    new = Points(x, y, labels=names, size=size, opacity=1, crosses=True, colour=MUTED, name="New")
    chart = scatter_chart(classes)
    return replace(chart, title="New reservoirs among the classes", marks=[*chart.marks, new])
