"""Starts the dashboard."""

import argparse
import os
import runpy
import socket
import sys

from .. import ROOT


def serve(arguments: argparse.Namespace) -> None:
    import streamlit

    options = [f"--server.port={arguments.port}"] if arguments.port else []
    if arguments.no_browser:
        options.append("--server.headless=true")
    everywhere = os.environ.get("STREAMLIT_SERVER_ADDRESS") in ("0.0.0.0", "::")
    if everywhere and streamlit.get_option("browser.serverAddress") == "localhost":
        # Unless it is told this machine's name, Streamlit asks an outside service for its address.
        os.environ.setdefault("STREAMLIT_BROWSER_SERVER_ADDRESS", socket.gethostname())
    # Streamlit reads .streamlit/config.toml beside the script, whatever the working folder.
    sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")
