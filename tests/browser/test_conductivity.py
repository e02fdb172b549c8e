import io

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import click, download, settle, upload, visit
from tests.conductivity.laws import example_las, geometric, lab_table, rocks


def test_from_lab_samples_to_a_log_and_its_export(page, tmp_path):
    table = lab_table(rocks(geometric, 0))
    table.to_csv(tmp_path / "lab.csv", index=False)
    (tmp_path / "well.las").write_bytes(example_las())

    upload(visit(page, "conductivity"), "Lab samples", tmp_path / "lab.csv")
    upload(click(click(page, "Predict"), "A well log"), "LAS file", tmp_path / "well.las")
    page.reload()
    expect(settle(page).get_by_text("Read PHIT as porosity")).to_be_visible()
    expect(page.get_by_text("Synthetic example")).to_have_count(0)
    expect(page.locator(".legendtext", has_text="Harmonic mean")).to_be_visible()

    means = pd.read_csv(io.BytesIO(download(page, page.get_by_role("button", name="Export").nth(1), "CSV")))
    assert list(means["top_m"][:3]) == [302.5, 302.5, 400]
    click(page, "Make it a rock type")
    expect(page.get_by_text(f"rock type of {means['conductivity_w_mk'][0]:.2f} W/m·K")).to_be_visible()
