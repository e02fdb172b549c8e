"""Temperatures in a drawn rock section."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from ...errors import InputError
from ..files import output_kind, read_input, say, write_output

if TYPE_CHECKING:
    from ...section.model import Section

PICTURES = ("rocks", "temperature", "anomaly", "conductivity", "density", "heat-capacity", "heat-production")
EXAMPLES = ("granite", "folded", "horst", "flat", "gonghe")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("model", nargs="?", metavar="MODEL.json", help="a section saved from the page")
    source.add_argument("--example", choices=EXAMPLES, help="a built-in schematic section instead")
    source.add_argument("--train", choices=("quick", "shipped", "paper"), help="train a network instead")
    parser.add_argument(
        "-o",
        dest="output",
        metavar="OUT",
        required=True,
        help=".png, .pdf, .svg, .csv or - for CSV; .json for the section; .safetensors with --train",
    )
    parser.add_argument(
        "--show",
        choices=(*PICTURES, "heat-flow", "wells", "network"),
        default="rocks",
        help="what to draw or list (default: isotherms over the rocks)",
    )
    time = parser.add_mutually_exclusive_group()
    time.add_argument("--years", type=float, metavar="N", help="the time, in place of the section's")
    time.add_argument("--steady", action="store_true", help="the steady state, likewise")
    parser.add_argument(
        "--well", type=float, action="append", default=[], metavar="X_M", help="add a virtual well here"
    )
    parser.add_argument("--arrows", action="store_true", help="draw heat-flow arrows")
    parser.add_argument("--gradient", type=float, metavar="C_KM", help="take anomalies against this gradient")
    parser.add_argument("--imperial", action="store_true", help="°F and feet in pictures")
    parser.add_argument("--weights", metavar="FILE", help="for --show network (default: the shipped ones)")


def run(arguments: argparse.Namespace) -> None:
    if arguments.train:
        _train(arguments.train, arguments.output)
        return
    from ...render.display import IMPERIAL, METRIC
    from ...render.section.outputs import network_output, solution_output
    from ...render.section.view import View, caption
    from ...section.anomaly import Geotherm
    from ...section.document import section_json
    from ...section.network.comparison import compare_with_solver
    from ...section.solution import solve_drawing

    inputs = [path for path in (arguments.model, arguments.weights) if path]
    kind = output_kind(arguments.output, ("png", "pdf", "svg", "csv", "json"), inputs)
    if arguments.weights and arguments.show != "network":
        raise InputError("--weights is only for the network; add --show network.")
    section = _section(arguments)
    if kind == "json":
        write_output(arguments.output, section_json(section))
        return
    if arguments.show == "wells" and not section.wells:
        raise InputError("The section has no virtual well; add one with --well.")
    geotherm = Geotherm() if arguments.gradient is None else Geotherm("gradient", arguments.gradient)
    view = View(IMPERIAL if arguments.imperial else METRIC, arrows=arguments.arrows, geotherm=geotherm)
    if arguments.show == "network":
        comparison = compare_with_solver(section, arguments.weights and read_input(arguments.weights))
        solution, output = comparison.solution, network_output(comparison, view)
        say(f"Network error: mean {comparison.mean_error_c:.2f} °C, worst {comparison.worst_cell_c:.1f} °C.")
    else:
        solution = solve_drawing(section)
        output = solution_output(solution, view, arguments.show)
    for note in (caption(solution.section, view.units), *solution.notes):
        say(note)
    write_output(arguments.output, output.content(kind))


def _section(arguments: argparse.Namespace) -> "Section":
    from ...section.document import from_document, read_section, to_document
    from ...section.model import Well
    from ...section.presets import presets

    section = presets().get(arguments.example) or read_section(read_input(arguments.model), arguments.model)
    if arguments.steady or arguments.years is not None:
        section = replace(section, conditions=replace(section.conditions, years=arguments.years))
    wells = (*section.wells, *(Well(f"{x_m:.9g} m", x_m) for x_m in arguments.well))
    return from_document(to_document(replace(section, wells=wells)))


def _train(preset: str, output: str) -> None:
    output_kind(output, ("safetensors",))
    from ...progress import Progress
    from ...section.network.dataset import generate
    from ...section.network.recipes import PRESETS
    from ...section.network.training import History, fit, losses_c

    recipe, reported = PRESETS[preset], [0]

    def report(_fraction: float, _message: str, history: object) -> None:
        if isinstance(history, History) and (epoch := len(history.validation_loss)) not in reported:
            reported.append(epoch)
            say(f"Epoch {epoch} of {recipe.epochs}: validation loss {losses_c(history)[1][-1]:.2f} °C.")

    say(f"Solving {recipe.models:,} generated models.")
    surrogate, scores = fit(recipe, generate(recipe.models, recipe.cells, recipe.seed), Progress(report))
    say(f"Mean error on the validation models: {scores.mean_error_c:.2f} °C.")
    write_output(output, surrogate.to_bytes())
