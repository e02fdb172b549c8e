"""Any user's table -> typed columns in known units."""

from .mapping import (
    Mapping,
    Role,
    missing_choices,
    open_question,
    propose_mapping,
    read_role,
    require_complete,
)
from .reader import Table, read_table
from .writer import csv_text, label_synthetic

__all__ = [
    "Mapping",
    "Role",
    "Table",
    "csv_text",
    "label_synthetic",
    "missing_choices",
    "open_question",
    "propose_mapping",
    "read_role",
    "read_table",
    "require_complete",
]
