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
        failures += subprocess.call(command, env={**os.environ, "HOTROCK_HOME": home}) != 0
sys.exit(failures)
