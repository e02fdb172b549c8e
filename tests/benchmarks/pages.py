"""First pictures and clicks in a real browser, alone and with five people on one server."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from core.wells.synthetic import SyntheticBasin
from pages.widgets.studies import HOME, STUDIES
from tests.benchmarks.measure import REAL_DATA, report, timed
from tests.browser.driver import Server, chromium, click, new_user, settle, visit

# Timed in the page, as Playwright looks only twice a second. A WebGL canvas counts once it has been drawn on.
FIRST_PICTURE = """
const picture = () => document.querySelector('.main-svg :is(.trace, .hm), [data-testid=stImage] img')
    ?? document.querySelector('[data-testid=stBidiComponentIsolated]')?.shadowRoot
        ?.querySelector('.isotherms path');
window.painted = false;
for (const context of [WebGLRenderingContext, WebGL2RenderingContext])
    for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElements']) {
        const draw = context.prototype[name];
        if (draw) context.prototype[name] = function () {
            painted = this.canvas;
            draw.apply(this, arguments);
        };
    }
window.frame = () => new Promise(requestAnimationFrame);
window.firstPicture = (async () => {
    while (!picture() && !painted && performance.now() < 60000) await frame();
    await frame();
    await frame();
    return performance.now() / 1000;
})();
"""
folder = Path(tempfile.mkdtemp(dir=os.environ.get("HOTROCK_HOME")))


def seconds_until(page, action, text):
    start = time.perf_counter()
    action()
    page.wait_for_function(
        "text => document.querySelector('[data-testid=stMain]').textContent.includes(text)",
        arg=text,
        polling=10,
    )
    return time.perf_counter() - start


def first_picture_s(browser, server, name):
    page = new_user(browser, server, watched=False)
    page.add_init_script(FIRST_PICTURE)
    page.goto("/" if name == "home" else f"/{name}")
    taken = page.evaluate("firstPicture")
    settle(page).context.close()
    return taken


def upload_and_map(page, path):
    """Until the map is drawn, for a user who goes on as soon as the link is there."""
    page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(path)
    page.wait_for_function("document.querySelector('[role=combobox][aria-label=Correction]')")
    page.get_by_role("link", name="Map them").dispatch_event("click")
    page.wait_for_function("painted.closest?.('[data-testid=stDeckGlJsonChart]')")
    page.evaluate("frame().then(frame)")


def depth_changes_s(page, count=6, first_m=3000):
    slider = page.get_by_role("slider", name="Depth (m)")
    taken = []
    for step in range(1, count + 1):
        taken.append(
            seconds_until(
                page, lambda: slider.press("ArrowRight"), f"Temperature at {first_m + 50 * step:,} m"
            )
        )
        settle(page)
    return taken


with chromium() as browser:
    for study in (HOME, *STUDIES):
        with Server(folder / study.name) as server:
            cold_s, *warm_s = (first_picture_s(browser, server, study.name) for _ in range(4))
        report(
            f"First picture, {study.title}",
            f"{cold_s:.1f} s cold, {np.median(warm_s):.1f} s warm",
            "8 s, 3 s",
        )

    usual, large = REAL_DATA / "wells/cornell_data.csv", folder / "large.csv"
    SyntheticBasin(seed=5, wells=90_000, width_km=600).readings.to_csv(large, index=False)
    with Server(folder / "mapping") as server:
        first_picture_s(browser, server, "temperature_maps")
        for path in filter(Path.exists, (usual, large)):
            page = new_user(browser, server, watched=False)
            page.add_init_script(FIRST_PICTURE)
            visit(page, "wells")
            with timed(
                f"{path.name}: upload to first map", "5 s, 1 GB for the usual size", server.process.pid
            ):
                upload_and_map(page, path)
            report(
                "  a change of depth (median)", f"{np.median(depth_changes_s(settle(page))):.2f} s", "0.5 s"
            )
            for layer, title in (
                ("Gradient", "Gradient from"),
                ("Uncertainty (interval width)", "Width of the"),
            ):
                page.get_by_role("combobox", name="Layer", exact=True).click()
                taken_s = seconds_until(page, page.get_by_role("option", name=layer, exact=True).click, title)
                report(f"  a change of layer to {layer}", f"{taken_s:.2f} s", "0.5 s")
                settle(page)
            click(page, "Model scores")
            with timed("  scoring seven models", pid=server.process.pid):
                click(page, "Score the models")
            page.context.close()

        trainer, *others = (visit(new_user(browser, server), "temperature_maps") for _ in range(5))
        click(trainer, "Model scores").get_by_role("button", name="Score the models").click()
        taken = [depth_changes_s(page, 1)[0] for page in others]
        assert trainer.get_by_role("button", name="Cancel").is_visible(), "training ended too early to tell"
        report("Five people, one training: the others' slowest click", f"{max(taken):.2f} s", "2 s")
        report("  server memory", f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:,.0f} MB")
