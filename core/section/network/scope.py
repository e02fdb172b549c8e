"""Where the network may be trusted. Anywhere else it declines."""

import numpy as np

from ...errors import InputError, listed
from ..conditions import PAPER_CONDITIONS, PAPER_SIZE_M
from ..model import Section
from .generator import RANGES

# The changes in ln(conductivity) met along an average row and column; about the roughest in training.
MAX_ROUGHNESS = 35.0


def declined(reason: str) -> InputError:
    return InputError(f"The network declines because {reason}; use the solver.")


def roughness(conductivity: np.ndarray) -> float:
    return float(sum(np.abs(np.diff(np.log(conductivity), axis=axis)).sum(axis).mean() for axis in (0, 1)))


def check_rock(properties: np.ndarray, cells: int) -> None:
    rows, columns = properties.shape[1:]
    if (rows, columns) != (cells, cells):
        raise declined(f"it was trained on {cells} × {cells} cells, not {rows} × {columns}")
    for trained, values in zip(RANGES, properties, strict=True):
        if not trained.holds(values):
            found = values.max() if values.max() > trained.high else values.min()
            raise declined(f"it was trained on a {trained.name} of {trained}, and this rock has {found:,.4g}")
    if roughness(properties[0]) > MAX_ROUGHNESS:
        raise declined("the conductivity changes more often from cell to cell than in its training models")


def check_section(section: Section) -> None:
    """All but the grid, which can be made again at the network's own size."""
    given = section.conditions
    makes_heat = any(rock.heat_production_uw_m3 for rock in section.rocks_in_use)
    needs = {
        "a section of 16 × 16 km": np.allclose([section.width_m, section.depth_m], PAPER_SIZE_M),
        "a surface at 20 °C": np.isclose(given.surface_c, PAPER_CONDITIONS.surface_c),
        "a base at 800 °C": np.isclose(given.base_c or 0, PAPER_CONDITIONS.base_c or 0),
        "600,000 years from a cold start": (given.years, given.start) == (PAPER_CONDITIONS.years, "cold"),
        "no heat production": not (given.heat_production and makes_heat),
    }
    if unmet := [need for need, met in needs.items() if not met]:
        raise declined(f"it was trained only for {listed(unmet)}")
    for rock in section.rocks_in_use:
        values = rock.conductivity_w_mk, rock.density_kg_m3, rock.heat_capacity_j_kgk
        for trained, value in zip(RANGES, values, strict=True):
            if not trained.low <= value <= trained.high:
                raise declined(
                    f"it was trained on a {trained.name} of {trained}, and '{rock.name}' has {value:,g}"
                )
