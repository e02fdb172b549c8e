"""Timing and peak memory, printed beside their targets."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import psutil

from core import ROOT

REAL_DATA = Path(os.environ.get("HOTROCK_TEST_DATA", ROOT.parent / "shared" / "data"))


def report(what, measured, target=""):
    print(f"{what:<66} {measured:<24} {target and 'target: '}{target}", flush=True)


@contextlib.contextmanager
def timed(what, target="", pid=None):
    """Reports the block's time and the peak memory of a process, by default this one."""
    taken = SimpleNamespace(seconds=0.0, peak_mb=0.0)
    process, done = psutil.Process(pid), threading.Event()

    def watch():
        with contextlib.suppress(psutil.NoSuchProcess):
            while True:
                taken.peak_mb = max(taken.peak_mb, process.memory_info().rss / 2**20)
                if done.wait(0.02):
                    return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    start = time.perf_counter()
    yield taken
    taken.seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    report(what, f"{taken.seconds:.2f} s, {taken.peak_mb:,.0f} MB", target)


def time_command(what, *arguments, target=""):
    command = [sys.executable, "-m", "core.cli", *map(str, arguments)]
    process = subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    with timed(what, target, process.pid) as taken:
        _, errors = process.communicate()
    assert process.returncode == 0, errors
    return taken
