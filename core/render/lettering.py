"""The width of text in matplotlib's font."""

import functools

from matplotlib import font_manager
from matplotlib.ft2font import LoadFlags


@functools.cache
def _letter_em(letter: str, bold: bool) -> float:
    font = font_manager.get_font(
        font_manager.findfont(font_manager.FontProperties(weight="bold" if bold else "normal"))
    )
    font.set_size(100, 72)
    if not font.get_char_index(ord(letter)):
        return 1.15  # a wide letter from another font, or the box that stands for it
    return font.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def text_width_in(text: str, size_pt: float, bold: bool = False) -> float:
    return sum(_letter_em(letter, bold) for letter in text) * size_pt / 72


def wrapped(text: str, width_in: float, size_pt: float, bold: bool = False) -> list[str]:
    """By the letters' real widths, which textwrap cannot count. A word longer than a line is cut."""
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width_in(f"{lines[-1]} {word}", size_pt, bold) > width_in:
            lines.append("")
        for letter in (" " if lines[-1] else "") + word:
            if len(word) > 8 and lines[-1] and text_width_in(lines[-1] + letter, size_pt, bold) > width_in:
                lines.append("")
            lines[-1] += letter
    return lines
