"""Files -> one table of readings, with every rejected row and its reason."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import length_hint

import numpy as np
import pandas as pd

from ..errors import InputError, counted
from ..progress import SILENT, Progress
from ..tables import read_table
from ..tables.delimited import MAX_ROWS
from .coordinates import mend_strays
from .depths import DEEPEST_M, refer_to_ground
from .from_las import las_part
from .geography import land_at, longitude_near, site_numbers
from .joins import fill_from_headers, join_keys, name_wells
from .las import is_las, read_las
from .runs import part_with_every_run
from .sources import Part, Question, Source, annotate, reject
from .stratigraphy import formations_from_rows

TEMPERATURE_LIMITS_C = (-40.0, 700.0)
NO_POSITION = "no position"

Positions = Mapping[str, tuple[float, float]]  # well -> longitude, latitude; '' stands for every well

_TEXTS = (
    "source",
    "well",
    "alias",
    "kind",
    "fluid",
    "formation",
    "correction",
    "depth_basis",
    "problem",
    "note",
)
_SWITCHES = ("from_ground", "rig_is_height", "zero_position", "zero_temperature", "id_clash")
_NUMBERS = (
    *("reading_id", "line", "longitude", "latitude", "vertical_m", "measured_m", "subsea_m", "temperature_c"),
    *(
        "elevation_m",
        "rig_m",
        "water_depth_m",
        "surface_temperature_c",
        "since_circulation_h",
        "circulation_h",
    ),
    "raw_temperature_c",
)
_KEPT = (
    *(
        "well",
        "longitude",
        "latitude",
        "depth_m",
        "temperature_c",
        "elevation_m",
        "surface_temperature_c",
        "kind",
    ),
    *("measured_m", "depth_basis", "since_circulation_h", "circulation_h", "fluid", "note", "source", "line"),
    *("raw_temperature_c", "correction"),
)


@dataclass(frozen=True)
class Gathered:
    readings: pd.DataFrame  # uncorrected, indexed by reading id
    rejected: pd.DataFrame  # file, line, well, reason
    parts: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    formations: pd.DataFrame | None = None

    def file_report(self) -> pd.DataFrame:
        taken, rejected = self.readings["source"].value_counts(), self.rejected["file"].value_counts()
        rows = [
            (
                part.name,
                part.holds,
                taken.get(part.name, 0),
                rejected.get(part.name, 0),
                part.problem or " ".join(part.notes),
            )
            for part in self.parts
        ]
        return pd.DataFrame(rows, columns=["file", "holds", "readings", "rejected", "what was taken"])

    def unplaced_wells(self) -> list[str]:
        lacking = self.rejected["reason"].str.startswith(NO_POSITION) & (self.rejected["well"] != "")
        return list(self.rejected["well"][lacking].unique())


def read_part(source: Source) -> Part:
    """Never raises for a bad file: one must not stop the rest."""
    table = None
    try:
        data = source.read()
        if is_las(data):
            part = las_part(source, read_las(data, source.name))
        else:
            part = part_with_every_run(source, table := read_table(data, source.name, source.options.sheet))
    except InputError as problem:
        return Part(source.name, problem=str(problem), answerable=isinstance(problem, Question), table=table)
    slots = part.rows.get("slot", part.rows["line"])  # a line may hold several runs
    part.rows = part.rows.assign(source=source.name, reading_id=source.reading_ids(slots))
    return part


def gather(
    sources: Iterable[Source], positions: Positions | None = None, progress: Progress = SILENT
) -> Gathered:
    parts: list[Part] = []
    first_with: dict[tuple[str, str | None], str] = {}
    for source in sources:
        progress(0.8 * len(parts) / max(length_hint(sources), 1), source.name)
        first = first_with.setdefault((source.digest, source.options.sheet), source.name)
        parts.append(
            read_part(source) if first == source.name else Part(source.name, notes=[f"The same as {first}."])
        )
    return combine(parts, positions)


def combine(parts: list[Part], positions: Positions | None = None) -> Gathered:
    if sum(len(part.rows) for part in parts) > MAX_ROWS:
        raise InputError(
            f"These files hold more than {MAX_ROWS:,} rows together; thin them or split them by area."
        )
    rows, headers = _stack(parts, "readings"), _stack(parts, "well headers")
    headers = headers[headers["problem"] == ""]
    stations = _stack(parts, "survey", "depth", "inclination", "azimuth").fillna({"azimuth": 0.0})
    usable = (stations["depth"] >= 0) & stations["inclination"].between(0, 180)
    reject(stations, ~usable, "survey station without a depth, or an inclination of 0 to 180°")
    reject(stations, ~stations["key"].isin(rows["key"]), "survey of a well that has no readings")

    notes = _place(rows, headers, positions or {})
    refer_to_ground(rows, stations[stations["problem"] == ""])
    _reject_impossible(rows)
    layers = _stack(parts, "stratigraphy", "depth", "thickness_m", "conductivity_w_mk")
    formations = formations_from_rows(layers, pd.concat([headers, rows])) if len(layers) else None

    refused = pd.concat([table[table["problem"] != ""] for table in (rows, stations, layers)])
    rejected = refused[["source", "line", "well", "problem"]].set_axis(
        ["file", "line", "well", "reason"], axis=1
    )
    rows = rows[rows["problem"] == ""].set_index("reading_id")
    if len(rows):
        notes += name_wells(rows) + _where_they_lie(rows)
    readings = rows[list(_KEPT)].rename(columns={"measured_m": "measured_depth_m"})
    return Gathered(readings, rejected.reset_index(drop=True), parts, notes, formations)


def _stack(parts: list[Part], holds: str, *more_numbers: str) -> pd.DataFrame:
    tables = [part.rows for part in parts if part.holds == holds]
    rows = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
    for name in _TEXTS:
        rows[name] = rows[name].astype("str").fillna("") if name in rows else pd.Series("", rows.index, "str")
    for name in _SWITCHES:
        rows[name] = rows[name].eq(True) if name in rows else False
    rows = rows.assign(**{name: np.nan for name in _NUMBERS + more_numbers if name not in rows})
    rows = rows.astype({"line": "int64", "reading_id": "int64"})
    return rows.assign(key=join_keys(rows["well"]), alias_key=join_keys(rows["alias"]))


def _place(rows: pd.DataFrame, headers: pd.DataFrame, positions: Positions) -> list[str]:
    fill_from_headers(rows, headers)
    for well, position in sorted(positions.items(), reverse=True):
        lacking = rows[["longitude", "latitude"]].isna().any(axis=1)
        rows.loc[lacking & ((rows["well"] == well) | (well == "")), ["longitude", "latitude"]] = position
    longitude, latitude, mends = mend_strays(rows["longitude"].to_numpy(), rows["latitude"].to_numpy())
    annotate(rows, mends != "", pd.Series(mends, rows.index, "str"))
    unknown = np.isnan(longitude + latitude)
    reject(rows, unknown & rows["zero_position"], f"{NO_POSITION}: 0, 0 is a placeholder")
    reject(rows, unknown & rows["id_clash"], f"{NO_POSITION}: its id is listed at several places")
    reject(rows, unknown, NO_POSITION)
    reject(rows, (np.abs(latitude) > 90) | (np.abs(longitude) > 360), "latitude or longitude out of range")
    rows["longitude"], rows["latitude"] = longitude_near(longitude, 0), latitude
    done = pd.Series(mends[mends != ""]).value_counts()
    return [f"{counted(count, 'reading')} lay far from the rest: {mend}." for mend, count in done.items()]


def _reject_impossible(rows: pd.DataFrame) -> None:
    depth_m, temperature_c = rows["depth_m"], rows["temperature_c"]
    reject(rows, depth_m.isna(), "no depth")
    reject(rows, temperature_c.isna(), "no temperature")
    reject(rows, depth_m < 0, "above the ground")
    reject(rows, depth_m > DEEPEST_M, "deeper than any borehole; is the unit right?")
    reject(
        rows,
        ~temperature_c.between(*TEMPERATURE_LIMITS_C),
        "no borehole has such a temperature; is the unit right?",
    )
    if not (rows["zero_temperature"] | (depth_m == 0)).any():
        return
    # Zeros are real in a profile that runs through them, and placeholders anywhere else.
    site = pd.Series(site_numbers(rows["longitude"].fillna(0), rows["latitude"].fillna(0)), rows.index)
    reject(rows, (depth_m == 0) & (depth_m.groupby(site).transform("max") == 0), "depth of 0, a placeholder")
    in_order = depth_m.sort_values().index
    profile = temperature_c.mask(rows["zero_temperature"])[in_order].groupby(site)
    nearest_c = np.fmin((profile.ffill() - temperature_c).abs(), (profile.bfill() - temperature_c).abs())
    in_profile = (nearest_c[rows.index] <= 1.0) & (
        rows["zero_temperature"].groupby(site).transform("sum") <= 3
    )
    reject(rows, rows["zero_temperature"] & ~in_profile, "temperature of 0, a placeholder")


def _where_they_lie(rows: pd.DataFrame) -> list[str]:
    """A whole file with a lost minus sign looks sound; only its country gives it away."""
    middle = rows.iloc[np.argsort(rows["longitude"].to_numpy())[len(rows) // 2]]
    east, north = middle["longitude"], middle["latitude"]
    if land := land_at(east, north):
        return [f"The wells centre on {land}."]
    slips = {
        "west longitudes": (-east, north),
        "south latitudes": (east, -north),
        "swapped axes": (north, east),
    }
    hints = [
        f" With {slip} they would lie in {land}."
        for slip, place in slips.items()
        if (land := land_at(*place))
    ]
    return ["The wells lie at sea." + "".join(hints)]
