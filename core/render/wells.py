"""Charts and tables of the readings."""

from typing import Any

import numpy as np
import pandas as pd

from ..wells.corrections import CORRECTIONS
from ..wells.geography import centre_of, longitude_near
from ..wells.screening import FLAGS
from ..wells.study import WellData
from .borders import border_lines
from .charts import Axis, Bars, Chart, Line, Mark, Points, Rule
from .display import HEAT_FLOW, UnitSystem
from .style import ACCENT, MUTED, SERIES, ColourScale

MOST_POINTS = 10_000  # of each class in a chart


def _some(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.iloc[:: len(rows) // MOST_POINTS + 1]


def depth_axis(units: UnitSystem, limits_m: tuple[float, float] | None = None) -> Axis:
    limits = limits_m and (units.length(limits_m[0]), units.length(limits_m[1]))
    return Axis(units.length.label("Depth below ground"), limits, downward=True)


def temperature_axis(units: UnitSystem) -> Axis:
    return Axis(units.temperature.label("Temperature"))


def _classes(wells: WellData) -> list[tuple[pd.DataFrame, dict]]:
    rows, flagged = (
        wells.screened,
        wells.screened[["duplicate", "local_outlier", "three_sigma"]].any(axis=1).to_numpy(),
    )
    size = 4 if len(rows) > 1000 else 7
    classes = [
        (
            rows[~flagged & ~wells.excluded],
            {"name": "In use", "colour": SERIES[0], "size": size, "opacity": 0.6},
        ),
        (
            rows[flagged & ~wells.excluded],
            {"name": "Flagged, in use", "colour": SERIES[2], "size": 6, "crosses": True},
        ),
        (rows[wells.excluded], {"name": "Excluded", "colour": MUTED, "size": 6, "crosses": True}),
    ]
    return [
        (_some(part), look | {"labels": _some(part)["well"].tolist(), "ids": _some(part).index})
        for part, look in classes
        if len(part)
    ]


def position_chart(title: str, longitude: np.ndarray, latitude: np.ndarray, marks: list[Mark]) -> Chart:
    """A plain map in degrees with borders, framing these positions."""
    stretch = 1 / np.cos(np.radians(np.clip(np.median(latitude), -80, 80)))
    half = 0.55 * max(np.ptp(longitude) / stretch, np.ptp(latitude), 0.05)
    x, y = (longitude.min() + longitude.max()) / 2, (latitude.min() + latitude.max()) / 2
    west, south, east, north = x - half * stretch, y - half, x + half * stretch, y + half
    borders = Line(*border_lines(west, south, east, north), colour=MUTED, width=1)
    axes = Axis("Longitude (°E)", (west, east)), Axis("Latitude (°N)", (south, north))
    return Chart(title, *axes, [borders, *marks], equal_aspect=True, y_stretch=stretch)


def well_map(wells: WellData, units: UnitSystem) -> Chart:
    rows = wells.screened
    centre = centre_of(rows["longitude"], rows["latitude"])[0]
    marks: list[Mark] = []
    for part, look in _classes(wells):
        gradient = units.gradient(part["gradient_c_km"])
        if not look.get("crosses") and gradient.notna().any():
            scale = ColourScale(units.gradient.label("Gradient"), *gradient.quantile([0.02, 0.98]))
            look |= {
                "values": gradient.fillna(gradient.median()),
                "scale": scale,
                "name": "",
                "opacity": 0.85,
            }
        marks.append(Points(longitude_near(part["longitude"], centre), part["latitude"], **look))
    return position_chart(
        "Wells", longitude_near(rows["longitude"], centre), rows["latitude"].to_numpy(), marks
    )


def depth_chart(wells: WellData, units: UnitSystem) -> Chart:
    marks = [
        Points(units.temperature(part["temperature_c"]), units.length(part["depth_m"]), **look)
        for part, look in _classes(wells)
    ]
    return Chart("Temperature against depth", temperature_axis(units), depth_axis(units), marks)


def correction_chart(wells: WellData, units: UnitSystem) -> Chart:
    rows = _some(wells.readings)
    look: dict[str, Any] = {"size": 4 if len(rows) > 1000 else 7, "opacity": 0.55}
    marks = [
        Points(
            units.temperature(rows["raw_temperature_c"]),
            units.length(rows["depth_m"]),
            name="As read",
            colour=MUTED,
            **look,
        )
    ]
    for name, part in rows[rows["correction"] != "none"].groupby("correction"):
        marks.append(
            Points(
                units.temperature(part["temperature_c"]),
                units.length(part["depth_m"]),
                name=CORRECTIONS[name].title,
                **look,
            )
        )
    return Chart("Before and after correction", temperature_axis(units), depth_axis(units), marks)


def heat_flow_chart(wells: WellData) -> Chart:
    heat_flow = wells.screened["heat_flow_mw_m2"].dropna()
    mean, sigma = (heat_flow.mean(), np.nan_to_num(heat_flow.std())) if len(heat_flow) else (0.0, 0.0)
    counts, edges = np.histogram(heat_flow.clip(mean - 5 * sigma, mean + 5 * sigma), 50)
    marks = [
        Bars((edges[1:] + edges[:-1]) / 2, counts),
        Rule(mean - 3 * sigma, name="−3σ"),
        Rule(mean + 3 * sigma, name="+3σ"),
    ]
    return Chart("Heat flow of the readings", Axis(HEAT_FLOW.label("Heat flow")), Axis("Readings"), marks)


def log_chart(
    name: str, readings: pd.DataFrame, whole: tuple[np.ndarray, np.ndarray] | None, units: UnitSystem
) -> Chart:
    """`whole` is the full curve, as measured depths and temperatures, where the readings were thinned."""
    readings = readings.sort_values("depth_m")
    marks: list[Mark] = []
    if whole:
        step = len(whole[0]) // MOST_POINTS + 1
        marks.append(
            Line(
                units.temperature(whole[1][::step]),
                units.length(whole[0][::step]),
                name="Whole curve, along the hole",
                colour=MUTED,
            )
        )
    marks.append(
        Points(
            units.temperature(readings["temperature_c"]),
            units.length(readings["depth_m"]),
            name="Readings",
            colour=ACCENT,
        )
    )
    return Chart(name, temperature_axis(units), depth_axis(units), marks)


def in_units(
    table: pd.DataFrame, columns: dict[str, tuple[str, str, int]], units: UnitSystem
) -> pd.DataFrame:
    """For display. `columns` maps a column to its label, its quantity ('' for text) and its decimals."""
    shown = {}
    for column, (label, quantity, decimals) in columns.items():
        if quantity:
            shown[units.of(quantity).label(label)] = units.of(quantity)(table[column].astype(float)).round(
                decimals
            )
        else:
            shown[label] = table[column]
    return pd.DataFrame(shown)


def readings_table(wells: WellData, rows: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    excluded = rows.index.isin(wells.screened.index[wells.excluded])
    rows = rows.assign(
        flags=wells.flag_text(rows[list(FLAGS)]), status=np.where(excluded, "Excluded", "In use")
    )
    columns = {
        "well": ("Well", "", 0),
        "status": ("Status", "", 0),
        "flags": ("Flags", "", 0),
        "depth_m": ("Depth", "length", 0),
        "temperature_c": ("Temperature", "temperature", 1),
        "raw_temperature_c": ("As read", "temperature", 1),
        "gradient_c_km": ("Gradient", "gradient", 1),
        "heat_flow_mw_m2": ("Heat flow", "heat_flow", 0),
        "longitude": ("Longitude", "plain", 5),
        "latitude": ("Latitude", "plain", 5),
        "correction": ("Correction", "", 0),
        "depth_basis": ("Depth is", "", 0),
        "note": ("Note", "", 0),
        "source": ("File", "", 0),
        "line": ("Line", "", 0),
    }
    return in_units(rows, columns, units)
