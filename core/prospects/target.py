"""What the geologist is looking for."""

from dataclasses import dataclass

from ..errors import InputError, Quoting, listed
from ..wells.gather import DEEPEST_M

TEMPERATURE_LIMITS_C = (5.0, 600.0)
DEPTH_LIMITS_M = (10.0, DEEPEST_M)
CONFIDENCE_LIMITS = (0.5, 0.99)
DEFAULT_CONFIDENCE = 0.7
COOLEST_POWER_C = 70.0


@dataclass(frozen=True)
class Use:
    title: str
    target_c: float
    reference_c: float  # at which the water goes back down
    load_factor: float


USES = {"heat": Use("District heat", 80.0, 40.0, 0.6), "power": Use("Power", 120.0, 70.0, 0.9)}


@dataclass(frozen=True)
class Target:
    """At least `temperature_c` at `depth_m`, with a chance of at least `confidence`."""

    temperature_c: float
    depth_m: float
    confidence: float = DEFAULT_CONFIDENCE
    use: str = ""  # by default, power where the temperature allows it

    def __post_init__(self) -> None:
        for name, value, (low, high), unit, factor in (
            ("target temperature", self.temperature_c, TEMPERATURE_LIMITS_C, " °C", 1),
            ("drilling depth", self.depth_m, DEPTH_LIMITS_M, " m", 1),
            ("confidence", self.confidence, CONFIDENCE_LIMITS, "%", 100),
        ):
            if not low <= value <= high:
                raise InputError(
                    f"The {name} cannot be {factor * value:,g}{unit}; "
                    f"set it between {factor * low:,g} and {factor * high:,g}{unit}."
                )
        hot = self.temperature_c >= USES["power"].target_c
        object.__setattr__(self, "use", self.use or ("power" if hot else "heat"))
        if self.use not in USES:
            raise InputError(f"There is no use '{self.use}'; choose {listed(USES, last='or')}.")
        if self.electric and self.temperature_c < COOLEST_POWER_C:
            raise InputError(
                Quoting(
                    "Power needs a target of at least {least}; raise it, or choose district heat.",
                    least=(COOLEST_POWER_C, "temperature"),
                )
            )

    @property
    def electric(self) -> bool:
        return self.use == "power"
