import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from core.wells.corrections import harrison_c
from core.wells.synthetic import SyntheticBasin
from tests.browser.driver import (
    Server,
    choose,
    click,
    download,
    download_by,
    new_user,
    settle,
    type_in,
    upload,
    visit,
)
from tests.section.canvas import Canvas


def survey_file():
    """The synthetic basin as a state survey would give it: raw, and in feet and °F."""
    readings = SyntheticBasin(wells=700, logs=0).readings
    raw_c = readings["temperature_c"] - harrison_c(readings["depth_m"].to_numpy())
    table = readings[["well", "longitude", "latitude"]].assign(
        depth=readings["depth_m"] / 0.3048, BHT_F=1.8 * raw_c + 32
    )
    return {"name": "survey.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}


def assert_the_work_is_there(page, drawn_c, finding):
    expect(visit(page, "prospects").get_by_text(finding)).to_be_visible()
    assert Canvas(visit(page, "rock_model")).temperature_at(5, 1.5) == pytest.approx(drawn_c)
    expect(visit(page, "wells").get_by_role("combobox", name="Correction", exact=True)).to_have_value(
        "Harrison"
    )


def test_from_a_table_to_a_report_and_back_after_a_kill(browser, tmp_path):
    with Server(tmp_path) as server:
        page = new_user(browser, server)
        upload(visit(page, "wells"), "Add well files", survey_file())
        choose(page, "Depth unit", "ft")
        choose(page, "Correction", "Harrison")

        page.get_by_role("link", name="Map them").click()
        expect(page.get_by_text("700 readings from 700 wells; Harrison correction")).to_be_visible()
        assert (
            Image.open(
                io.BytesIO(download(settle(page), page.get_by_role("button", name="Export map"), "PNG"))
            ).width
            > 2000
        )

        canvas = Canvas(visit(page, "rock_model"))
        click(page, "New")
        bare_c = canvas.temperature_at(5, 1.5)
        canvas.press("Layer")
        canvas.drag((0, 1), (10, 1))
        drawn_c = canvas.temperature_at(5, 1.5)
        assert drawn_c > bare_c + 5

        click(visit(page, "reservoirs"), "4 · Classify")
        expect(page.get_by_test_id("stDataFrame").first).to_be_visible()

        type_in(visit(page, "prospects"), "Temperature wanted (°C)", 78)
        finding = "3 prospects reach 78 °C at 2,000 m"
        expect(page.get_by_text(finding)).to_be_visible()
        click(click(page, "Report and files"), "Write the report")
        assert download_by(page, "Download the report").startswith(b"%PDF")
        click(page, "Ranking")

        server.restart()
        assert_the_work_is_there(page, drawn_c, finding)
        archive = download_by(click(page, "Untitled project"), "Download project")

        colleague = click(visit(new_user(browser, server), "wells"), "Untitled project")
        upload(
            colleague,
            "Open a downloaded project",
            {"name": "a.hotrock", "mimeType": "application/zip", "buffer": archive},
        )
        assert_the_work_is_there(colleague, drawn_c, finding)
        for person in (page, colleague):
            assert not person.outside
            person.context.close()
