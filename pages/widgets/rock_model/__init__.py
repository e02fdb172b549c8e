"""The Rock model page's parts. `open_transect` is for other pages."""

from .editing import open_transect

__all__ = ["open_transect"]
