"""Seeded rocks that follow different rock-physics laws, for tests and the benchmark."""

import numpy as np
import pandas as pd

from core.conductivity.example import example_log
from core.conductivity.quantities import STANDARD_PREDICTORS
from core.conductivity.samples import Samples
from core.tables import read_table


def geometric(porosity, matrix, cracks):
    return matrix ** (1 - porosity) * 0.6**porosity


def hashin_shtrikman(porosity, matrix, cracks):
    """The upper bound, for dry round pores."""
    return matrix + porosity / (1 / (0.026 - matrix) + (1 - porosity) / (3 * matrix))


def self_consistent(porosity, matrix, cracks):
    """Bruggeman's effective medium, with water."""
    half = (3 * porosity - 1) * 0.6 + (2 - 3 * porosity) * matrix
    return (half + np.sqrt(half**2 + 8 * 0.6 * matrix)) / 4


def layered(porosity, matrix, cracks):
    """Between the series and the parallel bound, for dry rock."""
    series = 1 / ((1 - porosity) / matrix + porosity / 0.026)
    return 0.35 * series + 0.65 * ((1 - porosity) * matrix + porosity * 0.026)


def cracked(porosity, matrix, cracks):
    """Dry penny-shaped cracks, which only the velocity reveals."""
    return matrix * (1 - porosity) ** 1.5 / (1 + 8 / 9 * cracks)


LAWS = (geometric, hashin_shtrikman, self_consistent, layered, cracked)


def rocks(law, seed, count=47):
    """Odd seeds mix two kinds of rock. The matrix varies in ways that no predictor shows."""
    suite = np.random.default_rng([seed, 0])
    most_porous, matrix, noise = suite.uniform([0.15, 2.6, 0.02], [0.3, 3.6, 0.05])
    random = np.random.default_rng([seed, count])
    porosity = 0.004 + most_porous * random.beta(0.8, 1.5, count)
    mafic = random.uniform(0, 0.5, count)
    if seed % 2:
        mafic = 0.3 * mafic + 0.7 * (random.random(count) < 0.35)
    cracks = random.gamma(2.0, 0.12, count)
    matrices = matrix * np.exp(-0.35 * mafic + random.normal(0, 0.03, count))
    velocity = (5900 + 700 * mafic) * (1 - porosity) ** 2 / np.sqrt(1 + 1.8 * cracks) + 340 * porosity
    values = {
        "porosity_fraction": porosity * random.normal(1, 0.04, count),
        "density_kg_m3": (2640 + 330 * mafic) * (1 - porosity) + random.normal(0, 12, count),
        "vp_m_s": velocity * random.normal(1, 0.02, count),
        "conductivity_w_mk": law(porosity, matrices, cracks) * random.normal(1, noise, count),
    }
    return Samples(pd.DataFrame(values), STANDARD_PREDICTORS, law.__name__, synthetic=True)


def lab_table(samples):
    """As a lab would write it."""
    values = samples.values.to_numpy() * [100, 0.001, 0.001, 1]
    headers = ["Porosity (%)", "Density (g/cm³)", "Vp (km/s)", "Thermal conductivity (W/m·K)"]
    table = pd.DataFrame(values.round(4), columns=headers)
    table.insert(0, "Sample", [f"S{number}" for number in range(len(table))])
    return table


def as_table(frame, name="lab.csv"):
    return read_table(frame.to_csv(index=False).encode(), name)


def las_file(depths, curves, depth_unit="M"):
    """`curves` maps 'MNEMONIC.UNIT' to values."""
    header = ["~Version", "VERS. 2.0 :", "WRAP. NO :", "~Well", "NULL. -999.25 :", "~Curve"]
    header += [f"{name} :" for name in (f"DEPT.{depth_unit}", *curves)]
    rows = pd.DataFrame(np.column_stack([depths, *curves.values()])).fillna(-999.25)
    return "\n".join(
        [*header, "~A", rows.to_csv(sep=" ", header=False, index=False, float_format="%.4f")]
    ).encode()


def example_las(rows=300):
    log = example_log(rows)
    porosity, density, velocity = log.to_numpy().T
    return las_file(
        log.index, {"PHIT.V/V": porosity, "RHOB.G/C3": density / 1000, "DT.US/F": 304_800 / velocity}
    )
