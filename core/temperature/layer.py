"""One value for each cell of a map, and comparisons between such layers."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import shapely

from .base import Profiles
from .grid import MapGrid


@dataclass(frozen=True, eq=False)
class Layer:
    grid: MapGrid
    title: str  # with {field} for each of `quoted`
    column: str  # its name in tables, with its unit
    quantity: str  # a field of UnitSystem, or heat_flow, share or plain
    values: np.ndarray  # NaN where there is none
    extrapolated: np.ndarray
    quoted: dict[str, tuple[float, str]] = field(default_factory=dict)  # value and quantity
    companions: dict[str, np.ndarray] = field(default_factory=dict)  # further columns for tables
    regions_km: tuple[shapely.Polygon, ...] | None = None
    blank_means: str = ""  # what NaN inside the outline stands for
    limits: tuple[float, float] | None = None  # for the colours, where they must not follow the values

    def table(self) -> pd.DataFrame:
        return self.grid.places.assign(
            **{self.column: self.values}, **self.companions, extrapolated=self.extrapolated
        )

    def region_table(self) -> pd.DataFrame:
        rows = []
        for number, region in enumerate(self.regions_km or (), 1):
            inside = shapely.intersects_xy(region, *self.grid.points_km.T)
            peak = np.argmax(np.where(inside, self.values, -np.inf)) if inside.any() else None
            point = (
                self.grid.points_km[peak]
                if peak is not None
                else np.array(region.representative_point().coords[0])
            )
            wells = self.grid.wells["well"][
                shapely.intersects_xy(region, *self.grid.well_tree.data.T)
            ].nunique()
            rows.append(
                (
                    number,
                    region.area,
                    np.nan if peak is None else self.values[peak],
                    *self.grid.plane.to_degrees(point),
                    wells,
                )
            )
        return pd.DataFrame(
            rows, columns=["region", "area_km2", f"peak_{self.column}", "longitude", "latitude", "wells"]
        )


def temperature_layer(grid: MapGrid, profiles: Profiles, depth_m: float, extrapolated: np.ndarray) -> Layer:
    """From every cell's profile at one depth."""
    value_c, margin_c = profiles.temperature_c[:, 0], profiles.margin_c[:, 0]
    companions = {
        "low_c": value_c - margin_c,
        "high_c": value_c + margin_c,
        "depth_m": np.full(len(value_c), depth_m),
    }
    title = "Temperature at {depth}" if depth_m else "Temperature at the surface"
    quoted = {"depth": (depth_m, "length")}
    return Layer(grid, title, "temperature_c", "temperature", value_c, extrapolated, quoted, companions)


def width_layer(temperature: Layer, level: float) -> Layer:
    title = f"Width of the {level:.0%} interval at {{depth}}"
    width_c = temperature.companions["high_c"] - temperature.companions["low_c"]
    return replace(temperature, title=title, column="width_c", quantity="difference", values=width_c)


def difference_layer(first: Layer, second: Layer, names: tuple[str, str]) -> Layer:
    values = first.values - second.values
    reach = float(np.nanquantile(np.abs(values), 0.99)) or 1.0
    title = f"{first.title}: {names[0]} minus {names[1]}"
    return Layer(
        first.grid,
        title,
        "difference_c",
        "difference",
        values,
        first.extrapolated,
        first.quoted,
        limits=(-reach, reach),
    )


def agreement_layer(region_layers: list[Layer]) -> Layer:
    """How many models put each cell above the threshold; the regions are where all do."""
    first = region_layers[0]
    threshold = first.quoted["threshold"][0]
    gradients = np.array([layer.values for layer in region_layers])
    regions_km = tuple(first.grid.areas_above_km(gradients.min(axis=0), threshold))
    title, votes = (
        "Number of models with a gradient above {threshold}",
        (gradients > threshold).sum(axis=0).astype(float),
    )
    return Layer(
        first.grid,
        title,
        "models",
        "plain",
        votes,
        first.extrapolated,
        first.quoted,
        {},
        regions_km,
        limits=(0, len(gradients)),
    )
