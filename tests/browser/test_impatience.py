"""People click on before a page has answered. What they typed or dropped must hold."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import click, download_by, settle, visit

HOLD_ANSWERS = """
const listen = WebSocket.prototype.addEventListener;
WebSocket.prototype.addEventListener = function (type, hear, options) {
    listen.call(this, type, event => (window.held ? held.push(() => hear(event)) : hear(event)), options);
};
"""


def switch(page, name):
    return page.get_by_role("switch", name=name)


def flip_both(page, first, second):
    """On the Rock model, the second before the browser has heard the answer to the first."""
    page.add_init_script(HOLD_ANSWERS)
    visit(page, "rock_model").evaluate("window.held = []")
    for name in (first, second):
        switch(page, name).evaluate("box => box.click()")
        page.wait_for_timeout(1500)
    page.evaluate("() => { const answers = held; held = null; answers.forEach(hear => hear()); }")
    settle(page)
    expect(switch(page, first)).to_be_checked()
    expect(switch(page, second)).to_be_checked()


def test_a_click_just_after_the_unit_switch_leaves_the_numbers_alone(page):
    flip_both(page, "°F and feet", "Heat-flow arrows")
    expect(page.get_by_label("Surface temperature (°F)")).to_have_value("68")


def test_a_click_just_after_an_example_is_first_edited_keeps_it_open(page):
    flip_both(page, "Heat production", "Heat-flow arrows")
    expect(page.get_by_role("combobox", name="Section")).to_have_value("Granite under a cap rock (edited)")


def test_a_download_holds_what_was_typed_without_enter(page):
    click(visit(page, "prospects"), "Report and files")
    page.get_by_label("Deepest you would drill (m)").fill("2100")
    table = pd.read_csv(io.BytesIO(download_by(page, "CSV")), encoding="utf-8-sig")
    assert set(table["drilling_depth_m"]) == {2100}


def test_a_typed_comma_is_a_decimal_mark_unless_it_parts_thousands(page):
    visit(page, "rock_model")
    for label, typed, meant in (("Surface", "8,5", "8.5"), ("Basal", "1,050", "1050")):
        box = page.get_by_label(f"{label} temperature (°C)")
        box.select_text()
        box.press_sequentially(typed)
        box.press("Enter")
        settle(page).reload()
        expect(box).to_have_value(meant)


def test_a_page_cannot_be_left_while_its_file_is_on_the_way(page):
    zone = visit(page, "conductivity").get_by_test_id("stFileUploader").filter(has_text="Lab samples")
    held, home = [], page.get_by_role("link", name="Home")
    page.route("**/upload_file/**", lambda route: held.append(route), times=1)
    with page.expect_request("**/upload_file/**"):
        zone.locator("input").set_input_files({"name": "lab.csv", "mimeType": "text/csv", "buffer": b"a\n1"})
    expect(home).to_have_css("pointer-events", "none")
    held[0].continue_()
    expect(page.get_by_text("Remove lab.csv")).to_be_visible()
    expect(home).to_have_css("pointer-events", "auto")


def test_a_click_while_an_upload_is_being_read_loses_neither(page):
    zone = visit(page, "conductivity").get_by_test_id("stFileUploader").filter(has_text="Lab samples")
    slow_to_read = {"name": "big.csv", "mimeType": "text/csv", "buffer": b"a,b,c\n" + b"1,2,3\n" * 900_000}
    with page.expect_response(lambda response: "upload_file" in response.url):
        zone.locator("input[type=file]").set_input_files(slow_to_read)
    feet = switch(page, "°F and feet")
    feet.evaluate("box => setTimeout(() => box.click(), 100)")
    expect(page.get_by_text("Remove big.csv")).to_be_attached()
    settle(page).reload()
    expect(page.get_by_text("Remove big.csv")).to_be_attached()
    expect(feet).to_be_checked()
