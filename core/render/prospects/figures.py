"""The maps and charts of prospects."""

from dataclasses import replace

import numpy as np
import shapely

from ...prospects.assessment import Assessment, Ranked
from ...prospects.assumptions import ASSUMPTIONS
from ...prospects.heat import CASES, TEMPERATURE
from ...temperature.layers import LAYERS, LayerRequest, make_layer
from ...wells.geography import longitude_near
from ..borders import joined
from ..charts import Area, Axis, Bars, Chart, Line, Mark, Points
from ..display import UnitSystem
from ..maps.picture import MapPicture, Marker
from ..profiles import profile_chart
from ..style import ACCENT, MUTED, SERIES
from ..wells import MOST_POINTS, position_chart
from . import wording

MAP_LAYERS = {
    name: LAYERS[name][0] for name in ("temperature", "probability", "isotherm-depth", "interval-width")
}
MOST_LABELS = 12
CLOSE_UP_SHAPE = 2.4  # width to height


def caption(assessment: Assessment, units: UnitSystem) -> str:
    search = assessment.search
    return f"{search.atlas.caption} Target: {wording.target_text(search.target, units)}."


def prospect_map(assessment: Assessment, units: UnitSystem, layer_name: str = "temperature") -> MapPicture:
    """A layer at the target, with the prospects outlined and numbered."""
    search, atlas = assessment.search, assessment.search.atlas
    layer = make_layer(atlas, LayerRequest(layer_name, search.target.depth_m, search.target.temperature_c))
    outlines_km = np.array([each.prospect.outline_km for each in assessment.ranked], object)
    sites = {str(each.rank): each.prospect.peak for each in assessment.ranked[:MOST_LABELS]}
    sites |= {"Best place": search.nearest_miss} if search.nearest_miss else {}
    return MapPicture(
        replace(layer, regions_km=tuple(shapely.get_parts(outlines_km)) or None),
        caption(assessment, units),
        units,
        atlas.wells.synthetic,
        markers=tuple(Marker(site.longitude, site.latitude, label) for label, site in sites.items()),
        regions_name="Prospect",
    )


def close_up(overview: MapPicture, ranked: Ranked) -> tuple[MapPicture, tuple[float, float, float, float]]:
    """The map with this prospect alone on it, and a wide frame round it in km."""
    grid, prospect = overview.grid, ranked.prospect
    low_km, high_km = np.reshape(prospect.outline_km.bounds, (2, 2))
    centre_km, shape = (low_km + high_km) / 2, np.array([CLOSE_UP_SHAPE, 1])
    half_km = shape * (0.55 * np.max((high_km - low_km) / shape) + 3 * grid.cell_km)
    in_view = np.all(np.abs(grid.points_km - centre_km) < 1.6 * half_km, axis=1)  # hatching is slow to trace
    layer = replace(
        overview.layer,
        regions_km=tuple(shapely.get_parts(prospect.outline_km)),
        extrapolated=overview.layer.extrapolated & in_view,
    )
    peak = Marker(prospect.peak.longitude, prospect.peak.latitude, str(ranked.rank))
    (west, south), (east, north) = centre_km - half_km, centre_km + half_km
    return replace(overview, layer=layer, markers=(peak,)), (west, south, east, north)


def suggestion_map(assessment: Assessment, units: UnitSystem) -> MapPicture:
    markers = tuple(
        Marker(each.site.longitude, each.site.latitude, letter)
        for letter, each in zip(wording.SUGGESTION_LETTERS, assessment.suggestions, strict=False)
    )
    return replace(prospect_map(assessment, units, "probability"), markers=markers)


def outline_chart(assessment: Assessment, ranked: Ranked, units: UnitSystem) -> Chart:
    """One prospect close up, with the wells for and against it."""
    plane, prospect = assessment.search.atlas.grid.plane, ranked.prospect
    parts = shapely.get_parts(plane.shape_to_degrees(prospect.outline_km))
    longitude, latitude = joined([shapely.get_coordinates(ring) for ring in shapely.get_rings(parts)])
    marks: list[Mark] = [
        Area(part.exterior.xy[0], part.exterior.xy[1], 0.1, colour=ACCENT)
        for part in parts
        if not part.interiors
    ]
    marks.append(Line(longitude, latitude, colour=ACCENT))
    for supports, name, colour in ((True, "Supporting well", SERIES[0]), (False, "Cooler well", MUTED)):
        wells = prospect.wells[prospect.wells["supports"] == supports].head(MOST_POINTS)
        labels = [
            f"{well}: {units.temperature.text(read_c, 1)} at {units.length.text(depth_m)}"
            for well, read_c, depth_m in wells[["well", "temperature_c", "depth_m"]].to_numpy()
        ]
        east = longitude_near(wells["longitude"], plane.longitude)
        marks.append(Points(east, wells["latitude"], labels=labels, name=name, colour=colour))
    east = longitude_near(np.array([prospect.peak.longitude]), plane.longitude)
    marks.append(
        Points(east, [prospect.peak.latitude], size=13, crosses=True, name="Peak", colour=ACCENT, opacity=1)
    )
    drawn = np.isfinite(longitude)
    return position_chart("Outline and wells", longitude[drawn], latitude[drawn], marks)


def peak_profile_chart(assessment: Assessment, ranked: Ranked, units: UnitSystem) -> Chart:
    target, peak = assessment.search.target, ranked.prospect.peak
    chart = profile_chart(assessment.search.atlas.profile(peak.longitude, peak.latitude), units)
    aim = Points(
        [units.temperature(target.temperature_c)],
        [units.length(target.depth_m)],
        size=11,
        crosses=True,
        opacity=1,
        name="Target",
        colour=SERIES[2],
    )
    return replace(chart, title="Under the peak", marks=[*chart.marks, aim])


def sensitivity_chart(assessment: Assessment, ranked: Ranked) -> Chart:
    swings = ranked.resource.swings()
    labels = ["Temperature" if name == TEMPERATURE else ASSUMPTIONS[name].label for name in swings.index]
    marks: list[Mark] = [
        Bars(labels, (swings[column] - swings["middle_mw"]).to_numpy(), horizontal=True, name=name)
        for column, name in (("at_low_mw", "At its P90"), ("at_high_mw", "At its P10"))
    ]
    change = Axis(f"Change in power ({wording.power_unit(assessment.search.target)})")
    return Chart("What matters most", change, Axis(downward=True), marks)


def exceedance_chart(assessment: Assessment, ranked: Ranked) -> Chart:
    resource, shares = ranked.resource, np.linspace(0.005, 0.995, 100)
    power_mw = np.quantile(resource.trials()[resource.power], shares)
    marks: list[Mark] = [Line(power_mw, 100 * (1 - shares), colour=MUTED)]
    cases = zip(CASES.items(), resource.cases[resource.power], (SERIES[0], SERIES[2], SERIES[1]), strict=True)
    for (case, share), case_mw, colour in cases:
        marks.append(
            Points([case_mw], [100 * (1 - share)], size=10, opacity=1, name=case.upper(), colour=colour)
        )
    power = Axis(f"Power ({wording.power_unit(assessment.search.target)})")
    return Chart("Chance of at least this power", power, Axis("Chance (%)", (0, 100)), marks)
