"""What holds at the top and the base of a section, and for how long."""

from dataclasses import dataclass

from ..errors import InputError
from . import limits

SECONDS_PER_YEAR = 365.25 * 86_400
STARTS = ("cold", "linear")


@dataclass(frozen=True)
class Conditions:
    """The base has a temperature or a heat flow. `years=None` is the steady state.

    A cold start is at the surface temperature throughout. A linear one rises evenly to the basal
    temperature, or at the basal heat flow over the section's harmonic mean conductivity.
    """

    surface_c: float
    base_c: float | None = None
    base_heat_flow_mw_m2: float | None = None
    years: float | None = None
    start: str = "cold"
    heat_production: bool = True  # False leaves out the heat that the rocks make

    def __post_init__(self) -> None:
        limits.SURFACE_TEMPERATURE.number(self.surface_c)
        if (self.base_c is None) == (self.base_heat_flow_mw_m2 is None):
            raise InputError("The base needs one condition; give either base_c or base_heat_flow_mw_m2.")
        if self.base_c is None:
            limits.BASE_HEAT_FLOW.number(self.base_heat_flow_mw_m2)
        else:
            limits.BASE_TEMPERATURE.number(self.base_c)
        if self.years is not None:
            limits.YEARS.number(self.years)
        if self.start not in STARTS:
            raise InputError(f"The start is {self.start!r:.30}; choose 'cold' or 'linear'.")
        if not isinstance(self.heat_production, bool):
            raise InputError(f"heat_production is {self.heat_production!r:.30}; give true or false.")


PAPER_CONDITIONS = Conditions(surface_c=20, base_c=800, years=600_000, heat_production=False)
PAPER_SIZE_M = 16_000
