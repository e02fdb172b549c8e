"""Where Hotrock keeps things, and writes that a crash cannot leave half done."""

import os
import secrets
from pathlib import Path


def home() -> Path:
    return Path(os.environ.get("HOTROCK_HOME") or Path.home() / ".hotrock")


def write_atomically(path: Path, data: bytes) -> None:
    """The file holds either its old content or all of the new, whenever the process dies."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def private_folder(*names: str) -> Path:
    """A folder under `home()` that other accounts on the machine cannot read."""
    top = home() / names[0]
    top.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = top.joinpath(*names[1:])
    folder.mkdir(parents=True, exist_ok=True)
    return folder
