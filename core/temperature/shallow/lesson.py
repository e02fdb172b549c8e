"""What the network is taught: scaled inputs, scattered targets, and the inner folds that judge it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch

from ...errors import InputError
from ...learning.folds import group_folds
from ...progress import SILENT, Progress
from ...wells.screening import MAD_TO_SIGMA
from ..predictors import Predictors
from .ground import Ground
from .network import Network
from .profile import segments
from .samples import ELEVATION, GROUND_FACTS, SURFACE, Samples
from .settings import Design

FOLDS = 5
PENALTIES = (0.05, 0.4, 2.0, 6.0)  # on the squared weights, per target; the inner folds choose one
ROBUST_FROM = 0.3  # errors beyond this many spreads count by their size, not its square
LEAST_SPREAD_C = 0.05
INPUT_OVERSHOOT = 0.15  # of an input's range at the boreholes; the network is not asked about more


class Scaling:
    """Places -> standardised inputs, and outputs -> the rise in temperature from the surface."""

    def __init__(self, samples: Samples, ground: Ground, predictors: Predictors | None) -> None:
        self._predictors = predictors
        raw, surface_c = self._raw(samples.places, ground)
        self._centre, self._spread = raw.mean(axis=0), raw.std(axis=0) + 1e-6
        self._spread[:2] = np.hypot(*self._spread[:2]) / np.sqrt(2)  # a kilometre is the same both ways
        overshoot = INPUT_OVERSHOOT * np.ptp(raw, axis=0)
        self._limits = raw.min(axis=0) - overshoot, raw.max(axis=0) + overshoot
        rise_c = (samples.temperature_c - surface_c[:, None]) * samples.learned_m / samples.depth_m
        self.rise_c = np.nanmedian(rise_c, axis=0)
        spread_c = MAD_TO_SIGMA * np.nanmedian(np.abs(rise_c - self.rise_c), axis=0)
        # Where most boreholes are alike, the median says nothing of the few that matter.
        self.spread_c = np.maximum(np.maximum(spread_c, np.nanstd(rise_c, axis=0) / 2), LEAST_SPREAD_C)

    def _raw(self, places: pd.DataFrame, ground: Ground) -> tuple[np.ndarray, np.ndarray]:
        elevation_m = ground.elevation_m(places)
        facts = {ELEVATION: elevation_m, SURFACE: ground.surface_c(places, elevation_m)}
        columns = [
            ground.plane.to_km(places["longitude"], places["latitude"]),
            *(facts[name] for name in ground.facts),
        ]
        if self._predictors:
            further = [name not in GROUND_FACTS for name in self._predictors.carriers]
            columns.append(self._predictors.at(places)[:, further])
        return np.column_stack(columns), facts[SURFACE]

    def inputs(self, places: pd.DataFrame, ground: Ground) -> tuple[torch.Tensor, np.ndarray]:
        """[input, place], and each place's surface temperature."""
        raw, surface_c = self._raw(places, ground)
        scaled = (raw.clip(*self._limits) - self._centre) / self._spread
        return torch.tensor(np.ascontiguousarray(scaled.T), dtype=torch.float32), surface_c

    def knots_c(self, outputs: torch.Tensor, surface_c: np.ndarray) -> np.ndarray:
        """outputs[learned depth, place] -> [place, the surface and each learned depth]."""
        rise_c = self.rise_c + self.spread_c * outputs.numpy().T
        return surface_c[:, None] + np.pad(rise_c, ((0, 0), (1, 0)))


@dataclass(frozen=True)
class Fitted:
    network: Network
    weights: torch.Tensor  # a copy for each inner fold, then the one taught by every borehole
    penalty: float


class Lesson:
    """Each target lies on the straight line between two outputs, so a missing depth costs only itself."""

    def __init__(self, samples: Samples, ground: Ground, scaling: Scaling) -> None:
        count = len(samples.places)
        self.samples, self.folds = samples, group_folds(np.arange(count), FOLDS)
        self.inputs, surface_c = scaling.inputs(samples.places, ground)
        rows, depth_m = np.nonzero(samples.known)[0], samples.depth_m[samples.known]
        upper, share = segments(np.r_[0, samples.learned_m], depth_m)
        ends, shares = np.stack([upper, upper + 1]), np.stack([1 - share, share])
        effects_c = shares * np.r_[0, scaling.spread_c][ends]
        usual_c = surface_c[rows] + (shares * np.r_[0, scaling.rise_c][ends]).sum(axis=0)
        unit_c = np.interp(depth_m, samples.learned_m, scaling.spread_c)
        self._cells = torch.tensor(np.maximum(ends - 1, 0) * count + rows)
        taught = [np.isin(rows, kept) for kept, _ in self.folds] + [np.ones(len(rows))]
        self._effects, self._wanted, self._unit_c, self._taught = (
            torch.tensor(np.array(array), dtype=torch.float32)
            for array in (
                effects_c / unit_c,
                (samples.temperature_c[samples.known] - usual_c) / unit_c,
                unit_c,
                taught,
            )
        )

    def _errors(self, network: Network, weights: torch.Tensor) -> torch.Tensor:
        """weights[..., copy, weight] -> [..., copy, target], in spreads."""
        outputs = network(weights.flatten(0, -2), self.inputs).flatten(1)
        upper, lower = (
            outputs.index_select(1, cells) * effect
            for cells, effect in zip(self._cells, self._effects, strict=True)
        )
        return (upper + lower - self._wanted).unflatten(0, weights.shape[:-1])

    def losses(self, network: Network, weights: torch.Tensor, penalty: float | torch.Tensor) -> torch.Tensor:
        """[..., copy]: each copy's robust misfit to its own boreholes, plus the penalty."""
        misfit = (self._errors(network, weights).square() + ROBUST_FROM**2).sqrt() - ROBUST_FROM
        size = weights.square() @ network.connections()
        return ((misfit * self._taught).sum(-1) + penalty * size) / self._taught.sum(-1)

    def mae_c(self, network: Network, weights: torch.Tensor) -> tuple[float, float]:
        """The folds' mean absolute error on the boreholes that taught them, and on the others."""
        errors_c, taught = (self._errors(network, weights).abs() * self._unit_c)[:-1], self._taught[:-1]
        seen_c, unseen_c = (float((errors_c * part).sum() / part.sum()) for part in (taught, 1 - taught))
        return seen_c, unseen_c

    def fit(
        self, design: Design, penalties: tuple[float, ...] = PENALTIES, progress: Progress = SILENT
    ) -> Fitted:
        network, tried = Network(design, len(self.inputs), len(self.samples.learned_m)), []
        for penalty, part in progress.each(penalties):
            weights = network.trained(
                len(self._taught),
                lambda weights, penalty=penalty: self.losses(network, weights, penalty),  # type: ignore[misc]
                part,
            )
            if weights.isfinite().all():
                tried.append(Fitted(network, weights, penalty))
        if not tried:
            raise InputError("The network's training ran away; lower the learning rate, or choose L-BFGS.")
        return min(tried, key=lambda fitted: self.mae_c(network, fitted.weights)[1])
