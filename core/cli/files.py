"""Arguments, inputs and outputs that the commands share."""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError, listed
from ..store.archives import check_file_size
from ..store.files import write_atomically

if TYPE_CHECKING:
    from ..tables import Mapping


def add_table_options(parser: argparse.ArgumentParser) -> None:
    repeatable: dict[str, Any] = {"action": "append", "default": [], "type": role_and_value}
    parser.add_argument("--column", metavar="ROLE=HEADER", help="the column that plays a role", **repeatable)
    parser.add_argument("--unit", metavar="ROLE=UNIT", help="the unit of a role's column", **repeatable)
    parser.add_argument(
        "--sheet", metavar="NAME", help="the sheet of a workbook (default: the one with most numbers)"
    )


def role_and_value(text: str) -> tuple[str, str]:
    role, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' needs the form ROLE=VALUE")
    return role.strip().lower().replace("-", "_"), value.strip()


def chosen_mapping(arguments: argparse.Namespace) -> "Mapping":
    from ..tables import Mapping

    return Mapping(dict(arguments.column), dict(arguments.unit))


def read_input(path: str | Path) -> bytes:
    try:
        check_file_size(str(path), Path(path).stat().st_size)
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def output_kind(output: str, kinds: Sequence[str], inputs: Sequence[str] = ()) -> str:
    """The format that the output's name asks for. Call it first, so that no work is wasted."""
    kind = "csv" if output == "-" else Path(output).suffix.lower().lstrip(".").replace("tiff", "tif")
    if kind not in kinds:
        raise InputError(
            f"Cannot write {output}; end its name in {listed(('.' + kind for kind in kinds), 9, 'or')}."
        )
    if not Path(output).parent.is_dir():
        raise InputError(f"Cannot write {output}: the folder {Path(output).parent} does not exist.")
    if any(Path(output).resolve() == Path(source).resolve() for source in inputs):
        raise InputError(f"{output} is also an input, and would be lost; choose another name.")
    return kind


def write_output(output: str, content: bytes | str) -> None:
    data = content.encode() if isinstance(content, str) else content
    if output == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    try:
        write_atomically(Path(output), data)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error


def say(message: str) -> None:
    print(message, file=sys.stderr)


def print_json(result: object) -> None:
    print(json.dumps(_json_safe(result), indent=2))


def _json_safe(value: Any) -> Any:
    """JSON has no NaN, and knows nothing of numpy."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {str(key): _json_safe(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_safe(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
