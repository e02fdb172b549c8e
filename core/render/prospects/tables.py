"""Prospects as tables for reading, in the units shown."""

import pandas as pd

from ...prospects.assessment import Assessment, Ranked
from ...prospects.assumptions import ASSUMPTIONS, QUANTITIES, Assumptions
from ...prospects.heat import CASES
from ...prospects.search import Prospect
from ..display import PERCENT, Shown, UnitSystem
from ..wells import in_units
from . import wording

_OUTCOMES = {
    "stored_pj": "Heat in place (PJ)",
    "recoverable_pj": "Recoverable heat (PJ)",
    "thermal_mw": "Thermal power (MWth)",
    "electric_mw": "Electric power (MWe)",
}


def assumption_unit(name: str, units: UnitSystem) -> Shown:
    symbol = ASSUMPTIONS[name].symbol
    return units.of(QUANTITIES[symbol]) if symbol in QUANTITIES else Shown(symbol) if symbol else PERCENT


def ranking_table(assessment: Assessment, units: UnitSystem) -> pd.DataFrame:
    target, degrees, length = assessment.search.target, units.temperature, units.length
    headers = [
        *("Rank", "Peak", units.area.label("Area"), degrees.label("Assured")),
        degrees.label(f"At {length.text(target.depth_m)}"),
        length.label(f"Depth to {degrees.text(target.temperature_c)}"),
        *("Wells", "Extrapolated", f"{wording.power_unit(target)}, P50 (P90–P10)"),
    ]
    rows = []
    for ranked in assessment.ranked:
        prospect, peak, resource = ranked.prospect, ranked.prospect.peak, ranked.resource
        low, middle, high = map(wording.rounded, resource.cases[resource.power])
        rows.append(
            (
                ranked.rank,
                wording.place_text(peak),
                wording.area_text(prospect.body.area_km2, units).removesuffix(f" {units.area.symbol}"),
                f"{degrees(peak.assured_c):.0f}",
                wording.temperature_text(peak, units).replace(f" {degrees.symbol}", ""),
                wording.depth_text(peak, units).replace(f" {length.symbol}", ""),
                f"{len(prospect.supporting):,}",
                f"{prospect.extrapolated_share:.0%}",
                f"{middle} ({low}–{high})",
            )
        )
    return pd.DataFrame(rows, columns=headers)


def heat_table(ranked: Ranked, units: UnitSystem) -> pd.DataFrame:
    resource, cases = ranked.resource, ranked.resource.cases
    rows = [
        (
            units.temperature.label("Mean temperature"),
            *(f"{units.temperature(each):.0f}" for each in cases["reservoir_c"]),
        ),
        *(
            (label, *map(wording.rounded, cases[name]))
            for name, label in _OUTCOMES.items()
            if pd.notna(cases[name][0])
        ),
        (
            f"{'Electric' if resource.power == 'electric_mw' else 'Thermal'} MW per {units.area.symbol}",
            *map(wording.rounded, resource.power_mw_km2 / units.area(1.0)),
        ),
    ]
    return pd.DataFrame(rows, columns=["Whole reservoir", *map(str.upper, CASES)])


def assumption_table(assumptions: Assumptions, units: UnitSystem) -> pd.DataFrame:
    rows = []
    for name, values in assumptions.items():
        unit = assumption_unit(name, units)
        low, likely, high = (f"{unit(each):,.5g}" for each in values)
        spread = values.low < values.high
        rows.append((unit.label(ASSUMPTIONS[name].label), low * spread, likely, high * spread))
    return pd.DataFrame(rows, columns=["Assumption", "Least", "Likeliest", "Most"])


def well_table(prospect: Prospect, depth_m: float, units: UnitSystem) -> pd.DataFrame:
    columns = {
        "well": ("Well", "", 0),
        "distance_km": ("From the peak", "distance", 1),
        "deepest_m": ("Reaches", "length", 0),
        "temperature_c": ("Reading", "temperature", 1),
        "depth_m": ("Read at", "length", 0),
        "projected_c": (f"Implies at {units.length.text(depth_m)}", "temperature", 0),
        "supports": ("Supports", "", 0),
    }
    wells = prospect.wells
    return in_units(wells.assign(supports=wells["supports"].map({True: "Yes", False: "No"})), columns, units)


def suggestion_table(assessment: Assessment, units: UnitSystem) -> pd.DataFrame:
    depth = units.length.text(assessment.search.target.depth_m)
    rows = [
        (
            letter,
            wording.place_text(each.site),
            wording.temperature_text(each.site, units),
            wording.chance_text(each.site.chance),
            units.distance.text(each.nearest_well_km, 1),
            units.length.text(each.site.drilled_m),
            f"{each.worth:.0%}",
        )
        for letter, each in zip(wording.SUGGESTION_LETTERS, assessment.suggestions, strict=False)
    ]
    headers = [
        "Site",
        "Position",
        f"At {depth}",
        "Chance now",
        "Nearest well",
        "Wells reach",
        "Worth, against A",
    ]
    return pd.DataFrame(rows, columns=headers)
