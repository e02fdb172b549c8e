"""The one thread budget. Libraries that fight over cores run many times slower than on one."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from .progress import SILENT, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h

_worker = threading.local()
_busy_threads: set[int] = set()


def thread_budget() -> int:
    """Threads that the caller may use: its share of the cores, or one inside `parallel_map`."""
    if getattr(_worker, "active", False):
        return 1
    import joblib

    cores = int(os.environ.get("HOTROCK_THREADS", 0)) or joblib.cpu_count()
    return max(1, cores // max(1, len(_busy_threads)))


@contextmanager
def sharing_cores() -> Iterator[None]:
    """Count this thread as one of the jobs between which the cores are divided."""
    _busy_threads.add(threading.get_ident())
    try:
        yield
    finally:
        _busy_threads.discard(threading.get_ident())


def parallel_map(
    work: Callable[[Item], Result], items: Iterable[Item], progress: Progress = SILENT, message: str = ""
) -> list[Result]:
    """`work` on each item, in order, through joblib so that another backend can take over."""
    import joblib

    items = list(items)
    threads = min(thread_budget(), len(items))
    if threads > 1:
        pool = joblib.Parallel(threads, prefer="threads", return_as="generator")
        finished = pool(joblib.delayed(_as_worker)(work, item) for item in items)
    else:
        finished = map(work, items)
    results: list[Result] = []
    progress(0, message)
    for result in finished:
        results.append(result)
        progress(len(results) / len(items), message)
    return results


def _as_worker(work: Callable[[Item], Result], item: Item) -> Result:
    _worker.active = True
    try:
        return work(item)
    finally:
        _worker.active = False


def tame_native_threads() -> None:
    """For the command and the server, before numpy loads: our own budget does the parallel work."""
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # glibc gives each thread a heap that keeps its largest size, which doubles the server's memory;
        # and it returns every large array to the system, which then has to clear it for the next.
        for option, value in ((_M_ARENA_MAX, 1), (_M_MMAP_THRESHOLD, 2**25), (_M_TRIM_THRESHOLD, 2**27)):
            mallopt(option, value)
