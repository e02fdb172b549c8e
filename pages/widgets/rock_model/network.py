"""The network's estimate beside the solver's answer."""

from dataclasses import replace

import streamlit as st

from core.errors import InputError
from core.render.section.outputs import network_output
from core.render.section.view import View
from core.section.model import Section
from core.section.network.comparison import compare_with_solver
from core.section.network.scope import check_section

from .. import controls, messages
from ..jobs import run_job
from ..state import project
from .results import output_makers, show_side_by_side
from .training import saved_runs


def show_network(section: Section, view: View) -> None:
    runs = {run["digest"]: run["name"] for run in saved_runs()}
    networks = {"": "Shipped CBAM-B-UNet", **runs}
    digest = controls.choice("Network", "section.weights", networks, width=520)
    try:
        check_section(section)
    except InputError as reason:
        messages.info(reason)
        st.caption(
            "It learnt the paper's case alone. The granite, folded, horst and flat examples are of that "
            "kind, and stay so while you redraw them."
        )
        return
    weights = project().read_file(digest) if digest else None
    comparison = run_job(
        "section.predict",
        "Running the network",
        (section, digest),
        lambda _: compare_with_solver(section, weights),
    )
    if not comparison:
        return
    difference = view.units.difference
    with st.container(horizontal=True):
        st.metric("Mean error", difference.text(comparison.mean_error_c, 2))
        st.metric("Worst cell", difference.text(comparison.worst_cell_c, 1))
    output = network_output(comparison, view)
    named = replace(output, caption=f"{output.caption} Network: {networks[digest]}.")
    show_side_by_side(output.chart(), output_makers(named))
    st.caption("The solver is the answer, and every other view uses it. The network only imitates it.")
