"""Scores of the models on readings that they never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np
import pandas as pd

from ..errors import InputError
from ..learning.folds import Fold
from ..learning.metrics import coverage, paired_p_value, regression_scores
from ..progress import SILENT, Progress
from ..threads import parallel_map
from ..wells.joins import borehole_numbers
from ..wells.study import WellData
from .mapping import ModelChoice, training_readings
from .models import model_class
from .schemes import Scheme, make_schemes

BASELINE = "mean-gradient"
MOST_READINGS = 50_000  # beyond this, a random share of whole wells is used
DEPTH_BINS = 12
SCORES = ("mae", "rmse", "mape", "r2")


@dataclass(frozen=True)
class Comparison:
    readings: pd.DataFrame
    schemes: list[Scheme]
    predictions: pd.DataFrame  # scheme, model, fold, row, measured_c, temperature_c, low_c, high_c
    notes: list[str]  # what was skipped, and why

    def held_out(self, scheme: str, model: str) -> pd.DataFrame:
        rows = self.predictions[(self.predictions["scheme"] == scheme) & (self.predictions["model"] == model)]
        place = (
            self.readings[["well", "longitude", "latitude", "depth_m"]].iloc[rows["row"]].set_axis(rows.index)
        )
        return pd.concat([place, rows.assign(error_c=rows["temperature_c"] - rows["measured_c"])], axis=1)

    def scores(self) -> pd.DataFrame:
        """Over all held-out readings, each with its standard deviation between folds."""
        table = []
        for (scheme, model), rows in self.predictions.groupby(["scheme", "model"], sort=False):
            overall = regression_scores(rows["measured_c"], rows["temperature_c"])
            by_fold = pd.DataFrame(
                [
                    regression_scores(part["measured_c"], part["temperature_c"])
                    for _, part in rows.groupby("fold")
                ]
            )
            scores = {
                key: value
                for name in SCORES
                for key, value in ((name, overall[name]), (f"{name}_sd", by_fold[name].std()))
            }
            covered = coverage(rows["measured_c"], rows["low_c"], rows["high_c"])
            table.append(
                {"scheme": scheme, "model": model, **scores, "coverage": covered, "readings": len(rows)}
            )
        return pd.DataFrame(table)

    def lost_to_baseline(self, model: str) -> list[Scheme]:
        mae_c = self.scores().set_index(["scheme", "model"])["mae"]
        return [
            each
            for each in self.schemes
            if mae_c.get((each.name, model), 0) > mae_c.get((each.name, BASELINE), np.inf)
        ]

    def paired_tests(self) -> pd.DataFrame:
        """For each pair of models, whether their MAEs on the same folds differ by more than chance."""
        rows = self.predictions.assign(
            error_c=(self.predictions["temperature_c"] - self.predictions["measured_c"]).abs()
        )
        table = []
        for scheme, part in rows.groupby("scheme", sort=False):
            mae = part.pivot_table("error_c", "fold", "model", sort=False)
            for first, second in combinations(mae.columns, 2) if len(mae) > 1 else ():
                p_value = paired_p_value(mae[first], mae[second], 1 / (len(mae) - 1))
                table.append((scheme, first, second, (mae[first] - mae[second]).mean(), p_value))
        return pd.DataFrame(table, columns=["scheme", "first", "second", "mae_difference_c", "p_value"])

    def errors_near_c(self, model: str, depth_m: float, share: float) -> pd.Series:
        """The sizes of the errors on whole wells, within this share of a depth either way."""
        rows = self.held_out("wells", model)
        return rows["error_c"][(rows["depth_m"] - depth_m).abs() <= share * depth_m].abs()

    def error_by_depth(self, scheme: str, model: str) -> pd.DataFrame:
        """`sparse` marks depths that hold under 3% of the readings."""
        rows = self.held_out(scheme, model)
        edges_m = np.linspace(
            self.readings["depth_m"].min(), self.readings["depth_m"].max() + 1, DEPTH_BINS + 1
        )
        groups = rows.assign(mae_c=rows["error_c"].abs()).groupby(np.digitize(rows["depth_m"], edges_m))
        table = groups[["depth_m", "mae_c"]].mean().assign(readings=groups.size())
        return table.assign(sparse=table["readings"] < 0.03 * len(self.readings))


def _sampled(wells: WellData, predictors: tuple[str, ...]) -> tuple[pd.DataFrame, list[str]]:
    readings = training_readings(wells, predictors).reset_index(drop=True)
    if len(readings) <= MOST_READINGS:
        return readings, []
    boreholes = borehole_numbers(readings)
    share = max(MOST_READINGS / len(readings), 200 / (boreholes.max() + 1))
    sample = readings[np.random.default_rng(0).random(boreholes.max() + 1)[boreholes] < share].reset_index(
        drop=True
    )
    return sample, [f"Scored on a random {len(sample):,} of the {len(readings):,} readings, as whole wells."]


def _predict_fold(
    wells: WellData, choice: ModelChoice, readings: pd.DataFrame, fold: Fold, progress: Progress
) -> pd.DataFrame:
    """Held-out wells give only their position and depth, as a map cell would."""
    kept, held = fold
    model = choice.unfitted(wells).fit(readings.iloc[kept], progress.silent(), cached=True)
    predicted = model.predict(readings[["longitude", "latitude", "depth_m"]].iloc[held])
    return predicted.assign(row=held, measured_c=readings["temperature_c"])


def with_baseline(choices: Sequence[ModelChoice]) -> list[ModelChoice]:
    return [*choices] if any(each.name == BASELINE for each in choices) else [*choices, ModelChoice(BASELINE)]


def compare_models(
    wells: WellData, choices: Sequence[ModelChoice], progress: Progress = SILENT
) -> Comparison:
    readings, notes = _sampled(wells, tuple({name: 0 for choice in choices for name in choice.predictors}))
    schemes, skipped = make_schemes(readings)
    tasks = [
        (scheme, choice, number)
        for scheme in schemes
        for choice in choices
        for number in range(len(scheme.folds))
    ]

    def run(task: tuple[Scheme, ModelChoice, int]) -> pd.DataFrame | InputError:
        scheme, choice, number = task
        try:
            predicted = _predict_fold(wells, choice, readings, scheme.folds[number], progress)
        except InputError as problem:
            return problem
        return predicted.assign(scheme=scheme.name, model=choice.name, fold=number)

    results = list(
        zip(tasks, parallel_map(run, tasks, progress, "scoring on held-out readings"), strict=True)
    )
    failed = {
        (scheme.title, choice.name): result
        for (scheme, choice, _), result in results
        if isinstance(result, InputError)
    }
    tables = [result for (scheme, choice, _), result in results if (scheme.title, choice.name) not in failed]
    if not tables:
        raise next(iter(failed.values()))
    skipped += [f"{title}: {problem}" for (title, _), problem in failed.items()]
    return Comparison(readings, schemes, pd.concat(tables, ignore_index=True), notes + skipped)


def search_settings(wells: WellData, choice: ModelChoice, progress: Progress = SILENT) -> pd.DataFrame:
    """Every combination of the model's candidate settings with its MAE on whole wells, best first."""
    readings, _ = _sampled(wells, choice.predictors)
    folds = make_schemes(readings)[0][0].folds
    grid = {
        name: setting.candidates
        for name, setting in model_class(choice.name).SETTINGS.items()
        if setting.candidates
    }
    trials = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]

    def error_c(task: tuple[dict[str, float], Fold]) -> float:
        tried = replace(choice, settings={**choice.settings, **task[0]})
        predicted = _predict_fold(wells, tried, readings, task[1], progress)
        return float((predicted["temperature_c"] - predicted["measured_c"]).abs().mean())

    errors_c = np.reshape(parallel_map(error_c, product(trials, folds), progress), (len(trials), len(folds)))
    table = pd.DataFrame(trials).assign(mae_c=errors_c.mean(axis=1), mae_sd_c=errors_c.std(axis=1, ddof=1))
    return table.sort_values("mae_c", ignore_index=True)


def predictor_importance(wells: WellData, choice: ModelChoice, progress: Progress = SILENT) -> pd.Series:
    """The rise in MAE (°C) on held-out wells when each input is shuffled among them."""
    readings, _ = _sampled(wells, choice.predictors)
    kept, held = make_schemes(readings)[0][0].folds[0]
    model = choice.unfitted(wells).fit(readings.iloc[kept], progress.part(0, 0.5), cached=True)
    unseen = readings.iloc[held].reset_index(drop=True)
    unseen[list(choice.predictors)] = model.predictors.at(unseen)
    place = "position and stratigraphy" if model.formations is not None else "position"
    groups = {
        "depth": ["depth_m"],
        place: ["longitude", "latitude"],
        **{name: [name] for name in choice.predictors},
    }
    order = np.random.default_rng(0).permutation(len(unseen))

    def error_c(columns: list[str]) -> float:
        shuffled = unseen.assign(**{name: unseen[name].to_numpy()[order] for name in columns})
        return float((model.predict(shuffled)["temperature_c"] - unseen["temperature_c"]).abs().mean())

    intact_c, *shuffled_c = parallel_map(error_c, [[], *groups.values()], progress.part(0.5, 1))
    return (pd.Series(shuffled_c, list(groups)) - intact_c).sort_values()
