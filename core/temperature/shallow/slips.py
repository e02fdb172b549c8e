"""Temperatures that look like a slipped decimal point: 152 or 1.52 among 15s."""

import numpy as np
import pandas as pd

from ...wells.joins import borehole_numbers

ODD_RATIO, ODD_GAP_C = 5.0, 8.0  # both, from the median; near 0 °C a ratio alone means nothing
JUMP_RATIO, JUMP_C = 3.0, 4.0
SEASONAL_M = 20.0  # winter explains a cold reading above this


def slipped_decimals(readings: pd.DataFrame) -> np.ndarray:
    """Readings far from the median at their depth, and also from all others there or from their own log."""
    if readings.empty:
        return np.zeros(0, bool)
    rows = readings[["depth_m", "temperature_c"]].assign(borehole=borehole_numbers(readings))
    rows = rows.sort_values("depth_m", kind="stable")
    read_c, band = rows["temperature_c"], np.floor(np.log2(rows["depth_m"].clip(lower=1)))
    median_c = read_c.groupby(band).transform("median")
    high = read_c > np.maximum(ODD_RATIO * median_c, median_c + ODD_GAP_C)
    low = read_c < np.minimum(median_c / ODD_RATIO, median_c - ODD_GAP_C)
    others, own = read_c.mask(high | low).groupby(band), read_c.groupby(rows["borehole"])
    adjacent_c = own.shift(1), own.shift(-1)
    high &= read_c > JUMP_RATIO * np.fmin(others.transform("max"), np.fmax(*adjacent_c))
    low &= ~(read_c.between(*adjacent_c) & (adjacent_c[0] < adjacent_c[1]))  # on its log's way up
    above_c = np.fmax(others.transform("min"), np.fmin(*adjacent_c))
    low &= read_c < np.minimum(above_c / JUMP_RATIO, above_c - JUMP_C)
    low &= rows["depth_m"] >= SEASONAL_M
    return (high | low)[readings.index].to_numpy()
