"""Fitted models on disk, keyed by a hash of data, settings and code, within a size bound."""

import contextlib
import dataclasses
import functools
import hashlib
import io
import os
import zipfile
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .. import ROOT
from .files import private_folder, write_atomically

Arrays = dict[str, np.ndarray]
DEFAULT_LIMIT_MB = 1000


def fingerprint(*parts: object) -> str:
    """A hash of tables, arrays, dataclasses, containers and plain values."""
    digest = hashlib.sha256()
    _feed(digest, parts)
    return digest.hexdigest()


def _feed(digest: Any, part: object) -> None:
    digest.update(f"<{type(part).__name__}>".encode())
    if isinstance(part, pd.DataFrame):
        _feed(digest, dict(part.items()))
    elif isinstance(part, pd.Series | pd.Index):
        numeric = pd.api.types.is_numeric_dtype(part)
        _feed(
            digest, part.to_numpy() if numeric else pd.util.hash_pandas_object(part, index=False).to_numpy()
        )
    elif isinstance(part, np.ndarray):
        _feed(digest, (part.shape, part.dtype.str, part.tolist() if part.dtype == object else part.tobytes()))
    elif isinstance(part, bytes):
        digest.update(hashlib.sha256(part).digest())
    elif dataclasses.is_dataclass(part):
        _feed(
            digest,
            {field.name: getattr(part, field.name) for field in dataclasses.fields(part) if field.compare},
        )
    elif isinstance(part, Mapping | list | tuple):
        for item in part.items() if isinstance(part, Mapping) else part:
            _feed(digest, item)
        digest.update(b"</>")
    else:
        digest.update(repr(getattr(part, "wkb", part)).encode())  # a geometry's repr is cut short


@functools.cache
def code_version() -> str:
    libraries = [version(name) for name in ("numpy", "scikit-learn")]  # a forest is stored in its layout
    return fingerprint([path.read_bytes() for path in sorted((ROOT / "core").rglob("*.py"))], libraries)


def cached_arrays(key: object, compute: Callable[[], Arrays]) -> Arrays:
    """`compute()`, from disk if it has run before. A damaged entry or a full disk only costs time."""
    name = f"{fingerprint(key, code_version())}.npz"
    with contextlib.suppress(OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile):
        path = private_folder("cache") / name
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        path.touch()
        return arrays
    arrays = compute()
    with contextlib.suppress(OSError):
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, **arrays)
        write_atomically(private_folder("cache") / name, packed.getvalue())
        _evict_least_recent(private_folder("cache"))
    return arrays


def _evict_least_recent(folder: Path) -> None:
    room_bytes = float(os.environ.get("HOTROCK_CACHE_MB", DEFAULT_LIMIT_MB)) * 2**20
    entries = [(path.stat(), path) for path in folder.iterdir()]
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        room_bytes -= status.st_size
        if room_bytes < 0:
            path.unlink(missing_ok=True)
