"""Samples and settings together: what the page, the command and the report each work from."""

from dataclasses import dataclass, field

import pandas as pd

from ..progress import SILENT, Progress
from .augmentation import Augmentation, Augmented, augment
from .comparison import Pair, all_recipes, compare
from .importance import importance
from .mixing import WATER_W_MK, MixingLaw
from .models import BASELINE, DEFAULT, Recipe
from .prediction import predict
from .quantities import POROSITY
from .samples import Samples
from .validation import HeldOut, Validation, cross_validate


@dataclass(frozen=True)
class Study:
    samples: Samples
    model: str = DEFAULT
    augmented: bool = False  # whether the chosen model trains on augmented samples
    search: bool = False
    augmentation: Augmentation = field(default_factory=Augmentation)
    validation: Validation = field(default_factory=Validation)

    @property
    def recipe(self) -> Recipe:
        return Recipe(
            self.model, self.augmentation if self.augmented else None, self.search, self.validation.seed
        )

    def held_out(self, progress: Progress = SILENT) -> HeldOut:
        return cross_validate(self.samples, self.recipe, self.validation, progress)

    def baseline(self) -> HeldOut:
        return cross_validate(self.samples, Recipe(BASELINE), self.validation)

    def generate(self) -> Augmented:
        """From all the samples, to look at. Scores never use it: each fold generates its own."""
        return augment(self.samples, self.augmentation, self.validation.seed)

    def compare(self, progress: Progress = SILENT, chosen_only: bool = False) -> list[Pair]:
        recipes = [self.recipe] if chosen_only else all_recipes(self.validation.seed)
        return compare(self.samples, recipes, self.augmentation, self.validation, progress)

    def importance(self, progress: Progress = SILENT) -> pd.DataFrame:
        return importance(self.samples, self.recipe, self.augmentation, self.validation, progress)

    def predict(self, inputs: pd.DataFrame, progress: Progress = SILENT) -> pd.DataFrame:
        return predict(self.samples, inputs, self.recipe, progress)

    def mixing_law(self) -> MixingLaw:
        return MixingLaw().fit(self.samples.inputs, self.samples.conductivity_w_mk)

    def conditions_note(self) -> str:
        note = "Predictions hold for the lab's temperature, pressure and pore fluid."
        if POROSITY in self.samples.predictors and self.mixing_law().pore_w_mk < WATER_W_MK / 3:
            note += " The samples behave like dry rock; saturated rock conducts better."
        return note

    def skill_text(self, held_out: HeldOut) -> str:
        scores = held_out.scores()
        return (
            f"On {len(held_out.samples):,} held-out samples ({self.validation.label}): "
            f"RMSE {scores['rmse']:.3f} "
            f"W/m·K, MAE {scores['mae']:.3f} W/m·K, R² {scores['r2']:.2f}. "
            "The mixing law alone has an RMSE of "
            f"{self.baseline().scores()['rmse']:.3f} W/m·K. {held_out.caution()}"
        ).strip()

    def caption(self) -> str:
        return f"{self.recipe.label}; {len(self.samples):,} samples from {self.samples.source}."
