"""A user's table -> samples to learn from, or inputs to predict for."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..errors import InputError, counted, listed
from ..tables import Mapping, Role, Table, propose_mapping, require_complete
from ..tables.layout import SUMMARY
from ..tables.mapping import best_header, find_header
from ..tables.porosity import porosity_unit
from ..tables.units import words
from .columns import read_columns, read_quantity, rows_text
from .quantities import CONDUCTIVITY, DENSITY, POROSITY, STANDARD_PREDICTORS, Quantity, further_predictor
from .samples import FEWEST_SAMPLES, MOST_PREDICTORS, MOST_SAMPLES, Samples

NAME = Role(
    "sample",
    "Sample name",
    (r"sample|specimen|plug|core", r"\b(id|name)\b"),
    numeric=False,
    never="depth|type|date|length|diam",
)
# Only these are used unasked: a column of unknown meaning may be an id, or derive from conductivity.
_ROCK_PROPERTY = (
    r"quartz|\bqtz\b|feldspar|plagioclase|\bmica\b|biotite|amphibole|pyroxene|olivine|calcite|dolomite"
    r"|carbonate|clay|shale|\bvsh\b|mafic|\bsi ?o2|silica|\bv ?s\b|\bs ?wave|shear|saturation|moisture"
    r"|water content|grain size|\bperm|\btemp(erature)?\b|pressure|gamma|\bgr\b"
)
_FROM_CONDUCTIVITY = (
    r"conduct|\bcond\b|lambda|\btc\b|diffusiv|effusiv|thermal (resist|inertia)"
    r"|heat flow|gradient|w m ?k"
)
_DRY = r"(?i)((oven|air)[- ]?)?(dry|dried)|trocken"
_SATURATED = r"(?i)((water|brine|fully)[- ]?)?(sat\.?|saturated|wet)|gesättigt"
TWIN_CORRELATION = 0.98
LEAST_FILLED_SHARE = 0.7


def table_roles(table: Table, quantities: Sequence[Quantity]) -> list[Role]:
    header = propose_mapping(table, [DENSITY.role]).columns.get("density")
    densities = table.sample_numbers(header) if header else np.empty(0)
    porosity = replace(POROSITY.role, infer_unit=lambda values: porosity_unit(values, densities))
    return [porosity if each is POROSITY else each.role for each in quantities]


def sample_roles(table: Table) -> list[Role]:
    return [*table_roles(table, [CONDUCTIVITY, *STANDARD_PREDICTORS]), NAME]


def available_predictors(table: Table, mapping: Mapping) -> dict[str, Quantity]:
    """By header: the columns in the three roles, then every other column of numbers."""
    found = {
        mapping.columns[each.role.name]: each
        for each in STANDARD_PREDICTORS
        if each.role.name in mapping.columns
    }
    others = [header for header in table.numeric_headers() if header not in mapping.columns.values()]
    return found | {header: further_predictor(header) for header in others}


def default_predictors(table: Table, mapping: Mapping) -> list[str]:
    """The three roles and other known rock properties, unless they would cost many of the samples."""
    target = table.sample_numbers(mapping.columns["conductivity"])
    available, chosen = available_predictors(table, mapping), list[str]()
    rows = measured = np.isfinite(target)
    for header, quantity in available.items():
        known = quantity.symbol or (
            re.search(_ROCK_PROPERTY, words(header))
            and not _is_twin(table, header, target)
            and read_quantity(table, quantity, header, mapping)[1].empty
        )
        left = rows & np.isfinite(table.sample_numbers(header))
        if known and left.sum() >= LEAST_FILLED_SHARE * measured.sum() and len(chosen) < MOST_PREDICTORS:
            chosen.append(header)
            rows = left
    return chosen or [header for header, quantity in available.items() if quantity.symbol][:1]


def _is_twin(table: Table, header: str, target: np.ndarray) -> bool:
    ranks = pd.DataFrame({"own": table.sample_numbers(header), "target": target}).corr("spearman")
    return bool(re.search(_FROM_CONDUCTIVITY, words(header)) or abs(ranks.iloc[0, 1]) > TWIN_CORRELATION)


def read_samples(
    table: Table,
    chosen: Mapping | None = None,
    predictors: Sequence[str] | None = None,
    trust_porosity: bool = False,
) -> Samples:
    """`predictors` are headers or roles. Rows are named by their line in the file."""
    if len(table.cells) > MOST_SAMPLES:
        raise InputError(
            f"{table.name} has {len(table.cells):,} rows; give at most {MOST_SAMPLES:,} lab samples."
        )
    table, notes = _without_summary_rows(table)
    table, state_notes = _with_one_pore_fluid(table)
    notes += state_notes
    roles = sample_roles(table)
    mapping = propose_mapping(table, roles, chosen)
    require_complete(table, [CONDUCTIVITY.role], mapping)
    if len(set(mapping.columns.values())) < len(mapping.columns):
        raise InputError(
            f"One column of {table.name} is given two roles; choose another column for one of them."
        )
    available = available_predictors(table, mapping)
    used = _used_predictors(table, mapping, available, predictors)
    mapping = Mapping(
        mapping.columns | {each.role.name: header for header, each in used.items()}, mapping.units
    )
    require_complete(table, [each.role for each in used.values()], mapping)
    values, read_notes = read_columns(table, [*used.values(), CONDUCTIVITY], mapping, trust_porosity)
    notes += read_notes
    if rival := best_header(table, CONDUCTIVITY.role, set(mapping.columns.values())):
        notes.append(
            f"The model learns '{mapping.columns['conductivity']}', not '{rival}'; "
            "choose that as the conductivity if it is the one you need."
        )

    complete = values.dropna()
    gaps = values.index.difference(complete.index)
    _require_enough(table, complete, gaps)
    if len(gaps):
        read = [*used.values(), CONDUCTIVITY]
        lacking = [each.in_sentence for each in read if values[each.name].isna().any()]
        notes.append(f"Left out {rows_text(gaps)}, for lack of {listed(lacking, last='or')}.")
    if unused := [f"'{header}'" for header in available if header not in used]:
        notes.append(f"Not used as predictors: {listed(unused, 12)}.")
    target = table.sample_numbers(mapping.columns["conductivity"])
    for header, each in list(used.items()):
        if complete[each.name].nunique() == 1:
            notes.append(f"'{header}' is the same in every sample, and is not used.")
            complete = complete.drop(columns=used.pop(header).name)
        elif not each.symbol and _is_twin(table, header, target):
            notes.append(f"'{header}' seems to derive from conductivity; if so, the scores are too good.")
    samples = Samples(
        complete.set_axis(_names(table, mapping, complete.index)), tuple(used.values()), table.name
    )
    _require_variety(samples)
    return replace(samples, notes=(*table.notes, *notes), synthetic=table.synthetic)


def _without_summary_rows(table: Table) -> tuple[Table, list[str]]:
    """Lab tables also have them between the rows, one for each rock."""
    summaries = table.cells.iloc[:, :3].apply(lambda cells: cells.str.fullmatch(SUMMARY)).any(axis=1)
    if not summaries.any() or summaries.mean() > 0.5:
        return table, []
    note = f"Left out {rows_text(table.cells.index[summaries])}: statistics, not samples."
    return replace(table, cells=table.cells[~summaries]), [note]


def _with_one_pore_fluid(table: Table) -> tuple[Table, list[str]]:
    """Dry and saturated rock follow different laws. The ground is saturated, so those rows come first."""
    if any(re.search("saturation|moisture|water content", words(each)) for each in table.numeric_headers()):
        return table, []  # a predictor tells them apart
    for header in table.headers:
        dry, wet = (table.cells[header].str.fullmatch(state) for state in (_DRY, _SATURATED))
        if dry.any() and wet.any():
            name, left_out = (
                ("dry", dry) if wet.sum() >= min(FEWEST_SAMPLES, dry.sum()) else ("saturated", wet)
            )
            note = (
                f"'{header}' mixes dry and saturated samples, so the {left_out.sum():,} {name} were "
                "left out; give them in a table of their own to learn from them."
            )
            return replace(table, cells=table.cells[~left_out]), [note]
    return table, []


def _used_predictors(
    table: Table, mapping: Mapping, available: dict[str, Quantity], wanted: Sequence[str] | None
) -> dict[str, Quantity]:
    if wanted is None:
        wanted = default_predictors(table, mapping)
    headers = {
        name if name in available else mapping.columns.get(name) or find_header(table, name)
        for name in wanted
    }
    if unfit := sorted(headers - set(available)):
        raise InputError(f"'{unfit[0]}' cannot be a predictor; choose from {listed(available, 20, 'or')}.")
    if not available:
        raise InputError(
            f"{table.name} has nothing to predict from; add porosity, density or P-wave velocity."
        )
    if not 0 < len(headers) <= MOST_PREDICTORS:
        raise InputError(f"Choose 1 to {MOST_PREDICTORS} predictors from {listed(available, 20)}.")
    return {header: quantity for header, quantity in available.items() if header in headers}


def _require_enough(table: Table, complete: pd.DataFrame, gaps: pd.Index) -> None:
    if len(complete) < FEWEST_SAMPLES:
        which = f" ({rows_text(complete.index)})" if len(complete) else ""
        lacking = f", and gaps in {rows_text(gaps)}" if len(gaps) else ""
        raise InputError(
            f"{table.name} has only {counted(len(complete), 'complete sample')}{which}{lacking}; "
            f"at least {FEWEST_SAMPLES} are needed."
        )


def _require_variety(samples: Samples) -> None:
    if np.ptp(samples.conductivity_w_mk) == 0:
        raise InputError(f"Every sample of {samples.source} has the same conductivity; check that column.")
    different = samples.repeats().max() + 1 if samples.predictors else 1
    if different < FEWEST_SAMPLES:
        raise InputError(
            f"The predictors tell apart only {counted(different, 'sample')} of {samples.source}; "
            f"at least {FEWEST_SAMPLES} are needed, so add samples or predictors."
        )


def _names(table: Table, mapping: Mapping, lines: pd.Index) -> pd.Index:
    names = "row " + lines.astype("str")
    if header := mapping.columns.get("sample"):
        given = pd.Index(table.text(header)[lines])
        names = given.where(given != "", names)
    return names.rename("sample")


def read_inputs(
    table: Table, samples: Samples, chosen: Mapping | None = None, trust_porosity: bool = False
) -> tuple[pd.DataFrame, list[str]]:
    """Those of the samples' predictors that the table has, by line, and notes on how they were read."""
    table, notes = _without_summary_rows(table)
    roles = table_roles(table, samples.predictors)
    mapping = propose_mapping(table, roles, chosen)
    require_complete(table, roles, mapping)
    present = [each for each in samples.predictors if each.role.name in mapping.columns]
    if not present:
        wanted = listed((each.in_sentence for each in samples.predictors), last="or")
        raise InputError(f"Found no column of {wanted} in {table.name}; say which column holds one.")
    values, read_notes = read_columns(table, present, mapping, trust_porosity)
    return values, [*table.notes, *notes, *read_notes]


def typed_table(typed: dict[str, str], samples: Samples, units: dict[str, str]) -> tuple[Table, Mapping]:
    """Values by role, such as '4%' or '2.6', as a table of one row."""
    roles = [each.role.name for each in samples.predictors]
    typed = {words(name).replace(" ", "_"): text for name, text in typed.items()}
    if unknown := [name for name in typed if name not in roles]:
        raise InputError(f"The model does not use '{unknown[0]}'; give {listed(roles, 20, 'or')}.")
    table = Table("--value", pd.DataFrame(typed, index=[1], dtype="str"))
    return table, Mapping({name: name for name in typed}, units)
