"""What can be tuned: the reduction, the oversampling, the classifier and its parameters."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..errors import InputError, listed

REDUCTIONS = {"none": "No reduction", "pca": "PCA", "sae": "Sparse autoencoder"}
WIDTHS = (3, 4, 5)
CLASSIFIERS = {
    "xgboost": "XGBoost",
    "network": "Neural network",
    "svm": "SVM",
    "neighbours": "Nearest neighbours",
    "forest": "Random forest",
}
SPLITS = {"folds": "Repeated folds", "70/30": "One 70/30 split"}


@dataclass(frozen=True)
class Parameter:
    name: str  # the library's own
    label: str
    default: float  # an int makes the parameter a whole number
    low: float
    high: float
    step: float
    tried: tuple[float, ...]  # by the searches
    effect: str


PARAMETERS = {
    "xgboost": (  # the defaults are the paper's Table 5
        Parameter(
            "n_estimators", "Trees", 100, 1, 1000, 10, (50, 100, 200), "More fit closer, and take longer."
        ),
        Parameter("max_depth", "Tree depth", 8, 1, 16, 1, (2, 4, 8), "Deeper trees combine more features."),
        Parameter(
            "learning_rate",
            "Learning rate",
            0.05,
            0.001,
            1,
            0.01,
            (0.05, 0.1, 0.3),
            "The step that each tree takes.",
        ),
        Parameter(
            "gamma", "Least gain of a split", 0.1, 0, 20, 0.1, (0, 0.1, 1), "Higher makes simpler trees."
        ),
        Parameter(
            "reg_alpha", "L1 penalty", 0.001, 0, 100, 0.1, (0.001, 0.1, 1), "Higher silences weak leaves."
        ),
        Parameter(
            "reg_lambda", "L2 penalty", 0.001, 0, 100, 0.1, (0.001, 1, 5), "Higher shrinks all leaves."
        ),
        Parameter(
            "min_child_weight",
            "Least leaf weight",
            2.0,
            0,
            100,
            0.5,
            (0.5, 2, 4),
            "Higher needs more reservoirs in a leaf.",
        ),
        Parameter(
            "subsample", "Share of rows", 0.8, 0.1, 1, 0.05, (0.6, 0.8, 1), "The rows that each tree sees."
        ),
        Parameter(
            "colsample_bytree",
            "Share of features",
            1.0,
            0.1,
            1,
            0.05,
            (0.4, 0.7, 1),
            "The features that each tree sees.",
        ),
    ),
    "network": (
        Parameter(
            "hidden_units", "Hidden units", 16, 2, 256, 2, (8, 16, 32), "The width of the one hidden layer."
        ),
        Parameter(
            "alpha", "Weight penalty", 0.1, 0, 100, 0.05, (0.01, 0.1, 1), "Higher gives smoother boundaries."
        ),
    ),
    "svm": (
        Parameter(
            "C", "Cost of an error", 10.0, 0.01, 1000, 1, (1, 10, 100), "Lower gives smoother boundaries."
        ),
        Parameter(
            "gamma_factor",
            "Kernel sharpness",
            1.0,
            0.01,
            100,
            0.1,
            (0.3, 1, 3),
            "A multiple of the usual RBF gamma.",
        ),
    ),
    "neighbours": (
        Parameter("n_neighbors", "Neighbours", 5, 1, 100, 1, (1, 3, 5, 9, 15), "How many reservoirs vote."),
    ),
    "forest": (
        Parameter(
            "n_estimators", "Trees", 100, 1, 1000, 10, (50, 100, 200), "More are steadier, and take longer."
        ),
        Parameter("max_depth", "Tree depth", 16, 1, 64, 1, (4, 8, 16), "Deeper trees combine more features."),
        Parameter(
            "min_samples_leaf",
            "Least leaf size",
            1,
            1,
            100,
            1,
            (1, 2, 4),
            "Higher gives smoother boundaries.",
        ),
    ),
}


@dataclass(frozen=True)
class Settings:
    """`parameters` is completed with the classifier's defaults, and checked."""

    classifier: str = "xgboost"
    reduction: str = "none"
    width: int = 4  # features left by the reduction
    smote: bool = True
    parameters: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, known in (
            (self.classifier, CLASSIFIERS),
            (self.reduction, REDUCTIONS),
            (self.width, WIDTHS),
        ):
            if name not in known:
                raise InputError(f"'{name}' is not a choice here; use {listed(known, last='or')}.")
        own = {parameter.name: parameter for parameter in PARAMETERS[self.classifier]}
        if unknown := [name for name in self.parameters if name not in own]:
            raise InputError(f"{self.classifier} has no setting '{unknown[0]}'; use {listed(own, 9, 'or')}.")
        complete = {
            name: _checked(each, self.parameters.get(name, each.default)) for name, each in own.items()
        }
        object.__setattr__(self, "parameters", complete)

    @property
    def name(self) -> str:
        """As the paper writes it: 'SAE-XGBoost'."""
        prefix = "" if self.reduction == "none" else f"{self.reduction.upper()}-"
        return prefix + CLASSIFIERS[self.classifier]

    @property
    def preparation(self) -> tuple[str, int, bool]:
        return self.reduction, 0 if self.reduction == "none" else self.width, self.smote

    def with_parameters(self, changed: Mapping[str, float]) -> "Settings":
        return replace(self, parameters={**self.parameters, **changed})

    def changes_from(self, other: "Settings") -> list[str]:
        changes = []
        if self.classifier != other.classifier:
            changes.append(CLASSIFIERS[self.classifier])
            other = replace(other, classifier=self.classifier, parameters={})
        if self.preparation[:2] != other.preparation[:2]:
            changes.append(
                REDUCTIONS[self.reduction] + ("" if self.reduction == "none" else f" to {self.width}")
            )
        if self.smote != other.smote:
            changes.append("SMOTE on" if self.smote else "SMOTE off")
        for each in PARAMETERS[self.classifier]:
            if (value := self.parameters[each.name]) != other.parameters[each.name]:
                changes.append(f"{each.label} {value:g}")
        return changes


def _checked(parameter: Parameter, value: float) -> float:
    whole = isinstance(parameter.default, int)
    if not parameter.low <= value <= parameter.high or (whole and value % 1):
        raise InputError(
            f"{parameter.name} must be a {'whole ' if whole else ''}number from {parameter.low:g} "
            f"to {parameter.high:g}, not {value:g}."
        )
    return int(value) if whole else round(float(value), 10)
