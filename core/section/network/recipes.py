"""What to train, and how."""

from dataclasses import dataclass

from ..limits import Limit

ARCHITECTURES = {"plain": "U-Net", "cbam": "CBAM-UNet", "cbam-b": "CBAM-B-UNet"}
SCHEDULES = {"cosine": "Cosine", "constant": "Constant"}


@dataclass(frozen=True)
class Recipe:
    models: int
    epochs: int
    cells: int = 160
    architecture: str = "cbam-b"
    schedule: str = "cosine"
    residual: bool = True  # False is the paper's form: three properties in, temperature out
    width: int = 32  # channels in the first block
    patch: int = 4
    validation_share: float = 0.2
    batch_size: int = 4
    learning_rate: float = 0.001
    seed: int = 0

    def __post_init__(self) -> None:  # a recipe also comes from a file of weights
        for name, most in (("cells", 1_000), ("width", 192), ("patch", 8)):
            Limit(name, 1, most, "").number(getattr(self, name), "the network")

    @property
    def name(self) -> str:
        return f"{ARCHITECTURES[self.architecture]}, {self.schedule} rate"

    @property
    def full_name(self) -> str:
        extras = ", three inputs" * (not self.residual) + f", seed {self.seed}" * bool(self.seed)
        return f"{self.name}{extras} ({self.models:,} × {self.cells}², {self.epochs} epochs)"

    @property
    def training_models(self) -> int:
        """The first models train the network; it never learns from the rest."""
        return self.models - max(1, round(self.validation_share * self.models))


PRESETS = {
    "quick": Recipe(models=400, epochs=14, cells=64, width=16, patch=2),
    "shipped": Recipe(models=5_000, epochs=35, validation_share=0.05),
    "paper": Recipe(models=10_000, epochs=60, residual=False, patch=1),
}
