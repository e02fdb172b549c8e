"""An input file, what the user has said about it, and what was taken from it."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from ..errors import InputError
from ..store.archives import check_file_size, open_zip, unzipping
from ..tables import Table

KINDS = {
    "bht": "Raw bottom-hole temperature",
    "corrected": "Already corrected",
    "equilibrium": "Temperature log or static survey",
    "dst": "Drill-stem test",
}
DEPTH_TYPES = {
    "measured": "Measured along the hole",
    "vertical": "True vertical",
    "subsea": "Below sea level, counted down",
    "elevation": "Above sea level, counted up",
}
DEPTH_ZEROS = {"rig": "Kelly bushing, where it is known", "ground": "Ground or sea floor"}
X_AXES = {"east": "East, as in a GIS", "north": "North, as surveyors write it"}
_LINE_BITS = 22


@dataclass(frozen=True)
class SourceOptions:
    """Empty values leave the matter to the file."""

    sheet: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    crs: str = ""
    kind: str = ""
    depth_type: str = ""
    depth_zero: str = ""
    west: bool = False  # longitudes are written without their minus sign
    south: bool = False
    shared: bool = False  # given for many files at once: a file's own columns and units come first
    x_axis: str = ""  # which way a projected coordinate headed X runs


@dataclass(frozen=True)
class Source:
    name: str
    digest: str
    read: Callable[[], bytes] = field(compare=False)
    options: SourceOptions = field(default_factory=SourceOptions)

    @classmethod
    def of(cls, name: str, data: bytes, options: SourceOptions | None = None) -> "Source":
        return cls(name, hashlib.sha256(data).hexdigest(), lambda: data, options or SourceOptions())

    def reading_ids(self, lines: np.ndarray) -> np.ndarray:
        """Stable from run to run, and small enough for a browser's numbers."""
        return (int(self.digest[:7], 16) << _LINE_BITS) + np.asarray(lines, np.int64)


@dataclass
class Part:
    """What one file gave."""

    name: str
    holds: str = "nothing"
    rows: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    answerable: bool = False  # the problem is a question that an option would answer
    table: Table | None = None
    used_headers: tuple[str, ...] = ()
    chosen_headers: tuple[str, ...] = ()  # as the user wrote them


class Question(InputError):
    """The file is sound, but does not say something that the user can."""


def unpack(name: str, data: bytes) -> Iterator[tuple[str, bytes | InputError]]:
    """The files in a zip, one at a time; any other file, as itself."""
    if not data.startswith(b"PK"):
        yield name, data
        return
    try:
        yield from _members(name, data)
    except InputError as problem:
        yield name, problem


def _members(name: str, data: bytes) -> Iterator[tuple[str, bytes | InputError]]:
    with open_zip(data, name) as archive:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # a workbook
            yield name, data
            return
        for member in archive.infolist():
            path = PurePosixPath(member.filename)
            if member.is_dir() or path.name.startswith(".") or "__MACOSX" in path.parts:
                continue
            try:
                check_file_size(path.name, member.file_size)
                with unzipping(path.name):
                    content = archive.read(member)
            except InputError as problem:
                yield path.name, problem
            else:
                yield path.name, content


def sources_in(files: Iterable[tuple[str, bytes]], options: SourceOptions) -> Iterator[Source]:
    """One at a time, so that hundreds of logs are never in memory together."""
    taken: set[str] = set()
    for file_name, data in files:
        for name, content in unpack(file_name, data):
            taken.add(name := unique_name(name, taken))
            if isinstance(content, InputError):
                yield Source(name, hashlib.sha256(name.encode()).hexdigest(), partial(_refuse, content))
            else:
                yield Source.of(name, content, options)


def _refuse(problem: InputError) -> bytes:
    raise problem


def unique_name(name: str, taken: set[str]) -> str:
    candidates = (name if copy == 1 else f"{name} ({copy})" for copy in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


def reject(rows: pd.DataFrame, where: np.ndarray | pd.Series, reason: str | pd.Series) -> None:
    """Give rows a reason for rejection; the first reason stands."""
    if np.any(where):
        rows["problem"] = rows["problem"].mask(np.asarray(where) & (rows["problem"] == ""), reason)


def annotate(rows: pd.DataFrame, where: np.ndarray | pd.Series, note: str | pd.Series) -> None:
    if np.any(where):
        longer = rows["note"].mask(rows["note"] != "", rows["note"] + "; ") + note
        rows["note"] = rows["note"].mask(np.asarray(where), longer)


def reject_unreadable(rows: pd.DataFrame, name: str, unreadable: pd.Series) -> None:
    if len(unreadable):
        reasons = (f"{name} '" + unreadable.str.slice(0, 30) + "' is not a number").reindex(rows.index)
        reject(rows, reasons.notna(), reasons)
