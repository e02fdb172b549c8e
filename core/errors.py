"""The one error that is the user's to mend, and wording for it."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message is one sentence that names the cause and the mend."""


def listed(items: Iterable[object], most: int = 6, last: str = "and") -> str:
    """'3, 8 and 12', cut short after `most` items."""
    words = [str(item) for item in items]
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
