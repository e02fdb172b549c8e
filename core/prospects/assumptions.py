"""What the volumetric method must be told, with its defaults and its limits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import InputError, Quoting, listed
from .target import USES, Target

KELVIN = 273.15
COOLING_C = 15.0
SHARES_OF_CARNOT = (0.27, 0.375, 0.48)  # that a plant achieves: 7, 10 and 13% at 120 °C


class Range(NamedTuple):
    """A triangular distribution."""

    low: float
    likely: float
    high: float

    @classmethod
    def fixed(cls, value: float) -> "Range":
        return cls(value, value, value)

    def quantile(self, probability: np.ndarray) -> np.ndarray:
        width = self.high - self.low
        rising = self.low + np.sqrt(probability * width * (self.likely - self.low))
        falling = self.high - np.sqrt((1 - probability) * width * (self.high - self.likely))
        return np.where(probability * width < self.likely - self.low, rising, falling)


@dataclass(frozen=True)
class Assumption:
    label: str
    symbol: str  # of the metric unit; shares have none
    possible: tuple[float, float]
    meaning: str
    uncertain: bool = True  # a design choice has one value


ASSUMPTIONS = {
    "thickness_m": Assumption(
        "Reservoir thickness",
        "m",
        (1, 13_000),
        "The reservoir is a slab whose base is at the drilling depth.",
    ),
    "area_share": Assumption(
        "Share of the area", "", (0.0001, 1), "How much of the outline is reservoir that could be developed."
    ),
    "porosity": Assumption("Porosity", "", (0, 0.6), "The pores are taken to be full of liquid water."),
    "rock_density_kg_m3": Assumption("Rock density", "kg/m³", (1000, 6000), "Of the grains, without pores."),
    "rock_heat_capacity_j_kg_k": Assumption("Rock heat capacity", "J/kg·K", (300, 2500), "Of the grains."),
    "recovery": Assumption(
        "Recovery factor",
        "",
        (0.0001, 1),
        "The share of the heat in place that reaches the wellhead. It presumes permeable rock.",
    ),
    "efficiency": Assumption(
        "Conversion efficiency", "", (0.0001, 1), "The share of the recovered heat that becomes electricity."
    ),
    "reference_c": Assumption(
        "Reference temperature",
        "°C",
        (-10, 600),
        "Heat is counted down to this: the return temperature.",
        False,
    ),
    "water_density_kg_m3": Assumption("Water density", "kg/m³", (300, 1500), "In the reservoir.", False),
    "water_heat_capacity_j_kg_k": Assumption(
        "Water heat capacity", "J/kg·K", (1500, 10_000), "In the reservoir.", False
    ),
    "load_factor": Assumption("Load factor", "", (0.01, 1), "The share of the year at full output.", False),
    "lifetime_years": Assumption("Lifetime", "years", (1, 1000), "Over which the heat is drawn.", False),
}
Assumptions = dict[str, Range]
QUANTITIES = {"m": "length", "°C": "temperature"}  # the symbols that the unit switch changes


def _carnot(hot_c: float, cold_c: float) -> float:
    return (hot_c - cold_c) / (hot_c + KELVIN)


def default_assumptions(target: Target) -> Assumptions:
    """Always possible: the slab, the efficiency and the reference temperature follow the target."""
    use, thickness_m = USES[target.use], min(400.0, target.depth_m / 5)
    carnot = _carnot(target.temperature_c, COOLING_C)
    efficiency = Range(*(round(share * carnot, 3) for share in SHARES_OF_CARNOT))
    return {
        "thickness_m": Range(thickness_m / 2, thickness_m, 1.5 * thickness_m),
        "area_share": Range.fixed(1.0),
        "porosity": Range(0.03, 0.10, 0.18),
        "rock_density_kg_m3": Range(2550.0, 2650.0, 2750.0),
        "rock_heat_capacity_j_kg_k": Range(800.0, 900.0, 1000.0),
        "recovery": Range(0.02, 0.10, 0.20),
        **({"efficiency": efficiency} if target.electric else {}),
        "reference_c": Range.fixed(min(use.reference_c, float(round(2 / 3 * target.temperature_c)))),
        "water_density_kg_m3": Range.fixed(970.0),
        "water_heat_capacity_j_kg_k": Range.fixed(4200.0),
        "load_factor": Range.fixed(use.load_factor),
        "lifetime_years": Range.fixed(30.0),
    }


def assumptions_for(target: Target, changes: Mapping[str, Range | float] | None = None) -> Assumptions:
    """The defaults with these changes. An impossible one is refused by name."""
    chosen = default_assumptions(target)
    for name, value in (changes or {}).items():
        if name == "efficiency" and not target.electric:
            raise InputError("Conversion efficiency applies to power alone; leave it out, or choose power.")
        if name not in chosen:
            raise InputError(f"There is no assumption '{name}'; choose {listed(chosen, 20, 'or')}.")
        chosen[name] = Range(*value) if isinstance(value, tuple) else Range.fixed(value)
    for name, values in chosen.items():
        _check_range(ASSUMPTIONS[name], values)
    if (reference_c := chosen["reference_c"].high) >= target.temperature_c:
        raise InputError(
            Quoting(
                "Reference temperature ({reference}) must be below the target ({target}); "
                "lower it, or raise the target.",
                reference=(reference_c, "temperature"),
                target=(target.temperature_c, "temperature"),
            )
        )
    if (thickness_m := chosen["thickness_m"].high) > target.depth_m:
        raise InputError(
            Quoting(
                "Reservoir thickness ({thickness}) cannot exceed the drilling depth ({depth}); "
                "make it thinner, or drill deeper.",
                thickness=(thickness_m, "length"),
                depth=(target.depth_m, "length"),
            )
        )
    carnot = _carnot(target.temperature_c, 0)
    if target.electric and chosen["efficiency"].high > carnot:
        raise InputError(
            Quoting(
                f"Conversion efficiency ({chosen['efficiency'].high:.0%}) is beyond any engine that runs on "
                f"{{target}}; keep it below {carnot:.0%}.",
                target=(target.temperature_c, "temperature"),
            )
        )
    return chosen


def _check_range(assumption: Assumption, values: Range) -> None:
    def refusal(complaint: str, **numbers: float) -> InputError:
        template = f"{assumption.label} {complaint}."
        if quantity := QUANTITIES.get(assumption.symbol):
            return InputError(Quoting(template, **{name: (each, quantity) for name, each in numbers.items()}))
        factor, symbol = (1, f" {assumption.symbol}") if assumption.symbol else (100, "%")
        return InputError(
            template.format(**{name: f"{factor * each:,g}{symbol}" for name, each in numbers.items()})
        )

    least, most = assumption.possible
    for value in (values.likely, values.low, values.high):
        if not least <= value <= most:
            raise refusal(
                "cannot be {value}; set it between {least} and {most}", value=value, least=least, most=most
            )
    if not values.low <= values.likely <= values.high:
        raise refusal(
            "must run from least through likeliest to most; it is {low}, {likely} and {high}",
            **values._asdict(),
        )
