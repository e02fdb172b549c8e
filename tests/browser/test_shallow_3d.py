from playwright.sync_api import expect

from core.tables import csv_text
from core.temperature.shallow.example import SyntheticRegion
from tests.browser.driver import download, upload, visit


def test_a_table_becomes_a_3d_view_that_survives_a_reload_and_exports(page):
    page.goto("/shallow_3d")
    table = csv_text(SyntheticRegion(40).table()).encode()
    upload(page, "Borehole table", {"name": "<b>holes.csv", "mimeType": "text/csv", "buffer": table})
    visit(page, "shallow_3d")
    expect(page.get_by_text("<b>holes.csv; 40 boreholes")).to_be_visible()
    expect(page.get_by_text("180 m (extrapolated)")).to_be_visible()
    assert download(page, page.get_by_role("button", name="Export"), "PNG").startswith(b"\x89PNG")
