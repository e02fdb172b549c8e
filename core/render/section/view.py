"""How a section is shown: its units, stretch, colours and caption."""

import math
from dataclasses import dataclass, field

import numpy as np

from ...errors import listed
from ...section.anomaly import GEOTHERMS, Geotherm, anomaly_c, largest_anomaly_c, temperature_range_c
from ...section.model import Section
from ...section.solution import Solution
from ...store.project import Project
from ..charts import round_step
from ..display import METRIC, Shown, UnitSystem
from ..style import ColourScale

FILLS = {
    "rocks": "Rocks",
    "temperature": "Temperature",
    "anomaly": "Anomaly",
    "conductivity": "Conductivity",
    "density": "Density",
    "heat-capacity": "Heat capacity",
    "heat-production": "Heat production",
}
PROPERTIES = {
    "conductivity": ("conductivity_w_mk", "W/m·K"),
    "density": ("density_kg_m3", "kg/m³"),
    "heat-capacity": ("heat_capacity_j_kgk", "J/kg·K"),
    "heat-production": ("heat_production_uw_m3", "µW/m³"),
}


@dataclass(frozen=True)
class View:
    units: UnitSystem = METRIC
    isotherm_step: float = 0  # in the degrees shown; 0 picks one
    arrows: bool = False
    geotherm: Geotherm = field(default_factory=Geotherm)

    @classmethod
    def saved_in(cls, project: Project, units: UnitSystem) -> "View":
        geotherm = Geotherm(
            project.get("section.geotherm", Geotherm.kind),
            project.get("section.gradient_c_km", Geotherm.gradient_c_km),
        )
        return cls(units, project.get("section.isotherms", 0), project.get("section.arrows", False), geotherm)

    @property
    def length(self) -> Shown:
        """One unit for both axes, from metres."""
        symbol = "km" if self.units == METRIC else "kft"
        return Shown(symbol, self.units.length.scale / 1_000)

    def step(self, solution: Solution) -> float:
        """Between isotherms, in the degrees shown. A chosen step is widened if it would draw over 100."""
        low_c, high_c = temperature_range_c(solution)
        span = self.units.difference(max(high_c - low_c, 1.0))
        return self.isotherm_step if self.isotherm_step >= span / 100 else round_step(span, 12)

    def temperature_scale(self, solution: Solution) -> ColourScale:
        low, high = map(self.units.temperature, temperature_range_c(solution))
        grain = round_step(max(high - low, 1.0), 40)
        high = max(grain * math.ceil(high / grain - 1e-9), low + grain)
        return ColourScale(self.units.temperature.label("Temperature"), low, high)

    def coloured(self, solution: Solution, fill: str) -> tuple[np.ndarray, ColourScale]:
        """Cell values in the units shown, with a scale that does not depend on the time."""
        if fill == "temperature":
            return self.units.temperature(solution.temperature_c), self.temperature_scale(solution)
        if fill == "anomaly":
            shown = self.units.difference
            scale = diverging(shown.label("Anomaly"), shown(largest_anomaly_c(solution, self.geotherm)))
            return shown(anomaly_c(solution, self.geotherm)), scale
        attribute, unit = PROPERTIES[fill]
        values = [getattr(solution.section.rock(name), attribute) for name in solution.layout.regions]
        high = max(values) if max(values) > min(values) else 1.1 * max(values) or 1.0
        scale = ColourScale(f"{FILLS[fill]} ({unit})", min(values), high, "viridis")
        return getattr(solution.cells, attribute), scale

    @property
    def geotherm_text(self) -> str:
        fixed = self.geotherm.kind == "gradient"
        return (
            self.units.gradient.text(self.geotherm.gradient_c_km, 1)
            if fixed
            else GEOTHERMS[self.geotherm.kind]
        )


def diverging(label: str, largest: float) -> ColourScale:
    grain = round_step(max(largest, 0.5), 5)
    limit = grain * math.ceil(max(largest, 0.5) / grain)
    return ColourScale(label, -limit, limit, "RdBu_r")


def exaggeration(section: Section) -> float:
    """Vertical: 1 unless the section would be a sliver at true scale."""
    aspect = section.width_m / section.depth_m
    return 1.0 if 0.4 <= aspect <= 3 else round_step(aspect, 2)


def time_text(years: float | None) -> str:
    if years is None:
        return "steady state"
    return f"{years / 1e6:,.6g} million years" if years >= 1e6 else f"{years:,.6g} years"


def conditions_text(section: Section, units: UnitSystem) -> str:
    given = section.conditions
    base = (
        f"{given.base_heat_flow_mw_m2:,.1f} mW/m²"
        if given.base_c is None
        else units.temperature.text(given.base_c, 1)
    )
    time = "steady state" if given.years is None else f"{time_text(given.years)} after a {given.start} start"
    production = "with" if given.heat_production else "without"
    surface = units.temperature.text(given.surface_c, 1)
    text = f"Surface {surface}, base {base}, {time}, {production} heat production."
    return text.replace(".0 ", " ")


def surface_warning(section: Section, wells_c: float, units: UnitSystem) -> str:
    wells, own = (units.temperature.text(value, 1) for value in (wells_c, section.conditions.surface_c))
    return (
        f"The surface is {wells} at the wells but {own} in the section, which skews the misfit and the fit."
    )


def caption(section: Section, units: UnitSystem) -> str:
    """For every export: what was solved, and whether any of it is made up."""
    parts = ["Synthetic example: a schematic section, not measured data."] * section.synthetic
    if made_up := [rock.name for rock in section.rocks_in_use if rock.synthetic]:
        parts.append(f"Synthetic rock values: {listed(made_up)}.")
    grid = f"2D conduction on {section.rows} × {section.columns} cells."
    return " ".join([*parts, f"{section.name}.", conditions_text(section, units), grid])
