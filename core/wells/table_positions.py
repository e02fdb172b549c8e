"""A table's coordinate columns -> longitudes and latitudes."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyproj

from ..errors import listed
from ..tables import Mapping, Table
from ..tables.mapping import stated_unit
from ..tables.numbers import MISSING, parse_numbers
from ..tables.units import LENGTH, words
from .coordinates import parse_angle, parse_crs
from .datums import datum_in
from .geography import land_at
from .roles import header_says
from .row_systems import column_of_unknown_systems, rows_by_system, with_datums
from .sources import Question, SourceOptions, reject, reject_unreadable
from .systems import Axis, Converted, from_degrees, from_projected, inside_area, to_wgs84


def _whole_angles(table: Table, name: str, header: str) -> pd.Series:
    """The cells, joined with any columns that hold their minutes, seconds and hemisphere."""
    cells, stem = table.cells[header], re.sub(r" ?(d|deg\w*)$", "", words(header))
    if header_says(header, r"\bd+ ?mm|\bdms\b") and cells.str.fullmatch(r"-?[\d.,]+").mean() > 0.5:
        raise Question(
            f"'{header}' of {table.name} runs degrees and minutes together; "
            "write them apart, as in 35 30 15, or as decimal degrees."
        )
    if cells.str.fullmatch(r"-?\d{0,3}").all():
        for part in ("m|min\\w*", "s|sec\\w*"):
            for other in table.headers:
                if re.fullmatch(f"{stem} ?({part})", words(other)):
                    cells = cells.mask(cells != "", cells + " " + table.cells[other])
    letters = "ew" if name == "longitude" else "ns"
    for other in table.headers:
        named = header_says(other, f"^{letters[0]} ?{letters[1]}$|hemi|^{stem} ?(dir|{letters})")
        if named and table.cells[other].str.fullmatch(f"[{letters}]?", case=False).all():
            return cells.mask(cells != "", cells + " " + table.cells[other]).str.strip()
    return cells.str.strip()


def _coordinate(rows: pd.DataFrame, table: Table, name: str, header: str) -> tuple[np.ndarray, set[str]]:
    """Numbers or degrees-minutes-seconds, and the hemisphere letters seen."""
    cells = _whole_angles(table, name, header)
    if header_says(header, r"\bl(at|on|ng)") and cells.str.fullmatch(r"-?\d{1,3}[.,]\d{3}").any():
        parsed = parse_numbers(cells.str.replace(",", "."))  # degrees have no thousands
    else:
        parsed = parse_numbers(cells, table.decimal_marks)
    worded = (
        parsed.unreadable
        if parsed.suffixes is None
        else parsed.unreadable | (parsed.suffixes != "").to_numpy()
    )
    worded = (worded | cells.str.fullmatch(r"-?\d{1,3}( \d\d?([.,]\d+)?){1,2}").to_numpy()) & (
        rows["problem"] == ""
    ).to_numpy()
    codes, texts = pd.factorize(cells[worded])
    angles = [parse_angle(text[:60]) for text in texts]
    parsed.values[worded] = np.array([degrees for degrees, _ in angles])[codes]
    reject_unreadable(rows, name, cells[worded & np.isnan(parsed.values)])
    return parsed.values, {letter for _, letter in angles if letter}


def add_positions(rows: pd.DataFrame, table: Table, mapping: Mapping, options: SourceOptions) -> list[str]:
    x_header, y_header = mapping.columns["longitude"], mapping.columns["latitude"]
    x, x_letters = _coordinate(rows, table, "longitude", x_header)
    y, _ = _coordinate(rows, table, "latitude", y_header)
    at_zero = (x == 0) & (y == 0)
    x[at_zero] = y[at_zero] = np.nan
    rows["zero_position"] = at_zero
    known, notes = np.isfinite(x + y), []
    if not known.any():
        return []
    in_degrees = np.median(np.maximum(np.abs(x), np.abs(y))[known]) <= 360
    named_as_degrees = header_says(x_header, r"lon|lng|\blo$|keido") and in_degrees
    crs = parse_crs(options.crs) if options.crs else None
    if crs and crs.is_projected and named_as_degrees:
        notes.append(f"'{x_header}' and '{y_header}' are in degrees, so {crs.name} was not applied.")
        crs = None
    if not in_degrees or (crs and crs.is_projected):
        east, north = (
            Axis(values, header, stated_unit(table, header, LENGTH))
            for values, header in ((x, x_header), (y, y_header))
        )
        *position, done = _from_grid(
            rows, table, east, north, crs if crs and crs.is_projected else None, options
        )
    else:
        if np.median(np.abs(y[known])) > 90 >= np.median(np.abs(x[known])) or x_letters & {"N", "S"}:
            x, y = y, x
            notes.append(f"'{x_header}' holds latitudes and '{y_header}' longitudes, so they were swapped.")
        x = -np.abs(x) if options.west or header_says(x_header, r"\b(w|west)\b") else x
        y = -np.abs(y) if options.south or header_says(y_header, r"\b(s|south)$") else y
        if "longitude" not in options.columns:
            _refuse_swapped_into_antarctica(table.name, x_header, y_header, np.nanmedian(x), np.nanmedian(y))
        stated = _datum_of(table, x_header) or _datum_of(table, y_header)
        *position, done = _from_angles(table, x, y, crs, stated, options)
    rows["longitude"], rows["latitude"] = position
    return notes + done


def _from_grid(
    rows: pd.DataFrame, table: Table, x: Axis, y: Axis, named: pyproj.CRS | None, options: SourceOptions
) -> Converted:
    groups, notes = _grid_systems(table, x, y, named, options)
    position, known = np.full((2, len(rows)), np.nan), np.isfinite(x.values + y.values)
    reject(rows, known & ~np.any([own for _, own in groups], axis=0), "its coordinate system is not known")
    for crs, own in (each for group in groups for each in with_datums(table, *group)):
        if (own := own & known).any():
            east, north = (replace(axis, values=axis.values[own]) for axis in (x, y))
            position[0, own], position[1, own], done = from_projected(
                east, north, crs, options.x_axis, table.name
            )
            reject(
                rows, own & ~inside_area(position[0], position[1], crs), f"far outside the area of {crs.name}"
            )
            notes += done
    return position[0], position[1], list(dict.fromkeys(notes))


def _grid_systems(
    table: Table, x: Axis, y: Axis, named: pyproj.CRS | None, options: SourceOptions
) -> tuple[list[tuple[pyproj.CRS, np.ndarray]], list[str]]:
    """Each projected system with its rows, and a note."""
    header, groups = rows_by_system(table, named, projected=True)
    if not groups and not named:
        raise Question(
            f"'{x.label}' and '{y.label}' of {table.name} are not degrees; "
            "name their coordinate system, as in --crs EPSG:32617."
        )
    if not groups and (header := column_of_unknown_systems(table)):
        raise Question(
            f"'{header}' of {table.name} puts its rows in several systems; "
            "add a column headed EPSG with their codes, or give each system's rows as a file."
        )
    if named and not groups:
        return [(named, np.ones(len(x.values), bool))], []
    if named and len(groups) == 1 and (own := groups[0][0]) != named and not options.shared:
        raise Question(
            f"'{header}' of {table.name} says {own.name}, but {named.name} was named; "
            "name the same system, or take that column out."
        )
    if named:
        groups.append((named, table.cells[header].str.fullmatch(MISSING).to_numpy()))
    return groups, [f"Took each row's system from '{header}'."]


def _from_angles(
    table: Table,
    x: np.ndarray,
    y: np.ndarray,
    named: pyproj.CRS | None,
    stated: pyproj.CRS | None,
    options: SourceOptions,
) -> Converted:
    """`stated` is the datum in the coordinates' own header, which a column of datums does not overrule."""
    if stated and (options.shared or not named):
        return from_degrees(x, y, stated)
    header, groups = ("", []) if stated else rows_by_system(table, named, projected=False)
    *position, notes = to_wgs84(x, y, named) if named else (x.copy(), y.copy(), [])
    if not groups or (named and len(groups) == 1 and not options.shared):
        return position[0], position[1], notes
    unread = ~table.cells[header].str.fullmatch(MISSING).to_numpy()
    notes.insert(0, f"Took each row's datum from '{header}'.")
    for crs, own_rows in groups:
        position[0][own_rows], position[1][own_rows], done = from_degrees(x[own_rows], y[own_rows], crs)
        unread, notes = unread & ~own_rows, notes + done
    if unread.any():
        notes.append(
            f"Not known as a datum, and so not applied: {listed(table.cells[header][unread].unique())}."
        )
    return position[0], position[1], list(dict.fromkeys(notes))


def _datum_of(table: Table, header: str) -> pyproj.CRS | None:
    """As in Longitude_NAD27, Long27 or Latitude (Tokyo)."""
    text = re.sub(r"(?<![a-z])(lon|long|lng|lat|longitude|latitude) ?27\b", "nad27", words(header))
    return datum_in(re.sub(r"\b(lon|lng|lat)[a-z]*", "", text)) or datum_in(
        table.header_units.get(header, "")
    )


def _refuse_swapped_into_antarctica(name: str, x_header: str, y_header: str, x: float, y: float) -> None:
    if y < -62 and abs(x) < 62 and (land := land_at(y, x)):
        raise Question(
            f"The wells of {name} lie in the Antarctic, but in {land} with longitude and latitude swapped; "
            f"say which is which, as in --column longitude={y_header} --column latitude={x_header}."
        )
