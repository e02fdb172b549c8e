"""Generate models, train networks on them, and compare the paper's ablations."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core.render.interactive import to_plotly
from core.render.section.network import loss_chart, sample_panels
from core.render.section.view import View
from core.section.network.dataset import generate, labelled_model
from core.section.network.generator import STRUCTURES
from core.section.network.recipes import ARCHITECTURES, PRESETS, SCHEDULES, Recipe
from core.section.network.runs import RUNS, train_into_project

from .. import controls, messages
from ..exports import PLOTLY_CONFIG, show_chart, show_panels, show_table
from ..jobs import run_job
from ..state import project

SCALES = {"quick": "Quick", "shipped": "As shipped", "paper": "The paper's"}
COSTS = ["Under 2 minutes a network", "An hour on one core, and 4 GB", "Wants a GPU, and 8 GB of memory"]
NOTE = "Synthetic example: generated models, labelled by the solver."


def saved_runs() -> list[dict[str, Any]]:
    return project().get(RUNS, [])


def training_controls() -> list[Recipe]:
    """One recipe for each network to train; all share their models."""
    scale = controls.choice("Scale", "section.train.scale", SCALES, widget=st.radio, captions=COSTS)
    preset = PRESETS[scale]
    architectures = controls.several(
        "Architectures", "section.train.architectures", ARCHITECTURES, ["cbam-b"]
    )
    schedules = controls.several(
        "Learning rates",
        "section.train.schedules",
        SCHEDULES,
        ["cosine"],
        help="Cosine annealing, with warm restarts.",
    )
    residual = controls.choice(
        "Inputs",
        f"section.train.{scale}.residual",
        {True: "Rock, depth and 1D columns", False: "The paper's three properties"},
        preset.residual,
        widget=st.radio,
        help="Given each column's 1D temperatures, the network has only to learn the sideways flow of heat.",
    )
    with st.expander("Tuning"):
        recipe = replace(
            preset,
            residual=residual,
            models=controls.number("Models", f"section.train.{scale}.models", preset.models, 10, 10_000, 10),
            epochs=controls.number("Epochs", f"section.train.{scale}.epochs", preset.epochs, 1, 200),
            seed=controls.number("Seed", "section.train.seed", 0, 0, 10_000),
        )
    return [replace(recipe, architecture=each, schedule=rate) for each in architectures for rate in schedules]


def show_training(recipes: list[Recipe], view: View) -> None:
    if recipes:
        _generate_and_train(recipes, view)
    else:
        st.info("Choose at least one architecture and one learning rate.")
    if runs := saved_runs():
        _show_runs(runs, view)
    if recipes:
        _show_sample(recipes[0], view)


def _show_sample(recipe: Recipe, view: View) -> None:
    st.subheader("What the generator makes", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        structure = controls.segments(
            "Structure", "section.train.structure", {each: each.capitalize() for each in STRUCTURES}
        )
        last = recipe.models // len(STRUCTURES)
        turn = controls.number("Sample number", "section.train.sample", 2, 1, last, width=130)
    number = STRUCTURES.index(structure) + len(STRUCTURES) * (turn - 1)
    properties, _, temperature_c = labelled_model(number, recipe.cells, recipe.seed)
    show_panels(
        sample_panels(f"Generated model {number + 1}, {structure}", properties, temperature_c, view), NOTE
    )


def _generate_and_train(recipes: list[Recipe], view: View) -> None:
    first = recipes[0]
    st.caption(
        f"{first.models:,} random models of {first.cells} × {first.cells} cells, each solved under the "
        f"paper's conditions. Networks learn from {first.training_models:,} and are scored on the rest. "
        "Choose several architectures or rates to compare them."
    )
    inputs = (first.models, first.cells, first.seed)
    dataset = run_job(
        "section.generate", "Generating", inputs, partial(generate, *inputs), start_label="Generate models"
    )
    if not dataset:
        return

    def show_losses(progress: tuple[str, list[float], list[float]]) -> None:
        name, training_c, validation_c = progress
        chart = loss_chart(name, {"Training": training_c, "Validation": validation_c}, view)
        st.plotly_chart(to_plotly(chart, 300), key="section.live_loss", config=PLOTLY_CONFIG)

    trained = [run["recipe"] for run in saved_runs()]
    if all(asdict(recipe) in trained for recipe in recipes):
        return
    work = partial(train_into_project, project(), recipes, dataset)
    inputs_now = (recipes, project().get("section.train.cleared"))
    if run_job("section.train", "Training", inputs_now, work, start_label="Train", show_partial=show_losses):
        st.rerun()
    st.caption(
        "Every finished epoch is kept: after Cancel, or a restart, training resumes from the last one."
    )


def _show_runs(runs: list[dict[str, Any]], view: View) -> None:
    difference = view.units.difference
    rows = [
        {
            "Network": run["name"],
            difference.label("Mean error"): round(difference(run["mean_error_c"]), 2),
            difference.label("Typical worst cell"): round(difference(run["worst_cell_c"]), 1),
            difference.label("With no network"): round(difference(run["columns_error_c"]), 2),
            "Weights": run["weights"],
            "Epoch (s)": round(run["seconds_per_epoch"], 1),
        }
        for run in runs
    ]
    st.subheader("Trained networks", anchor=False)
    st.caption(
        "Errors are on models that the network never saw; 'with no network' is the mean error of blurred 1D "
        "columns. Try a network on your drawing under Network."
    )
    show_table(pd.DataFrame(rows), "Trained networks", synthetic=True)
    show_chart(
        loss_chart("Validation loss", {run["name"]: run["validation_loss_c"] for run in runs}, view), NOTE
    )

    def forget() -> None:
        project().set(RUNS, None)
        project().change(
            "section.train.cleared", lambda times: (times or 0) + 1
        )  # so that Train is offered again

    st.button("Forget these networks", icon=":material/delete:", on_click=messages.callback(forget))
