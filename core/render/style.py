"""Colours, and escapes that keep users' text as text."""

import functools
import html
import re
from dataclasses import dataclass

import numpy as np

# After Okabe and Ito: distinct with any colour vision, on light and dark.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c564b", "#7f7f7f")
ACCENT = "#d55e00"
MUTED = "#8a8a8a"
SYNTHETIC_NOTE = "Synthetic example: not measured data."


@dataclass(frozen=True)
class ColourScale:
    """A labelled, fixed range on a matplotlib colour map, in the units shown."""

    label: str
    low: float
    high: float
    name: str = "inferno"
    least_tick_step: float = 0.0  # 1 for counts

    def rgba(self, values: np.ndarray) -> np.ndarray:
        """Bytes, transparent where the value is NaN."""
        share = (np.asarray(values, float) - self.low) / ((self.high - self.low) or 1.0)
        colours = _palette(self.name)[(np.nan_to_num(share).clip(0, 1) * 255).round().astype(int)]
        colours[np.isnan(share)] = 0
        return colours

    def brightness(self, values: np.ndarray) -> np.ndarray:
        """Of their colours, from 0 to 1."""
        return self.rgba(values)[..., :3] @ [0.3, 0.59, 0.11] / 255

    def stops(self) -> list[str]:
        """As rgb(): Streamlit's theme swaps some hex colours of plotly's named scales for its own."""
        return [f"rgb({red},{green},{blue})" for red, green, blue, _ in _palette(self.name)[::15]]


@functools.cache
def _palette(name: str) -> np.ndarray:
    from matplotlib import colormaps

    return colormaps[name](np.linspace(0, 1, 256), bytes=True)


def for_html(text: object) -> str:
    """Also for plotly, which reads tags and %{...} fields in its labels."""
    return html.escape(str(text), quote=False).replace("%{", "&#37;{")


def for_matplotlib(text: object) -> str:
    return str(text).replace("$", r"\$")


def for_markdown(text: object) -> str:
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))


def file_stem(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")[:80] or "hotrock"
