"""Rock thermal conductivity from a few lab samples."""

from .augmentation import Augmentation
from .example import example_samples
from .forecast import for_log, for_table, for_values
from .reading import read_samples
from .study import Study
from .validation import Validation

__all__ = [
    "Augmentation",
    "Study",
    "Validation",
    "example_samples",
    "for_log",
    "for_table",
    "for_values",
    "read_samples",
]
