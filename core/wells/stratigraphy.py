"""Formations under wells: thickness and thermal conductivity, from the surface down."""

import numpy as np
import pandas as pd

from .sources import reject

DEFAULT_CONDUCTIVITY_W_MK = 2.5
CONDUCTIVITY_LIMITS_W_MK = (0.05, 20.0)
FORMATION_COLUMNS = ["well", "longitude", "latitude", "formation", "thickness_m", "conductivity_w_mk"]


def formations_from_rows(layers: pd.DataFrame, located: pd.DataFrame) -> pd.DataFrame | None:
    """Layers in order of depth. A table with no ids or positions is one column for the whole area.

    Where depths stand in for thicknesses they are tops, or the samples of a conductivity log.
    """
    places = located[located["key"] != ""].dropna(subset=["longitude", "latitude"]).drop_duplicates("key")
    for axis in ("longitude", "latitude"):
        layers[axis] = layers[axis].fillna(layers["key"].map(places.set_index("key")[axis]))
    unplaced = layers["longitude"].isna() | layers["latitude"].isna()
    if not (unplaced.all() and layers["key"].nunique() == 1):
        reject(layers, unplaced, "formation of a well whose position is unknown")
    reject(
        layers,
        ~layers["conductivity_w_mk"].between(*CONDUCTIVITY_LIMITS_W_MK),
        "no rock has such a conductivity",
    )
    reject(layers, ~((layers["thickness_m"] >= 0) | (layers["depth"] >= 0)), "formation without a thickness")
    sound = layers[layers["problem"] == ""].fillna({"longitude": 0.0, "latitude": 0.0})
    sound = sound.sort_values("depth", kind="stable")
    column = sound.groupby(["longitude", "latitude"])
    top_m = sound["depth"].mask(column.cumcount() == 0, 0.0)
    sound["thickness_m"] = sound["thickness_m"].fillna(column["depth"].shift(-1) - top_m).fillna(1.0)
    return sound[FORMATION_COLUMNS].reset_index(drop=True) if len(sound) else None


def thermal_resistance(
    thickness_m: np.ndarray, conductivity_w_mk: np.ndarray, depth_m: np.ndarray
) -> np.ndarray:
    """∫dz/k from the surface to each depth, in m²K/W. The deepest layer continues downward.

    Depth divided by this is the harmonic-mean conductivity, which is what layers in series have.
    """
    bases_m = np.append(0, np.cumsum(thickness_m))
    resistance = np.append(0, np.cumsum(thickness_m / conductivity_w_mk))
    return (
        np.interp(depth_m, bases_m, resistance) + np.maximum(depth_m - bases_m[-1], 0) / conductivity_w_mk[-1]
    )
