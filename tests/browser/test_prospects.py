import io

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import click, download_by, settle, type_in, visit


def test_from_a_target_to_the_report(page):
    visit(page, "prospects")
    expect(page.get_by_text("3 prospects reach 80 °C at 2,000 m")).to_be_visible()
    type_in(page, "Temperature wanted (°C)", 92)
    page.reload()
    expect(settle(page).get_by_text("2 prospects reach 92 °C at 2,000 m")).to_be_visible()
    table = pd.read_csv(io.BytesIO(download_by(click(page, "Report and files"), "CSV")))
    assert table[["rank", "target_c", "data"]].to_numpy().tolist() == [
        [1, 92, "synthetic"],
        [2, 92, "synthetic"],
    ]
    click(page, "Write the report")
    assert download_by(page, "Download the report").startswith(b"%PDF")
