"""The model's controls, the network search and the swarm."""

from functools import partial
from typing import Any

import streamlit as st

from core.errors import InputError
from core.render.interactive import to_plotly
from core.render.shallow.scores import MODEL_NAMES
from core.render.shallow.tuning import (
    convergence_panels,
    method_chart,
    size_chart,
    swarm_verdict,
    sweep_panels,
    trial_table,
)
from core.temperature.shallow import saved
from core.temperature.shallow.mapping import DEFAULT_LEVEL
from core.temperature.shallow.search import best_trial, search_designs, sweep_swarm
from core.temperature.shallow.settings import (
    ACTIVATIONS,
    ALGORITHMS,
    LEARNING_RATES,
    MOST_ITERATIONS,
    SWARM_SETTINGS,
    Design,
)
from core.temperature.shallow.survey import Survey

from .. import controls, messages
from ..exports import PLOTLY_CONFIG, csv_maker, export_menu, show_chart, show_panels, show_table
from ..jobs import run_job
from ..state import project, units

_MODEL_HELP = (
    "The multitask network learns all depths at once, and draws smooth maps. Auto follows nearby boreholes "
    "more closely. Scores shows which is better on your data."
)
_SWARM_NOTE = "Errors are from five inner folds of all the boreholes, each with its own ground measured."
_SEARCH_NOTE = (
    "Errors are from five inner folds of four fifths of the boreholes, each with its own ground measured."
)


def model_controls() -> None:
    controls.choice("Model", "shallow.model", MODEL_NAMES, help=_MODEL_HELP)
    levels = {level: f"{level:.0%}" for level in saved.LEVELS}
    help_text = (
        "The share of new boreholes that should fall inside the interval. Scores shows the share that did."
    )
    controls.choice("Interval", "shallow.level", levels, DEFAULT_LEVEL, help=help_text)


def _hidden_layers(text: str) -> list[int]:
    sizes = saved.parse_list(text, "15, 5")
    if any(size % 1 for size in sizes):
        raise InputError("Give a whole number of neurons for each layer, as in 15, 5.")
    return list(Design(tuple(map(int, sizes))).hidden)


def network_controls() -> None:
    with st.expander("Network"):
        design = saved.saved_design(project())
        layers = controls.bound("shallow.design.hidden", ", ".join(map(str, design.hidden)), _hidden_layers)
        st.text_input("Neurons in each hidden layer", help="Up to 3 layers, and 30 neurons in all.", **layers)
        controls.choice("Activation", "shallow.design.activation", ACTIVATIONS)
        controls.choice("Training algorithm", "shallow.design.algorithm", ALGORITHMS)
        controls.number("Iterations", "shallow.design.iterations", Design.iterations, 1, MOST_ITERATIONS, 50)
        if design.algorithm != "lbfgs":
            controls.number(
                "Learning rate", "shallow.design.learning_rate", Design.learning_rate, *LEARNING_RATES, 0.01
            )
        reset = messages.callback(lambda: saved.save_design(project(), Design()))
        st.button("Back to the paper's network", on_click=reset, disabled=design == Design())


def swarm_controls() -> None:
    with st.expander("Swarm"):
        moves = {True: "Modified (equations 8 and 9)", False: "Original (equation 7)"}
        modified = controls.choice("Firefly algorithm", "shallow.swarm.modified", moves, widget=st.radio)
        for name, setting in SWARM_SETTINGS.items():
            unused = not modified and name in ("absorption_growth", "randomness_kept", "adaptation")
            controls.number(
                setting.label,
                f"shallow.swarm.{name}",
                setting.default,
                setting.low,
                setting.high,
                disabled=unused,
            )


def search_view(survey: Survey) -> None:
    shown, current = units(), saved.saved_design(project())
    messages.caption(
        f"In use: {current.title}. The search tries each training algorithm and activation on the paper's "
        "layers, then grows the best pair, by neurons and by layers, up to 3 layers and 30 neurons."
    )

    def show_so_far(trials: Any) -> None:
        if isinstance(trials, list):
            st.plotly_chart(
                to_plotly(size_chart(trials, shown)), config=PLOTLY_CONFIG, alt="Networks tried so far"
            )

    start = Design(iterations=current.iterations)
    trials = saved.saved_trials(project(), survey) or run_job(
        "shallow.search",
        "Searching",
        (survey.key, start),
        partial(search_designs, survey, start),
        start_label="Search for a network",
        show_partial=show_so_far,
    )
    if not trials:
        return
    saved.save_trials(project(), survey, trials)
    best, note = best_trial(trials), f"{_SEARCH_NOTE} {survey.caption}"

    def adopt() -> None:
        saved.save_design(project(), best.design)
        project().set("shallow.searched", best.design.title)

    with st.container(horizontal=True, vertical_alignment="center"):
        own, papers = (shown.difference.text(trial.validation_mae_c, 3) for trial in (best, trials[0]))
        st.markdown(
            f"The smallest network as good as any: **{best.design.title}**. "
            f"Its error is {own}, and the paper's network has {papers}.",
            width="stretch",
        )
        st.button(
            "Use this network",
            type="primary",
            on_click=messages.callback(adopt),
            disabled=best.design == current,
        )
    for column, chart in zip(
        st.columns([3, 2]), (size_chart(trials, shown), method_chart(trials, shown)), strict=True
    ):
        with column:
            show_chart(chart, note, 400)
    show_table(trial_table(trials, shown), "Networks tried", survey.synthetic, height=250)
    messages.caption(note)


def swarm_view(survey: Survey) -> None:
    shown, choice = units(), saved.saved_choice(project(), "multitask-firefly")
    model: Any = run_job(
        "shallow.swarm",
        "Training and refining",
        (survey.key, choice),
        partial(choice.fit, survey.samples, ()),
    )
    if model is None:
        return
    messages.info(swarm_verdict(model.convergence, shown))
    if not model.convergence.helped:
        st.caption("That is usual once training has converged; the swarm helps a network that stopped short.")
    show_panels(convergence_panels(model.convergence, shown), f"{_SWARM_NOTE} {survey.caption}", 320)
    st.caption(_SWARM_NOTE)
    st.markdown("**Sensitivity**: the number of fireflies, β₀, γ and α, one at a time, with the others held.")
    sweep = run_job(
        "shallow.sweep",
        "Sweeping",
        (survey.key, choice),
        partial(sweep_swarm, survey, choice.design, choice.swarm),
        start_label="Run the sweep",
    )
    if sweep is not None:
        show_panels(sweep_panels(sweep, shown), f"{_SEARCH_NOTE} {survey.caption}", 280)
        st.caption(f"{_SEARCH_NOTE} So they differ a little from those above.")
        export_menu(
            "Sensitivity of the swarm, values", csv_maker(sweep, survey.synthetic), "Export the values"
        )
