"""Hotrock's science. Nothing in here imports Streamlit."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
