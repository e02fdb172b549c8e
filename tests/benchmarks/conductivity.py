"""Accuracy and speed of the conductivity study, beside the paper's augmented forest."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.conductivity import Augmentation, Study, example_samples, for_log
from core.conductivity.augmentation import augment
from core.conductivity.example import example_log
from core.conductivity.models import Recipe, fit_model
from core.conductivity.validation import cross_validate
from core.learning.metrics import coverage, regression_scores
from core.wells.las import read_las
from tests.benchmarks.measure import report, time_command, timed
from tests.browser import driver
from tests.conductivity.laws import LAWS, cracked, example_las, lab_table, rocks

FOREST = Recipe("random-forest", Augmentation())
RIVALS = {
    "the paper's augmented forest": FOREST,
    "that forest, noise by standard deviation": Recipe(
        "random-forest", Augmentation(noise_basis="deviation")
    ),
    "the forest without augmentation": Recipe("random-forest"),
    "the mixing law": Recipe("mixing-law"),
}


def accuracy():
    sets = [(rocks(LAWS[seed % 5], seed), rocks(LAWS[seed % 5], seed, 2000)) for seed in range(20)]

    def fresh_rmse(recipe):
        predicted = [fit_model(samples, recipe).predict(fresh.inputs) for samples, fresh in sets]
        return np.array(
            [
                regression_scores(fresh.conductivity_w_mk, each)["rmse"]
                for (_, fresh), each in zip(sets, predicted, strict=True)
            ]
        )

    default = fresh_rmse(Recipe())
    report("Default: RMSE on 2,000 fresh samples, mean of 20 sets", f"{default.mean():.3f} W/m·K")
    for name, recipe in RIVALS.items():
        rival = fresh_rmse(recipe)
        gain = f"{1 - default.mean() / rival.mean():.1%} ({rival.mean():.3f}), {(default < rival).sum()}/20"
        report(f"  below {name}", gain, "10%" * (recipe is FOREST))
    ours, theirs = (
        np.mean([cross_validate(samples, recipe).scores()["rmse"] for samples, _ in sets])
        for recipe in (Recipe(), FOREST)
    )
    report(
        "  below the augmented forest, by five folds",
        f"{1 - ours / theirs:.1%} ({ours:.3f}, {theirs:.3f})",
        "10%",
    )
    covered = [
        coverage(fresh.conductivity_w_mk, *fit_model(samples, Recipe()).predict_interval(fresh.inputs)[1:])
        for samples, fresh in sets
    ]
    report(
        "Default: fresh samples inside the 90% interval",
        f"{np.mean(covered):.1%} ({min(covered):.0%}-{max(covered):.0%})",
    )


def leak():
    """What augmenting before the split claims where there is nothing to learn."""
    random, samples, claimed, honest = np.random.default_rng(0), example_samples(), [], []
    for _ in range(5):
        values = samples.values.assign(conductivity_w_mk=random.permutation(samples.conductivity_w_mk))
        shuffled = replace(samples, values=values)
        made = augment(shuffled).samples
        train, test = map(made.take, np.split(random.permutation(150), [105]))
        predicted = fit_model(train, Recipe("random-forest")).predict(test.inputs)
        claimed.append(regression_scores(test.conductivity_w_mk, predicted)["r2"])
        honest.append(cross_validate(shuffled, FOREST).scores()["r2"])
    report(
        "Forest R², shuffled target: augmented before, after the split",
        f"{np.mean(claimed):.2f}, {np.mean(honest):.2f}",
    )


def in_python(count, rows, target):
    samples, inputs, las = rocks(cracked, 50, count), example_log(rows), example_las(rows)
    seconds = []
    for name, study in (
        ("default", Study(samples)),
        ("augmented forest", Study(samples, "random-forest", True)),
    ):
        with timed(
            f"Python, {count} samples: {name}, fit and scores", target("2 s") * (name == "default")
        ) as scoring:
            study.held_out()
            model = fit_model(samples, study.recipe)
        with timed(f"Python, {rows:,} rows: {name}, predict alone") as predicting:
            model.predict(inputs)
        seconds.append([scoring.seconds, predicting.seconds])
    scoring, predicting = np.divide(seconds[1], seconds[0])
    report("  times the forest's speed: fit and scores, predict", f"{scoring:.1f}, {predicting:.1f}", "2")
    with timed(f"Python, {rows:,}-row LAS: read, predict, average", target("2 s, 1 GB")):
        for_log(Study(samples), read_las(las, "well.las"))
    with timed(f"Python, {count} samples: the whole comparison", target("15 s")):
        Study(rocks(cracked, 51, count)).compare()


def by_command(count, rows, target, folder):
    lab, log = folder / f"lab-{count}.csv", folder / f"well-{rows}.las"
    lab_table(rocks(cracked, 52, count)).to_csv(lab, index=False)
    log.write_bytes(example_las(rows))
    time_command(
        f"Command, {count} samples: fit and scores", "conductivity", lab, "--json", target=target("2 s")
    )
    forest = ("--model", "random-forest", "--augment")
    time_command(f"Command, {count} samples: augmented forest", "conductivity", lab, "--json", *forest)
    time_command(
        f"Command, {count} samples: the whole comparison",
        "conductivity",
        lab,
        "--compare",
        "--seed",
        1,
        target=target("15 s"),
    )
    predict = ("--predict", log, "-o", folder / "out.csv")
    time_command(
        f"Command, {rows:,}-row LAS to CSV", "conductivity", lab, *predict, target=target("2 s, 1 GB")
    )
    return lab, log


def on_page(page, server, lab, log, target):
    def step(what, goal, action, sign):
        with timed(f"Page, {what}", target(goal), server.process.pid):
            action()
            page.get_by_text(sign).first.wait_for()
        driver.settle(page)

    def press(name):
        return page.get_by_role("radio", name=name, exact=True).click

    driver.visit(page, "conductivity")
    driver.upload(page, "Lab samples", lab)
    step(f"{lab.name}: fit and scores", "2 s", press("Model"), "Held-out RMSE")
    step(f"{lab.name}: the whole comparison", "15 s", press("Compare models"), "Augmentation helped")
    driver.click(driver.click(page, "Predict"), "A well log")
    zone = page.get_by_test_id("stFileUploader").filter(has_text="LAS file").locator("input")
    step(f"{log.name}: upload to depth track", "2 s, 1 GB", lambda: zone.set_input_files(log), "Read PHIT")


if __name__ == "__main__":
    accuracy()
    leak()
    for count, rows, target in ((47, 100_000, str), (470, 1_000_000, lambda _: "")):
        in_python(count, rows, target)
        with tempfile.TemporaryDirectory() as folder:
            lab, log = by_command(count, rows, target, Path(folder))
            with driver.chromium() as browser, driver.Server(Path(folder) / "home") as server:
                page = driver.visit(driver.new_user(browser, server), "")
                page.set_default_timeout(300_000)
                on_page(page, server, lab, log, target)
