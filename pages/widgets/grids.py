"""Numbers in editable grids. They are text there, as a number column drops a pasted decimal comma."""

from typing import Any

import numpy as np
import streamlit as st


def number_column(label: str, **settings: Any) -> Any:
    return st.column_config.TextColumn(label, alignment="right", **settings)


def cell_text(value: float) -> str | None:
    return None if np.isnan(value) else f"{value:.7g}"
