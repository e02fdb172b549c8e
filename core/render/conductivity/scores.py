"""Figures of held-out skill, of the effect of augmentation, and of importance."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...conductivity.comparison import Pair
from ...conductivity.validation import HeldOut
from ..charts import Axis, Bars, Chart, Line, Panels, Points, Rule
from ..style import MUTED, SERIES
from .samples import GENERATED, MEASURED

LEGEND_ROOM = 1.35
_TOP_DOWN = Axis(downward=True)


def held_out_chart(held_out: HeldOut) -> Chart:
    measured, predicted = held_out.samples.conductivity_w_mk, held_out.predicted_w_mk
    ends = np.array(
        [min(measured.min(), predicted.min()) * 0.96, max(measured.max(), predicted.max()) * 1.03]
    )
    marks = [
        Line(ends, ends, dashed=True, width=1.5, colour=MUTED),
        Points(measured, predicted, labels=list(held_out.samples.values.index), size=7, colour=MEASURED),
    ]
    x, y = (Axis(f"{name} (W/m·K)", (ends[0], ends[1])) for name in ("Measured", "Predicted when held out"))
    return Chart("Held-out predictions", x, y, marks)


def _paired_bars(names: list[str], plain: Sequence[float], augmented: Sequence[float]) -> list[Bars]:
    return [
        Bars(names, plain, horizontal=True, name="Measured only", colour=MEASURED),
        Bars(names, augmented, horizontal=True, name="Augmented", colour=GENERATED),
    ]


def comparison_panels(pairs: Sequence[Pair]) -> Panels:
    names = [pair.name for pair in pairs]
    plain, augmented = zip(
        *((pair.plain.scores()["rmse"], pair.augmented.scores()["rmse"]) for pair in pairs), strict=True
    )
    # A bar's error is drawn evenly about its end, so the bar ends at the middle of the interval.
    low, high = np.transpose([(pair.rmse.low, pair.rmse.high) for pair in pairs])
    marks = [Bars(names, (low + high) / 2, (high - low) / 2, True, colour=SERIES[5]), Rule(x=0)]
    errors = Axis("RMSE (W/m·K)", (0, LEGEND_ROOM * max(*plain, *augmented)))
    changes = Axis("Change in RMSE (W/m·K): 95% interval and its middle")
    charts = [
        Chart("Held-out error", errors, _TOP_DOWN, _paired_bars(names, plain, augmented)),
        Chart("Effect of augmentation", changes, _TOP_DOWN, marks),
    ]
    return Panels("Models with and without augmentation", charts, 1)


def importance_panels(importance: pd.DataFrame) -> Panels:
    names = list(importance["predictor"])
    rises, spreads = importance["permutation_w_mk"], importance["permutation_sd_w_mk"]
    shuffled = Bars(names, rises, spreads, horizontal=True, name="Mean ± SD", colour=MEASURED)
    shares = _paired_bars(names, 100 * importance["impurity"], 100 * importance["impurity_augmented"])
    charts = [
        Chart("Permutation, chosen model", Axis("Rise in held-out RMSE (W/m·K)"), _TOP_DOWN, [shuffled]),
        Chart("Impurity, random forest", Axis("Share of impurity removed (%)"), _TOP_DOWN, shares),
    ]
    return Panels("Importance of the predictors", charts, 2)
