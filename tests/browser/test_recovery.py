"""The server is killed while it trains."""

import time

import safetensors.numpy

from tests.browser.driver import Server, click, new_user, settle, type_in, visit
from tests.section.canvas import Canvas

EPOCHS = 40


def finished_losses(server):
    kept = list((server.home / "cache").glob("*.safetensors"))
    return safetensors.numpy.load(kept[0].read_bytes())["record"].T.tolist() if kept else []


def test_training_resumes_after_a_kill_and_the_project_is_whole(browser, tmp_path):
    with Server(tmp_path) as server:
        page = visit(new_user(browser, server), "rock_model")
        Canvas(click(page, "New")).press("Layer")
        Canvas(page).drag((0, 1), (10, 2))
        isotherms = Canvas(page).isotherms()
        click(page, "Train").get_by_text("Tuning").click()
        type_in(type_in(page, "Models", 20), "Epochs", EPOCHS)
        click(page, "Generate models").locator(".st-key-start-section-train button").click()
        while not finished_losses(server):
            time.sleep(0.02)
        server.restart()
        before = finished_losses(server)
        assert 0 < len(before) < EPOCHS

        click(visit(page, "rock_model"), "Generate models")
        page.locator(".st-key-start-section-train button").click()
        settle(page).get_by_text("Trained networks").first.wait_for()
        after = finished_losses(server)
        assert len(after) == EPOCHS
        assert after[: len(before)] == before  # each epoch's time too, so they were not run again
        assert Canvas(click(page, "Draw")).isotherms() == isotherms
        page.context.close()
