"""Prospects: what is found in basins with a known truth, and how long it takes."""

import os
import tempfile
from pathlib import Path

import numpy as np
import shapely

from core.prospects import Target, assess, find_prospects
from core.render.prospects.report import Report, report_pdf
from core.temperature.mapping import map_temperatures
from core.wells.corrections import CorrectionPlan
from core.wells.gather import gather
from core.wells.sources import SourceOptions, sources_in
from core.wells.study import WellSettings, prepare
from core.wells.synthetic import SyntheticBasin
from tests.benchmarks.measure import REAL_DATA, report, time_command, timed
from tests.browser.driver import Server, chromium, click, new_user, settle, type_in, upload, visit
from tests.prospects.basins import RoughBasin, distances_km, map_of

CORNELL = REAL_DATA / "wells" / "cornell_data.csv"
SAMPLED_WELLS, SAMPLED_KM = 3, 10
CELLS = 9000


def true_c(basin, places, depth_m):
    if isinstance(basin, SyntheticBasin):
        return basin.temperature_c(places["longitude"], places["latitude"], depth_m)
    return basin.true_c(basin.plane.to_km(places["longitude"], places["latitude"]), depth_m)


def recovery(name, basins, target):
    """An anomaly is sampled if 3 wells lie within 10 km of its centre."""
    errors_km, false, held, above, truly_hot = [], 0, [], [], []
    for basin in basins:
        atlas = map_of(basin.readings, CELLS)
        assessment = assess(find_prospects(atlas, target))
        table = assessment.table().astype({"longitude": float, "latitude": float})
        apart_km = distances_km(basin.planted, table)
        sampled = (distances_km(basin.planted, atlas.grid.wells) < SAMPLED_KM).sum(axis=1) >= SAMPLED_WELLS
        errors_km += list(apart_km.min(axis=1, initial=np.inf)[sampled])
        false += (apart_km.min(axis=0, initial=np.inf) > 15).sum()
        peak_c = true_c(basin, table, target.depth_m)
        held += list((table["temperature_low_c"] <= peak_c) & (peak_c <= table["temperature_high_c"]))
        above += list(peak_c > table["temperature_high_c"])
        for ranked in assessment.ranked:
            inside = shapely.contains_xy(ranked.prospect.outline_km, *atlas.grid.points_km.T)
            truly_hot += list(
                true_c(basin, atlas.grid.places[inside], target.depth_m) >= target.temperature_c
            )
    if errors_km:
        found = np.less(errors_km, 6)
        report(f"{name}: sampled anomalies within 6 km", f"{found.sum()} of {len(found)}", "all")
        report(f"{name}: median error of the peak", f"{np.median(errors_km):.1f} km")
        report(f"{name}: truth inside the peak's 90% interval", f"{sum(held)} of {len(held)}")
        report(f"{name}: truth hotter than that interval", f"{sum(above)} of {len(above)}")
        report(f"{name}: outlined ground that truly meets the target", f"{np.mean(truly_hot):.0%}")
    report(f"{name}: false prospects in {len(basins)} basins", str(false), "0")


def accuracy():
    example, rough = Target(78, 2000), Target(98, 3000)
    recovery("example", [SyntheticBasin(seed) for seed in range(10, 14)], example)
    recovery("example, none planted", [SyntheticBasin(seed, anomalies=0) for seed in range(10, 12)], example)
    for wells, count in ((150, 8), (600, 8)):
        recovery(f"rough, {wells} wells", [RoughBasin(20 + seed, wells, 3) for seed in range(count)], rough)
    barren = [RoughBasin(40 + seed, wells, 0, 0.04) for seed in range(3) for wells in (60, 150, 600, 2000)]
    recovery("rough, none planted", barren, rough)


def python_speed(name, path, targets, goal=""):
    gathered = gather(sources_in([(path.name, path.read_bytes())], SourceOptions()))
    wells = prepare(gathered, WellSettings(CorrectionPlan("harrison" if path == CORNELL else "none")))
    atlas = map_temperatures(wells)
    for number, target in enumerate(targets):
        with timed(f"Python, {name}: {'a changed' if number else 'the first'} target", goal * bool(number)):
            assessment = assess(find_prospects(atlas, target))
            assessment.table()
    with timed(f"Python, {name}: report of {len(assessment.ranked)} prospects, less validation"):
        report_pdf(Report(assessment, "Not run."))


def page_speed(folder, files):
    with Server(folder / "server") as server, chromium() as browser:
        page, pid = visit(new_user(browser, server), "prospects"), server.process.pid
        for name, path, depth_m in files:
            settle(page).context.close()
            page = new_user(browser, server)
            upload(visit(page, "wells"), "", path)
            type_in(visit(page, "prospects"), "Deepest you would drill (m)", depth_m - 100)
            box = page.get_by_label("Deepest you would drill (m)", exact=True)
            box.fill(str(depth_m))
            with timed(f"page, {name}: a changed target", "1 s" * (path == CORNELL), pid):
                box.press("Enter")
                page.get_by_text(f"80 °C at {depth_m:,} m with").wait_for()
            click(settle(page), "Report and files")
            with timed(f"page, {name}: the report", "15 s, 1.5 GB" * (path == CORNELL), pid):
                page.get_by_role("button", name="Write the report").click()
                page.get_by_role("button", name="Download the report").wait_for(timeout=180_000)


def speed(folder):
    large = folder / "large.csv"
    SyntheticBasin(wells=90_000).readings.to_csv(large, index=False)
    files = [("90,000 wells", large, 2000)]
    if CORNELL.exists():
        files.insert(0, ("Cornell", CORNELL, 3000))
        options = "prospects", CORNELL, "--correction", "harrison", "--target", 80, "--depth", 2500, "-o"
        os.environ["HOTROCK_HOME"] = str(folder / "command")  # nothing cached
        time_command(
            "command, Cornell: the report from cold", *options, folder / "a.pdf", target="15 s, 1.5 GB"
        )
        time_command("command, Cornell: CSV, model cached", *options, folder / "a.csv")
        os.environ["HOTROCK_HOME"] = str(folder / "python")
        python_speed("Cornell", CORNELL, [Target(85, 2800), Target(80, 2500)], "1 s")
    options = "prospects", large, "--use", "heat", "--depth", 2000, "-o"
    time_command("command, 90,000 wells: the report from cold", *options, folder / "b.pdf")
    time_command("command, 90,000 wells: CSV, model cached", *options, "-")
    python_speed("90,000 wells", large, [Target(105, 3000), Target(80, 2000)])
    page_speed(folder, files)


if __name__ == "__main__":
    accuracy()
    with tempfile.TemporaryDirectory() as scratch:
        speed(Path(scratch))
