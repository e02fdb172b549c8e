"""Porosity's units, and the one rule for a column that states none."""

import numpy as np

from .units import Unit

PERCENT = Unit("%", r"(vol )?(percent|pct|pc)( vol)?|per cent|p ?u", 0.01)
FRACTION = Unit("fraction", r"frac(tion|t)?|v ?v|dec(imal)?|cfcf|ft3 ft3?|m3 m3|cm3 cm3")
LARGEST_FRACTION = 0.7
HEAVIEST_GRAINS_G_CM3 = 3.1


def porosity_unit(values: np.ndarray, densities: np.ndarray | None = None) -> str | None:
    """None where the sizes suit both very porous rock in fractions and tight rock in per cent.

    `densities` are the same rock's, in g/cm³ or kg/m³, and settle that.
    """
    middle, high = np.quantile(values, [0.5, 0.95])
    if high > LARGEST_FRACTION:
        return PERCENT.symbol
    if densities is None or not np.isfinite(densities).any():
        ordinary = high < 0.3 or (middle < 0.25 and high < 0.45)
        return FRACTION.symbol if ordinary else None
    g_cm3 = np.nanmedian(np.where(densities < 10, densities, densities / 1000))
    grains_g_cm3 = (g_cm3 - middle) / (1 - middle)  # at their lightest, with water in the pores
    return PERCENT.symbol if grains_g_cm3 > HEAVIEST_GRAINS_G_CM3 else FRACTION.symbol
