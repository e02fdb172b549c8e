"""A solved section as tables. They are always metric, and their headers say so."""

import numpy as np
import pandas as pd

from ...section.anomaly import Geotherm, anomaly_c, geotherm_c
from ...section.network.comparison import Comparison
from ...section.solution import Solution


def _cell_centres(solution: Solution) -> dict[str, np.ndarray]:
    x_m, depth_m = np.meshgrid(solution.medium.x_m, solution.medium.z_m)
    return {"x_m": x_m, "depth_m": depth_m}


def _table(columns: dict[str, np.ndarray]) -> pd.DataFrame:
    return pd.DataFrame({name: values.ravel().round(4) + 0.0 for name, values in columns.items()})


def field_table(solution: Solution, geotherm: Geotherm) -> pd.DataFrame:
    """One row for each cell, from the top left."""
    right, up = solution.heat_flow_mw_m2
    results = {
        "temperature_c": solution.temperature_c,
        "anomaly_c": anomaly_c(solution, geotherm),
        "heat_flow_right_mw_m2": right,
        "heat_flow_up_mw_m2": up,
    }
    return _table(_cell_centres(solution) | results | vars(solution.cells))


def heat_flow_table(solution: Solution) -> pd.DataFrame:
    return _table({"x_m": solution.medium.x_m, "surface_heat_flow_mw_m2": solution.surface_heat_flow_mw_m2})


def wells_table(solution: Solution, geotherm: Geotherm) -> pd.DataFrame:
    wells, depths_m = solution.section.wells, solution.medium.z_m
    depth_m, x_m = np.meshgrid(depths_m, [well.x_m for well in wells])
    temperature_c = solution.at(x_m, depth_m)
    anomaly = temperature_c - geotherm_c(solution, geotherm)
    table = _table({"x_m": x_m, "depth_m": depth_m, "temperature_c": temperature_c, "anomaly_c": anomaly})
    table.insert(0, "well", [well.name for well in wells for _ in depths_m])
    return table


def comparison_table(comparison: Comparison) -> pd.DataFrame:
    results = {
        "network_c": comparison.network_c,
        "solver_c": comparison.solution.temperature_c,
        "difference_c": comparison.error_c,
    }
    return _table(_cell_centres(comparison.solution) | results)


def logs_table(compared: pd.DataFrame) -> pd.DataFrame:
    table = compared[["well", "x_m", "offset_m", "depth_m", "temperature_c", "model_c"]]
    return table.assign(misfit_c=table["model_c"] - table["temperature_c"]).round(4)
