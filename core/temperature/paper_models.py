"""The four models of Shahdi et al. (2021), with the authors' settings and scaling."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ..errors import InputError
from ..progress import Progress
from ..store.cache import Arrays
from ..threads import thread_budget
from .base import Setting, Training
from .calibrated import CalibratedModel, Predictor

Regression = Callable[[np.ndarray], np.ndarray]
ROWS_AT_ONCE = 200_000


class FeatureModel(CalibratedModel):
    """Regression on easting, northing, the predictors, each formation's resistance, and depth."""

    STANDARDISED: ClassVar[bool] = False

    @abstractmethod
    def _regress(self, features: np.ndarray, target: np.ndarray, progress: Progress) -> Arrays: ...

    @abstractmethod
    def _regression(self, learnt: Arrays) -> Regression: ...

    def _place_features(self, places: pd.DataFrame) -> np.ndarray:
        points_km, strata = self.plane.to_km(places["longitude"], places["latitude"]), self.predictors.strata
        formations = [strata.formation_resistances(points_km)] if strata else []
        return np.column_stack([points_km, self.predictors.at(places), *formations])

    def _features(self, of_place: np.ndarray, depth_m: np.ndarray) -> np.ndarray:
        strata = self.predictors.strata
        resistance = [strata.resistance(of_place[:, :2])(depth_m).ravel()] if strata else []
        return np.column_stack([np.repeat(of_place, depth_m.shape[1], axis=0), depth_m.ravel(), *resistance])

    def _train(self, training: Training, progress: Progress) -> Arrays:
        readings = training.readings
        features = self._features(self._place_features(readings), readings[["depth_m"]].to_numpy())
        table = np.column_stack([features, readings["temperature_c"]])
        centre, spread = np.zeros(table.shape[1]), np.ones(table.shape[1])
        if self.STANDARDISED:
            centre, spread = table.mean(axis=0), np.where(table.std(axis=0) > 1e-9, table.std(axis=0), 1)
        table = (table - centre) / spread
        progress(0, "training")
        return {**self._regress(table[:, :-1], table[:, -1], progress), "centre": centre, "spread": spread}

    def _learn(self, training: Training, progress: Progress) -> Arrays:
        if np.ptp(training.readings["depth_m"]) < 1:
            raise InputError(
                f"All readings are at one depth, so {self.name} cannot "
                "learn a gradient; use auto or conduction."
            )
        return super()._learn(training, progress)

    def _predictor(self, learnt: Arrays, training: Training) -> Predictor:
        regression, centre, spread = self._regression(learnt), learnt["centre"], learnt["spread"]

        def under(places: pd.DataFrame) -> Callable[[np.ndarray], np.ndarray]:
            of_place = self._place_features(places)

            def at(depth_m: np.ndarray) -> np.ndarray:
                slabs = np.array_split(
                    np.arange(len(depth_m)), min(len(depth_m), depth_m.size // ROWS_AT_ONCE + 1)
                )
                scaled = [
                    regression((self._features(of_place[rows], depth_m[rows]) - centre[:-1]) / spread[:-1])
                    for rows in slabs
                ]
                return np.concatenate(scaled).reshape(depth_m.shape) * spread[-1] + centre[-1]

            return at

        return under


class RidgeModel(FeatureModel):
    STANDARDISED = True
    SETTINGS: ClassVar = {"alpha": Setting("Penalty α", 10.0, 0.0, 1e4, (0.01, 0.1, 1.0, 10.0, 100.0))}

    def _regress(self, features: np.ndarray, target: np.ndarray, progress: Progress) -> Arrays:
        from sklearn.linear_model import ridge_regression

        return {"coefficients": ridge_regression(features, target, self.settings["alpha"], solver="svd")}

    def _regression(self, learnt: Arrays) -> Regression:
        return lambda features: features @ learnt["coefficients"]


class ForestModel(FeatureModel):
    DEEP_DOUBT = 1.4  # trees go flat below their data, and so miss all of the warming
    SETTINGS: ClassVar = {
        "n_estimators": Setting("Trees", 50, 1, 1000),
        "max_depth": Setting("Depth of a tree", 10, 1, 30, (6, 10, 14)),
        "min_samples_leaf": Setting("Readings in a leaf", 1, 1, 100, (1, 5)),
    }

    def _regress(self, features: np.ndarray, target: np.ndarray, progress: Progress) -> Arrays:
        from sklearn.ensemble import RandomForestRegressor

        forest = RandomForestRegressor(**self.settings, random_state=0, n_jobs=thread_budget()).fit(
            features, target
        )
        states = [tree.tree_.__getstate__() for tree in forest.estimators_]
        return {
            "sizes": np.array([[state["node_count"], state["max_depth"]] for state in states]),
            **{name: np.concatenate([state[name] for state in states]) for name in ("nodes", "values")},
        }

    def _regression(self, learnt: Arrays) -> Regression:
        from sklearn.tree._tree import Tree

        trees, ends = [], np.cumsum(learnt["sizes"][:, 0])
        for (count, depth), end in zip(learnt["sizes"], ends, strict=True):
            trees.append(Tree(len(learnt["centre"]) - 1, np.ones(1, np.intp), 1))
            arrays = {name: learnt[name][end - count : end] for name in ("nodes", "values")}
            trees[-1].__setstate__({"node_count": count, "max_depth": depth, **arrays})

        def predict(features: np.ndarray) -> np.ndarray:
            rows = np.ascontiguousarray(features, np.float32)
            return sum((tree.predict(rows).ravel() for tree in trees), np.zeros(1)) / len(trees)

        return predict


class XGBoostModel(FeatureModel):
    DEEP_DOUBT = ForestModel.DEEP_DOUBT
    SETTINGS: ClassVar = {
        "n_estimators": Setting("Trees", 100, 1, 2000),
        "max_depth": Setting("Depth of a tree", 10, 1, 20, (4, 7, 10)),
        "learning_rate": Setting("Learning rate", 0.3, 0.001, 1.0, (0.1, 0.3)),
        "reg_alpha": Setting("L1 penalty α", 1.0, 0.0, 1e3),
        "reg_lambda": Setting("L2 penalty λ", 10.0, 0.0, 1e3, (1.0, 10.0)),
        "gamma": Setting("Least gain γ", 0.1, 0.0, 100.0),
    }

    def _regress(self, features: np.ndarray, target: np.ndarray, progress: Progress) -> Arrays:
        import xgboost

        settings: dict[str, Any] = {**self.settings, "nthread": thread_budget()}
        rounds = settings.pop("n_estimators")
        data = xgboost.QuantileDMatrix(features, target, nthread=settings["nthread"])
        booster = xgboost.Booster(settings, [data])
        for number in range(rounds):
            progress(number / rounds)
            booster.update(data, number)
        return {"booster": np.frombuffer(booster.save_raw(), np.uint8)}

    def _regression(self, learnt: Arrays) -> Regression:
        import xgboost

        return xgboost.Booster(
            {"nthread": thread_budget()}, model_file=bytearray(learnt["booster"])
        ).inplace_predict


class NetworkModel(FeatureModel):
    STANDARDISED = True
    DEEP_DOUBT = 0.6
    SETTINGS: ClassVar = {
        "neurons": Setting("Neurons in each of the two layers", 50, 2, 500, (20, 50, 100)),
        "steps": Setting("Training steps", 1200, 50, 100_000),
        "learning_rate": Setting("Learning rate", 0.01, 1e-5, 0.1, (0.003, 0.01)),
    }
    BATCH_ROWS = 256

    def _network(self, inputs: int) -> Any:
        from ..learning.training import dense_network

        return dense_network([inputs, self.settings["neurons"], self.settings["neurons"], 1])

    def _regress(self, features: np.ndarray, target: np.ndarray, progress: Progress) -> Arrays:
        import torch

        from ..learning.training import train

        inputs, wanted = (torch.as_tensor(array, dtype=torch.float32) for array in (features, target))
        network, batches = self._network(features.shape[1]), -(-len(target) // self.BATCH_ROWS)
        epochs = min(max(self.settings["steps"] // batches, 1), max(self.settings["steps"] // 5, 1))
        optimiser = torch.optim.AdamW(network.parameters(), self.settings["learning_rate"], fused=True)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs * batches)

        def loss(rows: torch.Tensor) -> torch.Tensor:
            return torch.nn.functional.mse_loss(network(inputs[rows])[:, 0], wanted[rows])

        train(
            network,
            optimiser,
            loss,
            len(target),
            epochs,
            batch_size=self.BATCH_ROWS,
            scheduler=schedule,
            progress=progress,
        )
        return {"weights": torch.nn.utils.parameters_to_vector(network.parameters()).detach().numpy()}

    def _regression(self, learnt: Arrays) -> Regression:
        import torch

        network = self._network(len(learnt["centre"]) - 1).requires_grad_(False)
        torch.nn.utils.vector_to_parameters(torch.tensor(learnt["weights"]), network.parameters())
        return lambda features: network(torch.as_tensor(features, dtype=torch.float32))[:, 0].numpy()
