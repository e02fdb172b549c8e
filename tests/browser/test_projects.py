from playwright.sync_api import expect

from tests.browser.driver import click, download_by, settle, upload, visit


def test_a_project_and_its_namesake_stay_apart(page):
    visit(page, "rock_model").get_by_text("°F and feet").click()
    saved = download_by(click(settle(page), "Untitled project"), "Download project")
    upload(
        page,
        "Open a downloaded project",
        {"name": "a.hotrock", "mimeType": "application/zip", "buffer": saved},
    )
    page.keyboard.press("Escape")
    page.get_by_text("°F and feet").click()
    click(click(settle(page), "Rocks"), "Draw")
    switch = page.get_by_role("switch", name="°F and feet")
    expect(switch).not_to_be_checked()
    click(page, "Untitled project").get_by_role("combobox", name="Switch to").click()
    assert sorted(page.get_by_role("option").all_inner_texts()) == [
        "Untitled project",
        "Untitled project [2]",
    ]
    page.get_by_role("option", selected=False).click()
    expect(switch).to_be_checked()
