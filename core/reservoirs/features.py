"""The paper's eight features, and the columns that say what and where a reservoir is."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..tables import Role
from ..tables.porosity import FRACTION, PERCENT, porosity_unit
from ..tables.units import LENGTH, METRES_PER_FOOT, TEMPERATURE, Unit, Units, split_unit, words

_DEGREES, _PER = r"(o|deg(ree)?s?)? ?", r" ?(per )?"
GRADIENT: Units = (
    Unit("C/km", rf"{_DEGREES}[ck]{_PER}km( 1)?|mk{_PER}m"),
    Unit("F/100ft", rf"{_DEGREES}f{_PER}100 ?ft", 10 / 1.8 / METRES_PER_FOOT),
    Unit("F/1000ft", rf"{_DEGREES}f{_PER}(1000 ?|k)ft", 1 / 1.8 / METRES_PER_FOOT),
    Unit("F/ft", rf"{_DEGREES}f{_PER}ft", 1000 / 1.8 / METRES_PER_FOOT),
    Unit("C/100m", rf"{_DEGREES}[ck]{_PER}(100 ?|h)m", 10.0),
    Unit("C/m", rf"{_DEGREES}(c{_PER}m|k (per )?m)", 1000.0),
)
_PER_AREA = rf"{_PER}(m ?2|sq m)"
HEAT_FLOW: Units = (
    Unit("mW/m2", rf"mw{_PER_AREA}"),
    Unit("W/m2", rf"w{_PER_AREA}", 1000.0),
    Unit("HFU", "hfu", 41.84),
)
POROSITY: Units = (replace(PERCENT, scale=1.0), replace(FRACTION, scale=100.0))  # kept in per cent
ABUNDANCE: Units = tuple(
    Unit(f"{prefix}J/m2", rf"{prefix.lower()}j{_PER_AREA}", 1000.0**power)
    for power, prefix in enumerate(("", "k", "M", "G"))
)


def _heat_flow_unit(values: np.ndarray) -> str | None:
    return "mW/m2" if 20 <= np.median(values) <= 1000 else None


@dataclass(frozen=True)
class PaperFeature:
    role: Role
    group: str
    words: tuple[str, str]  # for a low value, and a high one
    weight: float  # in the development rank; depth costs money
    possible: tuple[float, float] = (0.0, np.inf)  # in the base unit


_NOT_THE_VALUE = r"\b(error|std|sd|sigma|uncertainty|low|high|p10|p90|class|rank|code|type)\b"
PAPER_FEATURES = {
    feature.role.name: feature
    for feature in (
        PaperFeature(
            Role(
                "heat_flow",
                "Heat flow",
                (r"\bheat ?(flow|flux)\b", r"^(hf|hfd)$"),
                HEAT_FLOW,
                never=_NOT_THE_VALUE,
                infer_unit=_heat_flow_unit,
            ),
            group="Heat source",
            words=("low heat flow", "high heat flow"),
            weight=1.0,
            possible=(-np.inf, np.inf),
        ),
        PaperFeature(
            Role(
                "gradient",
                "Geothermal gradient",
                (r"(thermal|temp\w*) grad", r"\bgrad(ient)?\b"),
                GRADIENT,
                never=rf"hydraulic|pressure|gravity|magnetic|frac|stress|topo|{_NOT_THE_VALUE}",
            ),
            group="Heat source",
            words=("gentle gradient", "steep gradient"),
            weight=1.0,
            possible=(-np.inf, np.inf),
        ),
        PaperFeature(
            Role(
                "fractures",
                "Fracturing structures",
                (
                    r"^fractur\w+ structures?\b",
                    r"^((number|no|n) (of )?)?(fractures?|fracturing|faults?)( count| number| pcs)*$",
                ),
            ),
            group="Channel",
            words=("few fractures", "fractured"),
            weight=1.0,
        ),
        PaperFeature(
            Role(
                "depth",
                "Reservoir depth",
                (r"reservoir depth", r"^(depth|tvd)$", r"\bdepth\b"),
                LENGTH,
                never=rf"basement|moho|curie|water|\bcap|seal|casing|\bat\b|{_NOT_THE_VALUE}",
            ),
            group="Storage",
            words=("shallow", "deep"),
            weight=-1.0,
        ),
        PaperFeature(
            Role(
                "temperature",
                "Reservoir temperature",
                (r"reservoir temp", r"^(temp(erature)?|t|bht)$", r"\btemp(erature)?\b"),
                TEMPERATURE,
                never=(
                    r"surface|\bair\b|ambient|annual|inject|grad|sea ?(bed|floor)|target|reference"
                    rf"|{_NOT_THE_VALUE}"
                ),
            ),
            group="Storage",
            words=("cool", "hot"),
            weight=2.0,
            possible=(-50.0, 1300.0),
        ),
        PaperFeature(
            Role(
                "porosity",
                "Porosity",
                (r"\bporosity\b", r"^(phi[et]?|poro?)$"),
                POROSITY,
                never=_NOT_THE_VALUE,
                infer_unit=porosity_unit,
            ),
            group="Storage",
            words=("less porous", "porous"),
            weight=1.0,
            possible=(0.0, 100.0),
        ),
        PaperFeature(
            Role("abundance", "Resource abundance", (r"resources? abundance", r"^abundance$"), ABUNDANCE),
            group="Storage",
            words=("small resource", "large resource"),
            weight=1.0,
        ),
        PaperFeature(
            Role(
                "caprock",
                "Cap rock thickness",
                (r"\b(cap ?rocks?|cap|seal) thick", r"thickness of (the )?(cap|seal)", r"^cap ?rock$"),
                LENGTH,
            ),
            group="Cap rock",
            words=("thin cap", "thick cap"),
            weight=1.0,
        ),
    )
}

_ID = r"( ?(name|id|no|nr|number|code))?$"
PLACE_ROLES = (
    Role("well", "Well", (rf"^(well|borehole|wellbore|hole){_ID}", rf"^(uwi|api){_ID}"), numeric=False),
    Role(
        "name",
        "Name",
        (r"^name$", rf"^(reservoir|prospect|site|location|sample|thermal storage|field){_ID}", r"^id$"),
        numeric=False,
    ),
    Role(
        "formation",
        "Formation",
        (r"^(formation|fm)\b", r"\bformation( name| type)?$"),
        numeric=False,
        never="temp|depth|pressure|thick|factor",
    ),
    Role(
        "longitude",
        "Longitude or easting",
        (r"\b(lon|long|longitude|lng)\b", r"\beasting\b", r"^(utm )?x( m)?$"),
        never="long (?!d|wgs)",
    ),
    Role("latitude", "Latitude or northing", (r"\b(lat|latitude)\b", r"\bnorthing\b", r"^(utm )?y( m)?$")),
)
ROLES = (*(feature.role for feature in PAPER_FEATURES.values()), *PLACE_ROLES)


@dataclass(frozen=True)
class Feature:
    """A column that describes reservoirs."""

    header: str
    kind: str = ""  # which of the paper's features it is, if any
    unit: str = ""  # as the file has it
    median: float = field(default=np.nan, compare=False)  # in training; new rows are judged by it

    @property
    def paper(self) -> PaperFeature | None:
        return PAPER_FEATURES.get(self.kind)

    @property
    def metric(self) -> bool:
        """Whether its values are in a known base unit. The others are kept as the file has them."""
        return self.paper is not None and bool(self.unit or not self.paper.role.units)

    @property
    def possible(self) -> tuple[float, float]:
        return self.paper.possible if self.paper and self.metric else (-np.inf, np.inf)

    @property
    def label(self) -> str:
        return self.paper.role.label if self.paper and self.metric else self.header

    @property
    def reading(self) -> str:
        """What the column was taken for, if its header has words that the role's name has not."""
        if not self.paper:
            return ""
        own = words(self.paper.role.label).replace(" ", "")
        name, _ = split_unit(self.header, self.paper.role.units)
        plain = all(word.removesuffix("s") in own or word == "pcs" for word in name.split())
        return "" if plain else f"'{self.header}' as {self.paper.role.label.lower()}"

    @property
    def short_label(self) -> str:
        """For where there is little room."""
        return self.kind.replace("_", " ").capitalize() if self.metric else self.header

    @property
    def group(self) -> str:
        return self.paper.group if self.paper else "Other"
