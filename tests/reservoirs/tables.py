"""Small tables for the reservoir tests."""

import numpy as np
import pandas as pd

from core.reservoirs import Choices, Settings, find_classes, read_reservoirs
from core.reservoirs.example import as_table, synthetic_reservoirs

QUICK = Settings(parameters={"n_estimators": 12, "learning_rate": 0.3})


def reservoirs_of(frame, **choices):
    return read_reservoirs(as_table(frame, "table.csv"), Choices(**choices))


def labelled_example(**options):
    frame, truth = synthetic_reservoirs(**options)
    return frame.assign(Kind=np.array(list("ABCDE"))[truth])


def labelled_classes(frame, label="Kind"):
    return find_classes(reservoirs_of(frame, label=label))


def noise(rows=60, columns=4, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, columns))
    return pd.DataFrame(values, columns=[f"feature {letter}" for letter in "pqrstuvw"[:columns]])


def blobs(sizes, columns=4, apart=12.0, seed=0):
    """Each class lies `apart` standard deviations along every feature from the last."""
    truth = np.repeat(np.arange(len(sizes)), sizes)
    return (
        noise(len(truth), columns, seed)
        .add(apart * truth, axis=0)
        .assign(Kind=[f"k{each}" for each in truth])
    )
