"""The header of a LAS file -> its items, and the numbers that they hold."""

import contextlib
import re
from dataclasses import dataclass

import numpy as np
from lasio.reader import read_header_line

from ..tables.numbers import SENTINELS

_SECTIONS = {"V": "Version", "W": "Well", "P": "Parameter", "C": "Curves"}
_WRITTEN_BY_SOFTWARE = ("VERS", "STRT", "STOP", "STEP", "NULL")
_LONGEST_LINE = 500
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:[{0}]\d{{3}})+(?:[{1}]\d*)?"


@dataclass(frozen=True)
class Item:
    """One line of the header."""

    mnemonic: str
    unit: str
    value: str
    description: str
    position: int = 0  # in its section, as mnemonics may repeat

    @property
    def numbers(self) -> dict[str, float]:
        """The value by each decimal mark that fits it: two for 8,500, and none for a blank or null."""
        match = re.fullmatch(r"([-+]?[\d.,]*\d(?:[eE][-+]?\d\d?)?)\.?\s*\D*", self.value, re.ASCII)
        text, found = match[1] if match else "", {}
        for mark, other in (".,", ",."):
            grouped = re.fullmatch(_GROUPED.format(other, mark), text)
            if grouped or other not in text:
                with contextlib.suppress(ValueError):
                    found[mark] = float(text.replace(other, "").replace(mark, "."))
        null = any(number in SENTINELS or np.isinf(number) for number in found.values())
        return {} if null else found


def decimal_marks(items: tuple[Item, ...]) -> set[str]:
    """Those that the typed values prove. Software writes points whatever its user's habit."""
    typed = (item.numbers for item in items if item.mnemonic not in _WRITTEN_BY_SOFTWARE)
    return {mark for numbers in typed if len(numbers) == 1 for mark in numbers}


def read_sections(header: str) -> dict[str, list[Item]]:
    """By the section's letter: V, W, P and C."""
    sections: dict[str, list[Item]] = {letter: [] for letter in _SECTIONS}
    letter = ""
    for line in map(str.strip, header.split("\n")):
        if line.startswith("~"):
            title = line[1:].upper().removeprefix("LOG_").replace("DEFINITION", "CURVE", 1)
            other_data = re.match(r"[A-Z]+_(PARAMETER|CURVE|DATA)", title)  # such as ~Core_Definition
            letter = "" if other_data else title[:1]
        elif letter in sections and "." in line and not line.startswith("#"):
            with contextlib.suppress(AttributeError):  # lasio's way of saying that a line is no item
                sections[letter].append(_item(line[:_LONGEST_LINE], letter, sections))
    return sections


def _item(line: str, letter: str, sections: dict[str, list[Item]]) -> Item:
    parts = read_header_line(line, section_name=_SECTIONS[letter])
    mnemonic, unit = parts["name"].upper().rstrip("."), parts["unit"].strip("[]()")
    value, description = parts["value"], parts["descr"]
    if letter != "C" and not value and re.fullmatch(r"[-+]?\d[\d.,]*", unit):  # NULL.999.25 lacks its space
        unit, value = "", unit
    old_version = any(item.mnemonic == "VERS" and re.match(r"0*1\b", item.value) for item in sections["V"])
    if old_version and letter == "W" and mnemonic not in _WRITTEN_BY_SOFTWARE:
        value, description = description, value
    return Item(mnemonic, unit, value, description, len(sections[letter]))
