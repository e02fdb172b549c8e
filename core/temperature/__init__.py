"""Temperature models, their validation, and maps made from them."""

from .models import make_model

__all__ = ["make_model"]
