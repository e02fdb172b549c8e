"""solve the temperatures in a drawn rock section"""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from ...errors import InputError, counted
from ..files import output_kind, read_input, say, write_output

if TYPE_CHECKING:
    from ...render.section.outputs import Output
    from ...render.section.view import View
    from ...section.model import Section
    from ...section.solution import Solution

PICTURES = ("rocks", "temperature", "anomaly", "conductivity", "density", "heat-capacity", "heat-production")
EXAMPLES = ("granite", "folded", "horst", "flat", "gonghe")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("model", nargs="?", metavar="MODEL.json", help="a section saved from the page")
    source.add_argument("--example", choices=EXAMPLES, help="a built-in schematic section instead")
    source.add_argument("--train", choices=("quick", "shipped", "paper"), help="train a network instead")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        required=True,
        help=".png, .pdf, .svg, .csv or - for CSV; .json for the section; .safetensors with --train",
    )
    parser.add_argument(
        "--show",
        choices=(*PICTURES, "heat-flow", "wells", "logs", "network"),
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
    parser.add_argument("--logs", metavar="FILE", help="measured readings, as `hotrock wells` writes them")
    parser.add_argument(
        "--line", type=float, nargs=4, metavar=("LON", "LAT") * 2, help="the section's left and right ends"
    )
    parser.add_argument(
        "--within", type=float, default=5_000, metavar="M", help="of the line (default: 5000)"
    )
    parser.add_argument("--fit", action="store_true", help="fit the basal heat flow to the logs")


def run(arguments: argparse.Namespace) -> None:
    if arguments.train:
        _train(arguments.train, arguments.output)
        return
    from ...render.display import IMPERIAL, METRIC
    from ...render.section.outputs import network_output, solution_output
    from ...render.section.view import View
    from ...section.anomaly import Geotherm
    from ...section.document import section_json
    from ...section.network.comparison import compare_with_solver
    from ...section.solution import solve_drawing

    inputs = [path for path in (arguments.model, arguments.weights, arguments.logs) if path]
    kind = output_kind(arguments.output, ("png", "pdf", "svg", "csv", "json"), inputs)
    section = _section(arguments)
    _check_needs(arguments, section)
    geotherm = Geotherm() if arguments.gradient is None else Geotherm("gradient", arguments.gradient)
    view = View(IMPERIAL if arguments.imperial else METRIC, arrows=arguments.arrows, geotherm=geotherm)
    if arguments.show == "network":
        comparison = compare_with_solver(section, arguments.weights and read_input(arguments.weights))
        solution, output = comparison.solution, network_output(comparison, view)
        say(f"Network error: mean {comparison.mean_error_c:.2f} °C, worst {comparison.worst_cell_c:.1f} °C.")
    elif arguments.logs:
        solution, output = _against_logs(arguments, solve_drawing(section), view)
    else:
        solution = solve_drawing(section)
        output = solution_output(solution, view, arguments.show)
    for note in (output.caption, *solution.notes):
        say(note)
    write_output(arguments.output, section_json(solution.section) if kind == "json" else output.content(kind))


def _check_needs(arguments: argparse.Namespace, section: "Section") -> None:
    if arguments.weights and arguments.show != "network":
        raise InputError("--weights is only for the network; add --show network.")
    if arguments.show == "wells" and not section.wells:
        raise InputError("The section has no virtual well; add one with --well.")
    if arguments.logs or arguments.line or arguments.fit or arguments.show == "logs":
        if not (arguments.logs and arguments.line):
            raise InputError("Measured logs need both --logs and --line; add what is missing.")
        if arguments.show == "network":
            raise InputError("Logs are compared with the solver alone; leave out --show network.")


def _against_logs(
    arguments: argparse.Namespace, solution: "Solution", view: "View"
) -> "tuple[Solution, Output]":
    from ...render.section.outputs import logs_output, solution_output
    from ...render.section.view import surface_warning
    from ...section import logs
    from ...section.solution import under
    from ..well_options import add_well_options, load_wells, report_wells

    line = logs.Transect(tuple(arguments.line[:2]), tuple(arguments.line[2:]))
    add_well_options(defaults := argparse.ArgumentParser())
    try:
        wells = load_wells(defaults.parse_args(["--", arguments.logs]))
    except InputError as problem:
        raise InputError(f"Pass the logs through `hotrock wells` first: {problem}") from problem
    placed = logs.along_transect(wells.readings, line, arguments.within)
    if logs.compare(solution, placed).empty:
        raise InputError("No reading lies on the section; check --line, or raise --within.")
    if arguments.fit:
        fit = logs.fit_base_heat_flow(solution, placed)
        solution = under(solution, base_c=None, base_heat_flow_mw_m2=round(fit.base_heat_flow_mw_m2, 1))
        solution = replace(
            solution,
            section=replace(solution.section, synthetic=solution.section.synthetic or wells.synthetic),
        )
    compared = logs.compare(solution, placed)
    report_wells(wells)
    if len(compared) < len(placed):
        say(f"Left out, as outside the section: {counted(len(placed) - len(compared), 'reading')}.")
    if (surface_c := logs.other_surface_c(solution, compared)) is not None:
        say(surface_warning(solution.section, surface_c, view.units))
    if not line.spans(solution.section.width_m):
        say(f"The line ({line.length_m:,.0f} m) is not the section's width; wells count from its left edge.")
    count = counted(compared["well"].nunique(), "well")
    say(f"Misfit: {logs.overall_misfit_c(compared):.1f} °C over {count}.")
    if arguments.show == "logs":
        return solution, logs_output(solution, view, compared, wells.caption, wells.synthetic)
    return solution, solution_output(solution, view, arguments.show)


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
