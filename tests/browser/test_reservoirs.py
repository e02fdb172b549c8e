import io

import pandas as pd
from playwright.sync_api import expect

from core.tables import csv_text
from tests.browser.driver import click, download, settle, upload, visit
from tests.reservoirs.tables import labelled_example


def exported_answers(page):
    menu = page.get_by_role("button", name="Export").first
    return pd.read_csv(io.BytesIO(download(page, menu, "CSV")), encoding="utf-8-sig")


def test_upload_type_a_reservoir_reload_and_export(page):
    visit(page, "reservoirs")
    content = csv_text(labelled_example(seed=1)).encode()
    upload(page, "Your reservoirs", {"name": "basin.csv", "mimeType": "text/csv", "buffer": content})
    expect(page.get_by_text("102 reservoirs and 8 features from basin.csv")).to_be_visible()

    click(page, "4 · Classify")
    grid, gradient = page.get_by_test_id("stDataFrame").first, {"x": 330, "y": 50}
    grid.hover(position=gradient)
    settle(page)  # the grid is a canvas, and learns of the pointer a frame later
    grid.click(position=gradient, delay=100)
    settle(page)
    page.keyboard.press("Enter")
    page.locator(".gdg-input").select_text()
    page.locator(".gdg-input").press_sequentially("300,5")
    settle(page).keyboard.press("Enter")
    expect(page.get_by_text("Unlike any in training: 1 reservoir")).to_be_visible()

    page.reload()
    answer = exported_answers(settle(page)).iloc[0]
    assert answer["Geothermal gradient (°C/km)"] == 300.5
    assert answer["Unlike any in training"] == "Geothermal gradient is far above the training range"
