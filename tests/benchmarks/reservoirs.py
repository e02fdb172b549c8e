"""Accuracy, and the speed of Python, the command and the page, beside the plain libraries."""

import os
import tempfile
import warnings
from pathlib import Path

import numpy as np
import torch
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold, StratifiedKFold, cross_val_score
from sklearn.preprocessing import MinMaxScaler
from xgboost import XGBClassifier

from core.reservoirs import Choices, Settings, Validation, compare, find_classes, read_reservoirs, search
from core.reservoirs.example import as_table, synthetic_reservoirs
from core.reservoirs.settings import PARAMETERS
from core.reservoirs.tuning import default_grid
from core.tables import csv_text, read_table
from tests.benchmarks.measure import REAL_DATA, report, time_command, timed
from tests.browser.driver import CHROMIUM, Server, chromium, click, new_user, settle, upload, visit

SEEDS = range(10)


def labelled(rows=102, seed=0, spread=1.0):
    frame, truth = synthetic_reservoirs(rows, seed, spread)
    return find_classes(
        read_reservoirs(as_table(frame.assign(Kind=truth), "synthetic"), Choices(label="Kind"))
    )


def plain_pipeline():
    # The library refuses more neighbours for a class of four inside a search.
    smote = SMOTE(k_neighbors=1, random_state=0)
    return make_pipeline(SimpleImputer(), MinMaxScaler(), smote, XGBClassifier(**Settings().parameters))


def plain_accuracy(values, labels, repeats=3):
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=repeats, random_state=0)
    return cross_val_score(plain_pipeline(), values, labels, cv=folds).mean()


def spread_of(values):
    return f"{np.mean(values):.3f} ({min(values):.3f} to {max(values):.3f})"


def accuracy():
    for name, spread, target in (("well separated", 1.0, "≥ 0.96"), ("2.5 times the spread", 2.5, "")):
        tables = [labelled(seed=seed, spread=spread) for seed in SEEDS]
        ours = [Validation(classes).score(Settings()).accuracy for classes in tables]
        report(f"accuracy, {name}, {len(SEEDS)} tables", spread_of(ours), target)
        report(
            "  plain libraries",
            spread_of([plain_accuracy(each.reservoirs.values, each.labels) for each in tables]),
        )

    frame, truth = synthetic_reservoirs()
    honest, leaky = [], []
    for seed in SEEDS:
        shuffled = frame.assign(Kind=np.random.default_rng(seed).permutation(truth)).drop(columns="Well")
        classes = find_classes(read_reservoirs(as_table(shuffled, "shuffled"), Choices(label="Kind")))
        honest.append(Validation(classes, repeats=1).score(Settings()).overall()["recall"])
        rows = MinMaxScaler().fit_transform(classes.reservoirs.values)
        leaky.append(
            plain_accuracy(*SMOTE(k_neighbors=3, random_state=0).fit_resample(rows, classes.labels), 1)
        )
    report("mean recall with shuffled labels", spread_of(honest), "chance is 0.2")
    report("  with SMOTE before the split", spread_of(leaky))

    if (path := REAL_DATA / "reservoirs" / "SouthWest New Mexico.csv").exists():
        classes = find_classes(read_reservoirs(read_table(path.read_bytes(), path.name)))
        scores = Validation(classes).score(Settings())
        report("New Mexico: accuracy, baseline", f"{scores.accuracy:.3f}, {scores.baseline:.3f}")


def python_speed(rows):
    usual = rows == 102
    table = as_table(synthetic_reservoirs(rows, seed=20)[0], "synthetic")
    with timed(f"{rows:,} rows: read and cluster, with stability and noise"):
        classes = find_classes(read_reservoirs(table))
    validation = Validation(classes)
    with timed(f"{rows:,} rows: first score"):
        validation.score(Settings())
    with timed(f"{rows:,} rows: a changed setting", "1.5 s" * usual) as ours:
        validation.score(Settings(parameters={"max_depth": 7}))
    with timed("  plain libraries") as plain:
        plain_accuracy(classes.reservoirs.values, classes.labels)
    report("  speed against them", f"{plain.seconds / ours.seconds:.1f}×", "2×")
    with timed(f"{rows:,} rows: a changed width of the autoencoder", "1.5 s" * usual):
        validation.score(Settings(reduction="sae", width=3, parameters={"max_depth": 7}))
    with timed(f"{rows:,} rows: the whole comparison", "20 s" * usual):
        compare(validation, Settings(parameters={"max_depth": 6}))
    with timed(f"{rows:,} rows: fast search, nested"):
        search(validation, Settings(), "fast")
    if usual:
        with timed(f"{rows:,} rows: grid search, nested") as ours:
            search(validation, Settings(), "grid")
        varied = [each for each in PARAMETERS["xgboost"] if each.name in default_grid("xgboost")]
        grid = GridSearchCV(
            plain_pipeline(), {f"xgbclassifier__{each.name}": each.tried for each in varied}, cv=3
        )
        with timed("  plain libraries") as plain:
            cross_val_score(grid, classes.reservoirs.values, classes.labels, cv=StratifiedKFold(5))
            grid.fit(classes.reservoirs.values, classes.labels)
        report("  speed against them", f"{plain.seconds / ours.seconds:.1f}×", "2×")


def written(folder, rows, spread=1.0):
    path = folder / f"{rows}-{spread}.csv"
    path.write_text(csv_text(synthetic_reservoirs(rows, 21, spread)[0]), encoding="utf-8")
    return path


def command_speed(folder):
    for rows in (102, 1_020):
        time_command(f"hotrock classify, {rows:,} rows", "classify", written(folder, rows), "--json")
        arguments = "classify", written(folder, rows, 1.1), "--compare"
        time_command(f"hotrock classify --compare, {rows:,} rows", *arguments, target="20 s" * (rows == 102))
    for name, spread in (("separate", 1.0), ("overlapping", 2.5)):
        path = written(folder, 50_000, spread)
        arguments = ("classify", path, "--clusters", 5, "--new", path, "-o", folder / "classes.csv")
        time_command(
            f"50,000 {name} rows clustered, scored and classified", *arguments, target="60 s, 1,500 MB"
        )


def page_speed(folder):
    with Server(folder / "server") as server, chromium() as browser:
        page = visit(new_user(browser, server), "reservoirs")
        for rows in (102, 1_020):
            upload(click(page, "1 · Data"), "Your reservoirs", written(folder, rows))
            with timed(f"page, {rows:,} rows: the Cluster step", pid=server.process.pid):
                page.get_by_text("2 · Cluster").click()
                page.get_by_text("Classes on two principal components").wait_for()
            box = click(page, "3 · Tune").get_by_label("Tree depth", exact=True)
            box.fill(str(int(box.input_value()) - 1))
            with timed(
                f"page, {rows:,} rows: a changed setting", "1.5 s" * (rows == 102), server.process.pid
            ):
                box.press("Enter")
                page.wait_for_selector("[data-testid=stMetricDelta]")
            click(settle(page), "Compare")
            with timed(
                f"page, {rows:,} rows: the whole comparison", "20 s" * (rows == 102), server.process.pid
            ):
                page.get_by_role("button", name="Compare the models").click()
                page.get_by_text("ROC of the classifiers").wait_for()
            click(settle(page), "Scores")


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "The least populated class")  # the plain folds, on the class of four
    report("threads", os.environ.get("HOTROCK_THREADS") or f"{os.cpu_count()} (all)")
    torch.optim.Adam([torch.zeros(1, requires_grad=True)])  # loads the rest of torch before any timing
    with tempfile.TemporaryDirectory() as scratch:
        for size in (102, 1_020):
            python_speed(size)
        command_speed(Path(scratch))
        if CHROMIUM:
            page_speed(Path(scratch))
    accuracy()
