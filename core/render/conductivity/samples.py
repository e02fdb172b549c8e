"""Figures of measured and generated samples."""

import numpy as np
import pandas as pd

from ...conductivity.mixing import geometric_mean
from ...conductivity.quantities import CONDUCTIVITY, POROSITY, Quantity
from ...conductivity.samples import Samples
from ...conductivity.study import Study
from ..charts import Axis, Bars, Box, Chart, Line, Mark, Panels, Points, round_step
from ..style import ACCENT, MUTED, SERIES, SYNTHETIC_NOTE

MEASURED, GENERATED = SERIES[0], ACCENT
CONDUCTIVITY_AXIS = Axis(CONDUCTIVITY.heading)


def figure_note(study: Study, synthetic_inputs: bool = False) -> str:
    synthetic = study.samples.synthetic or synthetic_inputs
    return f"{SYNTHETIC_NOTE} {study.caption()}" if synthetic else study.caption()


def shown(values: pd.DataFrame, quantity: Quantity) -> np.ndarray:
    return values[quantity.name].to_numpy() * quantity.shown_per_base


def sample_points(samples: Samples, quantity: Quantity, colour: str = MEASURED) -> Points:
    x, names = shown(samples.values, quantity), list(samples.values.index)
    return Points(x, samples.conductivity_w_mk, labels=names, size=7, name="Samples", colour=colour)


def panels(title: str, charts: list[Chart]) -> Panels:
    return Panels(title, charts, 2 if len(charts) in (1, 2, 4) else 3)


def scatter_panels(study: Study) -> Panels:
    charts = []
    for quantity in study.samples.predictors:
        marks: list[Mark] = [sample_points(study.samples, quantity)]
        if quantity is POROSITY:
            law, measured = study.mixing_law(), study.samples.values[POROSITY.name]
            porosity = np.linspace(measured.min(), measured.max(), 40)
            curve = geometric_mean(porosity, law.matrix_w_mk, law.pore_w_mk)
            marks.append(Line(100 * porosity, curve, dashed=True, name="Mixing law", colour=MUTED))
        charts.append(Chart(quantity.label, Axis(quantity.heading), CONDUCTIVITY_AXIS, marks))
    return panels("Conductivity against each predictor", charts)


def box_panels(samples: Samples) -> Panels:
    charts = [
        Chart(
            each.label,
            Axis(),
            Axis(each.symbol),
            [Box(f"{len(samples):,} samples", shown(samples.values, each))],
        )
        for each in samples.quantities
    ]
    return Panels("Box plots of the samples", charts, len(charts) if len(charts) < 6 else 4)


def distribution_panels(measured: Samples, generated: Samples) -> Panels:
    charts = []
    for quantity in measured.quantities:
        both = [shown(each.values, quantity) for each in (measured, generated)]
        together = np.concatenate(both)
        step = round_step(np.ptp(together), 10)
        edges = step * np.arange(np.floor(together.min() / step), np.floor(together.max() / step) + 2)
        centres = (edges[1:] + edges[:-1]) / 2
        bars = [
            Bars(centres, 100 * np.histogram(values, edges)[0] / len(values), name=name, colour=colour)
            for values, name, colour in zip(
                both, ("Measured", "Generated"), (MEASURED, GENERATED), strict=True
            )
        ]
        charts.append(Chart(quantity.label, Axis(quantity.heading), Axis("Share of samples (%)"), bars))
    return Panels("Distributions of measured and generated samples", charts, 2)


def _by_origin(x: np.ndarray, y: np.ndarray, origins: np.ndarray) -> list[Mark]:
    styles = {"spline": ("Spline", GENERATED, 6), "noise": ("With noise", SERIES[4], 6)}
    styles["measured"] = ("Measured", MEASURED, 9)
    return [
        Points(x[origins == origin], y[origins == origin], size=size, name=name, colour=colour)
        for origin, (name, colour, size) in styles.items()
        if origin in origins
    ]


def tsne_chart(embedding: pd.DataFrame) -> Chart:
    marks = _by_origin(*(embedding[name].to_numpy() for name in ("x", "y", "origin")))
    return Chart("t-SNE of measured and generated samples", Axis("t-SNE 1"), Axis("t-SNE 2"), marks)


def generated_chart(measured: Samples, generated: Samples) -> Chart:
    both = pd.concat([measured.values.set_axis(["measured"] * len(measured)), generated.values])
    first = measured.predictors[0]
    marks = _by_origin(shown(both, first), shown(both, CONDUCTIVITY), both.index.to_numpy())
    return Chart("Generated samples among the measured", Axis(first.heading), CONDUCTIVITY_AXIS, marks)
