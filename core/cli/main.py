import argparse
import gc
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

from ..errors import InputError
from ..threads import tame_native_threads
from . import commands
from .serve import serve


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hotrock", description="Geothermal exploration. With no command, opens the dashboard."
    )
    parser.add_argument(
        "--port", type=int, metavar="N", help="the dashboard's port (default: 8501 or the next free)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(run=serve)
    subparsers = parser.add_subparsers(title="commands", metavar="[COMMAND]")
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(found.name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    tame_native_threads()
    if arguments.run is not serve:  # a command ends before its garbage matters
        gc.set_threshold(50_000)
    try:
        arguments.run(arguments)
    except InputError as error:
        print(f"hotrock: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as in `hotrock wells ... -o - | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
