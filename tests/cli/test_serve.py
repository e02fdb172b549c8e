import sys

import pytest


@pytest.mark.parametrize(("address", "hidden"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_a_team_server_skips_the_welcome_that_asks_outside(hotrock, monkeypatch, address, hidden):
    monkeypatch.setenv("STREAMLIT_SERVER_ADDRESS", address)
    monkeypatch.setattr("sys.argv", [])
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: None)
    assert hotrock("--no-browser")[0] == 0
    assert ("--logger.hideWelcomeMessage=true" in sys.argv) == hidden
