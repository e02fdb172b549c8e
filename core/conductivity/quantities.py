"""The rock properties: their names in tables, their units, and what a rock can have."""

import re
from dataclasses import dataclass

import numpy as np

from ..tables import Role
from ..tables.porosity import FRACTION, PERCENT, porosity_unit
from ..tables.units import CONDUCTIVITY as CONDUCTIVITY_UNITS
from ..tables.units import METRES_PER_FOOT, Unit, words


@dataclass(frozen=True)
class Quantity:
    name: str  # its column in our tables, where values are in the role's base unit
    role: Role
    low: float = -np.inf  # no rock lies outside these limits
    high: float = np.inf
    symbol: str = ""  # the unit shown
    shown_per_base: float = 1.0

    @property
    def label(self) -> str:
        return self.role.label

    @property
    def heading(self) -> str:
        return f"{self.label} ({self.symbol})" if self.symbol else self.label

    @property
    def in_sentence(self) -> str:
        return self.label.lower().replace("p-wave", "P-wave") if self.symbol else self.label

    def impossible(self, values: np.ndarray) -> np.ndarray:
        return (values < self.low) | (values > self.high)

    def span_text(self, low: float, high: float) -> str:
        return f"{low * self.shown_per_base:,.4g} to {high * self.shown_per_base:,.4g} {self.symbol}".strip()


def _by_median(values: np.ndarray, spans: dict[str, tuple[float, float]]) -> str | None:
    middle = np.median(values)
    return next((symbol for symbol, (low, high) in spans.items() if low <= middle <= high), None)


def _velocity_unit(values: np.ndarray) -> str | None:
    """Between the spans two units are likely, such as µs/ft and µs/m at 150, so the user is asked."""
    spans = {"km/s": (0.5, 8.5), "µs/ft": (35, 130), "µs/m": (200, 700), "m/s": (1000, 7000)}
    return _by_median(values, spans | {"ft/s": (9000, 28000)})


POROSITY = Quantity(
    "porosity_fraction",
    Role(
        "porosity",
        "Porosity",
        (r"porosi|porozi", r"\b(por|poro|phi|phie|phit)\b", r"^[dn]phi$", r"^n$"),
        (FRACTION, PERCENT),
        never=r"\b(error|err|sd|std|uncertainty|method)\b",
        infer_unit=porosity_unit,
    ),
    0.0,
    0.9,
    "%",
    100.0,
)
DENSITY = Quantity(
    "density_kg_m3",
    Role(
        "density",
        "Density",
        (r"bulk dens", r"densi|dichte", r"\b(rho|rho ?b|dens|den|bd)\b"),
        (
            Unit("kg/m³", r"kg? ?(p|per)? ?m ?3"),
            Unit("g/cm³", r"(g|gm|gr) ?(p|per)? ?(cm ?3|cc|c3|c|ml)|(t|mg) m ?3|kg (dm3|l)", 1000.0),
            Unit("lb/ft³", r"lbs? ?ft ?3|pcf", 16.018463),
        ),
        never=r"grain|matrix|particle|solid|skeletal|fluid|flow|crack|fracture|\b(error|err|sd|std)\b",
        infer_unit=lambda values: _by_median(values, {"g/cm³": (0.3, 6), "kg/m³": (300, 6000)}),
    ),
    300.0,
    6000.0,
    "g/cm³",
    0.001,
)
VELOCITY = Quantity(
    "vp_m_s",
    Role(
        "velocity",
        "P-wave velocity",
        (
            r"\bv ?p\b|\bp ?wave|longitudinal|compressional|\bp vel",
            r"veloc|\bvel\b",
            r"slowness|sonic|^dt(c|co|p)?$",
        ),
        (
            Unit("m/s", r"m ?(p|per)? ?s(ec)?( ?1)?"),
            Unit("km/s", r"km ?(p|per)? ?s(ec)?( ?1)?|mm us", 1000.0),
            Unit("ft/s", r"(ft|f) ?(p|per)? ?s(ec)?( ?1)?", METRES_PER_FOOT),
            Unit("µs/ft", r"us(ec)? ?(p|per)? ?(ft|f|foot)", 1e6 * METRES_PER_FOOT, reciprocal=True),
            Unit("µs/m", r"us(ec)? ?(p|per)? ?m", 1e6, reciprocal=True),
        ),
        never=r"\bv ?s\b|\bs ?wave|shear|transverse|ratio|\b(error|err|sd|std)\b",
        infer_unit=_velocity_unit,
    ),
    300.0,
    9000.0,
    "km/s",
    0.001,
)
CONDUCTIVITY = Quantity(
    "conductivity_w_mk",
    Role(
        "conductivity",
        "Thermal conductivity",
        (
            r"therm\w* ?cond",
            r"conductivi|\bcond\b|leitf",
            r"\b(tc|lambda|kth)\b",
            r"^k( dry| sat\w*| wet| meas\w*)?$",
        ),
        (*CONDUCTIVITY_UNITS, Unit("mW/m·K", r"mw ?(p|per)? ?m ?k", 0.001)),
        required=True,
        never=r"electr|hydraul|fluid|matrix|predict|model|\b(error|err|sd|std|[mu]?s c?m|m s|md)\b",
        infer_unit=lambda values: _by_median(values, {"W/m·K": (0.1, 4.5), "mW/m·K": (200, 7000)}),
    ),
    0.02,
    15.0,
    "W/m·K",
)
STANDARD_PREDICTORS = (POROSITY, DENSITY, VELOCITY)


def further_predictor(header: str) -> Quantity:
    """Any other column, in its own unit. Another table must spell it alike, unit and all."""
    spelled = words(header)
    role = spelled.replace(" ", "_") or header
    own_names = {
        name for each in (*STANDARD_PREDICTORS, CONDUCTIVITY) for name in (each.name, each.role.name)
    }
    role += "_2" * (role in own_names)
    return Quantity(header + " #2" * (header in own_names), Role(role, header, (f"^{re.escape(spelled)}$",)))
