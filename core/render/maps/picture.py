"""A layer in the units shown, with everything that each kind of map draws over it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from ...temperature.grid import MapGrid
from ...temperature.layer import Layer
from ..charts import contour_levels, round_step
from ..display import METRIC, Shown, UnitSystem
from ..style import ColourScale

REGION_COLOUR = "#00e5ff"
BLANK_GREY = 200
EXTRAPOLATED = "Deeper than nearby wells"
# column -> name on the colour bar, colour map
_LOOKS = {
    "temperature_c": ("Temperature", "inferno"),
    "width_c": ("Interval width", "viridis"),
    "probability": ("Chance", "magma"),
    "gradient_c_km": ("Gradient", "inferno"),
    "r2": ("R²", "viridis"),
    "heat_flow_mw_m2": ("Heat flow", "inferno"),
    "isotherm_depth_m": ("Depth", "inferno_r"),
    "difference_c": ("Difference", "RdBu_r"),
    "models": ("Models", "viridis"),
}


@dataclass(frozen=True)
class Marker:
    longitude: float
    latitude: float
    label: str = ""


@dataclass(frozen=True, eq=False)
class MapPicture:
    layer: Layer
    caption: str
    units: UnitSystem = METRIC
    synthetic: bool = False
    limits: tuple[float, float] | None = None  # metric; by default the colours span the values
    markers: tuple[Marker, ...] = ()
    line: tuple[tuple[float, float], ...] = field(default=())  # longitudes and latitudes, as of a section
    regions_name: str = "Above the threshold"

    @property
    def grid(self) -> MapGrid:
        return self.layer.grid

    @property
    def unit(self) -> Shown:
        return self.units.of(self.layer.quantity)

    @cached_property
    def values(self) -> np.ndarray:
        return self.unit(self.layer.values)

    def _worded(self, text: str) -> str:
        for name, (value, quantity) in self.layer.quoted.items():
            unit = self.units.of(quantity)
            text = text.replace(
                f"{{{name}}}",
                unit.text(value, int(abs(unit(value)) < 100 and round(unit(value), 1) % 1 != 0)),
            )
        return text

    @property
    def title(self) -> str:
        return self._worded(self.layer.title) + (" (synthetic)" if self.synthetic else "")

    @property
    def veiled_below(self) -> float | None:
        """Gradients under the threshold are paled, so that it is plain which side of a line is the region."""
        threshold = self.layer.quoted.get("threshold")
        return self.unit(threshold[0]) if threshold and self.layer.quantity == "gradient" else None

    @property
    def blank_label(self) -> str:
        return self._worded(self.layer.blank_means) if np.isnan(self.values).any() else ""

    @cached_property
    def _span(self) -> tuple[float, float]:
        finite = self.values[np.isfinite(self.values)]
        return (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)

    @cached_property
    def scale(self) -> ColourScale:
        name, colour_map = _LOOKS[self.layer.column]
        limits = self.limits or self.layer.limits
        low, high = map(self.unit, limits) if limits else self._span
        if high - low < 1e-6 * max(abs(high), 1):  # one value everywhere
            low, high = low - 0.5, high + 0.5
        return ColourScale(self.unit.label(name), low, high, colour_map, float(self.layer.column == "models"))

    def dark_at(self, points_km: np.ndarray) -> np.ndarray:
        """Where a dark dot would not be seen."""
        values = self.values[self.grid.nearest_cells(points_km)]
        painted = shapely.contains_xy(self.grid.outline_km, *points_km.T) & np.isfinite(values)
        if self.veiled_below is not None:
            painted &= values >= self.veiled_below
        return painted & (self.scale.brightness(values) < 0.25)

    def label_directions(self) -> np.ndarray:
        """East and north from each marker to its label: up, or away from the markers that crowd it."""
        places = np.array([(marker.longitude, marker.latitude) for marker in self.markers]).reshape(-1, 2)
        points_km = self.grid.plane.to_km(*places.T)
        apart = (points_km[:, None] - points_km) / self._label_room_km
        distance = np.linalg.norm(apart, axis=2, keepdims=True)
        push = (apart / np.maximum(distance, 1e-9) ** 2 * (distance < 1)).sum(axis=1) + np.array([0, 1e-3])
        return push / np.linalg.norm(push, axis=1, keepdims=True)

    @property
    def _label_room_km(self) -> float:
        west, south, east, north = self.grid.outline_km.bounds
        return max(east - west, north - south) / 16

    @cached_property
    def contour_step(self) -> float:
        finest = 0.1 if self.layer.quantity in ("temperature", "difference", "gradient") else 0.001
        return max(round_step(self._span[1] - self._span[0], 6), finest)

    @cached_property
    def contours_km(self) -> list[tuple[float, shapely.Geometry]]:
        if self.layer.regions_km is not None or self._span[1] - self._span[0] < 1e-3:
            return []
        return self.grid.contours_km(self.values, contour_levels(self.values, self.contour_step).round(9))

    def contour_labels_km(self) -> list[tuple[str, shapely.Point]]:
        """One label at the middle of each long line, unless another is already near."""
        room_km = self._label_room_km
        lines = [(level, line) for level, lines in self.contours_km for line in shapely.get_parts(lines)]
        labels: list[tuple[str, shapely.Point]] = []
        for level, line in sorted(lines, key=lambda pair: -pair[1].length)[:60]:
            spots = (line.interpolate(share, normalized=True) for share in (0.5, 0.2, 0.8))
            free = (spot for spot in spots if all(spot.distance(other) > room_km for _, other in labels))
            if line.length > 1.2 * room_km and (spot := next(free, None)):
                labels.append((f"{level:,g}", spot))
        return labels
