"""The rock model: solver, network, command and editor, at the usual size and at ten times the cells."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.section import predict_section, solve_section
from core.section.document import section_json
from core.section.network.dataset import column_temperatures_c, paper_medium
from core.section.network.surrogate import first_guess_c, shipped_surrogate
from core.section.presets import presets
from tests.benchmarks.measure import report, time_command, timed
from tests.browser.driver import Server, chromium, new_user, settle, type_in, visit
from tests.section import unseen
from tests.section.canvas import Canvas
from tests.section.references import finite_elements, time_stepping

TEN_TIMES = 506  # cells a side
UNSEEN_MODELS = 100

# From the mouse's release to the frame after the isotherms have changed.
START_STOPWATCH = """lines => {
    const before = lines.innerHTML;
    window.addEventListener('pointerup', event => (window.released = event.timeStamp), {once: true});
    window.latency = new Promise(done => new MutationObserver((_, observer) => {
        if (!lines.innerHTML || lines.innerHTML === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - window.released)));
    }).observe(lines, {childList: true}));
}"""


def median_seconds(work, models):
    seconds = []
    for model in models:
        start = time.perf_counter()
        work(*model)
        seconds.append(time.perf_counter() - start)
    return float(np.median(seconds))


def solver():
    models = [unseen.drawn(seed) for seed in range(5)]
    worst_c = max(np.abs(solve_section(*model) - time_stepping(*model)).max() for model in models)
    report("Solver against converged time stepping, worst cell of 5 models", f"{worst_c:.4f} °C", "0.1 °C")
    apart_c = np.abs([solve_section(*model) - finite_elements(*model) for model in models])
    report("Solver against scikit-fem: mean, worst cell", f"{apart_c.mean():.2f}, {apart_c.max():.1f} °C")
    ours_s, theirs_s = (median_seconds(work, models * 2) for work in (solve_section, finite_elements))
    report("Solver and scikit-fem (200 steps) at 160 × 160", f"{ours_s:.3f} and {theirs_s:.2f} s")
    report("  times faster", f"{theirs_s / ours_s:.1f}", "10")
    with timed("solve_section at 640 × 640", "2,000 MB"):
        solve_section(*models[0].repeat(4, 1).repeat(4, 2))


def network():
    for name, make in (("drawn sections", unseen.drawn), ("mosaics", unseen.mosaic)):
        errors_c, unfiltered_c, baseline_c = [], [], []
        for model in map(make, range(UNSEEN_MODELS)):
            truth_c = solve_section(*model)
            errors_c.append(np.abs(predict_section(*model) - truth_c))
            unfiltered_c.append(np.abs(shipped_surrogate().predict(*model, filtered=False) - truth_c))
            baseline_c.append(
                np.abs(first_guess_c(column_temperatures_c(paper_medium(model))) - truth_c).mean()
            )
        worst_c = np.max(errors_c, (1, 2))
        report(
            f"Shipped network on {UNSEEN_MODELS} {name}: mean error", f"{np.mean(errors_c):.2f} °C", "1.5 °C"
        )
        report("  models whose worst cell is within 10 °C", f"{np.mean(worst_c <= 10):.0%}", "80%")
        report("  the worst cell of all", f"{worst_c.max():.0f} °C")
        within = np.mean(np.max(unfiltered_c, (1, 2)) <= 10)
        report("  without the seam filter", f"{np.mean(unfiltered_c):.2f} °C, {within:.0%}")
        report("  mean error of the blurred 1D columns alone", f"{np.mean(baseline_c):.1f} °C")
    halves = np.ones((3, 160, 160)) * np.array([1, 2_500, 900])[:, None, None]
    halves[0, :, 80:] = 8
    apart_c = np.abs(predict_section(*halves) - solve_section(*halves))
    report("  on 1 beside 8 W/m·K: mean, worst cell", f"{apart_c.mean():.1f}, {apart_c.max():.0f} °C")
    report("predict_section", f"{median_seconds(predict_section, [unseen.drawn(0)] * 5):.3f} s")


def command(folder):
    for cells in (160, TEN_TIMES):
        model = folder / "model.json"
        model.write_text(section_json(replace(presets()["horst"], rows=cells, columns=cells)), "utf-8")
        for kind in ("png", "csv"):
            time_command(
                f"hotrock section, {cells} × {cells}, .{kind}", "section", model, "-o", folder / f"out.{kind}"
            )
    weights = folder / "quick.safetensors"
    time_command(
        "hotrock section --train quick", "section", "--train", "quick", "-o", weights, target="120 s"
    )


def drag_seconds(canvas, drags):
    seconds = []
    for number in range(drags):
        canvas.root.locator(".isotherms").evaluate(START_STOPWATCH)
        canvas.hold_and_move(*[(5.8, 8.25), (3.8, 8.25)][:: -1 if number % 2 else 1])
        canvas.page.mouse.up()
        seconds.append(canvas.page.evaluate("window.latency") / 1000)
        settle(canvas.page)
    return f"{np.median(seconds):.2f} s, at worst {max(seconds):.2f}"


def editor():
    with Server(os.environ["HOTROCK_HOME"]) as server, chromium() as browser:
        page = visit(new_user(browser, server), "rock_model")
        canvas = Canvas(settle(page))
        report("Mouse release to new isotherms, 160 × 160", drag_seconds(canvas, 10), "0.5 s")
        page.get_by_text("Size and grid").click()
        for label in ("Rows of cells", "Columns of cells"):
            type_in(page, label, TEN_TIMES)
        report(f"Mouse release to new isotherms, {TEN_TIMES} × {TEN_TIMES}", drag_seconds(canvas, 4))


if __name__ == "__main__":
    solver()
    network()
    with tempfile.TemporaryDirectory() as scratch:
        command(Path(scratch))
    editor()
