"""Charts of the network: beside the solver, its training models, and its losses."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...section.conditions import PAPER_CONDITIONS, PAPER_SIZE_M
from ...section.network.comparison import Comparison
from ...section.network.generator import RANGES
from ...section.presets import blank_section
from ..charts import Axis, Chart, Field, Line, Panels, round_step
from ..style import ColourScale
from .figures import framed, two_tone_isotherms
from .view import View, diverging


def comparison_panels(comparison: Comparison, view: View) -> Panels:
    solution, units = comparison.solution, view.units
    x, z = view.length(solution.medium.x_m), view.length(solution.medium.z_m)
    scale = view.temperature_scale(solution)
    charts = []
    for title, values_c in (("Network", comparison.network_c), ("Solver", solution.temperature_c)):
        shown = units.temperature(values_c)
        isotherms = two_tone_isotherms(x, z, shown, round_step(scale.high - scale.low), scale)
        charts.append(framed(title, solution.section, view, [Field(x, z, shown, scale), *isotherms]))
    error_scale = diverging(units.difference.label("Difference"), units.difference(comparison.worst_cell_c))
    difference = Field(x, z, units.difference(comparison.error_c), error_scale)
    return Panels(
        "Network and solver", [*charts, framed("Network − solver", solution.section, view, [difference])]
    )


def sample_panels(title: str, properties: np.ndarray, temperature_c: np.ndarray, view: View) -> Panels:
    """One generated model, with its label from the solver."""
    cells, temperature = len(temperature_c), view.units.temperature
    centres = view.length((np.arange(cells) + 0.5) * PAPER_SIZE_M / cells)
    fields = [
        (each.name.capitalize(), values.astype(float), ColourScale(each.unit, each.low, each.high, "viridis"))
        for each, values in zip(RANGES, properties, strict=True)
    ]
    low, high = temperature(PAPER_CONDITIONS.surface_c), temperature(PAPER_CONDITIONS.base_c or 0.0)
    fields.append(
        (
            "Temperature",
            temperature(temperature_c),
            ColourScale(temperature.symbol, low, high),
        )
    )
    frame = blank_section("Generated", PAPER_SIZE_M, PAPER_SIZE_M)
    charts = [
        framed(name, frame, view, [Field(centres, centres, values, scale)]) for name, values, scale in fields
    ]
    return Panels(title, charts, 2)


def loss_chart(title: str, losses_c: Mapping[str, Sequence[float]], view: View) -> Chart:
    shown = view.units.difference
    lines = [
        Line(np.arange(1, len(curve) + 1), shown(np.array(curve)), markers=True, name=name)
        for name, curve in losses_c.items()
    ]
    return Chart(title, Axis("Epoch"), Axis(shown.label("Root mean square error"), log=True), lines)
