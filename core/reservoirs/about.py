"""What a table says of each reservoir besides its features: name, well, formation and place."""

import re

import numpy as np
import pandas as pd

from ..tables import Mapping, Table
from ..tables.spelling import one_spelling
from ..tables.units import words
from .columns import filled_text


def read_about(table: Table, mapping: Mapping) -> pd.DataFrame:
    columns = mapping.columns
    lines = pd.Series("Line " + table.cells.index.astype("str"), table.cells.index)
    naming = columns.get("name") or columns.get("well")
    about = (table.text(naming).where(table.cells[naming] != "", lines) if naming else lines).to_frame("name")
    for role in ("well", "formation"):
        if role in columns:
            about[role] = one_spelling(filled_text(table, columns[role]))
    if "longitude" in columns and "latitude" in columns:
        place = np.column_stack([_coordinate(table, columns[role]) for role in ("longitude", "latitude")])
        place[(place == 0).all(axis=1) | np.isnan(place).any(axis=1)] = np.nan  # 0, 0 is a placeholder
        about[["longitude", "latitude"]] = place
    return about


def _coordinate(table: Table, header: str) -> np.ndarray:
    parsed = table.numbers(header)
    spelled_out = parsed.unreadable | (parsed.suffixes is not None and (parsed.suffixes != "").to_numpy())
    if spelled_out.any():
        from ..wells.coordinates import parse_angle

        parsed.values[spelled_out] = [parse_angle(text)[0] for text in table.cells[header][spelled_out]]
    return parsed.values


def is_geographic(about: pd.DataFrame, mapping: Mapping) -> bool:
    if "longitude" not in about or not re.search(r"\b(lon|lng)", words(mapping.columns["longitude"])):
        return False
    return bool(about["longitude"].abs().max() <= 360 and about["latitude"].abs().max() <= 90)
