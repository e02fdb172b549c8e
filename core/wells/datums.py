"""The geodetic datum that a header names."""

import functools
import re

import pyproj
from pyproj.database import query_crs_info
from pyproj.enums import PJType

from ..tables.units import words

_SHORT_FORMS = {
    "north american": "nad",
    "european": "ed",
    "world geodetic system": "wgs",
    r"\b(datum|of|gcs)\b": "",
    r"(?<!\d)19(?=\d\d\b)": "",
}
_LONGEST_NAME_WORDS = 6


def datum_in(text: str) -> pyproj.CRS | None:
    """'ED50', 'North American Datum 1927' or 'NAD27 / UTM 12N' -> that geographic system.

    PROJ's own look-up by name takes near misses, so only EPSG's exact names count here.
    """
    parts, codes = _name_words(text), _codes()
    runs = (
        "".join(parts[start : start + length])
        for length in range(_LONGEST_NAME_WORDS, 0, -1)
        for start in range(len(parts) - length + 1)
    )
    # Within other words, a name without its year, such as Lake or Cape, may be chance.
    names = ["".join(parts), *(run for run in runs if re.search(r"\d", run))]
    return next((pyproj.CRS.from_epsg(codes[name]) for name in names if name in codes), None)


def _name_words(text: str) -> list[str]:
    text = words(text)
    for long, short in _SHORT_FORMS.items():
        text = re.sub(long, short, text)
    return re.findall(r"[a-z]+|\d+", text)


@functools.cache
def _codes() -> dict[str, str]:
    systems = query_crs_info("EPSG", [PJType.GEOGRAPHIC_2D_CRS])
    return {"".join(_name_words(system.name)): system.code for system in systems}
