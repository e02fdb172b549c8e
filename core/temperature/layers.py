"""The layers of a temperature map."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError, listed
from ..learning.intervals import LEVEL
from ..wells.gather import DEEPEST_M
from ..wells.neighbours import GaussianNeighbours
from ..wells.study import mean_conductivity_w_mk
from .layer import Layer, temperature_layer, width_layer
from .mapping import TemperatureMap

DEFAULT_THRESHOLD_C_KM = 27.0
GRADIENT_TOP_M, GRADIENT_BASE_M = 100.0, 3000.0
_OTHER_NAMES = {
    "width": "interval-width",
    "interval": "interval-width",
    "uncertainty": "interval-width",
    "isotherm": "isotherm-depth",
}


@dataclass(frozen=True)
class LayerRequest:
    name: str = "temperature"
    depth_m: float = 3000.0
    target_c: float = 100.0
    threshold_c_km: float = DEFAULT_THRESHOLD_C_KM
    horizon_m: np.ndarray | None = None  # depth of the horizon under each cell


def _temperature(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    depth_m = request.depth_m
    return temperature_layer(atlas.grid, atlas.at(depth_m), depth_m, depth_m > atlas.grid.drilled_m)


def _interval_width(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    return width_layer(_temperature(atlas, request), LEVEL)


def _probability(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    chance = atlas.at(request.depth_m).chance_above(request.target_c)[:, 0]
    quoted = {"depth": (request.depth_m, "length"), "target": (request.target_c, "temperature")}
    deep = request.depth_m > atlas.grid.drilled_m
    return Layer(
        atlas.grid,
        "Chance of more than {target} at {depth}",
        "probability",
        "share",
        chance,
        deep,
        quoted,
        limits=(0, 1),
    )


def slope_and_r2(depth_m: np.ndarray, temperature_c: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least-squares gradient in °C/km of each row, and how straight the row is."""
    depth_km, rise_c = (
        (depth_m - depth_m.mean()) / 1000,
        temperature_c - temperature_c.mean(axis=-1, keepdims=True),
    )
    slope = rise_c @ depth_km / (depth_km @ depth_km)
    return slope, slope**2 * (depth_km @ depth_km) / np.maximum((rise_c**2).sum(axis=-1), 1e-12)


def _gradient(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    base_m = min(GRADIENT_BASE_M, atlas.deepest_m)
    depth_m = np.linspace(min(GRADIENT_TOP_M, base_m / 10), base_m, 12)
    slope, r2 = slope_and_r2(depth_m, atlas.at(depth_m).temperature_c)
    quoted = {"top": (depth_m[0], "length"), "base": (base_m, "length")}
    deep = base_m > atlas.grid.drilled_m
    return Layer(
        atlas.grid,
        "Gradient from {top} to {base}",
        "gradient_c_km",
        "gradient",
        slope,
        deep,
        quoted,
        {"r2": r2},
    )


def _gradient_r2(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    base = _gradient(atlas, request)
    title = "Straightness (R²) of the profile from {top} to {base}"
    return replace(
        base, title=title, column="r2", quantity="plain", values=base.companions["r2"], companions={}
    )


def _regions(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    base = _gradient(atlas, request)
    regions_km = tuple(atlas.grid.areas_above_km(base.values, request.threshold_c_km))
    quoted = {**base.quoted, "threshold": (request.threshold_c_km, "gradient")}
    return replace(
        base, title="Gradient above {threshold}, from {top} to {base}", quoted=quoted, regions_km=regions_km
    )


def _heat_flow(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    base, wells = _gradient(atlas, request), atlas.wells
    depth_m = np.full(len(base.values), base.quoted["base"][0])
    conductivity = mean_conductivity_w_mk(
        wells.gathered.formations, atlas.grid.places, depth_m, wells.settings
    )
    rise_c = np.diff(atlas.at(np.array([0, depth_m[0]])).temperature_c)[:, 0]
    stated = (
        "from the stratigraphy"
        if wells.gathered.formations is not None
        else f"taken as {conductivity:g} W/m·K"
    )
    if wells.gathered.formations is None and wells.settings.conductivity_is_synthetic:
        stated += " from a synthetic example"
    values = 1000 * rise_c / depth_m * conductivity
    title = f"Mean heat flow down to {{base}}, conductivity {stated}"
    return replace(
        base, title=title, column="heat_flow_mw_m2", quantity="heat_flow", values=values, companions={}
    )


def depth_to_m(depth_m: np.ndarray, temperature_c: np.ndarray, target_c: float) -> np.ndarray:
    """Where each row of temperature_c[place, depth] first reaches the target; NaN if it never does."""
    reached = temperature_c >= target_c
    below, rows = reached.argmax(axis=1), np.arange(len(reached))
    above = np.maximum(below - 1, 0)
    step_c = temperature_c[rows, below] - temperature_c[rows, above]
    share = (target_c - temperature_c[rows, above]) / np.where(step_c > 0, step_c, np.inf)
    return np.where(reached.any(axis=1), depth_m[above] + share * (depth_m[below] - depth_m[above]), np.nan)


def _isotherm_depth(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    levels_m, volume = atlas.volume
    if request.depth_m > levels_m[-1]:
        levels_m = np.linspace(0, request.depth_m, len(levels_m))
        volume = atlas.at(levels_m)
    likely_m, shallow_m, deep_m = (
        depth_to_m(levels_m, volume.temperature_c + side * volume.margin_c, request.target_c)
        for side in (0, 1, -1)
    )
    quoted = {"target": (request.target_c, "temperature"), "base": (levels_m[-1], "length")}
    companions = {"shallowest_m": shallow_m, "deepest_m": deep_m, "reached": np.isfinite(likely_m)}
    deep = likely_m > atlas.grid.drilled_m
    blank = "Not reached by {base}"
    return Layer(
        atlas.grid,
        "Depth to {target}",
        "isotherm_depth_m",
        "length",
        likely_m,
        deep,
        quoted,
        companions,
        blank_means=blank,
    )


def _horizon(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    if request.horizon_m is None:
        raise InputError("The horizon layer needs a GeoTIFF of the horizon; give --horizon FILE.")
    if np.isnan(request.horizon_m).all():
        raise InputError("The horizon does not overlap the map; check its coordinate system.")
    usable = (request.horizon_m >= 0) & (request.horizon_m <= DEEPEST_M)
    if usable.sum() < np.isfinite(request.horizon_m).sum() / 2:
        raise InputError(
            "Most of the horizon lies above the ground or below any borehole; check what its values are."
        )
    profiles = atlas.at(np.where(usable, request.horizon_m, 0)[:, None])
    value_c, margin_c = np.where(usable, profiles.temperature_c[:, 0], np.nan), profiles.margin_c[:, 0]
    companions = {"low_c": value_c - margin_c, "high_c": value_c + margin_c, "depth_m": request.horizon_m}
    deep = usable & (request.horizon_m > atlas.grid.drilled_m)
    title, blank = "Temperature on the horizon", "No horizon"
    return Layer(
        atlas.grid, title, "temperature_c", "temperature", value_c, deep, {}, companions, blank_means=blank
    )


LAYERS: dict[str, tuple[str, Callable[[TemperatureMap, LayerRequest], Layer]]] = {
    "temperature": ("Temperature", _temperature),
    "interval-width": ("Uncertainty (interval width)", _interval_width),
    "probability": ("Chance of a temperature", _probability),
    "isotherm-depth": ("Depth to a temperature", _isotherm_depth),
    "gradient": ("Gradient", _gradient),
    "regions": ("High-gradient regions", _regions),
    "gradient-r2": ("Straightness of the profile (R²)", _gradient_r2),
    "heat-flow": ("Heat flow", _heat_flow),
    "horizon": ("Temperature on a horizon", _horizon),
}


def layer_named(text: str) -> str:
    name = text.lower().replace("_", "-")
    if (name := _OTHER_NAMES.get(name, name)) not in LAYERS:
        raise InputError(f"There is no layer '{text}'; choose {listed(LAYERS, 12, 'or')}.")
    return name


def make_layer(atlas: TemperatureMap, request: LayerRequest) -> Layer:
    return LAYERS[layer_named(request.name)][1](atlas, request)


def limits_over_all_depths(atlas: TemperatureMap, layer: Layer) -> tuple[float, float] | None:
    """One colour range for the layers that a depth slider moves through."""
    if "depth" not in layer.quoted or layer.limits:
        return layer.limits
    ends = atlas.landmarks
    values = ends.temperature_c if layer.quantity == "temperature" else 2 * ends.margin_c
    return float(np.quantile(values, 0.01)), float(np.quantile(values, 0.999))


def horizon_depth_m(atlas: TemperatureMap, values_m: np.ndarray, is_elevation: bool) -> np.ndarray:
    """A horizon's elevations become depths under a ground surface drawn through the wells."""
    if not is_elevation:
        return values_m
    known = atlas.wells.readings.dropna(subset=["elevation_m"])
    if known.empty:
        raise InputError(
            "The wells have no ground elevations, so give the horizon as depth below the ground."
        )
    ground = GaussianNeighbours(
        atlas.grid.plane.to_km(known["longitude"], known["latitude"]), known[["elevation_m"]].to_numpy()
    )
    return ground(atlas.grid.points_km)[:, 0] - values_m
