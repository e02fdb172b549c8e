"""Words and a development rank for each class, from its figures."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from .classes import Classes
from .features import Feature
from .scaling import Scaler

MAX_WEIGHT = 3.0
_REMARKABLE_SD = 0.5
_MOST_WORDS, _MOST_LETTERS = 4, 60


def default_weight(feature: Feature) -> float:
    """Nothing is known of other columns, so they count only once the user says how."""
    return feature.paper.weight if feature.paper else 0.0


def feature_weights(features: tuple[Feature, ...], chosen: Mapping[str, float]) -> np.ndarray:
    """`chosen` names features by header or by role."""
    weights = np.array([default_weight(feature) for feature in features])
    for name, weight in chosen.items():
        named = [name.lower() in (each.header.lower(), each.kind or None) for each in features]
        if not any(named):
            names = listed((each.kind or each.header for each in features), 40, "or")
            raise InputError(f"There is no feature '{name}' to weigh; use {names}.")
        if not abs(weight) <= MAX_WEIGHT:
            raise InputError(f"The weight of '{name}' must be from {-MAX_WEIGHT:g} to {MAX_WEIGHT:g}.")
        weights[named] = weight
    return weights


def rank_basis(features: tuple[Feature, ...], weights: np.ndarray) -> str:
    """Which features the rank rests on; empty if on all."""
    counting = [feature.label for feature, weight in zip(features, weights, strict=True) if weight]
    if len(counting) == len(features):
        return ""
    if not counting:
        return "There is no rank yet, as no feature has a weight."
    return f"The rank rests on {len(counting)} of the {len(features)} features: {listed(counting, 8)}."


def describe(classes: Classes) -> list[str]:
    """Each class by the features whose mean lies furthest from the table's: 'deep, hot, thin cap'."""
    values, features = classes.reservoirs.values, classes.reservoirs.features
    spreads = np.nanstd(values, axis=0)
    departures = np.nan_to_num(
        (classes.means - np.nanmean(values, axis=0)) / np.where(spreads > 0, spreads, 1)
    )
    descriptions = []
    for departure in departures:
        strongest = np.argsort(-np.abs(departure), kind="stable")[:_MOST_WORDS]
        said = [
            _word(features[each], departure[each])
            for each in strongest
            if abs(departure[each]) >= _REMARKABLE_SD
        ]
        said = said[:-1] if len(said) == _MOST_WORDS and len(", ".join(said)) > _MOST_LETTERS else said
        descriptions.append(", ".join(said) or "near the average in every feature")
    words = [frozenset(each.split(", ")) for each in descriptions]  # their order tells a reader nothing
    for shared in {each for each in words if words.count(each) > 1}:
        twins = np.flatnonzero([each == shared for each in words])
        gaps = np.ptp(departures[twins], axis=0) * np.isfinite(classes.means[twins]).all(axis=0)
        widest = gaps.argmax()  # the feature that best tells them apart
        twins = twins[np.argsort(departures[twins, widest])]
        for own, other in zip(twins, [twins[1], *twins[:-1]], strict=True):
            if gaps[widest] and (step := departures[own, widest] - departures[other, widest]):
                more = "higher" if step > 0 else "lower"
                descriptions[own] += f", {more} {_name(features[widest])} than {classes.names[other]}"
    return descriptions


def _word(feature: Feature, departure: float) -> str:
    if feature.paper:
        return feature.paper.words[int(departure > 0)]
    return f"{'high' if departure > 0 else 'low'} {_name(feature)}"


def _name(feature: Feature) -> str:
    if feature.metric:
        return feature.label.lower()
    return re.sub(r"^[A-Z](?=[a-z]{3})", lambda first: first.group().lower(), feature.label)  # not Vp or TDS


def profiles(classes: Classes) -> np.ndarray:
    """[class, feature]: class means from 0 at the table's lowest value to 1 at its highest."""
    return Scaler.fit(classes.reservoirs.values).scale(classes.means)


def rank_classes(classes: Classes, weights: np.ndarray | None = None) -> pd.DataFrame:
    """By class: size, description, score from 0 to 100 and rank. With no weight there is no rank.

    The score is the weighted mean of the profile, turned over where a weight is negative.
    """
    weights = feature_weights(classes.reservoirs.features, {}) if weights is None else weights
    profile = profiles(classes)
    merits = np.where(weights < 0, 1 - profile, profile)
    counting = np.isfinite(merits) @ np.abs(weights)
    scores = 100 * np.nan_to_num(merits) @ np.abs(weights) / np.where(counting > 0, counting, np.nan)
    ranks = pd.Series(scores).round(9).rank(method="min", ascending=False).astype("Int64")
    columns = {
        "reservoirs": classes.sizes,
        "description": describe(classes),
        "score": scores,
        "rank": ranks.array,
    }
    return pd.DataFrame(columns, pd.Index(classes.names, name="class"))
