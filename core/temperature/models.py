"""The temperature models by name."""

import importlib
from typing import TYPE_CHECKING, Any

from ..errors import InputError, listed

if TYPE_CHECKING:
    from .base import TemperatureModel

# name -> title, module, class; imported when asked for, as some bring torch or xgboost with them
_MODELS = {
    "auto": ("Auto (recommended)", "auto.model", "AutoModel"),
    "ridge": ("Ridge", "paper_models", "RidgeModel"),
    "random-forest": ("Random forest", "paper_models", "ForestModel"),
    "xgboost": ("XGBoost", "paper_models", "XGBoostModel"),
    "dnn": ("Neural network", "paper_models", "NetworkModel"),
    "conduction": ("Conduction", "conduction", "ConductionModel"),
    "multitask": ("Multitask network", "shallow.model", "MultitaskModel"),
    "multitask-firefly": ("Multitask network with firefly", "shallow.model", "FireflyModel"),
    "mean-gradient": ("Mean gradient (baseline)", "conduction", "MeanGradientModel"),
}
MODEL_TITLES = {name: title for name, (title, *_) in _MODELS.items()}
MAPPING_MODELS = ("auto", "ridge", "random-forest", "xgboost", "dnn", "conduction", "mean-gradient")


def model_class(name: str) -> "type[TemperatureModel]":
    if name not in _MODELS:
        raise InputError(f"There is no model '{name}'; choose {listed(_MODELS, 12, 'or')}.")
    _, module, class_name = _MODELS[name]
    return getattr(importlib.import_module(f"{__package__}.{module}"), class_name)


def make_model(name: str = "auto", **options: Any) -> "TemperatureModel":
    """An unfitted model. Options are `predictors`, `formations` and the model's own settings."""
    return model_class(name)(name, **options)


def short_title(name: str) -> str:
    return MODEL_TITLES[name].partition(" (")[0]
