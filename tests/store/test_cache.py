import threading

import numpy as np
import pandas as pd
import pytest
import shapely

from core.jobs import JobBoard
from core.progress import Cancelled
from core.store.cache import cached_arrays, fingerprint
from core.store.files import home


def test_a_result_is_computed_once_and_again_after_damage():
    calls = []

    def compute():
        calls.append(1)
        return {"a": np.arange(1000.0)}

    cached_arrays("key", compute)
    cached_arrays("key", compute)
    assert len(calls) == 1
    [entry] = (home() / "cache").iterdir()
    for damaged in (entry.read_bytes()[:4000] + b"x" + entry.read_bytes()[4001:], b"", b"junk"):
        entry.write_bytes(damaged)
        assert cached_arrays("key", compute)["a"].sum() == 499_500
    assert len(calls) == 4


def test_the_cache_stays_within_its_bound(monkeypatch):
    monkeypatch.setenv("HOTROCK_CACHE_MB", "1")
    for key in range(6):
        cached_arrays(key, lambda: {"a": np.zeros(40_000)})
    assert len(list((home() / "cache").iterdir())) == 3


def test_any_difference_changes_the_fingerprint():
    table, ring = pd.DataFrame({"well": ["a"] * 500, "t": 1.0}), shapely.Point(0, 0).buffer(1)
    changed = table.copy()
    changed.loc[250, "well"] = "b"
    parts = [
        table,
        changed,
        table.assign(t=2.0),
        (1, (2,)),
        ((1,), 2),
        "1",
        1,
        ring,
        ring.difference(shapely.Point(0, 0).buffer(0.1)),
    ]
    assert len({fingerprint(part) for part in parts}) == len(parts)
    assert fingerprint(table) == fingerprint(table.copy())


def test_a_job_is_reused_for_its_inputs_and_cancelled_for_others():
    board, go = JobBoard(), threading.Event()

    def work(progress):
        go.wait(30)
        progress(0.5)
        return "done"

    first = board.ensure("slot", "a", work)
    assert board.ensure("slot", "a", work) is first
    second = board.ensure("slot", "b", work)
    go.set()
    assert second.future.result() == "done"
    with pytest.raises(Cancelled):
        first.future.result()
