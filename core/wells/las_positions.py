"""A LAS header -> the well's longitude and latitude."""

import numpy as np
import pyproj

from ..tables.units import unit_named
from .coordinates import coded_crs, parse_angle, parse_crs
from .datums import datum_in
from .las import LOG_LENGTH, LasLog
from .las_header import Item
from .sources import SourceOptions
from .systems import Axis, Converted, from_degrees, from_projected, to_wgs84


def las_position(log: LasLog, options: SourceOptions) -> tuple[dict[str, float], list[str]]:
    """Empty where the header gives none."""
    named = parse_crs(options.crs) if options.crs else None
    if not (found := _from_angles(log, named, options) or _from_x_and_y(log, named, options)):
        return {}, []
    (longitude,), (latitude,), notes = found
    return {"longitude": longitude, "latitude": latitude}, notes


def _from_angles(log: LasLog, named: pyproj.CRS | None, options: SourceOptions) -> Converted | None:
    east, north = log.find("SLON", "LONG", "LON", "LONGITUDE"), log.find("SLAT", "LATI", "LAT", "LATITUDE")
    if not (east and north):
        return None
    longitude, latitude = (np.array([parse_angle(item.value)[0]]) for item in (east, north))
    if not (abs(longitude[0]) <= 360 and abs(latitude[0]) <= 360 and (longitude[0] or latitude[0])):
        return None
    longitude = -abs(longitude) if options.west else longitude
    latitude = -abs(latitude) if options.south else latitude
    named = named if named and named.is_geographic else None
    labels = [item for name in ("GDAT", "DATUM", "EPSG", "CRS", "HZCS") if (item := log.find(name))]
    stated = datum_in(east.unit) or next(filter(None, map(_datum, labels)), None)
    if not (crs := stated or named):
        # DATUM is as often that of the elevations.
        unknown = [item.value for item in labels if item.mnemonic != "DATUM"][:1]
        note = "Datum '{}' is not known and was not converted; if it is not WGS84, name the system."
        return longitude, latitude, [note.format(text) for text in unknown]
    longitude, latitude, notes = from_degrees(longitude, latitude, crs)
    if named and named.name != crs.name:
        notes.append(f"The log states {crs.name}, so {named.name} was not applied.")
    return longitude, latitude, notes


def _datum(item: Item) -> pyproj.CRS | None:
    crs = coded_crs(item.value, item.mnemonic != "DATUM")
    return crs.geodetic_crs if crs else datum_in(item.value)


def _from_x_and_y(log: LasLog, named: pyproj.CRS | None, options: SourceOptions) -> Converted | None:
    east = log.find("X", "XCOORD", "XWELL", "X_LOC", "EAST")
    north = log.find("Y", "YCOORD", "YWELL", "Y_LOC", "NORTH")
    stated = log.find("EPSG", "CRS")
    crs = (
        parse_crs(stated.value) if east and north and stated and not (named and named.is_projected) else named
    )
    if not (east and north and crs):
        return None
    x, y = (
        Axis(np.array([log.number(item)]), item.mnemonic, unit_named(item.unit, LOG_LENGTH))
        for item in (east, north)
    )
    if np.isnan(x.values + y.values).any() or not (x.values.any() or y.values.any()):
        return None
    if crs.is_projected:
        return from_projected(x, y, crs, options.x_axis, log.name)
    return to_wgs84(x.values, y.values, crs)
