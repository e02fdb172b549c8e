"""Positions in a named coordinate system -> WGS84 degrees, with notes on what was done."""

import functools
import re
from dataclasses import dataclass

import numpy as np
import pyproj

from ..errors import InputError
from ..tables.units import Unit, words
from .sources import Question

AREA_MARGIN_DEGREES = 6  # surveys carry one zone well past its edge
METRES_PER_SURVEY_FOOT = 1200 / 3937

Converted = tuple[np.ndarray, np.ndarray, list[str]]  # longitudes, latitudes, notes


@dataclass(frozen=True)
class Axis:
    """One projected coordinate, as the file labels it."""

    values: np.ndarray
    label: str
    unit: Unit | None = None


def from_degrees(longitude: np.ndarray, latitude: np.ndarray, crs: pyproj.CRS) -> Converted:
    """For a datum that the file states. A position outside its area stays, for its slip to be mended."""
    if crs.name == "WGS 84":
        return longitude, latitude, []
    east, north = _transformed(longitude, latitude, crs)
    inside = inside_area(east, north, crs)
    notes = [_conversion_note(longitude[inside], latitude[inside], crs)] if inside.any() else []
    if (np.isfinite(longitude + latitude) & ~inside).any():
        notes.append(f"Positions outside the area of {crs.name} were not converted from it.")
    return np.where(inside, east, longitude), np.where(inside, north, latitude), notes


def from_projected(x: Axis, y: Axis, crs: pyproj.CRS, x_axis: str, name: str) -> Converted:
    """`x` is the supposed easting. `x_axis` is the user's word on which way a bare X runs."""
    letters = _bare_letter(x.label) + _bare_letter(y.label)
    if letters in ("xy", "yx") and x_axis == ("north" if letters == "xy" else "east"):
        x, y = y, x
    scales = [_scale(axis.unit or x.unit or y.unit, axis.label, crs) for axis in (x, y)]
    east, north = x.values * scales[0], y.values * scales[1]
    unclear = letters == "xy" and not x_axis and _x_runs_north(crs)
    if unclear and _fits(east, north, crs) and _fits(north, east, crs):
        raise Question(
            f"'{x.label}' of {name} may run north, as in {crs.name}, or east, as in a GIS; "
            "say which, or name the two EAST and NORTH, or give --x-axis north or --x-axis east."
        )
    longitude, latitude, notes = to_wgs84(east, north, crs)
    if scales != [1, 1]:
        notes.append(f"'{x.label}' and '{y.label}' were put into its unit, the {crs.axis_info[0].unit_name}.")
    return longitude, latitude, notes


def to_wgs84(x: np.ndarray, y: np.ndarray, crs: pyproj.CRS) -> Converted:
    """The axes are swapped if only then they fall where the system applies."""
    for swapped, axes in enumerate(((x, y), (y, x))):
        if _fits(*axes, crs):
            how = ", with the two axes swapped to fit it" if swapped else ""
            return *_transformed(*axes, crs), [_conversion_note(*axes, crs, how)]
    raise InputError(f"The coordinates lie outside the area of {crs.name}; check the coordinate system.")


def _bare_letter(label: str) -> str:
    """'x' for X, X_m or POINT_X, and nothing for a label that says its direction."""
    match = re.search(r"\b(?:coord)?([xy])(?:coord\w*|well)?\b", words(label))
    return match[1] if match and not re.search("east|north|rechts|hoch", words(label)) else ""


def _x_runs_north(crs: pyproj.CRS) -> bool:
    return {("X", "north"), ("Y", "east")} <= {
        (axis.abbrev.upper(), axis.direction) for axis in crs.axis_info
    }


def _scale(unit: Unit | None, label: str, crs: pyproj.CRS) -> float:
    system_m = crs.axis_info[0].unit_conversion_factor
    if not unit or np.isclose(unit.scale, system_m, rtol=1e-4):  # 'ft' is the system's own kind of foot
        return 1.0
    survey = unit.symbol == "ft" and re.search(r"\b(us|ftus|survey)\b", words(label))
    return (METRES_PER_SURVEY_FOOT if survey else unit.scale) / system_m


@functools.lru_cache(maxsize=16)
def _transformer(crs: pyproj.CRS) -> pyproj.Transformer:
    try:
        return pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
    except pyproj.exceptions.ProjError as error:
        raise InputError(f"{crs.name} cannot be converted to WGS84; name another system.") from error


def _transformed(x: np.ndarray, y: np.ndarray, crs: pyproj.CRS) -> tuple[np.ndarray, np.ndarray]:
    east, north = (np.where(np.isfinite(axis), axis, np.nan) for axis in _transformer(crs).transform(x, y))
    return east, north


def inside_area(longitude: np.ndarray, latitude: np.ndarray, crs: pyproj.CRS) -> np.ndarray:
    west, south, east, north = crs.area_of_use.bounds if crs.area_of_use else (-180, -90, 180, 90)
    margin = AREA_MARGIN_DEGREES
    inside = (longitude - west + margin) % 360 <= ((east - west) % 360 or 360) + 2 * margin
    return inside & (latitude > south - margin) & (latitude < north + margin)


def _fits(x: np.ndarray, y: np.ndarray, crs: pyproj.CRS) -> bool:
    return bool(2 * inside_area(*_transformed(x, y, crs), crs).sum() >= np.isfinite(x + y).sum())


def _conversion_note(x: np.ndarray, y: np.ndarray, crs: pyproj.CRS, how: str = "") -> str:
    transformer = _transformer(crs)
    transformer.transform(np.nanmedian(x), np.nanmedian(y))
    try:
        method = transformer.get_last_used_operation().description
    except pyproj.exceptions.ProjError:  # it has only one
        method = transformer.description
    if "ballpark" in method.lower():  # PROJ's word for leaving the datum as it is
        return (
            f"Read as {crs.name}{how}, but its datum was not converted, as no shift to WGS84 is known there: "
            "positions may be some hundred metres off."
        )
    return f"Converted from {crs.name}{how}."
