import os
import socket

import pytest


@pytest.mark.parametrize(("address", "told"), [("127.0.0.1", None), ("0.0.0.0", socket.gethostname())])
def test_a_server_for_a_team_is_told_its_name_and_need_not_ask_outside(hotrock, monkeypatch, address, told):
    monkeypatch.setattr("os.environ", {**os.environ, "STREAMLIT_SERVER_ADDRESS": address})
    monkeypatch.setattr("sys.argv", [])
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: None)
    assert hotrock("--no-browser")[0] == 0
    assert os.environ.get("STREAMLIT_BROWSER_SERVER_ADDRESS") == told
