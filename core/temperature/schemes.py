"""The three ways of holding readings out: whole wells, blocks, and the deepest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError, Quoting
from ..learning.folds import Fold, group_folds
from ..wells.geography import LocalPlane
from ..wells.joins import borehole_numbers

LEAST_WELLS = 10
BLOCK_KM = 50.0
DEEP_M = 2000.0


@dataclass(frozen=True)
class Scheme:
    name: str
    title: str
    meaning: str
    folds: list[Fold]


def make_schemes(readings: pd.DataFrame) -> tuple[list[Scheme], list[str]]:
    """Whole wells, blocks and the deepest readings; and a sentence for each that the data cannot bear."""
    boreholes = borehole_numbers(readings)
    wells = boreholes.max() + 1
    if wells < LEAST_WELLS:
        raise InputError(
            f"Validation needs at least {LEAST_WELLS} wells at different "
            f"places and there are {wells}; add more."
        )
    schemes = [
        Scheme(
            "wells",
            "Whole wells",
            "How well is a new well among the others predicted?",
            group_folds(boreholes),
        )
    ]
    notes = []

    points_km = LocalPlane.around(readings["longitude"], readings["latitude"]).to_km(
        readings["longitude"], readings["latitude"]
    )
    wells_km, block_km = pd.DataFrame(points_km).groupby(boreholes).transform("first").to_numpy(), BLOCK_KM
    while len(np.unique(blocks := np.floor(wells_km / block_km) @ [1e6, 1])) < 8 and block_km > 0.01:
        block_km = float(f"{block_km / 2.1:.1g}")
    folds = group_folds(blocks)
    if min(len(np.unique(boreholes[kept])) for kept, _ in folds) >= 5:
        schemes.append(
            Scheme(
                "blocks",
                Quoting("{side} blocks", side=(block_km, "distance")),
                "How well is an undrilled district predicted?",
                folds,
            )
        )
    else:
        notes.append(
            "Validation by blocks needs at least 5 wells outside every held-out block; these are too bunched."
        )

    depth_m = readings["depth_m"].to_numpy()
    cut_m = (
        DEEP_M if 0.05 <= np.mean(depth_m > DEEP_M) <= 0.35 else float(f"{np.quantile(depth_m, 0.85):.3g}")
    )
    deep = depth_m > cut_m
    if deep.sum() >= 2 and len(np.unique(boreholes[~deep])) >= 5:
        meaning = "How well is the rock below the wells predicted?"
        schemes.append(
            Scheme(
                "deepest",
                Quoting("Deeper than {depth}", depth=(cut_m, "length")),
                meaning,
                [(np.flatnonzero(~deep), np.flatnonzero(deep))],
            )
        )
    else:
        notes.append(
            "Validation on the deepest readings needs at least 2 of them below those of 5 other wells."
        )
    return schemes, notes
