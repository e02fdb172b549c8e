"""`python -m tests.benchmarks [NAME...]` runs each named module, or all, in a process of its own."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from core.threads import tame_native_threads

tame_native_threads()
everything = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if path.stem != "measure")
failures = 0
for name in sys.argv[1:] or everything:
    print(f"\n## {name}", flush=True)
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", f"tests.benchmarks.{name}"]
        # Python keeps its bytecode, as it does for users.
        settings = {**os.environ, "HOTROCK_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        failures += subprocess.call(command, env=settings) != 0
sys.exit(failures)
