"""Coordinates as people write them -> WGS84 degrees, with the usual slips caught."""

import contextlib
import re

import numpy as np
import pyproj
from scipy.spatial import cKDTree

from ..errors import InputError
from .geography import earth_points_km

STRAY_KM = 300  # nearer than this to the other wells, a position is believed as written
STRAY_SHARE = 0.25
_PART = r"(\d{1,3}(?:[.,]\d+)?)"
_GAP = r"[^\w.,+-]+"
_ANGLE = re.compile(
    rf"([NSEW])? ?([-+])? ?{_PART}(?:{_GAP}{_PART})?(?:{_GAP}{_PART})?[^\w-]*([NSEW])?\.?", re.ASCII
)
_UNIT_WORDS = r"DEG(REES?)?|MIN(UTES?)?|SEC(ONDS?)?|(?<=\d)[DM_-](?= ?\d)"


def parse_angle(text: str) -> tuple[float, str]:
    """Degrees, and the hemisphere letter if any, from '38.5 degrees' or 112°52'55.9"W. NaN if neither."""
    text = re.sub(r"(NORTH|SOUTH|EAST|WEST)", lambda word: word[0][0], text.upper().replace("−", "-"))
    text = re.sub(r"(\dM ?[\d.]+)S", r"\1 ", text)  # the s of 38d30m15s is not south
    match = _ANGLE.fullmatch(re.sub(_UNIT_WORDS, " ", text).strip())
    if not match or (match[1] and match[6]):
        return np.nan, ""
    parts = [float(part.replace(",", ".")) for part in match.group(3, 4, 5) if part]
    if any(part >= 60 for part in parts[1:]) or any(part % 1 for part in parts[:-1]):
        return np.nan, ""
    letter = match[1] or match[6] or ""
    degrees = sum(part / 60**place for place, part in enumerate(parts))
    return (-degrees if match[2] == "-" or letter in ("S", "W") else degrees), letter


def parse_crs(text: str) -> pyproj.CRS:
    try:
        crs = pyproj.CRS.from_user_input(text.strip())
    except (pyproj.exceptions.CRSError, UnicodeError) as error:
        raise InputError(
            f"'{text}' is not a known coordinate system; give an EPSG code such as EPSG:32617."
        ) from error
    if not (crs.is_projected or crs.is_geographic):
        raise InputError(f"'{text}' is not a map coordinate system; give an EPSG code such as EPSG:32617.")
    return crs


def coded_crs(text: str, bare_number_counts: bool) -> pyproj.CRS | None:
    """The system whose EPSG code the text holds. Under 'Datum', a bare number is an elevation."""
    code = re.search(r"EPSG\W*(\d{4,5})\b|^(\d{4,5})$", text.upper())
    if code and (code[1] or bare_number_counts):
        with contextlib.suppress(InputError):
            return parse_crs(code[1] or code[2])
    return None


def mend_strays(longitude: np.ndarray, latitude: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Put back the few wells that a lost minus sign or swapped axes threw far from the rest.

    A position is changed only if it is a stray as written and lands among the others when mended.
    Returns the positions and, for each, what was done.
    """
    longitude, latitude = longitude.copy(), latitude.copy()
    mends = np.full(len(longitude), "", object)
    known = np.flatnonzero(np.isfinite(longitude + latitude))
    if len(known) < 4:
        return longitude, latitude, mends
    points = earth_points_km(longitude[known], latitude[known])
    distance_km = np.linalg.norm(points - np.median(points, axis=0), axis=1)
    is_stray = distance_km > max(3 * np.quantile(distance_km, 1 - STRAY_SHARE, method="lower"), STRAY_KM)
    strays = known[is_stray]
    if not strays.size:
        return longitude, latitude, mends
    others = cKDTree(points[~is_stray])
    east, north = longitude[strays], latitude[strays]
    open_cases = others.query(points[is_stray])[0] > STRAY_KM
    for mend, (new_east, new_north) in {
        "sign of longitude restored": (-east, north),
        "sign of latitude restored": (east, -north),
        "longitude and latitude swapped back": (north, east),
    }.items():
        fits = open_cases & (np.abs(new_north) <= 90)
        fits &= others.query(earth_points_km(new_east, new_north))[0] < STRAY_KM / 2
        longitude[strays[fits]], latitude[strays[fits]], mends[strays[fits]] = (
            new_east[fits],
            new_north[fits],
            mend,
        )
        open_cases &= ~fits
    return longitude, latitude, mends
