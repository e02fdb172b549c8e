"""Harmonic means of predictions: heat that crosses layers meets their resistances in series."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..tables import Role, Table, propose_mapping, read_role
from ..tables.spelling import one_spelling
from ..tables.units import LENGTH
from .prediction import RESULTS
from .quantities import CONDUCTIVITY, DENSITY

THICKNESS_M = 100.0
MOST_INTERVALS = 2_000
LONGEST_STEP = 5  # times the usual step; a longer one is a gap in the log, not a thick bed
_BED_ROLES = (
    Role("thickness", "Thickness", (r"^((bed|layer|formation|unit|interval) )?thick(ness)?$",), LENGTH),
    Role("top", "Top", (r"^(depth )?(top|from)( depth)?$",), LENGTH),
    Role("base", "Base", (r"^(depth )?(base|bottom|to)( depth)?$",), LENGTH),
)


def harmonic_means(predicted: pd.DataFrame, groups: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    """λ = Σh / Σ(h/λ) by group. The band averages alike, since neighbouring rows share their errors."""
    known = predicted[CONDUCTIVITY.name].notna().to_numpy() * weights
    density = predicted[DENSITY.name].to_numpy() if DENSITY.name in predicted else np.full(len(known), np.nan)
    terms = {name: known / predicted[name].to_numpy() for name in RESULTS}
    terms |= {"weight": known, "mass": known * density, "weighed": known * np.isfinite(density)}
    terms["outside"] = known * (predicted["outside_range"] != "").to_numpy()
    sums = pd.DataFrame(terms).groupby(groups, sort=False).sum()
    return pd.DataFrame(
        {
            **{name: sums["weight"] / sums[name] for name in RESULTS},
            DENSITY.name: sums["mass"] / sums["weighed"],
            "outside_range_share": sums["outside"] / sums["weight"],
            "weight": sums["weight"],
        }
    )


def group_means(
    predicted: pd.DataFrame, groups: pd.Series | None = None, thickness: np.ndarray | None = None
) -> pd.DataFrame:
    """For a table, by a column such as rock type, after a first row for them all. Beds count by thickness."""
    known = predicted[CONDUCTIVITY.name].notna()
    weights = np.ones(len(predicted)) if thickness is None else thickness
    parts = [np.full(len(predicted), "All rows")]
    parts += [] if groups is None else [one_spelling(groups).replace("", "(blank)").to_numpy()]
    means = pd.concat(
        harmonic_means(predicted, part, weights).assign(rows=known.groupby(part).sum()) for part in parts
    )
    return means.drop(columns="weight").rename_axis("group").reset_index()


def bed_thickness(table: Table, lines: pd.Index) -> tuple[np.ndarray | None, list[str]]:
    """Where the rows are beds, and a note. A thickness that is not in m or ft may be a specimen's."""
    mapping = propose_mapping(table, _BED_ROLES)
    found = {
        role.name: read_role(table, role, mapping)[0][lines].to_numpy()
        for role in _BED_ROLES
        if role.name in mapping.units
    }
    used = ["thickness"] if "thickness" in found else ["top", "base"]
    if not set(used) <= set(found):
        return None, []
    thickness_m = found["thickness"] if "thickness" in found else np.abs(found["base"] - found["top"])
    headers = listed(repr(mapping.columns[name]) for name in used)
    if not (thickness_m > 0).all():
        return None, [f"The means count every row alike, as some get no thickness from {headers}."]
    return thickness_m, [f"The means count each row by its thickness, from {headers}."]


def interval_means(
    predicted: pd.DataFrame, thickness_m: float = THICKNESS_M, tops_m: Sequence[float] = ()
) -> pd.DataFrame:
    """For a log indexed by rising depth: the whole of it, then each interval. Tops overrule the thickness.

    A reading stands for the rock halfway to its neighbours, and is shared where a top cuts that.
    """
    depths = predicted.index.to_numpy(float)
    steps = np.diff(depths)
    if not (steps > 0).any():
        raise InputError("The log has readings at only one depth, so it has no intervals.")
    usual = pd.Series(steps).where(steps > 0).rolling(9, center=True, min_periods=1).median().to_numpy()
    reach = np.where(steps > LONGEST_STEP * usual, usual, steps) / 2
    uppers, lowers = depths - np.r_[0, reach], depths + np.r_[reach, 0]
    known = depths[predicted[CONDUCTIVITY.name].notna()]
    edges = _edges(known[0], known[-1], thickness_m, tops_m)

    cuts = np.unique(np.r_[uppers, lowers, edges].clip(edges[0], edges[-1]))
    middles = (cuts[1:] + cuts[:-1]) / 2
    rows = np.searchsorted(uppers, middles) - 1
    pieces, thicknesses = predicted.iloc[rows], np.diff(cuts) * (middles < lowers[rows])
    whole = harmonic_means(pieces, np.zeros(len(rows), int), thicknesses)
    parts = harmonic_means(pieces, np.searchsorted(edges, middles) - 1, thicknesses)
    ends = pd.DataFrame({"top_m": np.r_[edges[0], edges[:-1]], "base_m": np.r_[edges[-1], edges[1:]]})
    means = ends.join(pd.concat([whole, parts.reindex(range(len(edges) - 1))], ignore_index=True))
    means["logged_share"] = means.pop("weight") / (means["base_m"] - means["top_m"])
    means.insert(0, "interval", ["whole log", *map(str, range(1, len(edges)))])
    return means


def _edges(first_m: float, last_m: float, thickness_m: float, tops_m: Sequence[float]) -> np.ndarray:
    if first_m == last_m:
        raise InputError("The log has usable readings at only one depth, so it has no intervals.")
    if len(tops_m):
        inner = np.unique(tops_m)
    elif not thickness_m > 0 or (last_m - first_m) / thickness_m > MOST_INTERVALS:
        raise InputError(f"Choose thicker intervals, so that the log has at most {MOST_INTERVALS:,} of them.")
    else:
        inner = thickness_m * np.arange(np.floor(first_m / thickness_m), np.ceil(last_m / thickness_m))
    inner = inner[(inner > first_m + 1e-6) & (inner < last_m - 1e-6)]
    if len(tops_m) and not len(inner):
        raise InputError("None of the tops lies within the log; check them and their unit.")
    return np.r_[first_m, inner, last_m]
