"""The paper's Tables 3, 4 and 6, for any table and on the same folds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..progress import SILENT, Progress
from .scores import Scores
from .settings import CLASSIFIERS, WIDTHS, Settings
from .validation import Validation


@dataclass(frozen=True)
class Comparison:
    widths: list[Scores]  # Table 3: XGBoost after each reduction to 3, 4 and 5 features
    reductions: list[Scores]  # Table 4: no reduction, and each reduction at its best width
    classifiers: list[Scores]  # Table 6: each classifier after the chosen reduction


def compare(
    validation: Validation,
    settings: Settings,
    parameters: Mapping[str, Mapping[str, float]] | None = None,
    progress: Progress = SILENT,
) -> Comparison:
    """`parameters` holds the user's own for classifiers other than the one in `settings`."""
    own = {**(parameters or {}), settings.classifier: settings.parameters}
    rivals = [replace(settings, classifier=name, parameters=own.get(name, {})) for name in CLASSIFIERS]
    boosted = rivals[0]
    widths = [width for width in WIDTHS if width < validation.values.shape[1]]
    reduced = [replace(boosted, reduction=name, width=width) for name in ("pca", "sae") for width in widths]
    runs = [*rivals, replace(boosted, reduction="none"), *reduced]
    scores = [validation.score(run, part) for run, part in progress.each(runs)]
    plain, *by_width = scores[len(rivals) :]
    best = [
        max((each for each in by_width if each.settings.reduction == name), key=lambda each: each.accuracy)
        for name in (("pca", "sae") if widths else ())
    ]
    return Comparison(by_width, [plain, *best], scores[: len(rivals)])
