"""How well the map behind the prospects predicts readings that it never saw."""

from ..errors import InputError
from ..progress import SILENT, Progress
from ..temperature.mapping import ModelChoice
from ..temperature.validation import Comparison, compare_models, with_baseline
from ..wells.study import WellData


def validate_map(wells: WellData, choice: ModelChoice, progress: Progress = SILENT) -> Comparison | str:
    """The model beside the baseline, or the sentence that says why the data cannot bear the test."""
    try:
        return compare_models(wells, with_baseline([choice]), progress)
    except InputError as problem:
        return str(problem)
