import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from core.tables import csv_text
from core.temperature.shallow.example import SyntheticRegion
from tests.browser.driver import download, download_by, upload, visit


def test_a_table_becomes_a_3d_view_that_survives_a_reload_and_exports(page):
    visit(page, "shallow_3d")
    table = csv_text(SyntheticRegion(40).table()).encode()
    upload(page, "Borehole table", {"name": "<b>holes.csv", "mimeType": "text/csv", "buffer": table})
    visit(page, "shallow_3d")
    expect(page.get_by_text("<b>holes.csv; 40 boreholes")).to_be_visible()
    expect(page.get_by_text("180 m (extrapolated)", exact=True)).to_be_visible()
    assert download(page, page.get_by_role("button", name="Export"), "PNG").startswith(b"\x89PNG")


def test_the_viewpoint_holds_when_a_setting_changes(page):
    scene = visit(page, "shallow_3d").locator(".scene")
    scene.locator("canvas").first.wait_for()
    usual = scene.evaluate("plot => plot.layout.scene.camera.eye")
    scene.evaluate("plot => Plotly.relayout(plot, {'scene.camera.eye': {x: 2, y: 1, z: 1}}).then(() => 0)")
    page.get_by_text("Colour by uncertainty").click()
    expect(scene).to_contain_text("Interval width under the terrain")
    assert scene.evaluate("plot => plot.layout.scene.camera.eye") == approx({"x": 2, "y": 1, "z": 1}) != usual
    saved = Image.open(io.BytesIO(download_by(page, "Save this view")))
    assert saved.width == 2500
    assert np.ptp(saved.convert("RGB").getpixel((1200, 800))) > 20  # the middle is on a coloured surface
