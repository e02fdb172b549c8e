"""The parts about the samples and the models."""

import numpy as np
import streamlit as st

from core.conductivity import Study
from core.conductivity.comparison import comparison_table, verdict
from core.conductivity.embedding import MOST_EMBEDDED, embed
from core.conductivity.quantities import POROSITY
from core.conductivity.samples import summary
from core.conductivity.validation import HeldOut
from core.render.conductivity import samples as figures
from core.render.conductivity import scores

from .. import messages
from ..exports import show_chart, show_panels
from ..jobs import run_job
from .columns import show_results


def held_out_job(study: Study) -> HeldOut | None:
    inputs = (study.samples, study.samples.values.index, study.recipe, study.validation)
    held_out = run_job("conductivity.held_out", "Scoring the model", inputs, study.held_out)
    if held_out and held_out.caution():
        messages.warning(held_out.caution())
    return held_out


def show_samples(study: Study) -> None:
    samples, note = study.samples, figures.figure_note(study)
    show_panels(figures.scatter_panels(study), note, 370)
    if POROSITY in samples.predictors:
        law = study.mixing_law()
        st.caption(
            f"The mixing law fits a matrix of {law.matrix_w_mk:.2f} W/m·K "
            f"and pores of {law.pore_w_mk:.2f} W/m·K; "
            "water has 0.6, and air 0.026."
        )
    show_results(summary(samples), "Summary of the samples", samples.synthetic)
    show_panels(figures.box_panels(samples), note, 240)
    with st.expander(f"All {len(samples):,} samples"):
        show_results(samples.values.reset_index(), "Samples", samples.synthetic)


def show_model(study: Study) -> None:
    if not (held_out := held_out_job(study)):
        return
    found, baseline = held_out.scores(), study.baseline().scores()
    with st.container(horizontal=True):
        for score, label, unit in (("rmse", "RMSE", " W/m·K"), ("mae", "MAE", " W/m·K"), ("r2", "R²", "")):
            law = f"mixing law: {baseline[score]:.3f}"
            st.metric(
                f"Held-out {label}", f"{found[score]:.3f}{unit}", law, delta_color="off", delta_arrow="off"
            )
        if np.isfinite(found["coverage"]):
            st.metric("Inside the 90% interval", f"{found['coverage']:.0%}")
    messages.caption(
        f"{study.recipe.label}, scored on {len(held_out.samples):,} samples that had no part in its training "
        f"({study.validation.label})."
    )
    chart, table = st.columns([2, 3])
    with chart:
        show_chart(
            scores.held_out_chart(held_out), f"{figures.figure_note(study)} {study.skill_text(held_out)}", 420
        )
    with table:
        order = ["sample", "conductivity_w_mk", "held_out_w_mk", "error_w_mk", *study.samples.inputs.columns]
        show_results(held_out.table()[order], "Held-out samples", study.samples.synthetic, height=420)
    st.subheader("Which predictors matter", anchor=False, help=_IMPORTANCE_HELP)
    importance = run_job("conductivity.importance", "Shuffling the predictors", study, study.importance)
    if importance is not None:
        height_px = 170 + 40 * len(importance)
        show_panels(scores.importance_panels(importance), figures.figure_note(study), height_px)
        show_results(importance, "Importance", study.samples.synthetic)


_IMPORTANCE_HELP = (
    "Permutation: how much the held-out error rises when one predictor is shuffled. "
    "Impurity: the share of the "
    "forest's splitting that it does. Predictors that go together, "
    "as porosity and density do, share the credit."
)


def show_augmentation(study: Study) -> None:
    samples, generated, note = study.samples, study.generate(), figures.figure_note(study)
    messages.caption(f"{len(samples):,} samples become {generated.account()}")
    left, right = st.columns(2)
    with left:
        show_chart(figures.generated_chart(samples, generated.samples), note)
    with st.container():
        show_panels(figures.distribution_panels(samples, generated.samples), note, 280)
        with st.expander(f"All {len(generated.samples):,} generated samples"):
            show_results(generated.samples.values.reset_index(), "Generated samples", True)
    with right:
        seed = study.validation.seed
        inputs = (samples, study.augmentation, seed)
        embedding = run_job(
            "conductivity.tsne", "t-SNE", inputs, lambda _: embed(samples, generated.samples, seed)
        )
        if embedding is not None:
            show_chart(figures.tsne_chart(embedding), note)
            if max(len(samples), len(generated.samples)) > MOST_EMBEDDED:
                st.caption(
                    f"At most {MOST_EMBEDDED} measured and {MOST_EMBEDDED} "
                    "generated samples, drawn at random."
                )


def show_comparison(study: Study) -> None:
    inputs = (study.samples, study.augmentation, study.validation)
    if not (pairs := run_job("conductivity.compare", "Comparing the models", inputs, study.compare)):
        return
    messages.info(verdict(pairs))
    for column, chart in zip(st.columns(2), scores.comparison_panels(pairs).charts, strict=True):
        with column:
            show_chart(chart, f"{figures.figure_note(study)} {verdict(pairs)}", 440)
    table = comparison_table(pairs)
    order = ["model", "augmentation", *table.columns[1:-1]]
    show_results(table, "Model comparison", study.samples.synthetic, column_order=order, height="content")
    st.caption(
        "Errors in W/m·K, on samples that had no part in augmenting, "
        f"tuning or training ({study.validation.label}). "
        "Augmentation counts as helping where the 95% intervals of the "
        "change in both RMSE and MAE, from 1,000 "
        "bootstrap draws, lie below zero. Among ten models, one may pass or come first by chance."
    )
