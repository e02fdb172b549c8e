"""Where to drill: the areas of a temperature map that meet a target, and the heat in them."""

from .assessment import Assessment, assess
from .assumptions import Range, assumptions_for
from .search import Search, find_prospects
from .target import Target

__all__ = ["Assessment", "Range", "Search", "Target", "assess", "assumptions_for", "find_prospects"]
