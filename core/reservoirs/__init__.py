"""Reservoir classes: cluster a table, tune a classifier on the classes, and classify new reservoirs."""

from .classes import Classes, compare_methods, find_classes
from .comparison import compare
from .dataset import Choices, Reservoirs, read_reservoirs
from .model import Model, fit_model
from .newcomers import read_newcomers
from .prediction import Prediction, predict
from .ranking import feature_weights, rank_classes
from .scores import Scores
from .settings import Settings
from .study import Study, run_study
from .tuning import search
from .validation import Validation

__all__ = [
    "Choices",
    "Classes",
    "Model",
    "Prediction",
    "Reservoirs",
    "Scores",
    "Settings",
    "Study",
    "Validation",
    "compare",
    "compare_methods",
    "feature_weights",
    "find_classes",
    "fit_model",
    "predict",
    "rank_classes",
    "read_newcomers",
    "read_reservoirs",
    "run_study",
    "search",
]
