"""The study's tables, in the units shown."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...reservoirs import Classes, Prediction, Reservoirs, Scores
from ...reservoirs.comparison import Comparison
from ...reservoirs.features import Feature
from ..display import UnitSystem
from .naming import class_title, feature_title, number_text, shown_unit

_SCORE_TITLES = {"precision": "Precision", "recall": "Recall", "f1": "F1", "accuracy": "Accuracy"}


def shown_values(features: Sequence[Feature], values: np.ndarray, units: UnitSystem) -> pd.DataFrame:
    columns = [shown_unit(feature, units)(column) for feature, column in zip(features, values.T, strict=True)]
    return pd.DataFrame(np.column_stack(columns), columns=[feature_title(each, units) for each in features])


def _joined(*parts: pd.DataFrame) -> pd.DataFrame:
    """Side by side. A user's column that shares a name with one of ours is told apart."""
    table = pd.concat([part.reset_index(drop=True) for part in parts], axis=1)
    return table.set_axis(
        table.columns.where(~table.columns.duplicated(), table.columns + " (given)"), axis=1
    )


def _about(about: pd.DataFrame, geographic: bool = True) -> pd.DataFrame:
    titles = {} if geographic else {"longitude": "x", "latitude": "y"}
    return about.rename(columns=titles).rename(columns=str.capitalize)


def feature_table(reservoirs: Reservoirs, units: UnitSystem) -> pd.DataFrame:
    shown = shown_values(reservoirs.features, reservoirs.values, units)
    return pd.DataFrame(
        {
            "Group": [feature.group for feature in reservoirs.features],
            "Feature": shown.columns,
            "Gaps": shown.isna().sum().to_numpy(),
            "Lowest": shown.min().to_numpy(),
            "Mean": shown.mean().to_numpy(),
            "Highest": shown.max().to_numpy(),
        }
    )


def reservoir_table(reservoirs: Reservoirs, units: UnitSystem) -> pd.DataFrame:
    return _joined(
        _about(reservoirs.about, reservoirs.geographic),
        shown_values(reservoirs.features, reservoirs.values, units),
    )


def member_table(classes: Classes, ranking: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    rows = reservoir_table(classes.reservoirs, units)
    own = ranking.iloc[classes.labels]
    return _joined(
        rows.iloc[:, :1], pd.DataFrame({"Class": own.index, "Rank": own["rank"].array}), rows.iloc[:, 1:]
    )


def ranking_table(classes: Classes, ranking: pd.DataFrame) -> pd.DataFrame:
    table = ranking.assign(stability=classes.evidence.stability) if classes.evidence else ranking
    table = table.sort_values("rank", kind="stable").reset_index()
    table = table[["rank", *table.columns.drop("rank")]].rename(columns=str.capitalize)
    return table.dropna(axis=1, how="all")


def means_table(classes: Classes, units: UnitSystem) -> pd.DataFrame:
    """The paper's Table 2, with a feature to a row."""
    features = classes.reservoirs.features
    means = shown_values(features, classes.means, units).set_axis(classes.names).T
    heads = pd.DataFrame({"Group": [feature.group for feature in features], "Feature": means.index})
    extremes = pd.DataFrame({"Highest in": means.idxmax(axis=1), "Lowest in": means.idxmin(axis=1)})
    return _joined(heads, means.rename(columns=class_title), extremes)


def marked_means(classes: Classes, units: UnitSystem) -> pd.DataFrame:
    """The same as text, with ▲ on each feature's highest class and ▼ on its lowest."""
    table = means_table(classes, units)
    for name in classes.names:
        marks = np.select([table["Highest in"] == name, table["Lowest in"] == name], ["▲ ", "▼ "], "")
        table[class_title(name)] = marks + table[class_title(name)].map(number_text)
    return table.drop(columns=["Highest in", "Lowest in"])


def formation_counts(classes: Classes) -> pd.DataFrame:
    formations = classes.reservoirs.about["formation"].replace("", "Not given").to_numpy()
    counts = pd.crosstab(formations, classes.labels).set_axis(classes.names, axis=1)
    return counts.loc[counts.sum(axis=1).sort_values(ascending=False, kind="stable").index]


def formation_table(classes: Classes) -> pd.DataFrame:
    return formation_counts(classes).rename(columns=class_title).rename_axis("Formation").reset_index()


def class_scores_table(scores: Scores, classes: Classes) -> pd.DataFrame:
    """The paper's Table 7."""
    table = scores.by_class().rename(columns=_SCORE_TITLES).rename_axis("Class").reset_index()
    table.insert(1, "Reservoirs", classes.sizes)
    return table


def confusion_table(scores: Scores) -> pd.DataFrame:
    columns = [f"Predicted {name}" for name in scores.names]
    classes = pd.Index(scores.names, name="True class")
    return pd.DataFrame(scores.confusion_counts, classes, columns).reset_index()


def comparison_tables(comparison: Comparison) -> dict[str, pd.DataFrame]:
    """The paper's Tables 6, 4 and 3, by title. A table with too few features has no reductions."""
    groups = {
        "Classifiers (Table 6)": comparison.classifiers,
        "Reductions (Table 4)": comparison.reductions,
        "Number of features (Table 3)": comparison.widths,
    }
    return {title: _rivals_table(rivals) for title, rivals in groups.items() if rivals}


def _rivals_table(rivals: list[Scores]) -> pd.DataFrame:
    best = max(rivals, key=lambda scores: scores.accuracy)
    return pd.DataFrame(
        {
            "Model": scores.settings.name,
            "Features": str(scores.settings.preparation[1] or "all"),
            **{_SCORE_TITLES[name]: value for name, value in scores.overall().items()},
            "Against the best": "best" if scores.accuracy == best.accuracy else scores.against(best)[1],
        }
        for scores in rivals
    )


def prediction_table(prediction: Prediction, ranking: pd.DataFrame) -> pd.DataFrame:
    own = ranking.reindex(prediction.class_names)
    answers = {
        "Name": prediction.newcomers.about["name"].array,
        "Class": own.index,
        "Probability": prediction.probabilities.max(axis=1),
        "Unlike any in training": prediction.unlike,
        "Rank": own["rank"].array,
        "Description": own["description"].array,
        "Driven by": prediction.drivers(),
        "Imputed": prediction.imputed(),
    }
    chances = pd.DataFrame(
        prediction.probabilities, columns=[f"Probability of {name}" for name in ranking.index]
    )
    return _joined(pd.DataFrame(answers), chances)


def brief_prediction_table(prediction: Prediction, ranking: pd.DataFrame) -> pd.DataFrame:
    """For the eye: without the other classes' probabilities, or any column that says nothing."""
    table = prediction_table(prediction, ranking).iloc[:, : -len(ranking)]
    return table.loc[:, (table.notna() & (table.astype("str") != "")).any()]


def full_prediction_table(prediction: Prediction, ranking: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    """With the features as they were read, so that an answer can be checked against its input."""
    newcomers, features = prediction.newcomers, prediction.model.classes.reservoirs.features
    about = _about(newcomers.about.drop(columns="name"), newcomers.geographic)
    return _joined(
        prediction_table(prediction, ranking), about, shown_values(features, newcomers.values, units)
    )
