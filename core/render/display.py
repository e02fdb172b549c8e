"""How numbers are shown: metric, or °F and feet. The science is always metric."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ..errors import Quoting
from ..tables.units import METRES_PER_FOOT

Value = TypeVar("Value", float, np.ndarray)
KM_PER_MILE = 1.609344


@dataclass(frozen=True)
class Shown:
    """A display unit: shown value = metric value × scale + offset."""

    symbol: str
    scale: float = 1.0
    offset: float = 0.0

    def __call__(self, metric: Value) -> Value:
        return metric * self.scale + self.offset

    def to_metric(self, shown: float) -> float:
        return (shown - self.offset) / self.scale

    def text(self, metric: float, decimals: int = 0) -> str:
        return f"{self(metric):,.{decimals}f} {self.symbol}".strip()

    def label(self, name: str) -> str:
        return f"{name} ({self.symbol})" if self.symbol else name


@dataclass(frozen=True)
class UnitSystem:
    length: Shown  # from m
    distance: Shown  # from km
    area: Shown  # from km²
    temperature: Shown  # from °C
    difference: Shown  # from a difference in °C
    gradient: Shown  # from °C/km

    def of(self, quantity: str) -> Shown:
        return {"heat_flow": HEAT_FLOW, "share": PERCENT, "plain": PLAIN}.get(quantity) or getattr(
            self, quantity
        )

    def worded(self, text: object) -> str:
        """A message, or the error that holds it, with any measures that it quotes in these units."""
        text = text.args[0] if isinstance(text, Exception) else text
        if not isinstance(text, Quoting):
            return str(text)
        shown = {name: (self.of(quantity), value) for name, (value, quantity) in text.quoted.items()}
        measures = {
            name: f"{float(f'{unit(value):.4g}'):,g} {unit.symbol}" for name, (unit, value) in shown.items()
        }
        return text.template.format(**measures)


PLAIN = Shown("")
HEAT_FLOW = Shown("mW/m²")
PERCENT = Shown("%", 100.0)
METRIC = UnitSystem(Shown("m"), Shown("km"), Shown("km²"), Shown("°C"), Shown("°C"), Shown("°C/km"))
IMPERIAL = UnitSystem(
    Shown("ft", 1 / METRES_PER_FOOT),
    Shown("mi", 1 / KM_PER_MILE),
    Shown("mi²", KM_PER_MILE**-2),
    Shown("°F", 1.8, 32.0),
    Shown("°F", 1.8),
    Shown("°F/1000 ft", 1.8 * METRES_PER_FOOT),
)
