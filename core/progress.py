"""Progress reports and cancellation for long work."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


class Cancelled(Exception):
    """Raised from a progress report once the user has cancelled."""


@dataclass(frozen=True)
class Progress:
    """Call with the fraction done. The call raises `Cancelled` when the work should stop."""

    listener: Callable[[float, str, object], None] | None = None
    start: float = 0.0
    end: float = 1.0

    def __call__(self, fraction: float, message: str = "", partial: object = None) -> None:
        """`partial` is a result so far, such as a loss curve, that a page may draw."""
        if self.listener:
            self.listener(self._overall(fraction), message, partial)

    def part(self, start: float, end: float) -> "Progress":
        """Progress for a step that spans the given fractions of this work."""
        return Progress(self.listener, self._overall(start), self._overall(end))

    def each(self, items: Sequence[Item]) -> Iterator[tuple[Item, "Progress"]]:
        """Every item with an equal part of this work."""
        for number, item in enumerate(items):
            yield item, self.part(number / len(items), (number + 1) / len(items))

    def silent(self) -> "Progress":
        """For one of many parallel steps: it can be cancelled, and moves nothing."""
        listener = self.listener
        return Progress(listener and (lambda *_: listener(-1.0, "", None)))

    def _overall(self, fraction: float) -> float:
        return self.start + (self.end - self.start) * min(max(fraction, 0.0), 1.0)


SILENT = Progress()
