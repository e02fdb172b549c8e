"""One click from a result to the rock model or to the conduction model."""

import streamlit as st

from core.conductivity import Study, saved
from core.conductivity.forecast import Forecast
from core.conductivity.quantities import CONDUCTIVITY, DENSITY
from core.render.style import for_markdown

from .. import controls, messages
from ..state import project, units

MOST_CHOICES = 500


def _labels(forecast: Forecast) -> dict[int, str]:
    """Of the means that have a value, by row."""
    means, length = forecast.means.dropna(subset=CONDUCTIVITY.name).head(MOST_CHOICES), units().length
    if not forecast.along_log:
        return means["group"].to_dict()
    spans = {
        row.Index: f"{length(row.top_m):,.0f} to {length.text(row.base_m)}" for row in means.itertuples()
    }
    return spans | {0: "Whole log"}


def hand_over(study: Study, forecast: Forecast) -> None:
    labels, number = _labels(forecast), 0
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(labels) > 1:
            key = "conductivity.chosen_" + ("interval" if forecast.along_log else "group")
            number = controls.choice("Result to use", key, labels, width=210)
        result = forecast.means.loc[number]
        value_w_mk, part = result[CONDUCTIVITY.name], f", {labels[number]}" if number else ""
        suggestion = (
            "Predicted rock" if len(forecast.rows) == 1 else forecast.source.rsplit(".", 1)[0][:30] + part
        )
        typed = controls.text(
            "Rock name", "conductivity.rock_name", placeholder=suggestion, max_chars=60, width=240
        )
        name = typed.strip() or suggestion[0].upper() + suggestion[1:]
        add = st.button("Make it a rock type", icon=":material/add:")
        use = st.button("Use in the conduction model", icon=":material/thermostat:")
    synthetic = ", labelled synthetic" * forecast.synthetic
    if add:
        saved.add_rock_type(project(), name, value_w_mk, result[DENSITY.name], forecast.synthetic)
        done = f"{name} is now a rock type of {value_w_mk:.2f} W/m·K on the Rock model page{synthetic}."
    if use:
        source = f"{forecast.source}{part}, predicted from {study.samples.source}"
        saved.use_in_conduction(project(), value_w_mk, source, forecast.synthetic)
        done = f"The conduction model now uses {value_w_mk:.2f} W/m·K{synthetic}."
    if add or use:
        st.success(for_markdown(done), icon=":material/check:")
        if share := result["outside_range_share"]:
            messages.warning(f"{share:.0%} of this result rests on rock unlike the samples.")
