"""A trained network with its scaling, as a stand-in for the solver."""

import functools
import json
from dataclasses import asdict

import numpy as np
import safetensors.torch
import torch
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d

from ... import ASSETS
from ...errors import InputError
from ...learning.training import seeded
from ...threads import thread_budget
from ..conditions import PAPER_CONDITIONS
from ..medium import property_arrays
from .dataset import column_temperatures_c, paper_medium
from .recipes import Recipe
from .scope import check_rock, declined
from .seams import without_seams
from .unet import UNet

VERSION = 1
SHIPPED_WEIGHTS = ASSETS / "section" / "cbam-b-unet.safetensors"
# Sideways blurs of the columns' 1D solutions, as shares of the width. The last is the first guess.
BLURS = (0.02, 0.06, 0.12, 0.2)


def first_guess_c(columns_c: np.ndarray) -> np.ndarray:
    """The baseline that a network must beat."""
    return gaussian_filter1d(columns_c, BLURS[-1] * columns_c.shape[-1])


class Surrogate(torch.nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        channels = 5 + len(BLURS) if recipe.residual else 3
        with seeded(recipe.seed):
            self.unet = UNet(channels, recipe.architecture, recipe.width, recipe.patch)
        # For z-scores: one for each input channel, and last the output's.
        self.register_buffer("mean", torch.zeros(channels + 1, 1, 1))
        self.register_buffer("spread", torch.ones(channels + 1, 1, 1))
        blurs = [gaussian_filter1d(np.eye(recipe.cells), share * recipe.cells) for share in BLURS]
        self.register_buffer("blurs", torch.tensor(np.array(blurs), dtype=torch.float32), persistent=False)
        self.unet.to(memory_format=torch.channels_last)

    def inputs(self, properties: torch.Tensor, columns_c: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The input channels, and the first guess that the network corrects."""
        if not self.recipe.residual:
            return properties, torch.zeros_like(columns_c)
        ladder = torch.cat([columns_c[:, None], columns_c[:, None] @ self.blurs], 1)
        guess_c = ladder[:, -1:]
        depth = torch.linspace(0, 1, self.recipe.cells, device=guess_c.device)[:, None].expand_as(guess_c)
        channels = [properties[:, :1].log(), properties[:, 1:], depth, guess_c, -ladder.diff(dim=1)]
        return torch.cat(channels, 1), guess_c[:, 0]

    def learn_scaling(self, properties: torch.Tensor, columns_c: torch.Tensor, truth_c: torch.Tensor) -> None:
        inputs, guess_c = self.inputs(properties, columns_c)
        spread, mean = torch.std_mean(torch.cat([inputs, (truth_c - guess_c)[:, None]], 1), (0, 2, 3))
        self.mean[:, 0, 0], self.spread[:, 0, 0] = mean, spread.clamp(min=1e-6)

    def forward(self, properties: torch.Tensor, columns_c: torch.Tensor) -> torch.Tensor:
        inputs, guess_c = self.inputs(properties, columns_c)
        output = self.unet((inputs - self.mean[:-1]) / self.spread[:-1])
        return guess_c + self.mean[-1] + self.spread[-1] * output

    def predict(
        self, conductivity: ArrayLike, density: ArrayLike, heat_capacity: ArrayLike, filtered: bool = True
    ) -> np.ndarray:
        """°C at the cell centres under the paper's conditions."""
        properties = np.array(property_arrays(conductivity, density, heat_capacity))
        check_rock(properties, self.recipe.cells)
        medium = paper_medium(properties)
        columns_c = column_temperatures_c(medium)
        torch.set_num_threads(min(2, thread_budget()))
        # Physics has no left or right, so the mirror image is a second opinion.
        pair = [torch.tensor(np.array([each, each[..., ::-1]])).float() for each in (properties, columns_c)]
        with torch.no_grad():
            direct, mirrored = self(*pair).double().numpy()
        if not np.isfinite(direct + mirrored).all():
            raise declined("its training diverged")
        field_c = ((direct + mirrored[:, ::-1]) / 2).clip(PAPER_CONDITIONS.surface_c, PAPER_CONDITIONS.base_c)
        return without_seams(field_c, medium, self.recipe) if filtered else field_c

    def to_bytes(self) -> bytes:
        """A safetensors file, with the recipe as JSON in the tensor 'header'."""
        header = json.dumps({"version": VERSION, "recipe": asdict(self.recipe)}).encode()
        tensors = {name: value.cpu().contiguous() for name, value in self.state_dict().items()}
        return safetensors.torch.save(tensors | {"header": torch.tensor(list(header), dtype=torch.uint8)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Surrogate":
        try:
            tensors = safetensors.torch.load(data)
            header = json.loads(bytes(tensors.pop("header").tolist()))
            if header["version"] != VERSION:
                raise ValueError(header["version"])
            surrogate = cls(Recipe(**header["recipe"]))
            surrogate.load_state_dict(tensors)
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise InputError("These are not weights that this Hotrock can read; train again.") from error
        return surrogate.eval()


@functools.cache
def shipped_surrogate() -> Surrogate:
    return Surrogate.from_bytes(SHIPPED_WEIGHTS.read_bytes())
