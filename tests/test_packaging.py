import shutil
import subprocess
import sys
import zipfile

from core import ROOT


def test_the_wheel_holds_every_file_and_works_from_any_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        ROOT,
        source,
        ignore=shutil.ignore_patterns(".venv", ".git", "__pycache__", "*_cache", "*.egg-info", "build"),
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    shipped = [
        path
        for folder in ("core", "pages", "assets", ".streamlit")
        for path in (source / folder).rglob("*")
        if path.is_file()
    ]
    assert [
        path
        for path in [source / "app.py", *shipped]
        if not (site / "hotrock" / path.relative_to(source)).exists()
    ] == []
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"hotrock"}

    script = (
        "from hotrock.core.temperature import make_model; from hotrock.core.wells.geography import land_at\n"
        "import hotrock.core; make_model('auto'); print(hotrock.core.ROOT, land_at(2, 47))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=site, text=True)
    assert printed.split() == [str(site / "hotrock"), "France"]
