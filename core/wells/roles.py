"""The columns that well tables may hold, and the headers by which they are known."""

import re
from collections.abc import Callable

import pandas as pd

from ..tables import Mapping, Role
from ..tables.units import CONDUCTIVITY, HOURS, LENGTH, TEMPERATURE, split_unit

RUINED_ID = r"\d(?:[.,]\d+)?[eE]\+\d+|\d{3,}0{8,}"  # 3.10E+13, and the same saved again in full

_DEPTH = r"depth|\bdept\b|\bdpth|tiefe|teufe|profond|profund|diepte|dybde"
SUBSEA = (
    r"tvd ?ss|sub ?sea|below (mean )?sea|\bb?msl\b|\b(m|ft)?bsl\b|sstvd|tvd ?msl|\b(m|tvd)? ?(nap|nn|nhn)$"
)
VERTICAL = r"tvd|tr(ue?)? ?ve?rt|vertical"
MEASURED = r"\b[mf]?t?md\b|\bmeas\w* (dp|dep)|along hole|\bmd(rkb|kb|rt)\b"
BELOW_GROUND = (
    r"sub ?surface|below (ground|surface|sea ?(floor|bed)|mud)|\b(m|ft|tvd ?)?(bgl|bgs|bsf|bml|gl)\b"
)
RIG = r"\b(m|ft|md|tvd)?(r?kb|rt|df)\b|kelly|rotary|(drill|derrick) ?floor"
ELEVATION_OF_READING = (
    r"^(?!.*below).*(\belev|altitud|\bm?a ?m? ?s ?l\b|above (mean )?sea|"
    r"\b(m|ft)?(rl|aod|ahd|snm)\b|\bu (nn|nhn)$)"
)
# What a cell may say that depths are counted from.
ZERO_WORDS = {
    "ground": rf"{BELOW_GROUND}|^(ground|surface|land surface|g ?[ls]\b|sea ?(floor|bed)|mud ?line|ml$)",
    "sea": rf"{SUBSEA}|^(ss|sl|(mean )?sea level)$",
    "rig": RIG,
}
RIG_IN_THE_UNIT = r"^elev\w* (m|ft) ?r?kb$"  # Elevation (mKB)
OF_A_TEST = r"\bdst\b|drill.?stem|\btest\b"
CORRECTED = r"(?<!un)(?<!un )(?<!not )corr(?!ection$)|harrison|horner|\bcbht\b"
KIND_WORDS = {
    "corrected": CORRECTED,
    "dst": r"\bdst\b|drill.?stem",
    "equilibrium": r"static|equilib|\bsbht|^(temp\w* )?log$",
    "bht": r"bht|\bmrt\b|bottom.?hole|\braw\b",
}
OF_THE_READING = (
    rf"(bht|temp|reading|measurement|calc|sample).*({_DEPTH}|{BELOW_GROUND})|({_DEPTH}) (of|at)\b"
)
PLAIN_DEPTH = rf"^(?!.*({SUBSEA}|total|drill|well|final|\bmin|top))(?=.*({_DEPTH}))"
_DERIVED = (
    r"grad|est(im|\b)|predict|model|\berr|uncertain|\bunits?\b|\btype\b|\bsource\b|\bdate\b|\bcorrection\b"
)
_TEMPERATURE = r"\btemp|\bbht|\bmrt\b|\bsbht|\bcbht"
_NOT_A_READING = (
    r"surf|ground|\bair\b|ambient|annual|\bmud\b|\b(min|top)\b|\btime\b|"
    r"depth|\b(ft|feet)$|(?<!\d) m$|sea ?(floor|bed)"
)


def _sound_ids(cells: pd.Series) -> bool:
    return bool(cells.str.fullmatch(RUINED_ID).mean() <= 0.5)


def _says_one_of(*patterns: str) -> Callable[[pd.Series], bool]:
    return lambda cells: any(header_says(text, "|".join(patterns)) for text in cells.unique())


WELL = Role(
    "well",
    "Well name or id",
    (
        r"^well$",
        r"\buwi\b|^api(?! grav)|\bapi (n|\d)|^(well|bore ?hole|hole|"
        r"bore|site) ?(id|code|no|num\w*|ident\w*)$",
        r"^(well|bore ?hole|wellbore|hole|bore|site) ?(nam\w*)?$|^(bohrung|puits|forage|pozo|pozzo|sondeo)$",
        r"^(id|name|station|location)$|well(bore)? name$",
    ),
    numeric=False,
    usable=_sound_ids,
)
LONGITUDE = Role(
    "longitude",
    "Longitude or easting",
    (
        r"^(surf\w* ?|s|wh )?(lon|long|lng)(itud\w*)?\b",
        r"\b(lon|long|lng)(itud\w*|dd|deg|83|27|84)?\b|\b(dec\w*|dd) lo$|"
        r"\bew dec|^(keido|lange|laenge|langengrad)$",
        r"\beast(ing)?\b|rechtswert|^(utm|coords?|surf\w*|point|pos) ?(x|"
        r"x1|e)\b|^x( ?(coord\w*|utm|m|ft))*$|^e$",
    ),
    required=True,
    never=r"bottom|\bbh\b",
)
LATITUDE = Role(
    "latitude",
    "Latitude or northing",
    (
        r"^(surf\w* ?|s|wh )?lat(itud\w*)?\b",
        r"\blat(itud\w*|dd|deg|83|27|84)?\b|\b(dec\w*|dd) la$|\bns dec|^(ido|breite|breitengrad)$",
        r"\bnorth(ing)?\b|hochwert|^(utm|coords?|surf\w*|point|pos) ?(y|"
        r"x2|n)\b|^y( ?(coord\w*|utm|m|ft))*$|^n$",
    ),
    required=True,
    never=r"bottom|\bbh\b",
)
DEPTH = Role(
    "depth",
    "Depth",
    (
        r"^depth$",
        rf"^(?!.*({SUBSEA}|total))(?=.*({VERTICAL}))",
        OF_THE_READING,
        MEASURED,
        PLAIN_DEPTH,
        SUBSEA,
        rf"{_DEPTH}|^t[dl]\d?\b",
        r"^(z|top)$",
    ),
    LENGTH,
    required=True,
    never=rf"{_DERIVED}|water|basement|casing|\bref|datum|basis",
)
TEMPERATURE_ROLE = Role(
    "temperature",
    "Temperature",
    (
        r"^temperature$",
        rf"(?=.*({CORRECTED}|static|equilib))(?=.*({_TEMPERATURE}))",
        rf"{_TEMPERATURE}|^(meas\w*|max|formation) t$",
        r"^t$|^t ?(max|bh|static|eq|corr)$",
    ),
    TEMPERATURE,
    required=True,
    never=rf"{_DERIVED}|(?<!sub)(?<!under)({_NOT_A_READING})",
)
MEASURED_DEPTH = Role("measured_depth", "Measured depth, where the depth is blank", (MEASURED,), LENGTH)
KIND = Role(
    "kind",
    "Kind of temperature",
    (
        r"^(temp\w* |reading |measurement |data )?(kind|type)$",
        r"^(test|temp\w*|measurement) (type|method|source)$|^method$",
    ),
    numeric=False,
    usable=_says_one_of(*KIND_WORDS.values()),
)
_OF_AN_INTERVAL = rf"^((?=.*({OF_A_TEST}|interval)).*\b|(?=(top|from|mid\w*)( depth)?$))"
TEST_DEPTH = Role(
    "test_depth",
    "Depth of a drill-stem test",
    (
        rf"(gauge|recorder).*({_DEPTH})",
        *(rf"{_OF_AN_INTERVAL}({end})" for end in ("mid", r"top|from\b", "bot|base", _DEPTH)),
    ),
    LENGTH,
    never=_DERIVED,
)
READING_ROLES = (
    WELL,
    LONGITUDE,
    LATITUDE,
    DEPTH,
    TEMPERATURE_ROLE,
    Role(
        "elevation",
        "Ground elevation",
        (r"^elevation$", r"\b(ground|gl|egl|grd)\b", r"\be?leva?t|\belev\b|altitud|^alt$|hohe", r"^h$"),
        LENGTH,
        never=rf"\br?kb\b|kelly|\b(df|rt)\b|floor|temp|bht|{_DEPTH}|{VERTICAL}",
    ),
    Role(
        "surface_temperature",
        "Surface temperature",
        (
            r"\b(surf\w*|ground|air|annual|sea ?(floor|bed)) ?(temp|t\b)|"
            r"^t(emp\w*)? ?(surf\w*|0|s)$|^(mast|maat|gst)$",
        ),
        TEMPERATURE,
    ),
    Role(
        "kelly_bushing",
        "Kelly bushing elevation or height",
        (r"\b[er]?kb\b|kelly", r"^e?(df|rt)\b|(drill|derrick) ?floor|rotary", r"^(datum|ref\w*) elev"),
        LENGTH,
        never=rf"{_DEPTH}|{VERTICAL}|{MEASURED}",
    ),
    Role(
        "water_depth",
        "Water depth (offshore)",
        (r"\b(sea ?)?water depth$|^wd$",),
        LENGTH,
        never="ground|static|table",
    ),
    MEASURED_DEPTH,
    Role("time_since_circulation", "Time since circulation", (r"\btsc\d?\b|since circ|shut ?in",), HOURS),
    Role("circulation_time", "Duration of circulation", (r"^circ\w*( time| duration)?$|^tc$",), HOURS),
    Role(
        "fluid", "Drilling fluid (air or mud)", (r"\bfluid( type)?$|^dri?lli?ng f|^mud type$",), numeric=False
    ),
    KIND,
    Role(
        "depth_type",
        "Type of each depth (MD, TVD, TVDSS)",
        (r"^depth (type|kind|mode)$|^type of depth$",),
        numeric=False,
        usable=_says_one_of(SUBSEA, VERTICAL, MEASURED, "^measured$"),
    ),
    Role(
        "depth_zero",
        "Zero of each depth (KB, GL, MSL)",
        (r"^depth (ref\w*|datum|zero)( point| level| type)?$|measured from$|^lmf$",),
        numeric=False,
        usable=_says_one_of(*ZERO_WORDS.values()),
    ),
    TEST_DEPTH,
)
SURVEY_ROLES = (
    Role(
        "inclination",
        "Inclination (deviation survey)",
        (r"^(inc|incl\w*|devi|deviation)( angle)?( deg\w*)?$",),
    ),
    Role("azimuth", "Azimuth (deviation survey)", (r"^h?az(i|im|imuth|m)?\b",)),
)
STRATIGRAPHY_ROLES = (
    Role(
        "formation",
        "Formation (stratigraphy)",
        (r"^(formation|layer|unit|lithology)( name)?$",),
        numeric=False,
    ),
    Role("thickness", "Thickness (stratigraphy)", (r"^((formation|layer|unit) )?thick(ness)?$",), LENGTH),
    Role(
        "conductivity",
        "Thermal conductivity (stratigraphy)",
        (r"conductivity|^(k|tc|lambda|cond)$",),
        CONDUCTIVITY,
        never="hydraulic|electric",
        infer_unit=lambda values: "W/m·K" if 0.8 < float(pd.Series(values).median()) < 4.5 else None,
    ),
)
ROLES = READING_ROLES + SURVEY_ROLES + STRATIGRAPHY_ROLES
ROLE = {role.name: role for role in ROLES}


def header_says(header: str, pattern: str) -> bool:
    return bool(re.search(pattern, split_unit(header, ())[0]))


def first_said(text: str, patterns: dict[str, str]) -> str:
    """The name of the first pattern that a header or a cell matches, or nothing."""
    return next((name for name, pattern in patterns.items() if header_says(text, pattern)), "")


def table_holds(mapping: Mapping) -> str:
    """'readings', 'survey', 'stratigraphy' or 'well headers'."""
    has = set(mapping.columns)
    if "temperature" in has:
        return "readings"
    if {"inclination", "depth"} <= has:
        return "survey"
    if "conductivity" in has and has & {"thickness", "depth"}:
        return "stratigraphy"
    return "well headers" if {"well", "longitude", "latitude"} <= has else "readings"
