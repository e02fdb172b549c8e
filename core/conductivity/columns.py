"""Reads one column of rock properties, and refuses what no rock could have."""

import numpy as np
import pandas as pd

from ..errors import InputError, listed
from ..tables import Mapping, Table, read_role
from ..tables.mapping import stated_unit
from ..tables.porosity import LARGEST_FRACTION, PERCENT
from ..tables.units import Unit, unit_named
from .porosity_units import hundredfold_rows
from .quantities import CONDUCTIVITY, DENSITY, POROSITY, VELOCITY, Quantity


class DoubtfulPorosity(InputError):
    """Possible values that the other properties contradict. The user may vouch for them."""


def rows_text(lines: pd.Index) -> str:
    return f"row{'s' * (len(lines) > 1)} {listed(lines, 12)}"


def read_columns(
    table: Table, quantities: list[Quantity], mapping: Mapping, trust_porosity: bool = False
) -> tuple[pd.DataFrame, list[str]]:
    """Values in base units by line of the file, NaN where empty, and notes on how they were read."""
    columns, notes, read_as = {}, [], []
    for quantity in quantities:
        header = mapping.columns[quantity.role.name]
        values, unreadable = read_quantity(table, quantity, header, mapping)
        if len(unreadable):
            raise InputError(
                f"'{header}' is not a number in {rows_text(unreadable.index)} of {table.name}, such as "
                f"'{unreadable.iloc[0][:30]}'; correct or empty those cells."
            )
        read_as.append(f"'{header}'")
        if unit := unit_named(mapping.units.get(quantity.role.name, ""), quantity.role.units):
            written = pd.Series(table.numbers(header).values, values.index)
            if other := evident_unit(quantity, written.to_numpy(), values.to_numpy()):
                notes.append(
                    f"No rock has the values of '{header}' in {unit.symbol}; they are {other.symbol}."
                )
                values, unit = pd.Series(other.to_base(written.to_numpy()), values.index), other
            values = values.mask(written.notna() & values.isna(), np.inf)  # a slowness of zero
            _refuse_impossible(table, header, quantity, unit, written, values)
            read_as[-1] += f" as {quantity.in_sentence} ({unit.symbol}{unstated(table, header, quantity)})"
        else:
            read_as[-1] += " as a further predictor"
        columns[quantity.name] = values
    frame = pd.DataFrame(columns)
    if mapping.units.get("porosity") == PERCENT.symbol and POROSITY in quantities and not trust_porosity:
        notes += _question_porosity(table, mapping.columns["porosity"], frame)
    return frame, [f"Read {listed(read_as, 30)}.", *notes]


def read_quantity(
    table: Table, quantity: Quantity, header: str, mapping: Mapping
) -> tuple[pd.Series, pd.Series]:
    """As `read_role`, but a further predictor may carry any one unit in its cells, as in '35%'."""
    if not quantity.role.units:
        parsed = table.numbers(header)
        if parsed.suffixes is None or parsed.suffixes[np.isfinite(parsed.values)].nunique() == 1:
            return pd.Series(parsed.values, table.cells.index), table.cells[header][parsed.unreadable]
    return read_role(table, quantity.role, Mapping({quantity.role.name: header}, mapping.units))


def unstated(table: Table, header: str, quantity: Quantity) -> str:
    return "" if stated_unit(table, header, quantity.role.units) else ", not stated in the file"


def evident_unit(
    quantity: Quantity, written: np.ndarray, values: np.ndarray, share: float = 1.0
) -> Unit | None:
    """The unit that the values give away, where this share of them is impossible in the stated one.

    The paper's own table labels g/cm³ as kg/m³.
    """
    filled = np.isfinite(values)
    if not filled.any() or not quantity.role.infer_unit or quantity.impossible(values[filled]).mean() < share:
        return None
    unit = unit_named(quantity.role.infer_unit(written[filled]) or "", quantity.role.units)
    return unit if unit and quantity.impossible(unit.to_base(written[filled])).mean() < 0.5 else None


def _refuse_impossible(
    table: Table, header: str, quantity: Quantity, unit: Unit, written: pd.Series, values: pd.Series
) -> None:
    wrong = written[quantity.impossible(values.to_numpy())]
    if wrong.empty:
        return
    if not (signed := wrong[wrong <= 0]).empty:
        fault = "negative" if (signed < 0).all() else "zero" if (signed == 0).all() else "zero or negative"
        raise InputError(
            f"{quantity.label} is {fault} in {rows_text(signed.index)} of {table.name}; "
            "correct those cells, or empty them if nothing was measured."
        )
    where = f"{rows_text(wrong.index)} of {table.name}"
    other = evident_unit(quantity, wrong.to_numpy(), values[wrong.index].to_numpy())
    if other and other is not unit:
        raise InputError(
            f"'{header}' mixes units: it is in {unit.symbol}, but looks like {other.symbol} in {where}, "
            f"such as {wrong.iloc[0]:g}; put the whole column in one unit."
        )
    raise InputError(
        f"'{header}' is impossible for rock in {where}, "
        f"such as {wrong.iloc[0]:g} {unit.symbol}; check for mixed "
        f"units, as {quantity.in_sentence} lies within {quantity.span_text(quantity.low, quantity.high)}."
    )


def _question_porosity(table: Table, header: str, frame: pd.DataFrame) -> list[str]:
    """Raises if a column in % holds fractions; a note names the rows that could not be judged."""
    written = frame[POROSITY.name].dropna() * 100
    suffixes = table.numbers(header).suffixes
    if written.empty or (suffixes is not None and (suffixes[written.index] != "").all()):
        return []
    companions = frame.reindex(index=written.index, columns=[DENSITY.name, VELOCITY.name, CONDUCTIVITY.name])
    fractions = hundredfold_rows(written.to_numpy(), companions.to_numpy())
    if not fractions.any():
        tiny = written.index[(written > 0) & (written < min(0.3, written.median() / 20))]
        return [f"'{header}' is under 0.3% in {rows_text(tiny)}; check for fractions."] if len(tiny) else []
    per_cents, mend = written.index[written >= LARGEST_FRACTION], "put the whole column in one unit"
    if fractions.mean() <= 0.5:
        fault = f"mixes units: it is in %, but looks like fractions in {rows_text(written.index[fractions])}"
    elif len(per_cents):
        fault = f"mixes units: it holds fractions, but looks like % in {rows_text(per_cents)}"
    else:
        fault, mend = "is read as %, but the other properties call for fractions", "choose that unit"
    raise DoubtfulPorosity(f"'{header}' of {table.name} {fault}; {mend}, or confirm the porosities.")
