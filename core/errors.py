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


class Quoting(str):
    """Text that quotes measures. It reads in metric units, and `UnitSystem.worded` gives it in others."""

    template: str
    quoted: dict[str, tuple[float, str]]

    def __new__(cls, template: str, **quoted: tuple[float, str]) -> "Quoting":
        """`template` has a {field} for each metric value, given with its quantity."""
        symbols = {"length": "m", "distance": "km", "temperature": "°C"}
        metric = {name: f"{value:,g} {symbols[quantity]}" for name, (value, quantity) in quoted.items()}
        text = super().__new__(cls, template.format(**metric))
        text.template, text.quoted = template, quoted
        return text
