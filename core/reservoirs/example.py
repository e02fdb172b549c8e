"""Synthetic reservoirs around the class means and counts of the paper's Table 2, and its Table 8."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from ..tables import Table, csv_text, read_table

HEADERS = [
    "Heat flow (mW/m²)",
    "Geothermal gradient (°C/km)",
    "Fracturing structures",
    "Reservoir depth (m)",
    "Reservoir temperature (°C)",
    "Porosity (%)",
    "Resource abundance (J/m²)",
    "Cap rock thickness (m)",
]
CLASS_COUNTS = np.array([33, 15, 35, 15, 4])
CLASS_MEANS = np.array(
    [
        [76.36, 39.24, 1.00, 2575.44, 127.37, 16.35, 1.77e10, 171.01],
        [69.48, 41.15, 2.00, 6003.82, 271.00, 7.09, 1.60e11, 201.47],
        [68.30, 40.30, 3.91, 3426.56, 163.75, 6.34, 4.20e10, 120.12],
        [71.95, 39.67, 2.87, 4055.66, 185.19, 6.16, 4.64e10, 314.80],
        [84.41, 73.15, 17.50, 4118.09, 324.03, 4.54, 1.43e11, 181.00],
    ]
)
TABLE_8 = np.array(
    [
        [70.46, 83.3, 25, 3202.61, 291.78, 9.46, 1.65e11, 263],
        [94.69, 63.0, 20, 3337.21, 235.24, 4.70, 5.70e10, 140],
        [99.00, 63.0, 15, 5333.93, 361.04, 1.80, 1.58e11, 94],
        [73.50, 83.3, 10, 4598.60, 408.06, 2.20, 1.91e11, 227],
    ]
)
# The paper gives no spreads. These are of the logarithm; the four hot reservoirs vary more, as in Table 8.
_SPREADS = np.array([0.06, 0.06, 0.3, 0.09, 0.02, 0.13, 0.15, 0.11])
_HOT_SPREADS = np.array([0.14, 0.12, 0.3, 0.18, 0.02, 0.5, 0.35, 0.3])
_SEA_BED_C = 25.0
_FORMATIONS = np.array(["Yinggehai", "Huangliu", "Meishan", "Sanya", "Lingshui"])
_FORMATION_BASES_M = [2500, 3300, 4100, 5600]
_CLASS_CENTRES = np.array([[107.9, 18.3], [108.6, 17.3], [110.3, 17.6], [109.5, 17.1], [111.3, 17.8]])
_RESERVOIRS_PER_WELL = (3, 3, 3, 3, 1)


def synthetic_reservoirs(
    rows: int = 102, seed: int = 0, spread: float = 1.0
) -> tuple[pd.DataFrame, np.ndarray]:
    """The table, and the number of each row's true class. Every class keeps the paper's means."""
    random = np.random.default_rng(seed)
    counts = np.diff(np.round(np.r_[0, CLASS_COUNTS.cumsum()] * rows / CLASS_COUNTS.sum())).astype(int)
    truth = np.repeat(np.arange(len(counts)), counts)
    widths = spread * np.where(truth[:, None] == 4, _HOT_SPREADS, _SPREADS)
    factors = np.exp(widths * np.concatenate([_even_normals(count, random) for count in counts]))
    values = CLASS_MEANS[truth] * factors
    values[:, 4] = (_SEA_BED_C + values[:, 1] * values[:, 3] / 1000) * factors[:, 4]
    values *= (CLASS_MEANS / pd.DataFrame(values).groupby(truth).mean().to_numpy())[truth]
    table = pd.DataFrame(values, columns=HEADERS).round(
        dict(zip(HEADERS, (1, 1, 0, 0, 1, 1, -8, 0), strict=True))
    )

    place_in_class = np.concatenate([np.arange(count) for count in counts])
    wells = np.cumsum(place_in_class % np.take(_RESERVOIRS_PER_WELL, truth) == 0)
    positions = _CLASS_CENTRES[truth] + random.normal(0, 0.2, (wells.max() + 1, 2))[wells]
    depths_m = values[:, 3] + random.normal(0, 300, rows)
    about = {
        "Well": [f"SYN-{well:02}" for well in random.permutation(wells.max())[wells - 1] + 1],
        "Formation": _FORMATIONS[np.searchsorted(_FORMATION_BASES_M, depths_m)],
        "Longitude": positions[:, 0].round(4),
        "Latitude": positions[:, 1].round(4),
    }
    table = pd.concat([pd.DataFrame(about), table], axis=1).sort_values(["Well", HEADERS[3]])
    table.insert(0, "Reservoir", [f"R{number:03}" for number in range(1, rows + 1)])
    return table.reset_index(drop=True), truth[table.index]


def _even_normals(count: int, random: np.random.Generator) -> np.ndarray:
    """Normal quantiles shuffled for each feature, so that even four reservoirs span their class."""
    quantiles = [NormalDist().inv_cdf((number + 0.5) / count) for number in range(count)]
    return random.permuted(np.tile(quantiles, (len(HEADERS), 1)), axis=1).T


def as_table(frame: pd.DataFrame, name: str) -> Table:
    """A DataFrame as the reader would give it."""
    return read_table(csv_text(frame).encode(), name)


def example_table() -> Table:
    return as_table(synthetic_reservoirs()[0], "the synthetic example")


def paper_reservoirs() -> Table:
    frame = pd.DataFrame(TABLE_8, columns=HEADERS)
    frame.insert(0, "Reservoir", [f"No. {number}" for number in range(1, len(frame) + 1)])
    return as_table(frame, "the paper's Table 8")
