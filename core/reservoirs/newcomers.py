"""A table of new reservoirs -> values in the order and units of the training features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..tables import Mapping, Role, Table, propose_mapping, require_complete
from ..tables.mapping import stated_unit
from ..tables.porosity import FRACTION, LARGEST_FRACTION, PERCENT
from ..tables.units import words
from .about import is_geographic, read_about
from .columns import read_feature
from .dataset import check_size
from .features import PLACE_ROLES, ROLES, Feature


@dataclass(frozen=True, eq=False)
class Newcomers:
    source: str
    values: np.ndarray  # [reservoir, training feature], NaN where unknown
    about: pd.DataFrame  # name, and any of well, formation, longitude and latitude
    notes: tuple[str, ...] = ()
    synthetic: bool = False
    geographic: bool = True


def feature_roles(features: Sequence[Feature]) -> list[Role]:
    """A feature without a known unit cannot be converted, so only its own header is proposed for it."""
    taken, roles = {role.name for role in ROLES}, []
    for feature in features:
        name = words(feature.header).replace(" ", "_")
        while name in taken:
            name += "_"
        taken.add(name)
        roles.append(
            feature.paper.role if feature.paper and feature.metric else Role(name, feature.header, ())
        )
    return roles


def match_columns(table: Table, features: Sequence[Feature], chosen: Mapping | None = None) -> Mapping:
    """The training table's own headers come first, and keep their units unless they state others.

    A unit that the sizes contradict is left unset, stated or not, so that it is asked for.
    """
    check_size(table)
    chosen, roles = chosen or Mapping(), feature_roles(features)
    columns, units = {}, {}
    for role, feature in zip(roles, features, strict=True):
        header = _same_header(table, feature.header)
        if header and role.name not in chosen.columns and header not in chosen.columns.values():
            columns[role.name] = header
            if role.units and not stated_unit(table, header, role.units):
                units[role.name] = feature.unit
    mapping = propose_mapping(
        table, [*roles, *PLACE_ROLES], Mapping(columns | chosen.columns, units | chosen.units)
    )
    doubtful = [
        role.name
        for role, feature in zip(roles, features, strict=True)
        if role.name in mapping.units.keys() - chosen.units.keys()
        and _unit_by_size(table, mapping.columns[role.name], role, feature)
        not in (None, mapping.units[role.name])
    ]
    return replace(
        mapping, units={name: unit for name, unit in mapping.units.items() if name not in doubtful}
    )


def _unit_by_size(table: Table, header: str, role: Role, feature: Feature) -> str | None:
    if not role.infer_unit or not (values := _bare_numbers(table, header)).size:
        return None
    unit = role.infer_unit(values.to_numpy())
    if feature.kind != "porosity" or unit == PERCENT.symbol:
        return unit
    # Small numbers are fractions, unless the training rock is as tight as they would be in per cent.
    tight = feature.median < min(LARGEST_FRACTION, 10 * values.median())
    return PERCENT.symbol if tight else FRACTION.symbol


def _bare_numbers(table: Table, header: str) -> pd.Series:
    """By line. A cell such as '0.4%' speaks for itself, and zero is zero in any unit."""
    try:
        parsed = table.numbers(header)
    except InputError:  # said when the column is read, and another may be chosen before that
        return pd.Series(dtype=float)
    values = pd.Series(parsed.values, table.cells.index)
    return values[(values > 0) & (parsed.suffixes is None or parsed.suffixes == "")]


def _fraction_notes(table: Table, header: str, feature: Feature) -> list[str]:
    """For fractions among per cents, which no choice of unit can mend."""
    values = _bare_numbers(table, header)
    lines = values.index[values < min(LARGEST_FRACTION, feature.median / 20)]
    note = f"'{header}' is far below the training porosities on line {listed(lines)}; check for fractions."
    return [note] if len(lines) else []


def _same_header(table: Table, wanted: str) -> str:
    for spelling in (str, words):
        if len(same := [each for each in table.headers if spelling(each) == spelling(wanted)]) == 1:
            return same[0]
    return ""


def read_newcomers(
    table: Table, features: Sequence[Feature], chosen: Mapping | None = None, synthetic: bool = False
) -> Newcomers:
    roles, mapping = feature_roles(features), match_columns(table, features, chosen)
    require_complete(table, roles, mapping)
    values, notes, readings = np.full((len(table.cells), len(features)), np.nan), [], []
    for number, (role, feature) in enumerate(zip(roles, features, strict=True)):
        if header := mapping.columns.get(role.name):
            unit = table.header_units.get(header, "")
            if not feature.metric and unit and feature.unit and words(unit) != words(feature.unit):
                raise InputError(
                    f"'{header}' is in {unit} here and in {feature.unit} in training; convert it."
                )
            unit = mapping.units.get(role.name, "")
            found = replace(feature, header=header, unit=unit)
            values[:, number], cell_notes = read_feature(table, found)
            notes += cell_notes
            if feature.kind == "porosity" and unit == PERCENT.symbol:
                notes += _fraction_notes(table, header, feature)
            if found.reading and header != feature.header:
                readings.append(found.reading)
        elif feature.paper and not feature.metric:
            notes.append(
                f"'{feature.header}' has no unit in training, so only a column of that name matches it."
            )
    if np.isnan(values).all():
        raise InputError(
            f"{table.name} has none of the model's features; give it columns named as in training, "
            f"such as {listed((repr(each.header) for each in features[:3]), last='or')}."
        )
    if readings:
        notes.append(f"In {table.name}, read {listed(readings, 8)}.")
    if unused := [header for header in table.numeric_headers() if header not in mapping.columns.values()]:
        notes.append(f"Not used, as no feature of the model matches: {listed(unused, 10)}.")
    about, synthetic = read_about(table, mapping), synthetic or table.synthetic
    return Newcomers(table.name, values, about, tuple(notes), synthetic, is_geographic(about, mapping))
