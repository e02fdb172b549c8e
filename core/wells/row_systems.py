"""Columns that give each row its own coordinate system: an EPSG code, a datum or a zone."""

import functools
import re

import numpy as np
import pyproj
from pyproj.crs import ProjectedCRS
from pyproj.database import query_crs_info
from pyproj.enums import PJType

from ..tables import Table
from ..tables.numbers import MISSING
from ..tables.units import words
from .coordinates import coded_crs
from .datums import datum_in
from .roles import header_says

MOST_SYSTEMS = 200  # more than that, and the column is of something else

_CODE_HEADER = (
    r"^(epsg|srs|crs|srid)( code| id| name)?$|^(coord\w*|spatial) (ref\w*|(ref\w* )?sys\w*)$|^projection$"
)
_DATUM_HEADER = r"^(?!.*(orig|source))(.*\b(h|horiz\w*|geodetic|map|coord\w*|location|lat ?long?) )?datum$"
_NAMED_ZONE_HEADER = (
    r"\b(utm|mga|amg|gk|grid|map|spcs?|state plane|nad ?\d\d) ?zone\b|\bzone (utm|mga)|^huso$"
)
_ZONE_HEADER = rf"{_NAMED_ZONE_HEADER}|^zone( no| number)?$"
_STATE_PLANE_ZONE = r"[1-5]?\d0[1-9]"
_ZONE_CELL = r"(?:utm|zone|\W)*0?(\d{1,2})(?:\.0)? ?([c-x]?)"
_ZONE_IN_NAME = r"(?<=zone )(\d+)([NS]?)$"

Systems = dict[str, pyproj.CRS | None]  # by the text of a cell; None where it names no usable system


def rows_by_system(
    table: Table, named: pyproj.CRS | None, projected: bool
) -> tuple[str, list[tuple[pyproj.CRS, np.ndarray]]]:
    """The column that names the most systems, and each of them with its rows. `named` is the user's."""
    found = []
    for header in table.headers:
        if not header_says(header, f"{_CODE_HEADER}|{_DATUM_HEADER}|{_ZONE_HEADER}"):
            continue
        texts = _spellings(table, header)
        if len(texts) > MOST_SYSTEMS:
            continue
        if not header_says(header, _ZONE_HEADER):
            coded = header_says(header, _CODE_HEADER)
            systems = {text: _system(text, coded, projected) for text in texts}
        else:
            systems = _zones(header, texts, named) if named and projected else {}
        if (
            named
            and projected
            and len(unknown := [text for text in texts if not systems.get(text)]) == 1 < len(texts)
            and header_says(header, _CODE_HEADER)
            and named not in systems.values()
        ):
            systems[unknown[0]] = named  # such as RD, which the user has spelled out
        by_system: dict[pyproj.CRS, list[str]] = {}
        for text, crs in systems.items():
            if crs:
                by_system.setdefault(crs, []).append(text)
        found.append(
            (header, [(crs, table.cells[header].isin(each).to_numpy()) for crs, each in by_system.items()])
        )
    return max(found, key=lambda each: len(each[1]), default=("", []))


def column_of_unknown_systems(table: Table) -> str:
    """For where `rows_by_system` finds none: a column that still shows the rows to be in several."""
    for header in table.headers:
        if header_says(header, f"{_CODE_HEADER}|{_ZONE_HEADER}"):
            texts = {words(text) for text in _spellings(table, header)}
            bare = not header_says(header, f"{_CODE_HEADER}|{_NAMED_ZONE_HEADER}")
            if len(texts) > 1 and (not bare or all(re.fullmatch(_STATE_PLANE_ZONE, each) for each in texts)):
                return header
    return ""


def with_datums(table: Table, crs: pyproj.CRS, rows: np.ndarray) -> list[tuple[pyproj.CRS, np.ndarray]]:
    """A UTM zone on each datum that a column gives these rows. Beside degrees, that column is theirs."""
    if not re.search(r"\b(UTM|MGA|AMG) zone", crs.name) or any(
        header_says(each, r"\blat|\bdec") for each in table.headers
    ):
        return [(crs, rows)]
    groups, left = [], rows.copy()
    for datum, own in rows_by_system(table, None, projected=False)[1]:
        if crs.geodetic_crs and datum.name != crs.geodetic_crs.name:
            name = f"{datum.name} / {crs.name.partition(' / ')[2]}"
            sister = _projected_named(name) or ProjectedCRS(
                crs.coordinate_operation, name, geodetic_crs=datum
            )
            groups.append((sister, rows & own))
            left &= ~own
    return [(crs, left), *groups]


def _spellings(table: Table, header: str) -> list[str]:
    """One more than `MOST_SYSTEMS`, at most."""
    cells = table.cells[header].drop_duplicates()
    return cells[~cells.str.fullmatch(MISSING)].head(MOST_SYSTEMS + 1).tolist()


def _system(text: str, coded: bool, projected: bool) -> pyproj.CRS | None:
    crs = coded_crs(re.sub(r"(?<=\d)[,. ](?=\d{3}$)|\.0$", "", text), coded)  # as a spreadsheet writes codes
    if not crs:
        crs = (_projected_named(text) or _projected_named(f"{text}N")) if projected else datum_in(text)
    return crs if crs and crs.is_projected == projected else None


def _zones(header: str, texts: list[str], named: pyproj.CRS) -> Systems:
    """The named system's sisters, such as NAD83 / UTM zone 11N for 12N."""
    own = re.search(_ZONE_IN_NAME, named.name)
    zones = {text: zone for text in texts if (zone := re.fullmatch(_ZONE_CELL, text.lower()))}
    # A bare 'Zone' is as often of the reservoir, unless it holds the zone that the user has named.
    if not own or (
        not header_says(header, _NAMED_ZONE_HEADER) and own[1] not in {zone[1] for zone in zones.values()}
    ):
        return {}
    letters = {zone[2] for zone in zones.values()} - {""}
    stem = named.name[: own.start()]
    return {
        text: _projected_named(stem + zone[1] + (own[2] and _hemisphere(zone[2], letters, own[2])))
        for text, zone in zones.items()
    }


def _hemisphere(letter: str, letters: set[str], usual: str) -> str:
    """S is the south in one convention, and the latitude band of 32 to 40°N in the other."""
    if letters == {"n", "s"}:
        return letter.upper() or usual
    if letter == "s" and letters - {"n", "s"}:
        return "N"
    return usual if letter in ("", "s") else "S" if letter < "n" else "N"


def _projected_named(name: str) -> pyproj.CRS | None:
    code = _projected_codes().get(_squeezed(name))
    return pyproj.CRS.from_epsg(code) if code else None


@functools.cache
def _projected_codes() -> dict[str, str]:
    return {_squeezed(each.name): each.code for each in query_crs_info("EPSG", [PJType.PROJECTED_CRS])}


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]|zone", "", name.lower())
