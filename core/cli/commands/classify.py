"""Cluster a table of reservoirs, score a classifier on the classes, and classify new reservoirs."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...errors import InputError
from ..files import (
    add_table_options,
    chosen_mapping,
    output_kind,
    print_json,
    read_input,
    role_and_value,
    say,
    write_output,
)

if TYPE_CHECKING:
    from ...reservoirs import Study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", help="CSV or Excel, with a row for each reservoir")
    parser.add_argument(
        "--label", metavar="COLUMN", default="", help="your own classes, in place of clustering"
    )
    parser.add_argument("--json", action="store_true", help='print JSON; its "accuracy" is held out')
    data = parser.add_argument_group("data")
    data.add_argument(
        "--feature", metavar="COLUMN", action="append", help="use only these columns (repeatable)"
    )
    data.add_argument(
        "--ignore", metavar="COLUMN", action="append", default=[], help="leave a column out (repeatable)"
    )
    add_table_options(parser)

    cluster = parser.add_argument_group("cluster")
    cluster.add_argument("--clusters", "-k", metavar="N", type=int, help="default: the best silhouette")
    cluster.add_argument("--method", default="kmeans", help="kmeans (default), mixture or dbscan")
    repeatable: dict[str, Any] = {"action": "append", "default": [], "type": _named_number}
    cluster.add_argument(
        "--weight", metavar="FEATURE=W", help="in the development rank, -3 to 3", **repeatable
    )

    tune = parser.add_argument_group("tune")
    tune.add_argument(
        "--classifier", default="xgboost", help="xgboost (default), network, svm, neighbours or forest"
    )
    tune.add_argument("--reduction", default="none", help="none (default), pca or sae")
    tune.add_argument(
        "--width", metavar="N", type=int, default=4, help="features after reduction: 3, 4 (default) or 5"
    )
    tune.add_argument("--no-smote", action="store_true", help="leave small classes small")
    tune.add_argument(
        "--set", metavar="NAME=VALUE", help="a classifier's setting, such as max_depth=4", **repeatable
    )
    tune.add_argument("--split", default="folds", help="folds (default) or 70/30")
    tune.add_argument("--search", choices=["fast", "grid"], help="search for the settings, inside each fold")
    tune.add_argument(
        "--compare", action="store_true", help="compare the classifiers, reductions and clusterings"
    )

    new = parser.add_argument_group("classify and export")
    new.add_argument("--new", metavar="TABLE", help="reservoirs to classify")
    paired: dict[str, Any] = {"action": "append", "default": [], "type": role_and_value}
    new.add_argument("--new-column", metavar="ROLE=HEADER", help="--column, for the new table", **paired)
    new.add_argument("--new-unit", metavar="ROLE=UNIT", help="--unit, for the new table", **paired)
    new.add_argument("--new-sheet", metavar="NAME", help="--sheet, for the new table")
    new.add_argument(
        "--explain", metavar="N", type=int, default=200, help="name drivers for the first N (default: 200)"
    )
    new.add_argument(
        "-o", "--output", metavar="OUT.csv", help="the class of each new reservoir, or else of each in TABLE"
    )
    new.add_argument("--export", metavar="OUT.zip", help="every table and figure")
    new.add_argument("--format", choices=["png", "pdf", "svg"], default="png", help="of the exported figures")


def _named_number(text: str) -> tuple[str, float]:
    name, _, value = text.rpartition("=")
    try:
        return name.strip(), float(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' needs the form NAME=NUMBER") from None


def run(arguments: argparse.Namespace) -> None:
    from ...render.display import METRIC
    from ...render.reservoirs import summary
    from ...tables import csv_text

    inputs = [arguments.table, *filter(None, [arguments.new])]
    for output, kind in ((arguments.output, "csv"), (arguments.export, "zip")):
        if output:
            output_kind(output, [kind], inputs)
    if arguments.json and arguments.output == "-":
        raise InputError("--json and -o - both write to standard output; give -o a file name.")
    study = _study(arguments)
    for message in study.messages():
        say(message)
    if arguments.output:
        write_output(arguments.output, csv_text(summary.answer_table(study, METRIC)))
    if arguments.export:
        from ...render.reservoirs.gallery import study_archive

        write_output(arguments.export, study_archive(study, METRIC, arguments.format))
    if arguments.json:
        print_json(summary.as_json(study))
    elif arguments.output != "-":
        write_output("-", summary.as_text(study, METRIC))


def _study(arguments: argparse.Namespace) -> "Study":
    """Both tables and every option are checked before the slow work starts."""
    from ...reservoirs import (
        Choices,
        Settings,
        feature_weights,
        find_classes,
        read_newcomers,
        read_reservoirs,
        run_study,
    )
    from ...tables import Mapping, read_table

    if arguments.label and (arguments.clusters is not None or arguments.method != "kmeans"):
        raise InputError("--label replaces the clustering; leave out --clusters and --method.")
    if arguments.method == "dbscan" and arguments.clusters is not None:
        raise InputError("DBSCAN finds its own number of classes; leave out --clusters.")
    settings = Settings(
        arguments.classifier,
        arguments.reduction,
        arguments.width,
        not arguments.no_smote,
        dict(arguments.set),
    )
    table = read_table(read_input(arguments.table), Path(arguments.table).name, arguments.sheet)
    features = arguments.feature and tuple(arguments.feature)
    reservoirs = read_reservoirs(
        table, Choices(chosen_mapping(arguments), features, arguments.label, tuple(arguments.ignore))
    )
    weights = feature_weights(reservoirs.features, dict(arguments.weight))
    notes, newcomers = list(table.notes), None
    if arguments.new:
        new_table = read_table(read_input(arguments.new), Path(arguments.new).name, arguments.new_sheet)
        try:
            newcomers = read_newcomers(
                new_table, reservoirs.features, Mapping(dict(arguments.new_column), dict(arguments.new_unit))
            )
        except InputError as error:
            raise InputError(str(error).replace("--unit ", "--new-unit ")) from error
        notes += new_table.notes
    for note in notes:
        say(note)
    return run_study(
        find_classes(reservoirs, arguments.clusters, arguments.method),
        settings,
        weights=weights,
        split=arguments.split,
        search_kind=arguments.search,
        comparing=arguments.compare,
        newcomers=newcomers,
        explained=max(arguments.explain, 0),
    )
