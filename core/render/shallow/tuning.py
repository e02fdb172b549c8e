"""Charts of the network search and of the swarm."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...temperature.shallow.search import Trial, best_trial
from ...temperature.shallow.settings import ACTIVATIONS, ALGORITHMS, MOST_NEURONS, SWARM_SETTINGS
from ..charts import Axis, Bars, Chart, Line, Mark, Panels, Points
from ..display import UnitSystem
from ..style import MUTED
from ..wells import in_units

if TYPE_CHECKING:
    from ...temperature.shallow.refinement import Convergence


def _trials(trials: list[Trial]) -> pd.DataFrame:
    rows = [
        {
            "layers": trial.design.layers,
            "layer_count": len(trial.design.hidden),
            "neurons": sum(trial.design.hidden),
            "activation": ACTIVATIONS[trial.design.activation],
            "algorithm": ALGORITHMS[trial.design.algorithm],
            "rate": np.nan if trial.design.algorithm == "lbfgs" else trial.design.learning_rate,
            "title": trial.design.title,
            "training": trial.training_mae_c,
            "validation": trial.validation_mae_c,
        }
        for trial in trials
    ]
    return pd.DataFrame(rows).replace(np.inf, np.nan)


def trial_table(trials: list[Trial], units: UnitSystem) -> pd.DataFrame:
    columns = {
        "layers": ("Hidden layers", "", 0),
        "activation": ("Activation", "", 0),
        "algorithm": ("Algorithm", "", 0),
        "rate": ("Learning rate", "plain", 3),
        "validation": ("Validation MAE", "difference", 3),
        "training": ("Training MAE", "difference", 3),
    }
    return in_units(_trials(trials).sort_values("validation"), columns, units)


def size_chart(trials: list[Trial], units: UnitSystem) -> Chart:
    table, best, shown = _trials(trials), best_trial(trials), units.difference
    grown = table["layers"] != table["layers"].iloc[0]
    others = table[~grown & (table["validation"] < 1.5 * best.validation_mae_c)]
    marks: list[Mark] = [
        Points(
            others["neurons"],
            shown(others["validation"]),
            labels=others["title"].tolist(),
            name="Starting layers, each method",
            colour=MUTED,
        )
    ]
    for count, rows in table[grown].sort_values("neurons").groupby("layer_count"):
        name, x, y = f"{count} layer{'s' * (count > 1)}", rows["neurons"], shown(rows["validation"])
        marks += [Line(x, y, name=name), Points(x, y, labels=rows["title"].tolist(), size=7, name=name)]
    chosen = [sum(best.design.hidden)], [shown(best.validation_mae_c)]
    marks.append(
        Points(*chosen, labels=[best.design.title], size=13, crosses=True, name="Chosen", colour="#cc79a7")
    )
    return Chart(
        "Error against size",
        Axis("Hidden neurons", (0, MOST_NEURONS + 1)),
        Axis(shown.label("Validation MAE")),
        marks,
    )


def method_chart(trials: list[Trial], units: UnitSystem) -> Chart:
    """On the starting layers, each at its best learning rate."""
    table = _trials(trials)
    table = table[table["layers"] == table["layers"].iloc[0]]
    errors = table.groupby(["activation", "algorithm"], sort=False)["validation"].min()
    marks = [
        Bars(list(errors[name].index), units.difference(errors[name].to_numpy()), name=name)
        for name in errors.index.unique("activation")
    ]
    title = f"Training and activation, on {table['layers'].iloc[0]} neurons"
    return Chart(title, Axis(), Axis(units.difference.label("Validation MAE")), marks)


def swarm_verdict(convergence: "Convergence", units: UnitSystem) -> str:
    before, after = (units.difference.text(error_c, 3) for error_c in convergence.validation_mae_c[[0, -1]])
    if convergence.helped:
        return (
            f"The swarm helped: the validation error fell from {before} to {after}, "
            "so the refined weights are used."
        )
    return (
        f"The swarm did not help: the validation error was {before} before it and {after} after, "
        "so the unrefined weights are used."
    )


def convergence_panels(convergence: "Convergence", units: UnitSystem) -> Panels:
    generation, x, shown = np.arange(len(convergence.best_loss)), Axis("Generation"), units.difference
    percent = 100 / max(convergence.best_loss[0], 1e-12)
    losses = [
        Line(generation[1:], percent * convergence.mean_loss[1:], name="Mean of the swarm", colour=MUTED),
        Line(generation, percent * convergence.best_loss, name="Brightest firefly"),
    ]
    errors = [
        Line(generation, shown(convergence.training_mae_c), name="Training"),
        Line(generation, shown(convergence.validation_mae_c), name="Validation"),
    ]
    top = 1.15 * shown(max(convergence.training_mae_c.max(), convergence.validation_mae_c.max()))
    charts = [
        Chart("What the swarm minimises", x, Axis("Training loss (% of unrefined)"), losses),
        Chart("Error of the brightest firefly", x, Axis(shown.label("MAE"), (0, top)), errors),
    ]
    return Panels("Convergence of the swarm", charts, 2)


def sweep_panels(sweep: pd.DataFrame, units: UnitSystem) -> Panels:
    shown = units.difference
    errors = shown(sweep[["validation_mae_c", "unrefined_mae_c"]].to_numpy())
    room = 0.01 * errors.max()  # so that a change of no account looks like none
    y = Axis(shown.label("Validation MAE"), (errors.min() - room, errors.max() + room))
    charts = [
        Chart(
            SWARM_SETTINGS[name].label,
            Axis(SWARM_SETTINGS[name].label),
            y,
            [
                Line(rows["value"], shown(rows["validation_mae_c"]), markers=True, name="Refined"),
                Line(
                    rows["value"], shown(rows["unrefined_mae_c"]), dashed=True, name="Unrefined", colour=MUTED
                ),
            ],
        )
        for name, rows in sweep.groupby("setting", sort=False)
    ]
    return Panels("Sensitivity of the swarm", charts, 2)
