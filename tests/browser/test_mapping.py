import io
import re

import pandas as pd
from PIL import Image
from playwright.sync_api import expect

from core.wells.synthetic import SyntheticBasin
from tests.browser.driver import choose, click, download, new_user, settle, upload, visit

READINGS = SyntheticBasin(seed=1, wells=120, logs=0).readings.iloc[:, :5]


def as_file(table, name="wells.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}


def test_a_bad_file_loses_nothing_and_readings_are_excluded_from_the_plot(page):
    upload(visit(page, "wells"), "Add well files", as_file(READINGS))
    upload(page, "Add well files", {"name": "**x**.csv", "mimeType": "text/csv", "buffer": b"\0\1\2"})
    expect(page.get_by_test_id("stAlert")).to_contain_text("**x**.csv is not a table")
    expect(page.get_by_text("120 readings from 120 wells in use")).to_be_visible()

    plot = page.get_by_test_id("stPlotlyChart").nth(1).locator(".nsewdrag").bounding_box()
    page.mouse.move(plot["x"] + 3, plot["y"] + plot["height"] / 2)
    page.mouse.down()
    page.mouse.move(plot["x"] + plot["width"] - 3, plot["y"] + plot["height"] - 2, steps=4)
    page.mouse.up()
    page.get_by_role("button", name=re.compile(r"Exclude \d+ readings")).click()
    expect(page.get_by_text(re.compile(r"[1-9]\d* excluded"))).to_be_visible()
    exported = download(settle(page), page.get_by_role("button", name="Export readings"), "CSV")
    assert pd.read_csv(io.BytesIO(exported))["depth_m"].max() < 0.7 * READINGS["depth_m"].max()


def test_a_click_gives_a_profile_names_stay_text_and_nobody_else_sees_the_data(page, browser, server):
    name = "<img src=x> $a_b$"
    upload(visit(page, "wells"), "Add well files", as_file(READINGS.assign(well=name + READINGS["well"])))
    choose(page, "Correction", "Harrison")
    visit(page, "temperature_maps")
    title = page.get_by_test_id("stPlotlyChart").locator(".gtitle").first
    hottest = title.text_content()
    page.get_by_test_id("stDeckGlJsonChart").hover()
    expect(page.locator(".deck-tooltip")).to_contain_text("°C")
    page.get_by_test_id("stDeckGlJsonChart").click(delay=30)
    expect(title).not_to_have_text(hottest)
    settle(page).get_by_test_id("stPlotlyChart").locator(".points path").first.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text(name)
    assert not page.locator("img[src=x]").count()
    assert (
        Image.open(io.BytesIO(download(page, page.get_by_role("button", name="Export map"), "PNG"))).width
        > 2000
    )

    stranger = visit(new_user(browser, server), "wells")
    expect(stranger.get_by_text("Synthetic example")).to_be_visible()
    stranger.context.close()


def test_a_job_survives_a_page_change_and_can_be_cancelled(page):
    click(visit(page, "temperature_maps"), "Model scores")
    page.get_by_role("button", name="Score the models").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Temperature maps").first.click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled: comparing.")).to_be_visible()
    expect(page.get_by_role("button", name="Score the models")).to_be_visible()


def test_the_online_map_says_when_it_cannot_load(page):
    click(visit(page, "temperature_maps"), "View")
    assert not page.outside
    page.get_by_text("Street (online)").click()
    expect(page.frame_locator("iframe").get_by_text("needs the internet")).to_be_visible()
    assert any("leaflet" in url for url in page.outside)
    page.outside.clear()


def test_the_chart_scripts_come_with_the_page(page):
    links = re.findall("<(.*?)>", page.goto("/temperature_maps").headers["link"])
    assert len(links) == 2
    assert all("javascript" in page.request.get(link).headers["content-type"] for link in links)
