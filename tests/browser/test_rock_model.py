"""The editor, driven with the real mouse."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import choose, click, download, settle, upload, visit
from tests.section.canvas import Canvas


@pytest.fixture
def canvas(page):
    return Canvas(visit(page, "rock_model"))


def test_a_drawing_bends_the_isotherms_as_physics_says_and_survives_a_reload(page, canvas):
    click(page, "New")  # sandstone, 10 × 6 km, with 60 mW/m² from below
    plain_c = 10 + (0.06 + 0.9e-6 * 6000) * 1500 / 3 - 0.9e-6 * 1500**2 / 6
    assert canvas.temperature_at(5, 1.5) == pytest.approx(plain_c, abs=1)

    canvas.press("Layer")
    canvas.drag((0, 1), (10, 1))  # shale, a blanket
    over_dome, beside, under_dome = (canvas.temperature_at(*at) for at in [(5, 1.8), (0.3, 1.8), (5, 5.5)])
    assert over_dome == beside > plain_c + 10

    canvas.press("Body")
    canvas.field("rock").select_option("Rock salt")
    for corner in [(4, 2), (6, 2), (6, 5.2), (4, 5.2), (4, 2)]:
        canvas.click(*corner)
    # A salt dome draws heat upward: it warms its roof and cools its root.
    assert canvas.temperature_at(5, 1.8) > canvas.temperature_at(0.3, 1.8) + 4
    assert canvas.temperature_at(5, 5.5) < under_dome - 15

    canvas.drag((5, 3.5), (8, 3.5))
    assert canvas.temperature_at(8, 1.8) > canvas.temperature_at(5, 1.8) + 3
    moved = canvas.vertices()
    assert moved == pytest.approx(np.array([(7, 2), (9, 2), (9, 5.2), (7, 5.2)]), abs=0.06)

    isotherms = canvas.isotherms()
    page.reload()
    settle(page)
    canvas.select("Body 1")
    assert canvas.vertices() == pytest.approx(moved)
    assert canvas.isotherms() == isotherms
    saved = json.loads(download(page, page.get_by_role("button", name="Export"), "JSON"))
    assert [shape["rock"] for shape in saved["shapes"]] == ["Shale", "Rock salt"]


def test_vertices_can_be_moved_inserted_deleted_typed_and_undone(page, canvas):
    canvas.click(5.8, 8.25)  # on the west channel
    expect(canvas.field("name")).to_have_value("West channel")
    canvas.drag((4.6, 4.2), (2, 4))
    canvas.drag((4.1, 6.8), (3, 8))  # the dot between the two vertices
    assert canvas.vertices().tolist() == [[6.2, 9.6], [3, 8], [2, 4]]
    page.mouse.dblclick(*canvas.pixel(3, 8))
    assert canvas.vertices().tolist() == [[6.2, 9.6], [2, 4]]
    canvas.drag((2, 4), (3.9, 3.8))  # snaps to a vertex of the gneiss
    assert canvas.vertices().tolist() == [[6.2, 9.6], [4, 3.9]]

    canvas.type_vertices("1, 2, 3")
    expect(page.locator(".problem")).to_contain_text("Line 1 needs a distance and a depth")
    canvas.type_vertices("1\t2\n3.5, 12")
    for keys in ("Control+z", "Control+z", "Control+z", "Control+Shift+z"):  # faster than Python answers
        page.keyboard.press(keys)
    canvas.select("West channel")
    assert canvas.vertices().tolist() == [[6.2, 9.6], [2, 4]]

    canvas.press("Zoom in")
    canvas.drag((7, 6.5), (9, 7))  # on nothing, so it pans
    canvas.drag((6.2, 9.6), (6.5, 9))
    assert canvas.vertices()[0].tolist() == [6.5, 9]


def test_a_throw_shifts_older_shapes_and_a_bad_shape_is_refused_by_name_but_kept(page, canvas):
    choose(page, "Section", "Flat layers")
    canvas.press("Fault")
    canvas.drag((4, 0), (8, 16))
    canvas.type_in("name", "<b>Big</b> & $1$")
    canvas.type_in("throw_m", "2000")
    assert (canvas.rock_at(2, 2.5), canvas.rock_at(12, 2.5)) == ("Sandstone", "Mudstone")
    for _ in range(5):
        canvas.press("Earlier")
    assert canvas.rock_at(12, 2.5) == "Sandstone"  # now older than every layer

    canvas.type_vertices("1, 5\n15, 5.1")
    expect(page.locator(".refusal")).to_contain_text("The fault '<b>Big</b> & $1$' dips less than 5°")
    assert not canvas.isotherms()
    assert canvas.vertices().tolist() == [[1, 5], [15, 5.1]]
    canvas.press("Delete")
    assert canvas.isotherms()


def test_a_picture_can_be_traced_over(page, canvas):
    picture = io.BytesIO()
    Image.new("RGB", (300, 200), "teal").save(picture, "png")
    page.get_by_text("Trace over a picture").click()
    upload(page, "A picture of", {"name": "s.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    canvas.press("Well")
    canvas.click(3, 5)
    canvas.wait()
    expect(canvas.field("x_m")).to_have_value("3")
    expect(page.locator("image.tracing")).to_be_visible()
    assert page.locator("image.tracing").get_attribute("href").startswith("data:image/jpeg")


def test_an_unfinished_shape_is_only_lost_to_escape(page, canvas):
    canvas.drag((5.8, 8.25), (4, 8.25))  # the west channel
    moved = canvas.vertices()
    canvas.press("Layer")
    for vertex in [(1, 2), (9, 3), (12, 9)]:
        canvas.click(*vertex)
    page.keyboard.press("Control+z")
    canvas.press("Layer")
    canvas.press("Select")
    assert canvas.vertices().tolist() == [[1, 2], [9, 3]]

    canvas.press("Fault")
    canvas.click(14, 1)
    canvas.click(15, 9)
    page.keyboard.press("Escape")
    expect(canvas.field("shapes")).not_to_contain_text("Fault 1")
    canvas.select("West channel")
    assert canvas.vertices() == pytest.approx(moved)


def test_a_shape_that_is_being_drawn_is_kept_when_the_editor_is_left(page, canvas):
    click(page, "New")
    canvas.press("Body")
    corners = [(4, 2), (6, 2), (6, 5), (4, 5)]
    for corner in corners:
        canvas.click(*corner)
    click(click(page, "Results"), "Draw")
    canvas.select("Body 1")
    assert canvas.vertices() == pytest.approx(np.array(corners), abs=0.06)


def test_the_catalogue_takes_one_cell_after_another_and_pasted_decimal_commas(page):
    grid = click(visit(page, "rock_model"), "Rocks").get_by_test_id("stDataFrame")

    def row(number):
        return grid.locator("tbody tr").nth(number).locator("td").all_text_contents()[1:5]

    grid.hover(position=(first_name := {"x": 40, "y": 50}))
    settle(page)  # the grid is a canvas, and learns of the pointer a frame later
    grid.click(position=first_name, delay=100)
    settle(page).keyboard.press("ArrowRight")
    for text in ("2,125", "2,345"):
        settle(page).keyboard.press("Enter")
        page.locator(".gdg-input").fill(text)
        settle(page).keyboard.press("Tab")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    settle(page).evaluate("navigator.clipboard.writeText('900\\t1,5')")
    page.keyboard.press("Control+v")
    settle(settle(page)).reload()
    settle(page)
    assert row(0) == ["2.125", "2345", "900", "1.5"]
