import os
from pathlib import Path

import pytest
from hypothesis import settings

from core.threads import tame_native_threads

tame_native_threads()
os.environ.setdefault("HOTROCK_THREADS", "1")  # test workers already fill the cores
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTROCK_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def real_data():
    """The folder of public survey files, which is not part of the project."""
    folder = Path(os.environ.get("HOTROCK_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the real data files are absent")
    return folder


@pytest.fixture
def hotrock(capfd):
    """Runs the command in this process: hotrock('wells', path, '-o', '-') -> code, out, err."""
    from core.cli.main import main

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, *capfd.readouterr()

    return run
