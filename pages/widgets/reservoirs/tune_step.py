"""Step 3: the classifier's settings and their held-out scores."""

from functools import partial

import streamlit as st

from core.render.reservoirs import answers, tables
from core.render.reservoirs.naming import source_note
from core.reservoirs import Classes, Scores, Settings, Validation, history, saved
from core.reservoirs.settings import CLASSIFIERS, PARAMETERS, REDUCTIONS, SPLITS, WIDTHS

from .. import controls, messages
from ..exports import show_chart, show_panels
from ..jobs import run_job
from ..state import project
from . import shared, trials


def sidebar() -> None:
    default = Settings()
    classifier = controls.choice("Classifier", saved.CLASSIFIER, CLASSIFIERS)
    if controls.choice("Reduction", saved.REDUCTION, REDUCTIONS) != "none":
        controls.segments("Features kept", saved.WIDTH, WIDTHS, default.width, label_visibility="visible")
    smote_help = "Adds reservoirs between the members of small classes, in the training folds only."
    controls.toggle("Balance with SMOTE", saved.SMOTE, default.smote, help=smote_help)
    controls.choice("Scoring", saved.SPLIT, SPLITS, help="The paper uses one split, which is far noisier.")
    with st.expander(f"{CLASSIFIERS[classifier]} settings", expanded=True):
        for each in PARAMETERS[classifier]:
            key, help_text = saved.parameter_key(classifier, each.name), f"`{each.name}`. {each.effect}"
            controls.number(each.label, key, each.default, each.low, each.high, each.step, help=help_text)
        current = saved.settings(project())
        defaults = current.with_parameters(Settings(classifier).parameters)
        reset = messages.callback(lambda: saved.save_settings(project(), defaults))
        label = "Back to the paper's" if classifier == "xgboost" else "Back to the defaults"
        st.button(label, on_click=reset, disabled=current == defaults)


def show(classes: Classes) -> None:
    validation, settings = shared.validation(classes), saved.settings(project())
    inputs = (classes.digest, validation.digest, settings)
    scores = run_job("reservoirs.scores", "Scoring", inputs, partial(validation.score, settings))
    if not scores:
        return
    project().set(saved.HISTORY, history.with_run(project().get(saved.HISTORY, []), validation, scores))
    runs = history.runs_on(project().get(saved.HISTORY), validation)
    _show_headline(scores, validation, runs)
    views = ["Scores", "History", "Compare", "Search", *["Autoencoder"] * (settings.reduction == "sae")]
    note = f"{source_note(classes.reservoirs)} Held out in {validation.description()}."
    match controls.segments("View", trials.VIEW, views):
        case "Scores":
            _show_scores(scores, classes, f"{settings.name}. {note}")
        case "History":
            trials.show_history(runs, validation, note)
        case "Compare":
            trials.show_comparison(validation, settings, note)
        case "Search":
            trials.show_search(validation, settings)
        case "Autoencoder":
            work = partial(validation.prepared, settings)
            if folds := run_job(
                "reservoirs.autoencoder", "Training", (validation.digest, settings.width), work
            ):
                show_panels(
                    answers.autoencoder_panels(folds[0].reduction.curves),
                    source_note(classes.reservoirs),
                    340,
                )
                st.caption("Each training fold has an autoencoder of its own; this is the first.")


def _show_headline(scores: Scores, validation: Validation, runs: list[history.Run]) -> None:
    overall, (low, high) = scores.overall(), scores.accuracy_range
    last = history.history_table(runs[-2:], validation).iloc[-1]
    verdict = last.get("Against the last")
    change = verdict and f"{last['Gain']:+.3f}, {verdict}"
    equally = "Every class counts equally, however small."
    columns = st.columns([1.4, 1, 1, 1, 1.2])
    columns[0].metric(
        "Accuracy",
        f"{scores.accuracy:.3f}",
        change,
        "normal" if verdict in ("better", "worse") else "off",
        help="The share of held-out reservoirs put in the right class, and the change since the last run.",
    )
    columns[1].metric(
        "Precision", f"{overall['precision']:.3f}", help=f"The share of answers that are right. {equally}"
    )
    columns[2].metric(
        "Recall", f"{overall['recall']:.3f}", help=f"The share of a class that is found. {equally}"
    )
    columns[3].metric("F1", f"{overall['f1']:.3f}", help=f"Precision and recall in one. {equally}")
    columns[4].metric(
        "Baseline", f"{scores.baseline:.3f}", help="The accuracy of always naming the commonest class."
    )
    method = f"{scores.settings.name}, in {validation.description()}."
    doubt = f"Accuracy is {low:.2f} to {high:.2f} at 95% confidence."
    messages.caption(" ".join([method, doubt, *validation.notes(scores.settings)]))
    for warning in filter(None, [scores.warning(), validation.classes.noise_warning()]):
        messages.warning(warning)


def _show_scores(scores: Scores, classes: Classes, note: str) -> None:
    left, right = st.columns(2)
    with left:
        show_chart(answers.confusion_chart(scores), note, 350)
    with right:
        show_chart(answers.roc_chart([scores]), note, 350)
    shared.show_scores(
        tables.class_scores_table(scores, classes), "Scores by class", classes.reservoirs.synthetic
    )
