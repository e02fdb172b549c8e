"""Compare the temperature models on readings that they never saw."""

import argparse

from ..files import print_json, say
from ..well_options import add_model_options, add_well_options, load_wells, report_wells


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_well_options(parser)
    add_model_options(parser)
    parser.add_argument("--model", action="append", metavar="NAME", help="only this model (repeatable)")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    from ...render.display import METRIC
    from ...render.validation import score_table
    from ...temperature.mapping import ModelChoice
    from ...temperature.models import MAPPING_MODELS
    from ...temperature.validation import compare_models

    wells = load_wells(arguments)
    choices = [
        ModelChoice(name, predictors=tuple(arguments.predictor))
        for name in dict.fromkeys(arguments.model or MAPPING_MODELS)
    ]
    comparison = compare_models(wells, choices)
    report_wells(wells)
    for note in comparison.notes:
        say(note)
    scores = comparison.scores()
    if arguments.json:
        by_scheme = {
            name: rows.drop(columns="scheme").set_index("model").to_dict("index")
            for name, rows in scores.groupby("scheme")
        }
        schemes = {
            each.name: {"title": each.title, "models": by_scheme.get(each.name, {})}
            for each in comparison.schemes
        }
        print_json(
            {
                "validations": schemes,
                "paired_tests": comparison.paired_tests().to_dict("records"),
                "notes": comparison.notes,
            }
        )
        return
    for scheme in comparison.schemes:
        print(
            f"\n{scheme.title}. {scheme.meaning}\n"
            f"{score_table(scores, scheme.name, METRIC).to_string(index=False)}"
        )
