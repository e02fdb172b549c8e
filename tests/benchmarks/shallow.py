"""The Shallow 3D study: accuracy on the Japanese boreholes, and speed."""

import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBRegressor

from core.learning.metrics import coverage
from core.tables import Mapping, csv_text, read_table
from core.temperature import make_model
from core.temperature.shallow.choice import MODELS, ShallowChoice
from core.temperature.shallow.example import SyntheticRegion
from core.temperature.shallow.samples import GROUND_FACTS, sample_boreholes
from core.temperature.shallow.scores import held_out, outer_folds
from core.temperature.shallow.search import search_designs
from core.temperature.shallow.survey import make_survey
from core.temperature.shallow.table import TableOptions, read_boreholes
from tests.benchmarks.measure import REAL_DATA, report, time_command, timed
from tests.browser.driver import CHROMIUM, Server, chromium, new_user, upload, visit

JAPAN = REAL_DATA / "profiles" / "geothermal_db_ja.csv"
REFERENCE_MAE_C = 8.3  # the best that these rivals have been seen to reach
# With the settings of the mapping study.
RIVALS = {
    "ridge": lambda: make_pipeline(StandardScaler(), Ridge(10)),
    "forest": lambda: RandomForestRegressor(50, max_depth=10, random_state=0),
    "XGBoost": lambda: XGBRegressor(max_depth=10, reg_alpha=1, reg_lambda=10, gamma=0.1, n_jobs=1),
}


def rival_mae_c(survey, make):
    """One model for each depth, on the network's inputs and folds."""
    samples, ground, errors_c = survey.teaching, survey.ground, []
    places, elevation_m = samples.places, ground.elevation_m(samples.places)
    points_km = ground.plane.to_km(places["longitude"], places["latitude"])
    inputs = np.column_stack([points_km, elevation_m, ground.surface_c(places, elevation_m)])
    for fold in outer_folds(survey):
        for exact, measured_c in zip(samples.exact.T, samples.temperature_c.T, strict=True):
            kept, held = (rows[exact[rows]] for rows in fold)
            errors_c.append(
                make().fit(inputs[kept], measured_c[kept]).predict(inputs[held]) - measured_c[held]
            )
    return np.abs(np.concatenate(errors_c)).mean()


def report_unseen(what, rows, target=""):
    mae_c = (rows["temperature_c"] - rows["measured_c"]).abs().mean()
    report(what, f"{mae_c:.2f} °C, {coverage(rows['measured_c'], rows['low_c'], rows['high_c']):.1%}", target)


def accuracy():
    options = TableOptions(Mapping(units={"depth": "m", "temperature": "C", "elevation": "m"}))
    readings = read_boreholes(read_table(JAPAN.read_bytes(), JAPAN.name), options).readings
    survey, choices = make_survey(readings), [ShallowChoice(name) for name in MODELS]
    rivals_c = {name: rival_mae_c(survey, make) for name, make in RIVALS.items()}
    for name, mae_c in rivals_c.items():
        report(f"Japan, ground measured: MAE of {name}", f"{mae_c:.2f} °C")
    target = f"{1.1 * min(*rivals_c.values(), REFERENCE_MAE_C):.2f} °C, 85-96%"
    for case, known in (("ground measured", GROUND_FACTS), ("as on the map", ())):
        for name, rows in held_out(survey, choices, known, 0.9).groupby("model", sort=False):
            aimed = target if known and name.startswith("multitask") else ""
            report_unseen(f"Japan, {case}: MAE, 90% coverage of {name}", rows, aimed)
    report_unseen("Japan, as on the map: MAE, 95% coverage of multitask", held_out(survey, choices[:1]))
    for depth_m in (20, 120, 180, 250):
        logged, found = sample_boreholes(readings, [depth_m]), []
        for kept, held in outer_folds(survey):
            wells = logged.places["well"].isin(survey.teaching.places["well"].iloc[held]).to_numpy()
            rows = logged.subset(np.flatnonzero(wells & logged.exact[:, 0])).readings(with_surface=False)
            model = choices[0].fit(survey.teaching.subset(kept))
            found.append(
                model.predict(rows.drop(columns=list(GROUND_FACTS))).assign(measured_c=rows["temperature_c"])
            )
        report_unseen(f"Japan, as on the map, unlearned {depth_m} m: MAE, 90% coverage", pd.concat(found))


def speed(folder):
    for boreholes in (500, 5000):
        readings, usual = SyntheticRegion(boreholes).readings(), boreholes == 500
        with timed(f"Fit with the swarm, {boreholes:,} boreholes", "10 s, 1 GB" * usual):
            make_model("multitask-firefly").fit(readings)
        with timed(f"Network search, {boreholes:,} boreholes", "60 s, 1 GB" * usual):
            search_designs(make_survey(readings))
        with timed(f"Scores of four models, {boreholes:,} boreholes"):
            held_out(make_survey(readings), [ShallowChoice(name) for name in MODELS])
        (path := folder / f"{boreholes}.csv").write_text(csv_text(readings))
        options = "--model", "multitask-firefly", "--depth", 150, "-o", folder / "map.png"
        time_command(f"hotrock map with the swarm, {boreholes:,} boreholes", "map", path, *options)


def page(folder):
    with Server(os.environ.get("HOTROCK_HOME", folder)) as server, chromium() as browser:
        tab = new_user(browser, server)
        with timed("Page: a cold server's trained surfaces, 500 boreholes", pid=server.process.pid):
            visit(tab, "shallow_3d")
        for boreholes in (501, 5000):  # 500 would be the example, which is cached
            (path := folder / "wide.csv").write_text(csv_text(SyntheticRegion(boreholes).table()))
            with timed(
                f"Page: from upload to the trained surfaces, {boreholes:,} boreholes", pid=server.process.pid
            ):
                upload(tab, "Borehole table", path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        speed(Path(scratch))
        if CHROMIUM:
            page(Path(scratch))
    if JAPAN.exists():
        accuracy()
