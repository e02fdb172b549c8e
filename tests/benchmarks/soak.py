"""Memory over 200 uploads and refits, through the pages' own scripts."""

import logging

import psutil

from core.wells.synthetic import SyntheticBasin
from tests.app.driver import open_page, saved_project, settle
from tests.benchmarks.measure import report

logging.disable(logging.WARNING)
app = open_page("temperature_maps")
for round_number in range(1, 201):
    project = saved_project()
    digest = project.put_file(SyntheticBasin(round_number, 300).readings.to_csv(index=False).encode())
    project.set(
        "wells.files",
        [{"name": "wells.csv", "digest": digest, "las": False, "options": {}, "correction": "none"}],
    )
    assert not settle(app).error
    if round_number in (10, 50, 100, 200):
        report(
            f"Memory after {round_number} uploads and refits",
            f"{psutil.Process().memory_info().rss / 2**20:,.0f} MB",
            "bounded",
        )
