"""What a user may choose of the network and the swarm. Light to import: no torch."""

from dataclasses import dataclass

from ...errors import InputError, listed
from ..base import Setting

MOST_LAYERS, MOST_NEURONS = 3, 30
MOST_ITERATIONS = 5000
LEARNING_RATES = (0.001, 1.0)
ACTIVATIONS = {"tanh": "Tanh", "sigmoid": "Logistic", "relu": "ReLU", "softplus": "Softplus"}
ALGORITHMS = {"lbfgs": "L-BFGS", "adam": "Adam", "rprop": "Rprop", "momentum": "Momentum"}
# The candidates are the values of the sensitivity sweep.
SWARM_SETTINGS = {
    "fireflies": Setting("Fireflies", 30, 2, 100, (10, 20, 30, 50)),
    "generations": Setting("Generations", 60, 1, 1000),
    "attraction": Setting("Attractiveness β₀", 0.5, 0.0, 1.0, (0.1, 0.25, 0.5, 0.75, 1.0)),
    "absorption": Setting("Absorption γ", 1.0, 0.1, 10.0, (0.1, 0.5, 1.0, 3.0, 10.0)),
    "randomness": Setting("Randomness α", 0.2, 0.0, 1.0, (0.05, 0.2, 0.5, 0.75, 1.0)),
    "absorption_growth": Setting("Ultimate γ ÷ initial γ", 2.0, 1.0, 100.0),
    "randomness_kept": Setting("Ultimate α ÷ initial α", 0.5, 0.0, 1.0),
    "adaptation": Setting("Adaptation k", 3.0, 0.01, 100.0),
    "reach": Setting("Starting scatter of the weights", 0.05, 0.001, 2.0),
}


@dataclass(frozen=True)
class Design:
    """The default is the paper's 4-15-5-2 tanh network, trained by L-BFGS."""

    hidden: tuple[int, ...] = (15, 5)
    activation: str = "tanh"
    algorithm: str = "lbfgs"
    iterations: int = 300
    learning_rate: float = 0.03  # L-BFGS finds its own step

    def __post_init__(self) -> None:
        if not (1 <= len(self.hidden) <= MOST_LAYERS and min(self.hidden) >= 1):
            raise InputError(f"Give 1 to {MOST_LAYERS} hidden layers, each with at least one neuron.")
        if sum(self.hidden) > MOST_NEURONS:
            raise InputError(f"Give at most {MOST_NEURONS} hidden neurons in all.")
        for value, known in ((self.activation, ACTIVATIONS), (self.algorithm, ALGORITHMS)):
            if value not in known:
                raise InputError(f"There is no '{value}'; choose {listed(known, last='or')}.")
        _require_between("iterations", self.iterations, 1, MOST_ITERATIONS)
        _require_between("learning_rate", self.learning_rate, *LEARNING_RATES)

    @property
    def layers(self) -> str:
        return "-".join(map(str, self.hidden))

    @property
    def title(self) -> str:
        rate = "" if self.algorithm == "lbfgs" else f" at {self.learning_rate:g}"
        return f"{self.layers} neurons, {ACTIVATIONS[self.activation]}, {ALGORITHMS[self.algorithm]}{rate}"


@dataclass(frozen=True)
class Swarm:
    """`modified` moves the fireflies by equations 8 and 9 of the paper, and otherwise by equation 7."""

    modified: bool = True
    fireflies: int = 30
    generations: int = 60
    attraction: float = 0.5
    absorption: float = 1.0
    randomness: float = 0.2
    absorption_growth: float = 2.0
    randomness_kept: float = 0.5
    adaptation: float = 3.0
    reach: float = 0.05

    def __post_init__(self) -> None:
        for name, setting in SWARM_SETTINGS.items():
            _require_between(name, getattr(self, name), setting.low, setting.high)


def _require_between(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"Set {name} between {low:g} and {high:g}.")
