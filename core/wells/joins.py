"""Well ids: matching them between files, and keeping different wells apart."""

import numpy as np
import pandas as pd

from ..errors import counted
from .geography import earth_points_km, site_numbers
from .roles import RUINED_ID
from .sources import annotate

WELL_REACH_KM = 5.0  # readings of one id that lie further apart are of different wells
_WELL_FACTS = (("elevation_m",), ("surface_temperature_c",), ("water_depth_m",), ("rig_m", "rig_is_height"))


def join_keys(ids: pd.Series) -> pd.Series:
    """Ids as they are matched. Case is ignored, and an API number matches in any of its lengths.

    An id that a spreadsheet ruined matches nothing.
    """
    keys = ids.str.lower().str.replace(r"\s+", " ", regex=True)
    is_api = keys.str.fullmatch(r"\d\d-?\d{3}-?\d{5}(-?\d\d){0,2}")
    if is_api.any():
        keys = keys.mask(is_api, keys.str.replace("-", "").str.pad(14, "right", "0"))
    return keys.mask(ids.str.fullmatch(RUINED_ID), "")


def _spans_km(rows: pd.DataFrame, by: str) -> pd.Series:
    points = pd.DataFrame(earth_points_km(rows["longitude"], rows["latitude"]), rows.index).groupby(rows[by])
    return np.sqrt(((points.transform("max") - points.transform("min")) ** 2).sum(axis=1))


def borehole_numbers(readings: pd.DataFrame) -> np.ndarray:
    """0, 1, 2... for each borehole: one position, or the nearby positions of one deviated well."""
    site = site_numbers(readings["longitude"], readings["latitude"])
    if "well" not in readings:
        return site
    wells = readings[["longitude", "latitude"]].assign(
        well=pd.factorize(readings["well"], use_na_sentinel=False)[0]
    )
    first_site = pd.Series(site).groupby(wells["well"].to_numpy()).transform("min").to_numpy()
    if (first_site == site).all():
        return site
    return pd.factorize(
        np.where(_spans_km(wells.reset_index(drop=True), "well") <= WELL_REACH_KM, first_site, site)
    )[0]


def fill_from_headers(rows: pd.DataFrame, headers: pd.DataFrame) -> None:
    """Give rows the position and elevations that they lack, from any row of the same well."""
    lacking = rows["longitude"].isna() | rows["latitude"].isna()
    if headers.empty and not lacking.any():
        return
    wanted = pd.concat([rows["key"], rows["alias_key"]]) if len(headers) else rows["key"][lacking]
    known = pd.concat([headers, rows])
    known = pd.concat([known, known.assign(key=known["alias_key"])], ignore_index=True)
    known = known[(known["key"] != "") & known["key"].isin(wanted)]
    clashing = _spans_km(known, "key") > WELL_REACH_KM
    rows["id_clash"] = lacking & rows["key"].isin(known["key"][clashing])
    for facts in (("longitude", "latitude"), *_WELL_FACTS):
        table = known[~clashing].dropna(subset=list(facts)).drop_duplicates("key").set_index("key")
        for key in ("key", "alias_key"):
            fillable = rows[list(facts)].isna().any(axis=1) & rows[key].isin(table.index)
            for fact in facts if fillable.any() else ():
                rows.loc[fillable, fact] = rows[key][fillable].map(table[fact])


def name_wells(rows: pd.DataFrame) -> list[str]:
    """Make `well` name exactly one well. Returns notes on what that took."""
    site = pd.Series(site_numbers(rows["longitude"], rows["latitude"]) + 1, rows.index)
    unnamed, ruined = rows["well"] == "", (rows["key"] == "") & (rows["well"] != "")
    shared = (rows["key"] != "") & (_spans_km(rows, "well") > WELL_REACH_KM)
    if rows["source"].nunique() > 1:  # one well keeps one name, however each file spells its id
        one_place = (rows["key"] != "") & (_spans_km(rows, "key") <= WELL_REACH_KM)
        rows["well"] = rows["well"].mask(one_place, rows["well"].groupby(rows["key"]).transform("first"))
    notes = []
    if ruined.any():
        notes.append(
            f"{counted(ruined.sum(), 'id')} ruined by a spreadsheet; those wells are told apart by position."
        )
    if shared.any():
        notes.append(
            f"{counted(rows['well'][shared].nunique(), 'id')} used at places far apart; each place is a well."
        )
    if (unnamed | ruined | shared).any():
        by_site = (rows["well"] + " site " + site.astype("str")).str.lstrip()
        annotate(rows, ruined | shared, "id does not name one well")
        rows["well"] = rows["well"].mask(unnamed | ruined | shared, by_site)
    return notes
