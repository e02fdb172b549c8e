"""Charts of the table and its classes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...reservoirs import Classes, Reservoirs
from ...reservoirs.classes import Evidence
from ...reservoirs.ranking import profiles
from ...reservoirs.scaling import capped_rows
from ..charts import Axis, Chart, Field, Line, Mark, Panels, Points
from ..style import ACCENT, MUTED, ColourScale
from .naming import class_colour, class_title
from .tables import formation_counts

DRAWN_POINTS = 5_000
_PRINTED_CELLS_ACROSS = 12
_MOST_FORMATIONS = 25


def correlation_chart(reservoirs: Reservoirs) -> Chart:
    names = [feature.short_label for feature in reservoirs.features]
    printed = ".2f" if len(names) <= _PRINTED_CELLS_ACROSS else ""
    cells = Field(
        names, names, reservoirs.correlations(), ColourScale("Pearson's r", -1, 1, "RdBu_r"), printed
    )
    return Chart("Correlation between features", Axis(), Axis(downward=True), [cells])


def count_panels(evidence: Evidence, count: int) -> Panels:
    def chart(title: str, label: str, values: np.ndarray, more: Sequence[Mark] = ()) -> Chart:
        suggested = evidence.counts == evidence.suggested
        marks = [
            Line(evidence.counts, values, markers=True, name="k-means++"),
            Points(evidence.counts[suggested], values[suggested], size=14, colour=ACCENT, name="Suggested"),
        ]
        return Chart(title, Axis("Number of classes"), Axis(label), [*marks, *more])

    noise = Points(
        [count], [evidence.noise_silhouette], size=10, crosses=True, colour=MUTED, name="Noise reaches"
    )
    charts = [
        chart("Elbow", "Sum of squared distances (scaled)", evidence.squared_errors),
        chart("Silhouette", "Mean silhouette", evidence.silhouettes, [noise]),
    ]
    return Panels("How many classes", charts, 2)


def drawn_members(classes: Classes) -> list[np.ndarray]:
    """Row numbers by class, thinned where there are too many to draw."""
    rows = capped_rows(classes.labels, DRAWN_POINTS)
    return [rows[classes.labels[rows] == label] for label in range(len(classes.names))]


def thinned_title(title: str, classes: Classes) -> str:
    return title + (" (a sample of each class)" if len(classes.labels) > DRAWN_POINTS else "")


def class_points(classes: Classes, x: np.ndarray, y: np.ndarray) -> list[Points]:
    """Where classes share a spot, as down one well, each is drawn smaller than the last, so all show."""
    names, size = classes.reservoirs.about["name"].to_numpy(), 9 if len(x) < 500 else 4
    spots = pd.DataFrame({"x": x, "y": y, "class": classes.labels}).dropna().drop_duplicates()
    stacked = spots.duplicated(["x", "y"]).any()
    sizes = size * (np.linspace(2, 0.6, len(classes.names)) if stacked else np.ones(len(classes.names)))
    return [
        Points(
            x[rows],
            y[rows],
            labels=list(names[rows]),
            size=sizes[label],
            name=class_title(name),
            colour=class_colour(label),
        )
        for label, (name, rows) in enumerate(zip(classes.names, drawn_members(classes), strict=True))
    ]


def component_labels(classes: Classes) -> list[str]:
    return [f"Component {number} ({share:.0%})" for number, share in enumerate(classes.components.shares, 1)]


def scatter_chart(classes: Classes) -> Chart:
    x, y = classes.components(classes.reservoirs.values).T[:2]
    title, labels = thinned_title("Classes on two principal components", classes), component_labels(classes)
    return Chart(title, Axis(labels[0]), Axis(labels[1]), class_points(classes, x, y))


def profile_chart(classes: Classes) -> Chart:
    names = [feature.label for feature in classes.reservoirs.features]
    scale = ColourScale("0 is the table's lowest, 1 its highest", 0, 1, "viridis")
    printed = ".2f" if len(classes.names) <= _PRINTED_CELLS_ACROSS else ""
    cells = Field(list(classes.names), names, profiles(classes).T, scale, printed)
    return Chart("Profiles: the mean of each class, scaled", Axis("Class"), Axis(downward=True), [cells])


def formation_chart(classes: Classes) -> Chart:
    counts = formation_counts(classes)
    if len(rest := counts.iloc[_MOST_FORMATIONS:]) > 1:
        counts = pd.concat([counts.iloc[:_MOST_FORMATIONS], rest.sum().to_frame(f"{len(rest):,} others").T])
    values = counts.to_numpy(float)
    scale = ColourScale("Reservoirs", 0, values.max(), "viridis")
    cells = Field(list(classes.names), list(counts.index), values, scale, ".0f")
    return Chart("Reservoirs by formation", Axis("Class"), Axis(downward=True), [cells])
