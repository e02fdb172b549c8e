"""Background work that outlives the click that started it."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from .progress import Cancelled, Progress
from .threads import sharing_cores

Result = TypeVar("Result")

KEPT_JOBS = 60
IDLE_LIMIT_S = 3600

_executor = ThreadPoolExecutor(max_workers=32, thread_name_prefix="hotrock-job")


class Job(Generic[Result]):
    def __init__(self, inputs: str, work: Callable[[Progress], Result]) -> None:
        self.inputs = inputs
        self.fraction, self.message = 0.0, ""
        self.partial: Any = None
        self.last_used_s = time.monotonic()
        self.cancelled = threading.Event()
        self.future: Future[Result] = _executor.submit(self._run, work)

    def _run(self, work: Callable[[Progress], Result]) -> Result:
        with sharing_cores():
            return work(Progress(self._report))

    def _report(self, fraction: float, message: str, partial: object) -> None:
        # The interpreter waits for its workers on exit, so they stop when the main thread has.
        if self.cancelled.is_set() or not threading.main_thread().is_alive():
            raise Cancelled
        self.fraction, self.message = max(fraction, self.fraction), message or self.message
        if partial is not None:
            self.partial = partial


class JobBoard:
    """One job per slot. Finished jobs hold their results, so the least recently used are dropped."""

    def __init__(self) -> None:
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def find(self, slot: Hashable) -> Job[Any] | None:
        return self._jobs.get(slot)

    def ensure(self, slot: Hashable, inputs: str, work: Callable[[Progress], Result]) -> Job[Result]:
        """The slot's job for these inputs. A job for other inputs is cancelled and replaced."""
        with self._lock:
            job = self._jobs.pop(slot, None)
            if job is None or job.inputs != inputs:
                if job:
                    job.cancelled.set()
                job = Job(inputs, work)
            job.last_used_s = time.monotonic()
            for old_slot, old in list(self._jobs.items()):
                unwanted = len(self._jobs) >= KEPT_JOBS or job.last_used_s - old.last_used_s > IDLE_LIMIT_S
                if unwanted and old.future.done():
                    del self._jobs[old_slot]
            self._jobs[slot] = job
            return job

    def forget(self, slot: Hashable) -> None:
        with self._lock:
            if job := self._jobs.pop(slot, None):
                job.cancelled.set()
