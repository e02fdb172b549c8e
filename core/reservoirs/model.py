"""The tuned model, trained on every reservoir, and its form on disk."""

import io
import zipfile
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..progress import SILENT, Progress
from ..store.cache import fingerprint
from .classes import Classes
from .classifiers import Classifier
from .pipeline import Pipeline
from .preparation import balanced, prepare
from .reduction import Reduction
from .scaling import Scaler
from .settings import Settings

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Model:
    classes: Classes
    settings: Settings
    pipeline: Pipeline

    def to_bytes(self) -> bytes:
        """NPZ, with XGBoost's trees in its own format. Nothing is pickled."""
        scaler, reduction, classifier = (
            self.pipeline.scaler,
            self.pipeline.reduction,
            self.pipeline.classifier,
        )
        arrays = {"low": scaler.low, "span": scaler.span, "donors": scaler.donors}
        arrays |= {"centre": reduction.centre, "curves": reduction.curves}
        arrays |= {f"weights{number}": weights for number, weights in enumerate(reduction.weights)}
        if self.settings.classifier == "xgboost":
            arrays["trees"] = np.frombuffer(classifier.estimator.save_raw("ubj"), np.uint8)
        packed = io.BytesIO()
        np.savez_compressed(packed, allow_pickle=False, **arrays)
        return packed.getvalue()


def model_key(classes: Classes, settings: Settings) -> str:
    """What a saved model must match to be used again."""
    return fingerprint(FORMAT, classes.digest, settings)[:16]


def _training(classes: Classes) -> tuple[np.ndarray, np.ndarray]:
    order = classes.reservoirs.order
    return classes.reservoirs.values[order], classes.labels[order]


def fit_model(classes: Classes, settings: Settings | None = None, progress: Progress = SILENT) -> Model:
    settings = settings or Settings()
    (prepared,) = prepare([_training(classes)], settings, progress.part(0, 0.4))
    return Model(
        classes, settings, Pipeline.fit(prepared, len(classes.names), settings, progress.part(0.4, 1))
    )


def load_model(data: bytes, classes: Classes, settings: Settings) -> Model:
    """scikit-learn has no file format that is safe to open, so its classifiers are refitted, seeded."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as stored:
            arrays = dict(stored)
        scaler = Scaler(arrays["low"], arrays["span"], arrays["donors"])
        weights = tuple(arrays[name] for name in sorted(arrays) if name.startswith("weights"))
        reduction, count = Reduction(arrays["centre"], weights, arrays["curves"]), len(classes.names)
        if settings.classifier == "xgboost":
            import xgboost

            booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(arrays["trees"]))
            return Model(
                classes, settings, Pipeline(scaler, reduction, Classifier(np.arange(count), count, booster))
            )
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise InputError("The saved model is damaged; change any setting to train it again.") from error
    values, labels = _training(classes)
    prepared = balanced(scaler, reduction, scaler.filled(values), labels, settings.smote)
    return Model(classes, settings, Pipeline.fit(prepared, count, settings))
