"""A table of new reservoirs -> values in the order and units of the training features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..tables import Mapping, Role, Table, propose_mapping, require_complete
from ..tables.mapping import stated_unit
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
    """The training table's own headers come first, and keep their units unless they state others."""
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
    # A porosity of 0.2 under the header of one in % may be either, so it is asked for.
    doubtful = [
        role.name
        for role in roles
        if role.name in units.keys() - chosen.units.keys()
        and _unit_by_size(table, columns[role.name], role) not in (None, units[role.name])
    ]
    return replace(
        mapping, units={name: unit for name, unit in mapping.units.items() if name not in doubtful}
    )


def _unit_by_size(table: Table, header: str, role: Role) -> str | None:
    values = table.sample_numbers(header)
    return (
        role.infer_unit(values[np.isfinite(values)])
        if role.infer_unit and np.isfinite(values).any()
        else None
    )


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
