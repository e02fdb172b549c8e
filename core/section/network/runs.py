"""Networks trained on the page. Each is saved in the project as it finishes, with its scores."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from ...progress import SILENT, Progress
from ...store.project import Project
from .dataset import Dataset
from .recipes import Recipe

RUNS = "section.runs"
KEPT_RUNS = 12


def train_into_project(
    project: Project, recipes: Sequence[Recipe], dataset: Dataset, progress: Progress = SILENT
) -> int:
    """Returns how many were trained. Partial results are a name and its two loss curves."""
    from .training import fit, losses_c

    def report(part: Progress, recipe: Recipe, fraction: float, _: str, history: Any) -> None:
        epoch = f"{recipe.name}, epoch {len(history.training_loss) + 1} of {recipe.epochs}"
        part(fraction, epoch, (recipe.name, *losses_c(history)))

    for recipe, part in progress.each(recipes):
        surrogate, scores = fit(recipe, dataset, Progress(partial(report, part, recipe)))
        digest = project.put_file(surrogate.to_bytes())
        run = {"name": recipe.full_name, "recipe": asdict(recipe), "digest": digest, **asdict(scores)}
        project.change(RUNS, partial(_with_run, run))
    return len(recipes)


def _with_run(run: dict[str, Any], runs: list[dict[str, Any]] | None) -> list[dict[str, Any]]:
    return [*(other for other in runs or [] if other["recipe"] != run["recipe"]), run][-KEPT_RUNS:]
