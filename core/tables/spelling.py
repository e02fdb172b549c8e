"""Names that people type in several ways."""

import pandas as pd


def one_spelling(text: pd.Series) -> pd.Series:
    """'Hot', 'hot' and 'HOT' are one name, as are 1 and 1.0."""
    text = text.str.replace(r"\s+", " ", regex=True).str.replace(r"^(-?[0-9]+)[.,]0+$", r"\1", regex=True)
    spellings = text.value_counts().index.to_series()
    return text.str.lower().map(spellings.groupby(spellings.str.lower()).first())
