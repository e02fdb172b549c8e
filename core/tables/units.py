"""Units, as people write them in headers and cells."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

METRES_PER_FOOT = 0.3048


def words(text: str) -> str:
    """'MeasuredDepth [°F]' -> 'measured depth f': lower-case ASCII words, for patterns to match."""
    text = re.sub(r"[º˚¡∞]", " ", text).replace("%", " percent ").replace("λ", " lambda ")
    text = unicodedata.normalize(
        "NFKD", re.sub("[µμ]", "u", text.replace("φ", " phi ").replace("ρ", " rho "))
    )
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    text = re.sub(
        r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z][a-z])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", text
    )
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


@dataclass(frozen=True)
class Unit:
    """base value = value × scale + offset, or scale ÷ value for a reciprocal such as slowness."""

    symbol: str
    pattern: str  # matches the unit's spellings after `words`
    scale: float = 1.0
    offset: float = 0.0
    reciprocal: bool = False

    def to_base(self, values: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore", over="ignore"):
            return self.scale / values if self.reciprocal else values * self.scale + self.offset


Units = tuple[Unit, ...]  # the units of one quantity, its base unit first

LENGTH: Units = (
    Unit(
        "m",
        r"m|met(er|re|ro)s?|mtrs?|m ?(md|tvd|tvdss|asl|b?gl|rkb|kb|amsl|ss|bsl|rl|aod|ahd|nap|nn)|m a s l",
    ),
    Unit("ft", r"ft|f|feet|foot|ftus|ft ?(md|tvd|tvdss|asl|b?gl|rkb|kb|ss)", METRES_PER_FOOT),
    Unit("km", r"km|kilomet(er|re)s?", 1000.0),
)
TEMPERATURE: Units = (
    Unit("C", r"(o|deg(ree)?s?)? ?c|celsius|centigrade"),
    Unit("F", r"(o |deg(ree)?s? ?)?f|of$|fahrenheit", 5 / 9, -160 / 9),
    Unit("K", r"(deg)? ?k$|kelvin", 1.0, -273.15),
)
HOURS: Units = (
    Unit("h", r"h|hrs?|hours?"),
    Unit("min", r"mins?|minutes?", 1 / 60),
    Unit("days", r"days?", 24.0),
)
_CAL_CM_S = r"cal ?(cm ?s(ec)?|s(ec)? ?cm) ?(deg|o)? ?[kc]"
CONDUCTIVITY: Units = (
    Unit("W/m·K", r"w ?(p|per)? ?m( ?1)? ?(p|per)? ?(deg|o)? ?[kc]( ?1)?"),
    Unit("mcal/cm·s·°C", rf"(m|x? ?10 3 ?){_CAL_CM_S}|tcu", 0.4184),
    Unit("BTU/h·ft·°F", r"btu ?(hr?|ft) ?(hr?|ft) ?(deg|o)? ?f", 1.730735),
    Unit("BTU·in/h·ft²·°F", r"btu ?in ?(hr? ?(sq ?)?ft ?2?|(sq ?)?ft ?2? ?hr?) ?(deg|o)? ?f", 1.730735 / 12),
    Unit("kcal/m·h·°C", r"kcal ?(m ?hr?|hr? ?m) ?(deg|o)? ?[kc]", 1.163),
    Unit("cal/cm·s·°C", _CAL_CM_S, 418.4),
)


def unit_named(text: str, units: Units) -> Unit | None:
    """The unit that `text` spells, with nothing else in it."""
    spelled = words(text)
    return next((unit for unit in units if text == unit.symbol or re.fullmatch(unit.pattern, spelled)), None)


def split_unit(header: str, units: Units) -> tuple[str, Unit | None]:
    """A header's words without its unit, and that unit: 'TVD_ft' -> ('tvd', ft)."""
    spelled = words(header)
    found = [
        (match.end(), len(match.group()), match, unit)
        for unit in units
        for match in re.finditer(rf"(?<= )(?<! of )(in )?(?:{unit.pattern})(?= |$)", spelled)
    ]
    if not found:
        return spelled, None
    # Units come last as a rule; the longest spelling tells km/s from s.
    *_, match, unit = max(found, key=lambda entry: entry[:2])
    return " ".join((spelled[: match.start()] + spelled[match.end() :]).split()), unit
