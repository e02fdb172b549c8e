"""Prospects with their heat, in rank order."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from .assumptions import Assumptions, Range, assumptions_for
from .heat import CASES, Resource
from .next_measurement import Suggestion, suggest_measurements
from .search import Prospect, Search

RANKINGS = {"temperature": "Assured temperature", "power": "Power (P50)"}
OUTCOMES = ("stored_pj", "recoverable_pj", "thermal_mw", "electric_mw")
COLUMNS = (
    *("rank", "name", "longitude", "latitude", "area_km2"),
    *("temperature_low_c", "temperature_c", "temperature_high_c", "assured_c", "chance"),
    *("target_depth_low_m", "target_depth_m", "target_depth_high_m"),
    *("wells_inside", "supporting_wells", "wells_reaching_depth", "deepest_well_m", "median_well_m"),
    *("extrapolated_share", "at_map_edge", "reservoir_c"),
    *(f"{outcome}_{case}" for outcome in OUTCOMES for case in CASES),
    *("target_c", "drilling_depth_m", "confidence", "permeability"),
)


@dataclass(frozen=True)
class Ranked:
    rank: int
    prospect: Prospect
    resource: Resource

    @property
    def name(self) -> str:
        return f"Prospect {self.rank}"


@dataclass(frozen=True, eq=False)
class Assessment:
    search: Search
    assumptions: Assumptions
    rank_by: str
    ranked: list[Ranked]

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        return suggest_measurements(self.search)

    def table(self) -> pd.DataFrame:
        """One row for each prospect, best first. Positions and temperatures are those of its peak."""
        return pd.DataFrame(map(self._row, self.ranked), columns=list(COLUMNS))

    def _row(self, ranked: Ranked) -> tuple[object, ...]:
        prospect, cases, target = ranked.prospect, ranked.resource.cases, self.search.target
        peak, reach_m = prospect.peak, prospect.supporting["deepest_m"]
        return (
            *(ranked.rank, ranked.name, peak.longitude, peak.latitude, prospect.body.area_km2),
            *(*peak.temperature_c, peak.assured_c, peak.chance, *peak.target_depth_m),
            *(len(prospect.wells), len(reach_m), int((reach_m >= target.depth_m).sum())),
            *(reach_m.max(), reach_m.median(), prospect.extrapolated_share, prospect.at_map_edge),
            cases["reservoir_c"][1],
            *np.concatenate([cases[outcome] for outcome in OUTCOMES]),
            *(target.temperature_c, target.depth_m, target.confidence, "not assessed"),
        )


def assess(
    search: Search, changes: Mapping[str, Range | float] | None = None, rank_by: str = "temperature"
) -> Assessment:
    """`changes` replace default assumptions. Assured is what the peak reaches with confidence."""
    if rank_by not in RANKINGS:
        raise InputError(f"Prospects cannot be ranked by '{rank_by}'; choose {listed(RANKINGS, last='or')}.")
    assumptions = assumptions_for(search.target, changes)

    def merit(pair: tuple[Prospect, Resource]) -> float:
        prospect, resource = pair
        return resource.cases[resource.power][1] if rank_by == "power" else prospect.peak.assured_c

    pairs = [(prospect, Resource(prospect.body, assumptions)) for prospect in search.prospects]
    ranked = [Ranked(rank, *pair) for rank, pair in enumerate(sorted(pairs, key=merit, reverse=True), 1)]
    return Assessment(search, assumptions, rank_by, ranked)
