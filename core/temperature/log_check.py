"""Temperature logs kept out of training, against each model's profile."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

from ..errors import InputError
from ..progress import SILENT, Progress
from ..threads import parallel_map
from ..wells.geography import earth_points_km
from ..wells.joins import borehole_numbers
from ..wells.study import WellData
from .layers import slope_and_r2
from .mapping import ModelChoice, training_readings

LEAST_DEPTHS = 5
MOST_LOGS = 60


@dataclass(frozen=True)
class LogCheck:
    logs: pd.DataFrame  # well, depth_m, temperature_c, and a column of °C for each model
    errors: pd.DataFrame  # one row for each well and model


def logged_wells(readings: pd.DataFrame) -> list[str]:
    depths = readings.groupby("well", sort=False)["depth_m"].nunique()
    return list(depths.index[depths >= LEAST_DEPTHS])


def check_logs(wells: WellData, choices: Sequence[ModelChoice], progress: Progress = SILENT) -> LogCheck:
    """Holds out the logs, and all else from their boreholes; never more than a fifth of the wells."""
    readings = training_readings(wells, choices[0].predictors).reset_index(drop=True)
    names, boreholes = logged_wells(readings), borehole_numbers(readings)
    if not names:
        raise InputError(
            f"This check needs a well with readings at {LEAST_DEPTHS} or more depths; add a temperature log."
        )
    count = min(len(names), MOST_LOGS, max((boreholes.max() + 1) // 5, 1))
    is_log = readings["well"].isin(np.random.default_rng(0).choice(names, count, replace=False))
    training = readings[~np.isin(boreholes, boreholes[is_log])]
    logs = readings.loc[is_log, ["well", "longitude", "latitude", "depth_m", "temperature_c"]].sort_values(
        "depth_m"
    )

    def predict(choice: ModelChoice) -> pd.Series:
        return (
            choice.unfitted(wells)
            .fit(training, progress.silent(), cached=True)
            .predict(logs)["temperature_c"]
        )

    logs = logs.assign(
        **dict(
            zip((choice.name for choice in choices), parallel_map(predict, choices, progress), strict=True)
        )
    )
    trained = cKDTree(earth_points_km(training["longitude"], training["latitude"]))
    rows = []
    for well, log in logs.groupby("well"):
        nearest_km = trained.query(earth_points_km(log["longitude"].iloc[0], log["latitude"].iloc[0]))[0]
        for choice in choices:
            error_c = (log[choice.name] - log["temperature_c"]).to_numpy()
            gradient_error = slope_and_r2(log["depth_m"].to_numpy(), error_c)[0]
            rows.append((well, choice.name, nearest_km, np.abs(error_c).mean(), float(gradient_error)))
    return LogCheck(
        logs, pd.DataFrame(rows, columns=["well", "model", "nearest_well_km", "mae_c", "gradient_error_c_km"])
    )
