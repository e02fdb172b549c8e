"""Past runs, as JSON values, and whether each change helped by more than chance."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from .scores import Scores, judge_change
from .settings import Settings
from .validation import Validation

KEPT_RUNS = 100
Run = dict[str, Any]


def runs_on(history: list[Run], validation: Validation) -> list[Run]:
    """Only runs on the same rows, classes and folds can be compared."""
    return [run for run in history if run["folds"] == validation.digest[:16]]


def with_run(history: list[Run], validation: Validation, scores: Scores) -> list[Run]:
    """The history with this run at its end, unless it is there already."""
    earlier = runs_on(history, validation)
    if earlier and not scores.settings.changes_from(Settings(**earlier[-1]["settings"])):
        return history
    run = {
        "folds": validation.digest[:16],
        "number": earlier[-1]["number"] + 1 if earlier else 1,
        "settings": asdict(scores.settings),
        "accuracy": scores.accuracy,
        "f1": scores.overall()["f1"],
        "by_fold": scores.fold_accuracies.tolist(),
    }
    return [*history, run][-KEPT_RUNS:]


def history_table(runs: list[Run], validation: Validation) -> pd.DataFrame:
    """Each run against the one before it, and against the first."""

    def judged(run: Run, other: Run) -> tuple[float, str]:
        return judge_change(np.array(run["by_fold"]), np.array(other["by_fold"]), validation.test_to_train)

    rows = []
    for previous, run in zip([None, *runs], runs, strict=False):
        settings = Settings(**run["settings"])
        changes = settings.changes_from(Settings(**previous["settings"]) if previous else Settings())
        row = {"Run": run["number"], "Change": ", ".join(changes) or "The paper's XGBoost settings"}
        row |= {"Accuracy": run["accuracy"], "F1": run["f1"]}
        if previous:
            p_value, verdict = judged(run, previous)
            row |= {"Gain": run["accuracy"] - previous["accuracy"], "p": p_value, "Against the last": verdict}
            row["Against the first"] = judged(run, runs[0])[1]
        rows.append(row)
    return pd.DataFrame(rows)
