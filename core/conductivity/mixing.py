"""The geometric-mean mixing law, which is the physical baseline."""

from typing import Self

import numpy as np
import pandas as pd

from .quantities import DENSITY, POROSITY, VELOCITY

AIR_W_MK = 0.026
WATER_W_MK = 0.6
# Typical constants, only to turn density or velocity into a porosity where none was measured.
GRAIN_DENSITY_KG_M3 = 2700.0
MATRIX_M_S, WATER_M_S = 6000.0, 1500.0


def geometric_mean(porosity: np.ndarray, matrix_w_mk: float | np.ndarray, pore_w_mk: float) -> np.ndarray:
    """λ = λ_matrix^(1 − φ) λ_pore^φ, for a porosity φ as a fraction."""
    return matrix_w_mk ** (1 - porosity) * pore_w_mk**porosity


def apparent_porosity(inputs: pd.DataFrame) -> np.ndarray:
    """Measured; or else from density; or else from velocity by Wyllie's time average; or else zero."""
    if POROSITY.name in inputs:
        return inputs[POROSITY.name].to_numpy()
    if DENSITY.name in inputs:
        return 1 - inputs[DENSITY.name].to_numpy() / GRAIN_DENSITY_KG_M3
    if VELOCITY.name in inputs:
        slowness = 1 / inputs[VELOCITY.name].to_numpy()
        return np.minimum((slowness - 1 / MATRIX_M_S) / (1 / WATER_M_S - 1 / MATRIX_M_S), POROSITY.high)
    return np.zeros(len(inputs))


class MixingLaw:
    """Both conductivities are fitted, as ln λ is linear in φ. The pores' lies between air and the rock's."""

    def fit(self, inputs: pd.DataFrame, conductivity_w_mk: np.ndarray) -> Self:
        porosity, logs = apparent_porosity(inputs), np.log(conductivity_w_mk)
        offsets = porosity - porosity.mean()
        steepest = min((np.log(AIR_W_MK) - logs.mean()) / max(1 - porosity.mean(), 0.1), 0.0)
        slope = np.clip(offsets @ logs / (offsets @ offsets), steepest, 0) if np.ptp(porosity) else 0.0
        self.matrix_w_mk = float(np.exp(logs.mean() - slope * porosity.mean()))
        self.pore_w_mk = float(self.matrix_w_mk * np.exp(slope))
        return self

    def predict(self, inputs: pd.DataFrame) -> np.ndarray:
        return geometric_mean(apparent_porosity(inputs), self.matrix_w_mk, self.pore_w_mk)
