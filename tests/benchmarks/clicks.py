"""Every part of every page, and its commonest controls: from the click until the page is drawn."""

import os
import sys

import numpy as np

from tests.benchmarks.measure import report
from tests.browser.driver import Server, chromium, new_user, settle, visit

# The page has answered when its script has ended, and is drawn when the browser's last long task has.
STOPWATCH = """
window.clock = {};
for (const kind of ['pointerup', 'keydown'])
    addEventListener(kind, event => (clock.start = event.timeStamp), true);
const state = 'data-test-script-state';
new MutationObserver(() => (clock.drawn = clock.answered = performance.now()))
    .observe(document, {subtree: true, attributeFilter: [state]});
new PerformanceObserver(tasks => tasks.getEntries().forEach(task =>
    (clock.drawn = Math.max(clock.drawn, task.startTime + task.duration)))).observe({type: 'longtask'});
"""

# For each page, its parts; and the sliders and number boxes to nudge in a part.
PARTS = {
    "wells": ["Corrections", "Screening", "Logs", "Rejected rows", "Files", "Overview"],
    "temperature_maps": ["3D", "Section", "Model scores", "Log check", "Map"],
    "shallow_3d": ["Volume", "Maps", "Scores", "Network search", "Swarm", "Boreholes", "Surfaces"],
    "rock_model": ["Results", "Virtual wells", "Measured logs", "Rocks", "Network", "Train", "Draw"],
    "reservoirs": ["2 · Cluster", "3 · Tune", "4 · Classify", "1 · Data"],
    "conductivity": ["Model", "Augmentation", "Compare models", "Predict", "Samples"],
    "prospects": ["One prospect", "Heat and power", "Next measurement", "Report and files", "Ranking"],
}
SLIDERS = {
    ("temperature_maps", "Map"): "Depth (m)",
    ("temperature_maps", "Section"): "Depth (m)",
    ("shallow_3d", "Surfaces"): "Vertical exaggeration",
    ("shallow_3d", "Maps"): "Depth (m)",
    ("prospects", "Ranking"): "Confidence (%)",
}


def seconds(page, action):
    action()
    page.wait_for_timeout(200)
    clock = settle(page).evaluate("clock")
    return np.maximum([clock["answered"] - clock["start"], clock["drawn"] - clock["start"]], 0) / 1000


def time_page(page, name):
    def show(part):
        return seconds(
            page, page.get_by_test_id("stMain").get_by_role("radio", name=part, exact=True).first.click
        )

    first = {part: show(part) for part in PARTS[name]}
    taken = {}
    for part in PARTS[name]:
        taken[part] = show(part)
        if label := SLIDERS.get((name, part)):
            slider = page.get_by_role("slider", name=label)
            nudges = [seconds(page, lambda slider=slider: slider.press("ArrowLeft")) for _ in range(3)]
            taken[f"{part}, {label}"] = np.median(nudges, axis=0)
    taken["°F and feet"] = np.mean(
        [seconds(page, page.get_by_text("°F and feet").click) for _ in range(2)], axis=0
    )
    for what, (answered_s, drawn_s) in taken.items():
        at_first = f"; {first[what][1]:.1f} s the first time" if what in first else ""
        report(f"{name}: {what}", f"{answered_s:.2f} s, drawn in {drawn_s:.2f} s{at_first}", "0.5 s")


with chromium() as browser, Server(os.environ["HOTROCK_HOME"]) as server:
    for name in sys.argv[1:] or PARTS:
        page = new_user(browser, server, watched=False)
        page.add_init_script(STOPWATCH)
        time_page(visit(page, name), name)
        page.context.close()
