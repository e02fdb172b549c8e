"""A project on disk: `project.json` holds every page's state, `files/` the uploads, by their hash."""

import copy
import hashlib
import io
import json
import re
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..errors import InputError
from .files import write_atomically

FORMAT = "hotrock-project"
VERSION = 1
MANIFEST = "project.json"
DIGEST = re.compile(r"[0-9a-f]{64}")
# A file is stored a moment before the state that refers to it.
UNREFERENCED_GRACE_S = 600


class Project:
    """State is a flat mapping from keys such as 'maps.depth_m' to JSON values."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.id = folder.name
        self._state = self._read()
        self.keys_read: dict[str, None] = {}  # the saved ones, in order: the suspects if a page fails

    @property
    def name(self) -> str:
        return str(self.get("name", "Untitled project"))

    @property
    def untouched(self) -> bool:
        return not self._state

    def everything(self) -> dict[str, Any]:
        return copy.deepcopy(self._state)

    def get(self, key: str, default: Any = None) -> Any:
        if key in self._state:
            self.keys_read[key] = None
        return copy.deepcopy(self._state.get(key, default))

    def set(self, key: str, value: Any) -> None:
        """Save one value; None removes it."""
        if self._state.get(key) != value:
            self.change(key, lambda _: value)

    def change(self, key: str, edit: Callable[[Any], Any]) -> None:
        """Save `edit(saved value)`, so that what another tab saved meanwhile is kept."""
        with self._writing():
            state = self._read()
            state[key] = edit(state.get(key))
            self._write({name: value for name, value in state.items() if value is not None})

    def replace_state(self, state: dict[str, Any]) -> None:
        with self._writing():
            self._write(state)

    def put_file(self, data: bytes) -> str:
        """Store bytes and return their digest. They stay while any saved value holds the digest."""
        digest = hashlib.sha256(data).hexdigest()
        with self._writing():
            write_atomically(self.folder / "files" / digest, data)
        return digest

    def read_file(self, digest: str) -> bytes:
        path = self.folder / "files" / digest
        if not DIGEST.fullmatch(digest) or not path.is_file():
            raise InputError(
                "A file of this project is missing from the disk; remove it and upload it again."
            )
        return path.read_bytes()

    def to_archive(self) -> bytes:
        packed = io.BytesIO()
        with self._writing(), zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            manifest = _manifest_bytes(self._read())
            archive.writestr(MANIFEST, manifest)
            for path in sorted((self.folder / "files").iterdir()):
                if path.name.encode() in manifest:
                    archive.write(path, f"files/{path.name}")
        return packed.getvalue()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            (self.folder / "files").mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock"):
                yield
        except OSError as error:
            raise InputError(
                f"The last change was not saved ({error.strerror}); earlier work is safe, "
                "so free some disk space and make the change again."
            ) from error

    def _read(self) -> dict[str, Any]:
        path = self.folder / MANIFEST
        return parse_manifest(path.read_bytes(), str(path)) if path.exists() else {}

    def _write(self, state: dict[str, Any]) -> None:
        manifest = _manifest_bytes(state)
        write_atomically(self.folder / MANIFEST, manifest)
        self._state = json.loads(manifest)["state"]
        referenced = set(DIGEST.findall(manifest.decode()))
        for path in (self.folder / "files").iterdir():
            if path.name not in referenced and time.time() - path.stat().st_mtime > UNREFERENCED_GRACE_S:
                path.unlink()


def _manifest_bytes(state: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION, "state": state}).encode()


def parse_manifest(data: bytes, name: str) -> dict[str, Any]:
    try:
        match json.loads(data):
            case {"format": kind, "version": int(version), "state": dict(state)} if kind == FORMAT:
                pass
            case _:
                raise ValueError(name)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{name} is not a Hotrock project; choose a file saved by Download project."
        ) from error
    if version > VERSION:
        raise InputError(f"{name} was saved by a newer Hotrock (format {version}); upgrade to open it.")
    return state
