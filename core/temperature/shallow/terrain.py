"""The ground over a shallow map: from the user's elevation model, or drawn through the boreholes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...errors import InputError, counted
from ..gis_inputs import sample_raster
from ..grid import MapGrid
from ..mapping import Extent
from .fields import Field, field_grid, fields_of, is_scattered
from .samples import ELEVATION
from .survey import Survey

ELEVATION_LIMITS_M = (-11_000.0, 9_000.0)
LARGEST_MISMATCH = 0.5  # between the raster and the boreholes, as a share of their usual elevation
TOLERATED_MISMATCH_M = 30.0


@dataclass(frozen=True)
class ElevationModel:
    name: str
    geotiff: bytes
    metres_per_unit: float = 1.0

    def at_m(self, places: pd.DataFrame) -> np.ndarray:
        position = places["longitude"].to_numpy(), places["latitude"].to_numpy()
        values_m = sample_raster(self.geotiff, self.name, *position) * self.metres_per_unit
        return np.where(
            (values_m > ELEVATION_LIMITS_M[0]) & (values_m < ELEVATION_LIMITS_M[1]), values_m, np.nan
        )


def with_elevations(readings: pd.DataFrame, raster: ElevationModel) -> pd.DataFrame:
    """Fill the boreholes' missing elevations, once the raster is seen to agree with those they have."""
    raster_m, own_m = raster.at_m(readings), readings.reindex(columns=[ELEVATION])[ELEVATION].to_numpy(float)
    if np.isnan(raster_m).all():
        raise InputError(
            f"{raster.name} covers none of the boreholes; check its coordinate system, or remove it."
        )
    if (both := np.isfinite(raster_m + own_m)).any():
        mismatch_m = np.median(np.abs(raster_m - own_m)[both])
        if mismatch_m > max(LARGEST_MISMATCH * np.median(np.abs(own_m[both])), TOLERATED_MISMATCH_M):
            raise InputError(
                f"{raster.name} differs from the boreholes' elevations by {mismatch_m:,.0f} m as a rule; "
                "check whether it is in metres or feet, or remove it."
            )
    return readings.assign(**{ELEVATION: np.where(np.isnan(own_m), raster_m, own_m)})


@dataclass(frozen=True, eq=False)
class Terrain:
    survey: Survey
    grid: MapGrid
    raster: ElevationModel | None = None
    field_note: str = ""

    @classmethod
    def around(
        cls, survey: Survey, extent: Extent | None = None, raster: ElevationModel | None = None
    ) -> "Terrain":
        extent, readings = extent or Extent(), survey.teaching.readings(with_surface=False)
        return cls(survey, MapGrid.around(readings, extent.tightness, extent.outline, extent.cells), raster)

    @cached_property
    def fields(self) -> list[Field]:
        return fields_of(self.grid)

    def field_in_view(self, wanted: int | None) -> int:
        """Fields count from 1, and 0 is all of them. Scattered ones open on the most drilled."""
        if len(self.fields) < 2:
            return 0
        return (
            wanted if wanted is not None and 0 <= wanted <= len(self.fields) else int(is_scattered(self.grid))
        )

    def focused(self, number: int) -> "Terrain":
        """One field's part of the map. The survey, and so the model, stays whole."""
        if not number:
            return self
        field = self.fields[number - 1]
        note = f"Shown: field {number} of {len(self.fields)}, with {counted(len(field.wells), 'borehole')}. "
        return replace(self, grid=field_grid(self.grid, field), field_note=note)

    def grounded(self, places: pd.DataFrame) -> pd.DataFrame:
        """With the raster's elevation, where there is one."""
        return places.assign(**{ELEVATION: self.raster.at_m(places)}) if self.raster else places

    @property
    def known(self) -> tuple[str, ...]:
        """The ground facts that the cells bring to a model."""
        return (ELEVATION,) if self.raster and ELEVATION in self.survey.ground.facts else ()

    @cached_property
    def places(self) -> pd.DataFrame:
        return self.grounded(self.grid.places)

    @cached_property
    def elevation_m(self) -> np.ndarray:
        return self.survey.ground.elevation_m(self.places)

    @property
    def caption(self) -> str:
        if self.raster and self.known:
            blank = self.places[ELEVATION].isna().mean()
            gaps = f", interpolated on the {blank:.0%} that it lacks" if blank >= 0.005 else ""
            return f"Terrain from {self.raster.name}{gaps}."
        if self.survey.samples.places[ELEVATION].isna().all():
            return "No elevations, so the ground is drawn flat."
        return "Terrain interpolated between the boreholes."
