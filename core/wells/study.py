"""Gathered readings -> corrected, screened and chosen: what every other study starts from."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..store.cache import fingerprint
from ..tables import label_synthetic
from .corrections import CorrectionPlan, apply_corrections, describe_corrections
from .gather import NO_POSITION, Gathered, combine
from .geography import LocalPlane
from .screening import FLAGS, screen, surface_temperatures_c
from .sources import Part
from .strata import Strata
from .stratigraphy import DEFAULT_CONDUCTIVITY_W_MK
from .synthetic import SyntheticBasin

_ALWAYS_EXPORTED = (
    "well",
    "longitude",
    "latitude",
    "depth_m",
    "temperature_c",
    "raw_temperature_c",
    "correction",
)


@dataclass(frozen=True)
class WellSettings:
    corrections: CorrectionPlan = field(default_factory=CorrectionPlan)
    surface_c: float | None = None  # where no column gives it
    conductivity_w_mk: float = DEFAULT_CONDUCTIVITY_W_MK  # where no stratigraphy gives it
    conductivity_is_synthetic: bool = False


@dataclass(frozen=True)
class Exclusions:
    """Whole flags, and single readings by id; a single choice wins over a flag."""

    flags: tuple[str, ...] = ()
    excluded: tuple[int, ...] = ()
    restored: tuple[int, ...] = ()


@dataclass(frozen=True)
class WellData:
    gathered: Gathered
    screened: pd.DataFrame  # every accepted reading, with its flags
    settings: WellSettings
    synthetic: bool = False
    exclusions: Exclusions = field(default_factory=Exclusions)

    @cached_property
    def excluded(self) -> np.ndarray:
        chosen, ids = self.exclusions, self.screened.index
        flagged = self.screened[list(chosen.flags)].any(axis=1).to_numpy(bool)
        return (flagged & ~ids.isin(chosen.restored)) | ids.isin(chosen.excluded)

    @cached_property
    def readings(self) -> pd.DataFrame:
        """Those in use."""
        return self.screened[~self.excluded] if self.excluded.any() else self.screened

    @cached_property
    def key(self) -> str:
        # Reading ids hold their file's hash, which with the sheet stands for all the further columns.
        tables = [(part.table.sheet, part.used_headers) for part in self.gathered.parts if part.table]
        return fingerprint(
            self.readings, self.readings.index, tables, self.gathered.formations, self.settings
        )

    @cached_property
    def label(self) -> str:
        return listed(self.screened["source"].unique(), 3) + (
            " (synthetic, not measured)" if self.synthetic else ""
        )

    @cached_property
    def caption(self) -> str:
        readings = self.readings
        counts = f"{counted(len(readings), 'reading')} from {counted(readings['well'].nunique(), 'well')}"
        left_out = f", {self.excluded.sum():,} more excluded" if self.excluded.any() else ""
        return f"Data: {self.label}; {counts}{left_out}; {describe_corrections(readings)}."

    def excluding(self, exclusions: Exclusions) -> "WellData":
        return replace(self, exclusions=exclusions)

    def correction_notes(self) -> list[str]:
        """Where a correction did less, or more, than the user may think."""
        notes = []
        if untimed := self.screened["note"].str.contains("Horner").sum():
            notes.append(
                f"Horner left {counted(untimed, 'reading')} as read: "
                "it needs two warming runs at one depth, with their times."
            )
        assumed = (self.gathered.readings["kind"] == "") & (self.screened["correction"] != "none")
        if assumed.any():
            files = listed(self.screened["source"][assumed].unique(), 3)
            notes.append(
                f"The kind of temperature in {files} is not stated; "
                "it was corrected as raw bottom-hole readings."
            )
        return notes

    def flag_text(self, rows: pd.DataFrame) -> pd.Series:
        code = rows[list(FLAGS)].to_numpy() @ 2 ** np.arange(len(FLAGS))
        texts = [
            "; ".join(title for bit, title in enumerate(FLAGS.values()) if each >> bit & 1)
            for each in range(2 ** len(FLAGS))
        ]
        return pd.Series(texts, dtype="str").take(code).set_axis(rows.index)

    def export_table(self) -> pd.DataFrame:
        """The readings in use, less the columns that are empty. Reading it back gives the same readings."""
        table = self.readings.drop(columns=list(FLAGS)).assign(flags=self.flag_text(self.readings))
        table = label_synthetic(table, self.synthetic)
        filled = [name for name in table if table[name].notna().any() and (table[name] != "").any()]
        return table[list(dict.fromkeys([*_ALWAYS_EXPORTED, *filled]))]

    @cached_property
    def further_columns(self) -> list[str]:
        """Numeric columns that could be predictors."""
        own = [name for name in ("elevation_m", "surface_temperature_c") if self.screened[name].notna().any()]
        others = [
            header
            for part in self.gathered.parts
            if part.table and part.holds == "readings"
            for header in part.table.numeric_headers()
            if header not in part.used_headers and header not in self.screened
        ]
        return list(dict.fromkeys(own + others))

    def with_columns(self, names: tuple[str, ...]) -> pd.DataFrame:
        """The readings in use, with these of `further_columns`."""
        if unknown := [name for name in names if name not in self.further_columns]:
            raise InputError(
                f"There is no numeric column '{unknown[0]}'; "
                f"there is {listed(self.further_columns, 30) or 'none'}."
            )
        readings = self.readings.copy(deep=False)
        for name in set(names) - set(readings):
            values = np.full(len(readings), np.nan)
            for part in self.gathered.parts:
                if part.table and name in part.table.headers:
                    own = (readings["source"] == part.name).to_numpy()
                    values[own] = part.table.numbers(name).values[
                        part.table.cells.index.get_indexer(readings["line"][own])
                    ]
            readings[name] = values
        return readings


def prepare(gathered: Gathered, settings: WellSettings | None = None, synthetic: bool = False) -> WellData:
    settings = settings or WellSettings()
    if gathered.readings.empty:
        raise InputError(why_no_readings(gathered))
    readings = apply_corrections(gathered.readings, settings.corrections)
    surface_c = surface_temperatures_c(readings, settings.surface_c)
    if settings.surface_c is not None:
        readings["surface_temperature_c"] = surface_c
    conductivity = mean_conductivity_w_mk(
        gathered.formations, readings, readings["depth_m"].to_numpy(), settings
    )
    synthetic |= any(part.table.synthetic for part in gathered.parts if part.table)
    return WellData(gathered, screen(readings, surface_c, conductivity), settings, synthetic)


def mean_conductivity_w_mk(
    formations: pd.DataFrame | None, places: pd.DataFrame, depth_m: np.ndarray, settings: WellSettings
) -> np.ndarray | float:
    """The harmonic mean from the surface down to each place's depth."""
    if formations is None:
        return settings.conductivity_w_mk
    plane, depth_m = LocalPlane.around(places["longitude"], places["latitude"]), np.maximum(depth_m, 1.0)
    resistance = Strata(formations, plane).resistance(plane.to_km(places["longitude"], places["latitude"]))
    return depth_m / resistance(depth_m[:, None])[:, 0]


def why_no_readings(gathered: Gathered) -> str:
    if len(gathered.rejected):
        reason, first = gathered.rejected["reason"].mode()[0], gathered.rejected["file"].iloc[0]
        if reason.startswith(NO_POSITION):
            return (
                f"{first} has no coordinates; add longitude and latitude columns or a table of well headers, "
                "or give --column longitude=HEADER --column latitude=HEADER, or --position LON,LAT."
            )
        return f"No row of {first} can be used; the commonest reason is: {reason.rstrip('?')}."
    problems = [part.problem for part in gathered.parts if part.problem]
    return (
        problems[0]
        if problems
        else f"{gathered.parts[0].name} has no temperatures; give --column temperature=HEADER."
    )


def example_wells(basin: SyntheticBasin | None = None) -> Gathered:
    basin = basin or SyntheticBasin()
    rows = basin.readings.rename(columns={"depth_m": "vertical_m"})
    rows = rows.assign(source="example basin", line=rows.index + 2, reading_id=rows.index, kind="equilibrium")
    return replace(combine([Part("example basin", "readings", rows)]), formations=basin.formations, notes=[])
