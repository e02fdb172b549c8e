import os

import pytest

from tests.browser.driver import CHROMIUM, Server, chromium, new_user


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH or in HOTROCK_CHROMIUM")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def page(browser, server):
    opened = new_user(browser, server)
    yield opened
    opened.context.close()
    assert not opened.outside
