"""The arguments of every command that reads wells, and the reading itself."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, counted, listed
from .files import add_table_options, read_input, say

if TYPE_CHECKING:
    from ..temperature.mapping import Extent, ModelChoice
    from ..wells.sources import Source
    from ..wells.study import WellData

_FILES_REPORTED = 12
_FLAGS = ("duplicate", "local-outlier", "three-sigma", "outside-range")


def add_well_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="tables, LAS logs, zips or folders of them")
    add_table_options(parser)
    add = parser.add_argument
    add("--crs", default="", help="the coordinate system or datum of the positions, such as EPSG:32617")
    add("--x-axis", default="", choices=["east", "north"], help="which way a projected X coordinate runs")
    add("--position", metavar="LON,LAT", help="for wells that have none; write --position=-112.9,38.5")
    add("--west", action="store_true", help="longitudes are west, but written without a minus sign")
    add("--south", action="store_true", help="the same for south latitudes")
    add(
        "--depths",
        default="",
        choices=["measured", "vertical", "subsea", "elevation"],
        help="what the depths are; subsea counts down from sea level, and elevation up",
    )
    add(
        "--kind",
        default="",
        choices=["bht", "corrected", "equilibrium", "dst"],
        help="what the temperatures are",
    )
    add(
        "--correction",
        default="none",
        metavar="NAME",
        help=(
            "harrison, horner, west-virginia, allegheny, allegheny-air, "
            "allegheny-mud or rome-trough (default: none)"
        ),
    )
    add(
        "--area-correction",
        nargs=2,
        action="append",
        default=[],
        metavar=("OUTLINE", "NAME"),
        help="another correction inside an outline",
    )
    add(
        "--surface-temperature",
        type=float,
        metavar="C",
        help="where no column gives it (default: from the latitude)",
    )
    add(
        "--exclude", action="append", default=[], choices=_FLAGS, help="leave out the readings with this flag"
    )


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--predictor", action="append", default=[], metavar="HEADER", help="a further numeric column"
    )


def add_map_options(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser)
    parser.add_argument(
        "--model",
        default="auto",
        metavar="NAME",
        help="auto (default), ridge, random-forest, xgboost, dnn, conduction, multitask or multitask-firefly",
    )
    parser.add_argument(
        "--outline", metavar="FILE", help="map inside this GeoJSON, GeoPackage or zipped shapefile"
    )
    parser.add_argument(
        "--tightness", type=float, metavar="0..1", help="of the hull around the wells (default: 0.6)"
    )


def map_choices(arguments: argparse.Namespace) -> "tuple[ModelChoice, Extent]":
    from ..temperature.gis_inputs import read_outline
    from ..temperature.mapping import Extent, ModelChoice
    from ..temperature.models import model_class

    model_class(arguments.model)
    extent = Extent(
        outline=arguments.outline and read_outline(read_input(arguments.outline), arguments.outline)
    )
    extent = extent if arguments.tightness is None else replace(extent, tightness=arguments.tightness)
    return ModelChoice(arguments.model, predictors=tuple(arguments.predictor)), extent


def _sources(arguments: argparse.Namespace) -> "Iterator[Source]":
    from ..wells.sources import SourceOptions, sources_in

    columns, units = dict(arguments.column), dict(arguments.unit)
    paths = [Path(name) for name in arguments.files]
    paths = [
        each
        for path in paths
        for each in (sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else [path])
    ]
    if not paths:
        raise InputError(f"{arguments.files[0]} is an empty folder; name the files to read.")
    several = len(paths) > 1 or paths[0].suffix.lower() == ".zip"
    switches = {
        "west": arguments.west,
        "south": arguments.south,
        "shared": several,
        "x_axis": arguments.x_axis,
        "depth_type": arguments.depths,
    }
    options = SourceOptions(arguments.sheet, columns, units, arguments.crs, arguments.kind, **switches)
    return sources_in(((path.name, read_input(path)) for path in paths), options)


def _position(text: str | None) -> dict[str, tuple[float, float]]:
    if not text:
        return {}
    try:
        longitude, latitude = map(float, text.split(","))
    except ValueError as error:
        raise InputError(
            f"'{text}' is not a position; write --position=LON,LAT in decimal degrees."
        ) from error
    return {"": (longitude, latitude)}


def load_wells(arguments: argparse.Namespace) -> "WellData":
    from ..temperature.gis_inputs import read_outline
    from ..wells.corrections import CorrectionPlan, correction_named
    from ..wells.gather import gather
    from ..wells.study import Exclusions, WellSettings, prepare

    areas = tuple(
        (read_outline(read_input(path), path), correction_named(name))
        for path, name in arguments.area_correction
    )
    plan = CorrectionPlan(correction_named(arguments.correction), by_area=areas)
    gathered = gather(_sources(arguments), _position(arguments.position))
    # A table that an option would mend must not be left out of a map unnoticed.
    if questions := [part.problem for part in gathered.parts if part.answerable and part.table]:
        raise InputError(questions[0])
    wells = prepare(gathered, WellSettings(plan, arguments.surface_temperature))
    used = {header.casefold() for part in gathered.parts for header in part.chosen_headers}
    if unused := [header for _, header in arguments.column if header and header.casefold() not in used]:
        raise InputError(f"No file has a column '{unused[0]}'; check its spelling.")
    return wells.excluding(Exclusions(tuple(flag.replace("-", "_") for flag in arguments.exclude)))


def report_wells(wells: "WellData") -> None:
    """To standard error, once the command has succeeded."""
    from ..wells.screening import FLAGS

    gathered, readings = wells.gathered, wells.readings
    for part in gathered.parts:
        if part.problem or len(gathered.parts) <= _FILES_REPORTED:
            say(f"Skipped: {part.problem}" if part.problem else f"{part.name}: {' '.join(part.notes)}")
    for (file, reason), rows in list(gathered.rejected.groupby(["file", "reason"], sort=False))[:40]:
        say(f"Rejected {counted(len(rows), 'row')} of {file} (line {listed(rows['line'])}): {reason}")
    for note in gathered.notes + wells.correction_notes():
        say(note)
    if flagged := [
        f"{readings[flag].sum():,} {title[0].lower()}{title[1:]}"
        for flag, title in FLAGS.items()
        if readings[flag].any()
    ]:
        say(f"Flagged and kept: {listed(flagged)}.")
    rejected = f" {counted(len(gathered.rejected), 'row')} rejected." if len(gathered.rejected) else ""
    raw = " Raw bottom-hole readings run cold; see --correction." if (readings["kind"] == "bht").any() else ""
    say(wells.caption + rejected + raw)
