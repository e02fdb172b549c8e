"""The real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from core import ROOT

CHROMIUM = os.environ.get("HOTROCK_CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
expect.set_options(timeout=60_000)
# Until a busy server answers a click, the page shows no sign of it.
_NOTE_UNANSWERED = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
    window.unansweredSince = Date.now();
    this.addEventListener("message", () => (window.unansweredSince = 0), { once: true });
    send.call(this, message);
};
"""


class Server:
    def __init__(self, home):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.home, self.url = Path(home), f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        command = [sys.executable, "-m", "core.cli", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, cwd=ROOT, env={**os.environ, "HOTROCK_HOME": str(self.home)}, stdout=subprocess.DEVNULL
        )
        for _ in range(1200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            assert self.process.poll() is None, "the server stopped"
            time.sleep(0.05)
        raise TimeoutError("the server did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.__exit__()
        self.__enter__()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


def new_user(browser, server, width=1366, height=900, watched=True, **options):
    """A page in a browser profile of its own. Outside requests are stopped, and listed in `outside`.

    Watching sends every request through Python, so timings turn it off.
    """
    context = browser.new_context(viewport={"width": width, "height": height}, base_url=server.url, **options)
    context.set_default_timeout(60_000)
    context.add_init_script(_NOTE_UNANSWERED)
    page = context.new_page()
    page.outside = []

    def stop(route):
        page.outside.append(route.request.url)
        route.abort()

    if watched:
        context.route(lambda url: url.startswith("http") and not url.startswith(server.url), stop)
    return page


def settle(page):
    """Wait until the script and its jobs are done, and fail on a traceback."""
    page.wait_for_function(
        """() => {
            const busy = Date.now() - window.unansweredSince < 5000  // some messages get no answer
                || !document.querySelector('[data-test-script-state=notRunning] h1')
                || document.querySelector(
                    '[data-testid=stProgress], [data-testid=stSkeleton], [data-stale=true]');
            // Counted, not timed: a browser that is compiling shaders looks quiet for a second.
            window.quietPolls = busy ? 0 : (window.quietPolls ?? 0) + 1;
            if (window.quietPolls < 8) return false;
            window.quietPolls = 0;
            return true;
        }""",
        polling=50,
        timeout=180_000,
    )
    assert not page.locator("[data-testid=stException], .st-key-page-failed").all_inner_texts()
    return page


def visit(page, name):
    page.goto(f"/{name}")
    return settle(page)


def upload(page, label, files):
    zone = page.get_by_test_id("stFileUploader").filter(has_text=label)
    box = zone.locator("input[type=file]").element_handle()
    box.set_input_files(files)
    page.wait_for_function("box => !box.isConnected", arg=box, polling=50)  # renewed once the files are taken
    return settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    return settle(page)


def click(page, text):
    """A button, or one of a row of segments."""
    page.locator("button:visible").filter(has=page.get_by_text(text, exact=True)).first.click()
    return settle(page)


def type_in(page, label, value):
    box = page.get_by_label(label, exact=True)
    box.fill(str(value))
    box.press("Enter")
    return settle(page)


def download_by(page, label, within=None):
    """The bytes that a download button gives."""
    with page.expect_download() as started:
        (within or page).get_by_role("button", name=label).click()
    return Path(started.value.path()).read_bytes()


def download(page, menu, item):
    """Open an export menu, given as a locator, and return the file's bytes."""
    menu.click()
    content = download_by(page, item, page.get_by_test_id("stPopoverBody"))
    page.keyboard.press("Escape")
    return content
