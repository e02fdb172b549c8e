"""Tables and charts of the scores on unseen boreholes."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pandas as pd

from ...learning.metrics import coverage
from ...temperature.shallow.scores import (
    Curve,
    class_edges_c,
    confusion,
    correct_classification_rate,
    score_table,
)
from ..charts import Axis, Chart, Field, Line, Points
from ..display import UnitSystem
from ..style import MUTED, SERIES, ColourScale
from ..wells import in_units

MODEL_NAMES = {
    "multitask": "Multitask",
    "multitask-firefly": "Multitask + firefly",
    "auto": "Auto",
    "mean-gradient": "Mean gradient",
}
_COLOURS = dict(zip(MODEL_NAMES, (*SERIES[:3], MUTED), strict=True))


def depth_label(rows: pd.DataFrame, units: UnitSystem) -> str:
    """For predictions of one learned depth."""
    exact = (rows["depth_m"] == rows["learned_m"]).all()
    return f"{'' if exact else 'about '}{units.length.text(rows['learned_m'].iloc[0])}"


def shown_scores(predictions: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    table = score_table(predictions)
    labels = {depth_m: depth_label(rows, units) for depth_m, rows in predictions.groupby("learned_m")}
    columns = {
        "depth": ("Depth", "", 0),
        "name": ("Model", "", 0),
        "r2": ("R²", "plain", 3),
        "mae": ("MAE", "difference", 2),
        "rmse": ("RMSE", "difference", 2),
        "mape": ("MAPE (% of °C)", "plain", 1),
        "agreement": ("Agreement", "plain", 3),
        "ccr": ("Right class", "share", 0),
        "coverage": ("Coverage", "share", 1),
        "width_c": ("Width", "difference", 1),
        "boreholes": ("Boreholes", "", 0),
    }
    named = {"depth": table["learned_m"].map(labels), "name": table["model"].map(MODEL_NAMES)}
    return in_units(table.assign(**named), columns, units)


def coverage_sentence(predictions: pd.DataFrame, level: float, units: UnitSystem) -> str:
    shares = [
        f"{coverage(rows['measured_c'], rows['low_c'], rows['high_c']):.1%} "
        f"of {len(rows):,} at {depth_label(rows, units)}"
        for _, rows in predictions.groupby("learned_m")
    ]
    return f"Unseen boreholes inside the {level:.0%} interval: {'; '.join(shares)}."


def parity_chart(rows: pd.DataFrame, units: UnitSystem) -> Chart:
    """For one model at one learned depth, like `confusion_chart`."""
    shown, inside = units.temperature, rows["measured_c"].between(rows["low_c"], rows["high_c"])
    ends = shown(np.quantile(rows[["measured_c", "temperature_c"]], [0, 1]))
    marks = [
        Points(
            shown(part["measured_c"]),
            shown(part["temperature_c"]),
            labels=part["well"].tolist(),
            size=5,
            name=name,
            colour=colour,
        )
        for part, name, colour in (
            (rows[inside], "Inside the interval", SERIES[0]),
            (rows[~inside], "Outside", SERIES[1]),
        )
    ]
    title = f"{MODEL_NAMES[rows['model'].iloc[0]]} at {depth_label(rows, units)}"
    line = Line(ends, ends, dashed=True, width=1, colour=MUTED)
    return Chart(title, Axis(shown.label("Measured")), Axis(shown.label("Predicted")), [line, *marks])


def confusion_chart(rows: pd.DataFrame, units: UnitSystem) -> Chart:
    measured_c, shown = rows["measured_c"].to_numpy(), units.temperature
    counts, edges = confusion(measured_c, rows["temperature_c"].to_numpy()), shown(class_edges_c(measured_c))
    decimals = int(np.clip(np.ceil(-np.log10((edges[1] - edges[0]) / 4)), 0, 4))
    names = [f"{edge:.{decimals}f}" for edge in edges]
    classes = [f"{low} to {high}" for low, high in pairwise(names)]
    scale = ColourScale("Boreholes", 0, counts.max(), "viridis")
    cells = Field(
        [f"under {names[0]}", *classes, f"over {names[-1]}"],
        classes,
        np.where(counts, counts, np.nan),
        scale,
        ".0f",
    )
    title = f"Classes at {depth_label(rows, units)}: {correct_classification_rate(counts):.0%} correct"
    return Chart(title, Axis(shown.label("Predicted")), Axis(shown.label("Measured")), [cells])


def curve_chart(title: str, rows: pd.DataFrame, curve_of: Callable[[np.ndarray, np.ndarray], Curve]) -> Chart:
    """For every model at one learned depth. The legend gives the area under each curve."""
    marks = []
    for model, part in rows.groupby("model", sort=False):
        curve = curve_of(part["measured_c"].to_numpy(), part["temperature_c"].to_numpy())
        name = f"{MODEL_NAMES[model]} ({curve.average_precision:.2f})"
        # Dashed, because it lies on the plain network's curve wherever the swarm did not help.
        marks.append(
            Line(
                curve.recall, curve.precision, model == "multitask-firefly", name=name, colour=_COLOURS[model]
            )
        )
    return Chart(title, Axis("Recall", (0, 1)), Axis("Precision", (0, 1.02)), marks)
