"""What the boreholes gave and lacked, and the profile under a place."""

from dataclasses import replace

import pandas as pd

from ...errors import counted, listed
from ...temperature.footprint import thinned
from ...temperature.shallow.ground import LEAST_KNOWN
from ...temperature.shallow.mapping import ShallowMap
from ...temperature.shallow.samples import ELEVATION, SAME_DEPTH, SURFACE
from ...temperature.shallow.survey import Survey
from ...temperature.shallow.terrain import Terrain
from ..charts import Axis, Band, Chart, Field, Points, Rule
from ..display import UnitSystem
from ..interactive import WEBGL_POINTS
from ..profiles import profile_chart
from ..style import ACCENT, ColourScale
from ..wells import in_units


def _depths(depths_m: tuple[float, ...], units: UnitSystem, last: str = "and") -> str:
    return listed((units.length.text(depth_m) for depth_m in depths_m), 12, last)


def _lack(survey: Survey, name: str, plural: str) -> str:
    given = survey.samples.places[name].count()
    if not given:
        return f"The boreholes give no {plural}"
    if given < LEAST_KNOWN:
        return f"Fewer than {LEAST_KNOWN} boreholes give {plural}"
    return f"The boreholes' {plural} are all the same"


def shortcomings(survey: Survey, units: UnitSystem) -> list[str]:
    """What the data cannot give, and what was done instead."""
    said, facts = [], survey.ground.facts
    if survey.refused_m:
        said.append(
            f"Too few boreholes reach {_depths(survey.refused_m, units, 'or')} with a reading near it, "
            f"so the depths learned are {_depths(survey.learned_m, units)}."
        )
    if ELEVATION not in facts:
        said.append(
            f"{_lack(survey, ELEVATION, 'elevations')}, so the network does without; "
            "add a column, or a GeoTIFF under Terrain."
        )
    if SURFACE not in facts:
        source = (
            "the little that is given"
            if survey.samples.places[SURFACE].count()
            else "the latitude and the shallowest readings"
        )
        said.append(
            f"{_lack(survey, SURFACE, 'surface temperatures')}, so the network does without; above "
            f"{_depths(survey.learned_m[:1], units)} the map rests on {source}, with a wide interval."
        )
    return said


def sampling_notes(survey: Survey, units: UnitSystem) -> list[str]:
    samples, notes = survey.samples, []
    for depth_m, known, exact in zip(survey.learned_m, samples.known.T, samples.exact.T, strict=True):
        near = (
            f"; {(known & ~exact).sum():,} more teach it from their nearest reading"
            if (known != exact).any()
            else ""
        )
        lacking = f"; {(~known).sum():,} lack it" if not known.all() else ""
        notes.append(
            f"{units.length.text(depth_m)}: read in {counted(exact.sum(), 'borehole')}{near}{lacking}."
        )
    if unused := len(samples.places) - len(survey.teaching.places):
        notes.append(
            f"{counted(unused, 'borehole')} with no reading near any learned depth: not used to train."
        )
    for name, label in ((ELEVATION, "elevation"), (SURFACE, "surface temperature")):
        if name in survey.ground.facts and (blank := samples.places[name].isna().sum()):
            notes.append(f"{counted(blank, 'borehole')} with no {label}: interpolated from the others.")
    return notes


def borehole_table(survey: Survey, units: UnitSystem) -> pd.DataFrame:
    samples = survey.samples
    columns = {
        "well": ("Borehole", "", 0),
        "longitude": ("Longitude", "plain", 5),
        "latitude": ("Latitude", "plain", 5),
        ELEVATION: ("Elevation", "length", 1),
        SURFACE: ("Surface temperature", "temperature", 2),
    }
    table = in_units(samples.places, columns, units)
    for number, depth_m in enumerate(survey.learned_m):
        at, exact = units.length.text(depth_m), samples.exact[:, number]
        value = pd.Series(units.temperature(samples.temperature_c[:, number]).round(2), table.index)
        table[units.temperature.label(f"T at {at}")] = value.where(exact)
        if (near := samples.known[:, number] & ~exact).any():
            depth = pd.Series(units.length(samples.depth_m[:, number]).round(1), table.index)
            table[units.temperature.label(f"Nearest to {at}")] = value.where(near)
            table[units.length.label(f"Depth nearest to {at}")] = depth.where(near)
    return table


def ground_chart(terrain: Terrain, units: UnitSystem) -> Chart:
    """Needs neither a model nor 3D graphics, so it is on view at once while the model is trained."""
    grid, distance, height = terrain.grid, units.distance, units.length(terrain.elevation_m)
    scale = ColourScale(
        units.length.label("Elevation"), height.min(), max(height.max(), height.min() + 1), "cividis"
    )
    wells_km = grid.well_tree.data[thinned(grid.well_tree.data, WEBGL_POINTS)]
    marks = [
        Field(distance(grid.x_km), distance(grid.y_km), grid.raster(height), scale),
        Points(distance(wells_km[:, 0]), distance(wells_km[:, 1]), size=4, name="Boreholes", colour=ACCENT),
    ]
    title = "The ground and its boreholes" + (" (synthetic)" if terrain.survey.synthetic else "")
    return Chart(title, Axis(distance.label("East")), Axis(distance.label("North")), marks, equal_aspect=True)


def place_chart(atlas: ShallowMap, longitude: float, latitude: float, units: UnitSystem) -> Chart:
    chart = profile_chart(atlas.profile(longitude, latitude), units)
    names = {Band: f"{atlas.level:.0%} interval", Rule: "Extrapolated below"}
    return replace(
        chart, marks=[replace(mark, name=names.get(type(mark), mark.name)) for mark in chart.marks]
    )


def place_sentence(
    atlas: ShallowMap, longitude: float, latitude: float, depth_m: float, units: UnitSystem
) -> str:
    found = atlas.at_place(longitude, latitude, depth_m)
    value_c, margin_c = found.temperature_c.item(), found.margin_c.item()
    value, low, high = (units.temperature.text(value_c + sign * margin_c, 1) for sign in (0, -1, 1))
    where = f"at {units.length.text(depth_m)}" if depth_m else "at the surface"
    if depth_m > (1 + SAME_DEPTH) * atlas.profile(longitude, latitude).drilled_m:
        where += " (extrapolated)"
    return f"{value} {where}; {atlas.level:.0%} interval {low} to {high}."
