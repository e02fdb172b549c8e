"""Starts the dashboard."""

import argparse
import os
import runpy
import sys

from .. import ROOT


def serve(arguments: argparse.Namespace) -> None:
    options = [f"--server.port={arguments.port}"] if arguments.port else []
    if arguments.no_browser:
        options.append("--server.headless=true")
    if os.environ.get("STREAMLIT_SERVER_ADDRESS") in ("0.0.0.0", "::"):
        # For its welcome, Streamlit would ask an outside service for this machine's address.
        options.append("--logger.hideWelcomeMessage=true")
    # Streamlit reads .streamlit/config.toml beside the script, whatever the working folder.
    sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")
