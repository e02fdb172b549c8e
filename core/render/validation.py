"""Charts and tables of the model comparison."""

import numpy as np
import pandas as pd

from ..temperature.log_check import LogCheck
from ..temperature.models import model_class, short_title
from ..temperature.validation import Comparison
from ..wells.geography import centre_of, longitude_near
from .charts import Axis, Bars, Chart, Line, Mark, Panels, Points
from .display import UnitSystem
from .style import ACCENT, MUTED, SERIES, ColourScale
from .wells import MOST_POINTS, depth_axis, in_units, position_chart, temperature_axis


def score_table(scores: pd.DataFrame, scheme: str, units: UnitSystem) -> pd.DataFrame:
    """Each score ± its standard deviation between folds."""
    rows = scores[scores["scheme"] == scheme]

    def with_spread(name: str, factor: float, decimals: int) -> list[str]:
        pairs = zip(factor * rows[name], factor * rows[f"{name}_sd"], strict=True)
        return [
            f"{value:.{decimals}f}" + (f" ± {spread:.{decimals}f}" if np.isfinite(spread) else "")
            for value, spread in pairs
        ]

    degrees = units.difference
    columns = {
        "Model": rows["model"].map(short_title).tolist(),
        degrees.label("MAE"): with_spread("mae", degrees.scale, 2),
        degrees.label("RMSE"): with_spread("rmse", degrees.scale, 2),
        "MAPE (% of °C)": with_spread("mape", 1, 1),
        "R²": with_spread("r2", 1, 2),
        "90% interval covers": [f"{share:.0%}" for share in rows["coverage"]],
    }
    return pd.DataFrame(columns)


def search_table(trials: pd.DataFrame, model: str, units: UnitSystem) -> pd.DataFrame:
    tried = {key: (each.label, "", 0) for key, each in model_class(model).SETTINGS.items() if key in trials}
    return in_units(
        trials, {"mae_c": ("MAE", "difference", 3), "mae_sd_c": ("±", "difference", 3), **tried}, units
    )


def score_panels(comparison: Comparison, scores: pd.DataFrame, units: UnitSystem) -> Panels:
    charts = []
    for scheme in comparison.schemes:
        rows = scores[scores["scheme"] == scheme.name]
        errors = units.difference(rows["mae_sd"]) if rows["mae_sd"].notna().all() else None
        bars = Bars(
            rows["model"].map(short_title).tolist(), units.difference(rows["mae"]), errors, horizontal=True
        )
        charts.append(
            Chart(
                units.worded(scheme.title),
                Axis(units.difference.label("Mean absolute error")),
                Axis(downward=True),
                [bars],
            )
        )
    return Panels("Error on held-out readings", charts)


def paired_test_table(comparison: Comparison, scheme: str, units: UnitSystem) -> pd.DataFrame:
    tests = comparison.paired_tests().query("scheme == @scheme")
    first, second = tests["first"].map(short_title), tests["second"].map(short_title)
    better = np.where(
        tests["p_value"] < 0.05, np.where(tests["mae_difference_c"] < 0, first, second), "No clear difference"
    )
    columns = {
        "first": ("Model", "", 0),
        "second": ("Against", "", 0),
        "mae_difference_c": ("MAE difference", "difference", 2),
        "p_value": ("p", "plain", 4),
        "better": ("Better at the 5% level", "", 0),
    }
    return in_units(tests.assign(first=first, second=second, better=better), columns, units)


def diagnosis_panels(comparison: Comparison, scheme: str, model: str, units: UnitSystem) -> Panels:
    rows = comparison.held_out(scheme, model)
    rows = rows.iloc[:: len(rows) // MOST_POINTS + 1]
    shown, look = units.temperature, {"size": 4 if len(rows) > 500 else 7, "labels": rows["well"].tolist()}
    ends = shown(np.array([rows["measured_c"].min(), rows["measured_c"].max()]))
    fit: list[Mark] = [
        Points(shown(rows["measured_c"]), shown(rows["temperature_c"]), opacity=0.5, **look),
        Line(ends, ends, colour=MUTED, dashed=True),
    ]

    error = units.difference(rows["error_c"])
    reach = float(error.abs().quantile(0.95)) or 1.0
    longitude = longitude_near(rows["longitude"], centre_of(rows["longitude"], rows["latitude"])[0])
    scale = ColourScale(units.difference.label("Predicted − measured"), -reach, reach, "RdBu_r")
    residuals = Points(longitude, rows["latitude"], error, scale, opacity=1.0, **look)

    bins = comparison.error_by_depth(scheme, model)
    mae, depth = units.difference(bins["mae_c"]), units.length(bins["depth_m"])
    by_depth: list[Mark] = [Line(mae, depth, markers=True)]
    by_depth.append(
        Points(
            mae[bins["sparse"]],
            depth[bins["sparse"]],
            size=10,
            colour=ACCENT,
            name="Under 3% of the readings",
        )
    )
    charts = [
        Chart(
            "Predicted against measured", Axis(shown.label("Measured")), Axis(shown.label("Predicted")), fit
        ),
        Chart(
            "Error against depth",
            Axis(units.difference.label("Mean absolute error")),
            depth_axis(units),
            by_depth,
        ),
        position_chart("Residuals", longitude, rows["latitude"].to_numpy(), [residuals]),
    ]
    return Panels(f"{short_title(model)} on held-out readings", charts)


def importance_chart(importance_c: pd.Series, model: str, units: UnitSystem) -> Chart:
    bars = Bars(list(importance_c.index), units.difference(importance_c.to_numpy()), horizontal=True)
    return Chart(
        f"What {short_title(model)} leans on",
        Axis(units.difference.label("Rise in error when shuffled")),
        Axis(),
        [bars],
    )


def log_panels(check: LogCheck, wells: list[str], units: UnitSystem) -> Panels:
    charts = []
    for well in wells:
        log, errors = check.logs[check.logs["well"] == well], check.errors[check.errors["well"] == well]
        depth = units.length(log["depth_m"])
        marks: list[Mark] = [
            Line(units.temperature(log[model]), depth, name=short_title(model), colour=colour, width=1.5)
            for model, colour in zip(errors["model"], SERIES, strict=False)
        ]
        marks.append(
            Points(units.temperature(log["temperature_c"]), depth, name="Measured", colour=MUTED, size=5)
        )
        title = f"{well}, {units.distance.text(errors['nearest_well_km'].iloc[0], 1)} from a well"
        charts.append(Chart(title, temperature_axis(units), depth_axis(units), marks))
    return Panels("Logs kept out of training", charts)


def log_error_table(check: LogCheck, units: UnitSystem, by_well: bool) -> pd.DataFrame:
    errors = check.errors.assign(model=check.errors["model"].map(short_title))
    columns = {
        "model": ("Model", "", 0),
        "mae_c": ("Temperature error", "difference", 2),
        "gradient_error_c_km": ("Gradient error", "gradient", 2),
        "nearest_well_km": ("Nearest training well", "distance", 1),
    }
    if by_well:
        return in_units(errors, {"well": ("Well", "", 0), **columns}, units)
    errors["gradient_error_c_km"] = errors["gradient_error_c_km"].abs()
    return in_units(
        errors.groupby("model", sort=False, as_index=False).mean(numeric_only=True), columns, units
    )
