"""A LAS file's porosity, density and sonic curves -> inputs to predict for."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..tables import Mapping, Role, Table, propose_mapping, require_complete
from ..tables.porosity import FRACTION, LARGEST_FRACTION, PERCENT
from ..tables.reader import SAMPLE_ROWS
from ..tables.units import Unit, unit_named, words
from .columns import evident_unit, unstated
from .quantities import DENSITY, POROSITY, VELOCITY, Quantity
from .reading import table_roles
from .samples import Samples

if TYPE_CHECKING:
    from ..wells.las import LasLog

_NEUTRON = r"^(nphi|tnph|npor|npo|htnp|hnpo|cnc|cnl|cnpor|phin|porn|aplc|snp)"
_EDITED = r"(ed|ws|ds)?( (final|edit\w*|corr?|\d+))?$"
# Best first. Neutron porosity comes late, because it takes the water bound in clay and mica for pores.
_MNEMONICS = {
    POROSITY: (
        r"^(phie|phit|phix|pxnd|phi|por|poro|porosity|tpor|epor)" + _EDITED,
        r"^(dphi|dphz|dpo|dpor|pord|porz|phid|hdp[oh])",
        _NEUTRON,
        r"^(sphi|spor|phis|pors)",
    ),
    DENSITY: (r"^(rhob|rhoz|rhom|zden|zdnc|den|dens|denb|density|rho8|hrho)" + _EDITED,),
    VELOCITY: (
        r"^(dtco|dtc|dtp|dt4p|dt|dt24|ac|sonic)" + _EDITED,
        r"^(vp|velp|pvel|vel)" + _EDITED,
        r"^(dtl|dtln|dtlf)" + _EDITED,
    ),
}
# Porosity logs read a little below zero in tight rock, as they assume one mineral.
NEGATIVE_TOLERANCE = 0.05


def curve_table(log: "LasLog") -> Table:
    """Rows sampled along the log, so that its curves are chosen as a table's columns are."""
    units = {curve.mnemonic: curve.unit for curve in reversed(log.curves[1:])}
    if not units or not len(log.values(log.curves[0].mnemonic)):
        raise InputError(
            f"{log.name} holds no curve data; choose a log with porosity, density or sonic curves."
        )
    curves = pd.DataFrame({curve.mnemonic: log.values(curve.mnemonic) for curve in log.curves[1:]})
    curves.index = pd.RangeIndex(1, len(curves) + 1, name="row")
    sampled = curves.iloc[:: max(1, len(curves) // SAMPLE_ROWS)]
    notes = (f"They are a sample of the log's {len(curves):,}.",) * (len(sampled) < len(curves))
    return Table(log.name, sampled.astype("str").fillna(""), units, notes=notes)


def curve_roles(curves: Table, samples: Samples) -> list[Role]:
    roles = table_roles(curves, samples.predictors)
    return [
        replace(role, patterns=_MNEMONICS.get(each, role.patterns))
        for each, role in zip(samples.predictors, roles, strict=True)
    ]


def read_log(
    log: "LasLog", samples: Samples, chosen: Mapping | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Inputs by rising measured depth, NaN where a reading is null or impossible, and notes on them."""
    curves = curve_table(log)
    roles = curve_roles(curves, samples)
    mapping = propose_mapping(curves, roles, chosen)
    require_complete(curves, roles, mapping)
    columns, notes, read_as = {}, [], []
    for each in samples.predictors:
        if mnemonic := mapping.columns.get(each.role.name):
            values = log.values(mnemonic)
            read_as.append(f"{mnemonic} as {each.in_sentence}")
            if unit := unit_named(mapping.units.get(each.role.name, ""), each.role.units):
                if each.role.name not in (chosen or Mapping()).units and (
                    other := _true_unit(each, unit, values)
                ):
                    notes.append(f"{mnemonic} is labelled {unit.symbol}, but its values are {other.symbol}.")
                    unit = other
                read_as[-1] += f" ({unit.symbol}{unstated(curves, mnemonic, each)})"
                values = _possible(each, mnemonic, unit.to_base(values), notes)
            columns[each.name] = values
    if not columns:
        wanted = listed((each.in_sentence for each in samples.predictors), last="or")
        raise InputError(
            f"Found no readings of {wanted} in {log.name}; its curves are {listed(curves.headers, 12)}."
        )
    if re.search(_NEUTRON, words(mapping.columns.get("porosity", ""))):
        notes.append("Neutron porosity reads high in clay and mica, which lowers the predicted conductivity.")
    inputs = pd.DataFrame(columns, pd.Index(log.depths_m(), name="depth_m"))
    if undepthed := int(inputs.index.isna().sum()):
        notes.append(f"Left out {undepthed:,} of {len(inputs):,} rows, which have no depth.")
    return inputs[inputs.index.notna()].sort_index(kind="stable"), [f"Read {listed(read_as, 30)}.", *notes]


def _true_unit(quantity: Quantity, stated: Unit, written: np.ndarray) -> Unit | None:
    known = written[np.isfinite(written)]
    if stated is PERCENT and known.size and np.quantile(known, 0.99) < LARGEST_FRACTION:
        return FRACTION  # no tool resolves a whole well below 0.7%
    evident = evident_unit(quantity, written, stated.to_base(written), share=0.5)
    return evident if evident and evident.reciprocal == stated.reciprocal else None


def _possible(quantity: Quantity, mnemonic: str, values: np.ndarray, notes: list[str]) -> np.ndarray:
    if quantity is POROSITY and (tight := (values < 0) & (values >= -NEGATIVE_TOLERANCE)).any():
        notes.append(
            f"{mnemonic} is slightly negative in {tight.sum():,} of {len(values):,} rows, taken as zero."
        )
        values = np.where(tight, 0.0, values)
    if (wrong := quantity.impossible(values)).any():
        notes.append(
            f"{mnemonic} is impossible for rock in {wrong.sum():,} of {len(values):,} rows, and unused there."
        )
    return np.where(wrong, np.nan, values)


def parse_tops(text: str) -> list[float]:
    """Depths between spaces, semicolons, or commas that a space follows."""
    parts = [part for part in re.split(r",?\s+|;", text.strip().rstrip(",")) if part]
    if odd := [part for part in parts if not re.fullmatch(r"-?\d+(\.\d*)?", part)]:
        raise InputError(f"'{odd[0][:30]}' is not a depth; write the tops as in 850 1200.5 1600.")
    return [float(part) for part in parts]
