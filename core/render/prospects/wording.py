"""What the page, the command and the report say about prospects, so that all three agree."""

import numpy as np

from ...errors import counted
from ...prospects.assessment import Assessment, Ranked
from ...prospects.search import Search, Site
from ...prospects.target import Target
from ...wells.study import WellData
from ..display import Shown, UnitSystem
from ..profiles import position_text

PERMEABILITY = (
    "Permeability is not assessed. These figures show where the rock is hot, not whether a well will flow; "
    "recoverable heat and power presume that it will."
)
CASES_MEANING = "P90 is the low case, exceeded nine times in ten; P50 is the middle and P10 the high case."
MEAN_MEANING = (
    "The mean temperature is over the whole outline, at the middle of a slab that ends at the drilling "
    "depth, so it can be below the target."
)
SUGGESTION_LETTERS = "ABC"
BROAD_SHARE = 0.25  # of the map: beyond this, an area is the region itself and not an anomaly


def rounded(value: float) -> str:
    """Two significant figures: the volumetric method is good for no more."""
    return f"{float(f'{value:.2g}'):,.12g}"


def chance_text(chance: float) -> str:
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


def power_unit(target: Target) -> str:
    return "MWe" if target.electric else "MWth"


def area_text(area_km2: float, units: UnitSystem) -> str:
    area = units.area(area_km2)
    return units.area.text(area_km2) if area >= 10 else f"{rounded(area)} {units.area.symbol}"


def wanted_text(target: Target, units: UnitSystem) -> str:
    return f"{units.temperature(target.temperature_c):.4g} {units.temperature.symbol}"


def aim_text(target: Target, units: UnitSystem) -> str:
    """'80 °C at 2,000 m'"""
    return f"{wanted_text(target, units)} at {units.length.text(target.depth_m)}"


def target_text(target: Target, units: UnitSystem) -> str:
    return f"{aim_text(target, units)} with {target.confidence:.0%} confidence"


def _with_interval(values: tuple[float, float, float], unit: Shown, beyond: str = "") -> str:
    low, middle, high = values
    end = f"{unit(high):,.0f}" if np.isfinite(high) else beyond
    return f"{unit.text(middle)} ({unit(low):,.0f}{'–' if unit(low) >= 0 else ' to '}{end})"


def temperature_text(site: Site, units: UnitSystem) -> str:
    return _with_interval(site.temperature_c, units.temperature)


def depth_text(site: Site, units: UnitSystem) -> str:
    if np.isnan(site.target_depth_m[1]):
        return f"below {units.length.text(site.searched_m)}"
    return _with_interval(site.target_depth_m, units.length, f"over {units.length(site.searched_m):,.0f}")


def place_text(site: Site) -> str:
    return position_text(site.longitude, site.latitude)


def headline(assessment: Assessment, units: UnitSystem) -> str:
    target, count = target_text(assessment.search.target, units), len(assessment.ranked)
    if not count:
        return f"No prospect reaches {target}."
    return f"{counted(count, 'prospect')} {'reaches' if count == 1 else 'reach'} {target}."


def finding(assessment: Assessment, units: UnitSystem) -> str:
    """The best prospect, or how near the best place came."""
    search, target = assessment.search, assessment.search.target
    if search.nearest_miss:
        return _miss_text(search.nearest_miss, target, units)
    prospect, resource = assessment.ranked[0].prospect, assessment.ranked[0].resource
    peak, area_km2, power_mw = prospect.peak, prospect.body.area_km2, resource.cases[resource.power]
    low, middle, high = map(rounded, power_mw)
    deep = int((prospect.supporting["deepest_m"] >= target.depth_m).sum())
    unit, share = power_unit(target), assessment.assumptions["area_share"]
    least, most = f"{100 * share.low:.3g}", f"{100 * share.high:.3g}"
    developed = "all" if share.low == 1 else f"{most}%" if least == most else f"{least}–{most}%"
    return (
        f"The best has its peak at {place_text(peak)}, with {temperature_text(peak, units)} at that depth. "
        f"It covers {area_text(area_km2, units)} and rests on {counted(len(prospect.supporting), 'well')}, "
        f"{f'{deep:,}' if deep else 'none'} of them drilled that deep. "
        f"If the rock flows, it could give about {rounded(resource.power_mw_km2[1] / units.area(1.0))} "
        f"{unit} per {units.area.symbol}, or {middle} {unit} (P90 {low}, P10 {high}) with {developed} of it "
        "developed."
    )


def ranking_note(assessment: Assessment) -> str:
    return (
        f"Ranked by {'P50 power' if assessment.rank_by == 'power' else 'assured temperature'}. "
        "Temperatures and depths are at the peak, with 90% intervals; assured is reached with "
        f"{assessment.search.target.confidence:.0%} confidence. Wells are those that support the prospect. "
        "Extrapolated is the share of its area where nearby wells stop short of the drilling depth."
    )


def _miss_text(site: Site, target: Target, units: UnitSystem) -> str:
    text = f"The best place, {place_text(site)}, is expected to have {temperature_text(site, units)} there"
    if site.assured_c >= target.temperature_c:
        return f"{text}, but too few wells bear that out."
    short = units.difference.text(target.temperature_c - site.assured_c, 1)
    text += (
        f", a chance of {chance_text(site.chance)}. With {target.confidence:.0%} confidence it has "
        f"{units.temperature.text(site.assured_c, 1)}, which is {short} short."
    )
    if np.isnan(site.assured_depth_m):
        return f"{text} It does not meet the target even at {units.length.text(site.searched_m)}."
    beyond = ", deeper than any nearby well" if site.assured_depth_m > site.drilled_m else ""
    return f"{text} It would meet the target at about {units.length.text(site.assured_depth_m)}{beyond}."


def search_notes(search: Search) -> list[str]:
    notes = []
    if search.specks:
        notes.append(
            f"{counted(search.specks, 'speck')} set aside: ground that passes on the map, but rests on one "
            "reading, is contradicted by its wells, or is too slight to outline."
        )
    share = sum(each.body.area_km2 for each in search.prospects) / search.atlas.grid.outline_km.area
    if share > BROAD_SHARE:
        notes.append(
            f"{min(share, 1):.0%} of the map meets this target, so heat and power are those of a region and "
            "not of a project. A hotter or shallower target picks out the best ground."
        )
    return notes


def raw_readings_note(wells: WellData) -> list[str]:
    raw = int((wells.readings["kind"] == "bht").sum())
    return [f"{counted(raw, 'bottom-hole reading')} not corrected, so temperatures run cold."] if raw else []


def facts(ranked: Ranked, target: Target, units: UnitSystem) -> dict[str, str]:
    prospect, length = ranked.prospect, units.length
    peak, reach_m = prospect.peak, prospect.supporting["deepest_m"]
    return {
        "Peak": place_text(peak),
        "Area": area_text(prospect.body.area_km2, units),
        f"Temperature at {length.text(target.depth_m)}": temperature_text(peak, units),
        f"Depth to {wanted_text(target, units)}": depth_text(peak, units),
        "Chance at the peak": chance_text(peak.chance),
        "Supporting wells": f"{len(reach_m):,} of the {len(prospect.wells):,} inside",
        f"Of those, reaching {length.text(target.depth_m)}": f"{(reach_m >= target.depth_m).sum():,}",
        "Their median depth": length.text(reach_m.median()),
        "The deepest of them": length.text(reach_m.max()),
        "Extrapolated": f"{prospect.extrapolated_share:.0%} of the area",
    }


def cautions(ranked: Ranked, target: Target, units: UnitSystem) -> list[str]:
    prospect, notes = ranked.prospect, []
    if len(prospect.supporting) < 4:
        notes.append(f"It rests on only {counted(len(prospect.supporting), 'well')}.")
    if (gap_m := target.depth_m - prospect.supporting["deepest_m"].max()) > 0:
        gap = units.length.text(gap_m)
        notes.append(f"Its supporting wells all stop {gap} or more short of the drilling depth.")
    elif prospect.extrapolated_share >= 0.5:
        notes.append(
            f"In {prospect.extrapolated_share:.0%} of its area, no nearby well reaches the drilling depth."
        )
    if prospect.at_map_edge:
        notes.append("It runs to the edge of the map, and may go on beyond the wells.")
    return notes


def suggestion_text(assessment: Assessment, units: UnitSystem) -> str:
    target = assessment.search.target
    if not assessment.suggestions:
        return (
            f"No place on the map is in real doubt about {aim_text(target, units)}, so no site is suggested."
        )
    return (
        f"A temperature taken at {units.length.text(target.depth_m)} at site A would do most to settle which "
        "ground meets the target. Each further site counts those before it as measured. These are the best "
        "places to learn at, which need not be the best to produce from."
    )
