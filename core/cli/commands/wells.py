"""Read well tables and LAS logs, and write the cleaned readings."""

import argparse

from ..files import output_kind, write_output
from ..well_options import add_well_options, load_wells, report_wells


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_well_options(parser)
    parser.add_argument("-o", "--output", required=True, metavar="OUT.csv", help="- for standard output")
    parser.add_argument(
        "--rejected", metavar="FILE.csv", help="also write every rejected row with its reason"
    )


def run(arguments: argparse.Namespace) -> None:
    from ...tables import csv_text

    for output in filter(None, (arguments.output, arguments.rejected)):
        output_kind(output, ["csv"], arguments.files)
    wells = load_wells(arguments)
    write_output(arguments.output, csv_text(wells.export_table()))
    if arguments.rejected:
        write_output(arguments.rejected, csv_text(wells.gathered.rejected))
    report_wells(wells)
