"""Learn thermal conductivity from lab samples, and predict it for values, a table or a LAS log."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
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
    from ...conductivity import Study
    from ...conductivity.comparison import Pair
    from ...conductivity.forecast import Forecast

RESULTS = (
    "held-out",
    "summary",
    "scatter",
    "generated",
    "tsne",
    "comparison",
    "importance",
    "predictions",
    "means",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pairs: dict[str, Any] = {"action": "append", "default": [], "type": role_and_value}
    add = parser.add_argument
    add("table", metavar="TABLE", help="lab samples, or 'example' for the synthetic granites")
    add_table_options(parser)
    add("--predictor", action="append", metavar="HEADER", help="predict from just these columns or roles")
    add("--confirm-porosity", action="store_true", help="accept porosities that look like mixed units")
    add("--json", action="store_true", help="print the scores, and any comparison or prediction, as JSON")
    add(
        "-o",
        "--output",
        metavar="OUT",
        help="write a result as .csv, .png, .pdf or .svg; - for CSV to standard output",
    )
    add(
        "--result",
        choices=RESULTS,
        help="what to write (default: predictions, else comparison, else held-out)",
    )

    add = parser.add_argument_group("model").add_argument
    add(
        "--model",
        default="auto",
        metavar="NAME",
        help="auto, mixing-law, svr, random-forest, network or xgboost",
    )
    add("--augment", action="store_true", help="train on augmented samples, and say whether that helped")
    add("--search", action="store_true", help="search over the model's settings")
    add("--compare", action="store_true", help="score every model with and without augmentation")
    add("--folds", type=int, metavar="K", help="folds of the validation (default: 5)")
    add("--single-split", action="store_true", help="validate on one 70:30 split, as the paper does")
    add("--seed", type=int, metavar="N", help="of the folds, the noise and the models (default: 0)")

    add = parser.add_argument_group("augmentation").add_argument
    add("--spline-count", type=int, metavar="N", help="samples after the splines (default: 100)")
    add("--total-count", type=int, metavar="N", help="samples in the end (default: 150)")
    add("--noise-share", type=float, metavar="SHARE", help="size of the noise (default: 0.1)")
    add("--noise-basis", choices=("range", "deviation"), help="what that is a share of (default: range)")
    add("--deviation-limit", type=float, metavar="SHARE", help="of the deviation check (default: 0.15)")
    add("--deviation-basis", choices=("value", "range"), help="what that is a share of (default: value)")

    add = parser.add_argument_group("prediction").add_argument
    add("--value", metavar="ROLE=NUMBER", help="predict for these, as in porosity=4%% density=2.6", **pairs)
    add("--predict", metavar="FILE", help="predict for a table or a LAS log")
    add("--predict-column", metavar="ROLE=HEADER", help="its column or curve for a role", **pairs)
    add("--predict-unit", metavar="ROLE=UNIT", help="the unit of that column or curve", **pairs)
    add("--predict-sheet", metavar="NAME", help="its sheet")
    add("--group", metavar="HEADER", help="average a table's predictions by this column")
    add(
        "--interval",
        type=float,
        default=100.0,
        metavar="M",
        help="average a log over so many metres (default: 100)",
    )
    add(
        "--top", type=float, action="append", default=[], metavar="M", help="or between these measured depths"
    )


def run(arguments: argparse.Namespace) -> None:
    predicting = bool(arguments.predict or arguments.value)
    result = arguments.result or (
        "predictions" if predicting else "comparison" if arguments.compare else "held-out"
    )
    output = arguments.output or (
        "-" if arguments.result or (arguments.predict and not arguments.json) else ""
    )
    if output == "-" and arguments.json:
        raise InputError("--json and CSV cannot share standard output; name a file with -o.")
    if arguments.predict and arguments.value:
        raise InputError("Give either --predict or --value, not both.")
    if result in ("predictions", "means") and not predicting:
        raise InputError(f"--result {result} needs something to predict for; give --predict or --value.")
    kind = output and output_kind(
        output, ("csv", "png", "pdf", "svg"), [arguments.table, arguments.predict or ""]
    )

    from ...conductivity.comparison import comparison_table, verdict
    from ...render.conductivity.samples import figure_note

    with _naming_options("--"):
        study = _study(arguments)
    with _naming_options("--predict-"):
        forecast = _forecast(arguments, study) if predicting else None
    everything = arguments.compare or result == "comparison"
    pairs = study.compare(chosen_only=not everything) if everything or arguments.augment else []
    if arguments.json:
        print_json(_as_json(study, pairs, forecast))
    else:
        tell = say if output == "-" else print
        tell(figure_note(study))
        tell(study.skill_text(study.held_out()))
        if pairs:
            tell(comparison_table(pairs).iloc[:, :7].to_string(index=False, float_format="%.3f"))
            tell(verdict(pairs))
        if forecast:
            tell(forecast.headline())
    if output:
        from ...render.conductivity.results import result_file

        write_output(output, result_file(study, result, kind, pairs, forecast))


@contextmanager
def _naming_options(prefix: str) -> Iterator[None]:
    """Two files are read, and a message must name the option that mends the one at fault."""
    from ...conductivity.columns import DoubtfulPorosity

    try:
        yield
    except InputError as problem:
        message = str(problem).replace("--unit", f"{prefix}unit").replace("--column", f"{prefix}column")
        if isinstance(problem, DoubtfulPorosity):
            message = f"{message.removesuffix('.')} with --confirm-porosity."
        raise InputError(message) from problem


def _study(arguments: argparse.Namespace) -> "Study":
    from ...conductivity import Augmentation, Study, Validation, example_samples, read_samples
    from ...tables import read_table

    if arguments.table == "example" and not Path("example").is_file():
        samples = example_samples(arguments.predictor)
    else:
        table = read_table(read_input(arguments.table), Path(arguments.table).name, arguments.sheet)
        samples = read_samples(
            table, chosen_mapping(arguments), arguments.predictor, arguments.confirm_porosity
        )
    for note in samples.notes:
        say(note)

    def given(settings: type) -> Any:
        values = {each.name: getattr(arguments, each.name) for each in fields(settings)}
        return settings(**{name: value for name, value in values.items() if value is not None})

    return Study(
        samples, arguments.model, arguments.augment, arguments.search, given(Augmentation), given(Validation)
    )


def _forecast(arguments: argparse.Namespace, study: "Study") -> "Forecast":
    from ...conductivity import for_log, for_table
    from ...conductivity.reading import typed_table
    from ...tables import Mapping, read_table
    from ...wells.las import is_las, read_las

    chosen = Mapping(dict(arguments.predict_column), dict(arguments.predict_unit))
    if arguments.value:
        forecast = for_table(study, *typed_table(dict(arguments.value), study.samples, chosen.units))
    elif is_las(data := read_input(arguments.predict)):
        log = read_las(data, Path(arguments.predict).name)
        forecast = for_log(study, log, chosen, arguments.interval, arguments.top)
    else:
        table = read_table(data, Path(arguments.predict).name, arguments.predict_sheet)
        forecast = for_table(study, table, chosen, arguments.group, arguments.confirm_porosity)
    for note in (*forecast.notes, *forecast.cautions):
        say(note)
    return forecast


def _as_json(study: "Study", pairs: list["Pair"], forecast: "Forecast | None") -> dict[str, Any]:
    from ...conductivity.comparison import comparison_table, verdict

    held_out = study.held_out()
    found: dict[str, Any] = {
        "model": study.model,
        "augmented": study.augmented,
        "searched": study.search,
        "synthetic": forecast.synthetic if forecast else study.samples.synthetic,
        "samples": len(study.samples),
        "predictors": list(study.samples.inputs.columns),
        "validation": study.validation.label,
        **held_out.scores(),
        "mixing_law": study.baseline().scores(),
        "notes": [*study.samples.notes, *filter(None, [held_out.caution()])],
    }
    if pairs:
        found |= {"comparison": comparison_table(pairs).to_dict("records"), "verdict": verdict(pairs)}
    if forecast:
        found["means"] = forecast.means.to_dict("records")
        found["predictions"] = forecast.rows.to_dict("records")
        found["notes"] += [*forecast.notes, *forecast.cautions]
    return found
