"""Data flows one way: file -> table -> study -> render -> page or command."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

from core import ROOT

DRAWING = ("core.render", "matplotlib", "plotly", "pydeck", "folium")
STUDIES = (
    "core.wells",
    "core.temperature",
    "core.section",
    "core.reservoirs",
    "core.conductivity",
    "core.prospects",
)
FORBIDDEN = {
    "core": ("streamlit", "pages", "tests", "pickle"),
    "core.render": ("core.cli",),
    **dict.fromkeys(STUDIES, (*DRAWING, "core.cli")),
    **dict.fromkeys(("core.tables", "core.store", "core.learning"), (*DRAWING, *STUDIES, "core.cli")),
    "pages": ("core.cli", "tests", "pickle"),
}


def imports_of(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package)


def test_imports_point_one_way():
    broken = [
        (str(path), name)
        for package, forbidden in FORBIDDEN.items()
        for path in ROOT.joinpath(*package.split(".")).rglob("*.py")
        for name in imports_of(path)
        if name.startswith(forbidden)
    ]
    assert broken == []


def test_help_loads_no_heavy_library():
    script = "import sys; from core.cli.main import build_parser; build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"numpy", "pandas", "streamlit"} & set(loaded)
