"""Temperature down one place, and along a vertical section."""

import numpy as np

from ..temperature.mapping import Profile, Transect
from .charts import Axis, Band, Chart, Contours, Field, Line, Points, Rule, round_step
from .display import UnitSystem
from .style import ACCENT, SERIES, ColourScale
from .wells import depth_axis, temperature_axis


def position_text(longitude: float, latitude: float) -> str:
    longitude = (longitude + 180) % 360 - 180
    return f"{abs(latitude):.3f}°{'NS'[int(latitude < 0)]}, {abs(longitude):.3f}°{'EW'[int(longitude < 0)]}"


def profile_chart(profile: Profile, units: UnitSystem) -> Chart:
    centre_c, margin_c = profile.profiles.temperature_c[0], profile.profiles.margin_c[0]
    depth, shown, nearby = units.length(profile.depth_m), units.temperature, profile.nearby
    labels = [
        f"{well}, {units.distance.text(away_km, 1)} away"
        for well, away_km in zip(nearby["well"], nearby["distance_km"], strict=True)
    ]
    reach = units.distance.text(nearby["distance_km"].max(), 1)
    marks = [
        Band(
            depth,
            shown(centre_c - margin_c),
            shown(centre_c + margin_c),
            along_y=True,
            name="90% interval",
            colour=ACCENT,
        ),
        Line(shown(centre_c), depth, name="Model", colour=ACCENT),
        Points(
            shown(nearby["temperature_c"]),
            units.length(nearby["depth_m"]),
            labels=labels,
            name=f"Readings within {reach}",
            colour=SERIES[0],
        ),
        Rule(y=units.length(min(profile.drilled_m, profile.depth_m[-1])), name="Deepest nearby well"),
    ]
    title = position_text(profile.longitude, profile.latitude)
    return Chart(title, temperature_axis(units), depth_axis(units, (0, profile.depth_m[-1])), marks)


def transect_chart(transect: Transect, units: UnitSystem, show_width: bool = False) -> Chart:
    along, depth, nearby = (
        units.distance(transect.distance_km),
        units.length(transect.depth_m),
        transect.nearby[:5000],
    )
    if show_width:
        values, label, colours = (
            units.difference(2 * transect.profiles.margin_c.T),
            units.difference.label("Interval width"),
            "viridis",
        )
    else:
        values, label, colours = (
            units.temperature(transect.profiles.temperature_c.T),
            units.temperature.label("Temperature"),
            "inferno",
        )
    scale = ColourScale(label, float(np.nanmin(values)), float(np.nanmax(values)), colours)
    readings = f"Readings within {units.distance(transect.corridor_km):.2g} {units.distance.symbol}"
    marks = [
        Field(along, depth, values, scale),
        Contours(along, depth, values, round_step(scale.high - scale.low), colour="white"),
        Line(
            along,
            units.length(transect.drilled_m),
            dashed=True,
            name="Deepest nearby well; extrapolated below",
            colour=SERIES[5],
        ),
        Points(
            units.distance(nearby["distance_km"]),
            units.length(nearby["depth_m"]),
            labels=nearby["well"].tolist(),
            size=4,
            name=readings,
            colour=SERIES[2],
        ),
    ]
    x = Axis(units.distance.label("Distance from A"), (0, along[-1]))
    return Chart("Section from A to B", x, depth_axis(units, (0, transect.depth_m[-1])), marks)
