"""Virtual wells."""

import numpy as np
import pandas as pd
import streamlit as st

from core.render.charts import round_step
from core.render.section.view import View
from core.section.solution import Solution

from ..exports import show_table
from .results import show_notes, show_output


def show_virtual_wells(solution: Solution, view: View) -> None:
    show_notes(solution)
    section, length, temperature = solution.section, view.length, view.units.temperature
    chart, beside = st.columns([3, 2], gap="large")
    with chart:
        show_output(solution, view, "wells", 580)
    with beside:
        st.caption("Place and move virtual wells with the Well tool, under Draw.")
        deepest = length(section.depth_m)
        depths = np.arange(0, 1.000001 * deepest, round_step(deepest, 10))
        depths_m = np.minimum(depths / length.scale, section.depth_m)
        columns = {
            temperature.label(well.name): temperature(solution.at(well.x_m, depths_m)).round(1)
            for well in section.wells
        }
        if columns:
            table = pd.DataFrame({length.label("Depth"): depths, **columns})
            show_table(table, "Virtual wells by depth", section.has_synthetic_parts, height="content")
