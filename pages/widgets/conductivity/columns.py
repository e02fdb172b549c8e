"""Headings and number formats of the page's tables. Exports keep the plain column names."""

from typing import Any

import pandas as pd
import streamlit as st

from ..exports import show_table

_NUMBERS = {
    "porosity_fraction": ("Porosity", "percent"),
    "density_kg_m3": ("Density (kg/m³)", "%.0f"),
    "vp_m_s": ("Vp (m/s)", "%.0f"),
    "conductivity_w_mk": ("Conductivity (W/m·K)", "%.2f"),
    "predicted_w_mk": ("Predicted (W/m·K)", "%.2f"),
    "held_out_w_mk": ("Held out (W/m·K)", "%.2f"),
    "error_w_mk": ("Error (W/m·K)", "%+.2f"),
    "low_w_mk": ("Low (W/m·K)", "%.2f"),
    "high_w_mk": ("High (W/m·K)", "%.2f"),
    "outside_range_share": ("Unlike the samples", "percent"),
    "logged_share": ("Logged", "percent"),
    "rows": ("Rows", "%d"),
    "permutation_w_mk": ("Rise in RMSE (W/m·K)", "%.3f"),
    "permutation_sd_w_mk": ("Its standard deviation", "%.3f"),
    "impurity": ("Impurity", "percent"),
    "impurity_augmented": ("Impurity, augmented", "percent"),
    "standard_deviation": ("Standard deviation", "%.3f"),
    "coefficient_of_variation": ("Coefficient of variation", "%.2f"),
    "rank_correlation": ("Rank correlation", "%.2f"),
    **{name: (name.capitalize(), "%.3f") for name in ("mean", "minimum", "median", "maximum")},
    **{
        f"{name}_{unit}": (f"{name.capitalize()} ({unit})", "%.1f")
        for name in ("depth", "top", "base")
        for unit in ("m", "ft")
    },
    **{
        score + part: (heading + words, "%+.3f" if "change" in part else "%.3f")
        for score, heading in (("rmse", "RMSE"), ("mae", "MAE"), ("r2", "R²"))
        for part, words in (
            ("", ""),
            ("_augmented", " aug."),
            ("_change", " change"),
            ("_change_low", " change, low"),
            ("_change_high", " change, high"),
        )
    },
}
_TEXTS = ("sample", "property", "origin", "model", "augmentation", "predictor", "interval")


def show_results(table: pd.DataFrame, name: str, synthetic: bool, **settings: Any) -> None:
    numbers = table.select_dtypes("number")
    config: dict[str, Any] = {
        column: st.column_config.NumberColumn(heading, format=form)
        for column, (heading, form) in _NUMBERS.items()
        if column in numbers
    }
    config |= {
        column: column.capitalize().replace("_", " ") for column in (*_TEXTS, "outside_range", "inputs_used")
    }
    if "group" in table:
        config["group"] = st.column_config.TextColumn("Group", width="medium")
    show_table(table, name, synthetic, column_config=config, **settings)
