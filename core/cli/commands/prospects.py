"""rank the areas that reach a temperature, with their heat and power"""

import argparse
from functools import partial

from ...errors import InputError
from ..files import output_kind, say, write_output
from ..well_options import add_map_options, add_well_options, load_wells, map_choices, report_wells


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_well_options(parser)
    add_map_options(parser)
    add = parser.add_argument
    add("--target", type=float, metavar="C", help="the temperature wanted (default: that of --use)")
    add(
        "--use",
        default="",
        choices=["heat", "power"],
        help="heat wants 80 °C, power 120 (default: by the target)",
    )
    add("--depth", type=float, required=True, metavar="M", help="the deepest you would drill, in metres")
    add("--confidence", type=float, metavar="PERCENT", help="of reaching the target, 50 to 99 (default: 70)")
    add("--rank", default="temperature", choices=["temperature", "power"], help="(default: temperature)")
    add(
        "--assume",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="one value or LEAST,LIKELIEST,MOST, as in thickness_m=300 or recovery=.05,.1,.2 (repeatable)",
    )
    add("--pages", type=int, metavar="N", help="how many prospects get a page of the report (default: 10)")
    add("--imperial", action="store_true", help="write the report and pictures in °F and feet")
    add(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help=".csv .gpkg .pdf, .zip for all maps, or - for CSV",
    )


def _assumed(text: str) -> tuple[str, list[float]]:
    name, _, numbers = text.partition("=")
    try:
        values = [float(each) for each in numbers.split(",")]
    except ValueError:
        values = []
    if len(values) not in (1, 3):
        raise InputError(f"'{text}' is not an assumption; write NAME=VALUE or NAME=LEAST,LIKELIEST,MOST.")
    return name.strip().lower().replace("-", "_"), values * (3 // len(values))


def run(arguments: argparse.Namespace) -> None:
    from ...jobs import Job
    from ...prospects import Range, Target, assess, assumptions_for, find_prospects
    from ...prospects.skill import validate_map
    from ...prospects.target import DEFAULT_CONFIDENCE, USES
    from ...render.display import IMPERIAL, METRIC
    from ...render.prospects import files, wording
    from ...temperature.mapping import map_temperatures

    inputs = [*arguments.files, *filter(None, [arguments.outline])]
    kind = output_kind(arguments.output, ("csv", "gpkg", "pdf", "zip"), inputs)
    if arguments.target is None and not arguments.use:
        raise InputError("Say what to look for: give --target in °C, or --use heat or --use power.")
    if arguments.pages is not None and arguments.pages < 0:
        raise InputError("The number of prospect pages cannot be negative; give --pages 0 or more.")
    confidence = DEFAULT_CONFIDENCE if arguments.confidence is None else arguments.confidence
    target = Target(
        USES[arguments.use].target_c if arguments.target is None else arguments.target,
        arguments.depth,
        confidence / 100 if confidence > 1 else confidence,  # 0.9 can only mean 90%
        arguments.use,
    )
    changes = {name: Range(*values) for name, values in map(_assumed, arguments.assume)}
    assumptions_for(target, changes)  # refused before the slow part
    choice, extent = map_choices(arguments)
    wells, units = load_wells(arguments), IMPERIAL if arguments.imperial else METRIC
    if kind == "pdf":  # beside the map and the search, which leave cores idle
        validation = Job("", partial(validate_map, wells, choice)).future
    assessment = assess(
        find_prospects(map_temperatures(wells, choice, extent), target), changes, arguments.rank
    )

    content: bytes | str
    match kind:
        case "csv":
            content = files.prospects_csv(assessment)
        case "gpkg":
            content = files.prospects_geopackage(assessment)
        case "zip":
            content = files.maps_zip(assessment, units)
        case _:
            from ...render.prospects.report import PROSPECT_PAGES, Report, report_pdf

            pages = PROSPECT_PAGES if arguments.pages is None else arguments.pages
            report = Report(assessment, validation.result(), choice, extent, units, prospect_pages=pages)
            content = report_pdf(report)
    write_output(arguments.output, content)
    report_wells(wells)
    say(f"{wording.headline(assessment, units)} {wording.finding(assessment, units)}")
    cautions = wording.cautions(assessment.ranked[0], target, units) if assessment.ranked else []
    for note in (*cautions, *wording.search_notes(assessment.search), wording.PERMEABILITY):
        say(note)
