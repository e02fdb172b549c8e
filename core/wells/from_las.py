"""A LAS log -> readings: its measured temperature curve, else the header's bottom-hole temperature."""

import re
from pathlib import PurePath

import numpy as np
import pandas as pd

from ..errors import InputError
from ..tables.units import LENGTH, TEMPERATURE, Unit, Units, unit_named
from .depths import DEEPEST_M, TALLEST_RIG_M
from .las import LOG_LENGTH, LasLog
from .las_header import Item
from .las_positions import las_position
from .sources import Part, Question, Source, SourceOptions

MOST_SAMPLES = 40  # from one log
LEAST_SPACING_M = 10.0
LAST_STRETCH_M = 30.0  # gives the direction in which a hole goes on

LONGEST_WAIT_H = 72.0
HIGHEST_GROUND_M = 9_000.0
HOTTEST_IN_ANY_UNIT = 1_000.0

_TEMPERATURE_CURVE = (
    r"(TEMP|TEMPERATURE|TMP|TEM|WTEP|WTEMP|MTEM|MTEMP|BTEMP|TMPL|TEMPL|BHT|T)[_\d]*(DEG)?[CF]?"
)
_NOT_MEASURED_CURVES = ("CTEM", "GTEM", "ITEM", "HTEM", "FTEMP", "FTEM", "DTEM", "DTEMP", "TTEM")
_NOT_MEASURED_WORDS = (
    r"cartridge|tool|internal|electronic|sonde|head|detector|generali[sz]ed|comput|calc|estim|model|"
    r"gradient|differen|delta|surface|flowline|mud (in|out)|\bpit\b"
)
_VERTICAL_CURVE = r"(SS_?)?TVD_?(SS|R?KB|RT|DF|M|FT?)?"
_BOTTOM_TEMPERATURES = ("BHT", "MRT", "TMAX", "MRT1")
_BOTTOM_DEPTHS = (
    "TDL",
    "DL",
    "TD",
    "BLI",
    "TDD",
    "DD",
)  # the logger's first: the thermometer was on the tool


def temperature_curve(log: LasLog) -> Item | None:
    for curve in log.curves[1:]:
        described = re.search(r"\btemp", curve.description, re.IGNORECASE) and unit_named(
            curve.unit, TEMPERATURE
        )
        named = re.fullmatch(_TEMPERATURE_CURVE, curve.mnemonic) and (
            not curve.unit or unit_named(curve.unit, TEMPERATURE)
        )
        computed = curve.mnemonic in _NOT_MEASURED_CURVES or re.search(
            _NOT_MEASURED_WORDS, curve.description.lower()
        )
        if (named or described) and not computed:
            values = log.values(curve)
            if len(np.unique(values[np.isfinite(values)])) > 1:  # a constant is a setting, not a log
                return curve
    return None


def las_part(source: Source, log: LasLog) -> Part:
    options = source.options
    if curve := temperature_curve(log):
        rows, notes = _thinned_log(log, curve, options)
    else:
        rows, notes = _bottom_hole_readings(log, options)
    name, number = log.find("WELL", "WN"), log.find("UWI", "API", "APIN")
    if number and not re.fullmatch(
        r"\d{5,}" if "API" in number.mnemonic else r".*\d.*", re.sub("[- ]", "", number.value)
    ):
        number = None
    named = number or name
    position, position_notes = las_position(log, options)
    header = {
        "well": named.value if named else PurePath(source.name).stem,
        "alias": name.value if name else "",
        "problem": "",
        **position,
        **_elevations(log, options),
    }
    fluid = log.find("DFT", "MUD", "FLUID")
    header["fluid"] = fluid.value if fluid else ""
    header["from_ground"] = options.depth_zero == "ground" or header["from_ground"]
    vertical = curve and log.depth_curve and log.depth_curve.mnemonic.startswith("TVD")
    depth_column = "vertical_m" if vertical else "measured_m"
    table = pd.DataFrame({**rows, **header}).rename(columns={"depth_m": depth_column})
    if not vertical:
        notes += _follow_vertical_curve(table, log, options)
    return Part(source.name, "readings", table, notes + position_notes)


def _follow_vertical_curve(rows: pd.DataFrame, log: LasLog, options: SourceOptions) -> list[str]:
    """Add the vertical depths that a curve gives. Past its end, the hole keeps its last direction."""
    curves = [
        curve
        for curve in log.curves
        if re.fullmatch(_VERTICAL_CURVE, curve.mnemonic) and log.depth_curve not in (curve, None)
    ]
    if not curves:
        return []
    curve = min(curves, key=lambda each: "SS" in each.mnemonic)
    subsea, along_m = "SS" in curve.mnemonic, _depths_m(log, options)
    down_m = _unit(log, curve, LENGTH, "depth", options).to_base(log.values(curve))
    valid = np.isfinite(along_m + down_m)
    along_m, first = np.unique(along_m[valid], return_index=True)
    down_m = down_m[valid][first]
    if len(along_m) < 2 or (subsea and rows[["elevation_m", "water_depth_m"]].isna().all(axis=None)):
        return [f"Curve {curve.mnemonic} was not used: it is empty, or lacks a ground elevation."]
    down_m = down_m * (np.sign(down_m[-1] - down_m[0] if subsea else down_m[-1]) or 1)
    if not subsea and not (down_m[-1] > 0 and (down_m <= 1.01 * along_m + 1).all()):
        return [f"Curve {curve.mnemonic} was not used: it cannot be this hole's vertical depth."]
    last = min(np.searchsorted(along_m, along_m[-1] - LAST_STRETCH_M), len(along_m) - 2)
    slope = np.clip((down_m[-1] - down_m[last]) / (along_m[-1] - along_m[last]), 0, 1)
    at_m = rows["measured_m"].to_numpy()
    beyond_m = slope * np.maximum(at_m - along_m[-1], 0) + np.minimum(at_m - along_m[0], 0)
    rows["subsea_m" if subsea else "vertical_m"] = np.interp(at_m, along_m, down_m) + beyond_m
    return [f"Took vertical depths from curve {curve.mnemonic}."]


def _unit(log: LasLog, item: Item, units: Units, role: str, options: SourceOptions) -> Unit:
    """'F' is feet on a depth and Fahrenheit on a temperature; the quantity decides."""
    in_value = re.sub(r"^[-+\d.,\s]+", "", item.value) if item not in log.curves else ""
    unit = unit_named(item.unit, LOG_LENGTH if units is LENGTH else units) or unit_named(in_value, units)
    if not unit and units is LENGTH and log.depth_unit() in LENGTH:  # no header is typed in 0.1 in
        unit = log.depth_unit()
    if not (unit := unit or unit_named(options.units.get(role, ""), units)):
        choices = " or ".join(f"--unit {role}={each.symbol}" for each in units[:2])
        raise Question(f"{log.name} does not say the unit of {item.mnemonic}; give {choices}.")
    return unit


def _length_m(
    log: LasLog,
    item: Item | None,
    options: SourceOptions,
    possible_m: tuple[float, float] = (-DEEPEST_M, HIGHEST_GROUND_M),
) -> float:
    if not item or not log.has_number(item):
        return np.nan
    scale = _unit(log, item, LENGTH, "depth", options).scale
    return log.number(item, possible_m[0] / scale, possible_m[1] / scale) * scale


def _total_depth_m(log: LasLog, item: Item, options: SourceOptions) -> float:
    """A log that reaches 8,400 ft shows that 8,500 is not 8.5."""
    unclear = len(set(item.numbers.values())) > 1 and "," in item.value
    logged_m = np.nanmax(_depths_m(log, options), initial=0) if unclear and log.depth_curve else 0
    return _length_m(log, item, options, (logged_m / 100, DEEPEST_M))


def _depths_m(log: LasLog, options: SourceOptions) -> np.ndarray:
    if log.depth_curve and log.lacks_depth_unit():
        return log.depths_m(_unit(log, log.depth_curve, LENGTH, "depth", options))
    return log.depths_m()


def whole_log(log: LasLog, curve: Item, options: SourceOptions) -> tuple[np.ndarray, np.ndarray]:
    """Measured depths in m and temperatures in °C, downward, without nulls."""
    depth_m = _depths_m(log, options)
    temperature_c = _unit(log, curve, TEMPERATURE, "temperature", options).to_base(log.values(curve))
    valid = np.flatnonzero(np.isfinite(depth_m + temperature_c))
    valid = valid[np.argsort(depth_m[valid], kind="stable")]
    return depth_m[valid], temperature_c[valid]


def _thinned_log(log: LasLog, curve: Item, options: SourceOptions) -> tuple[dict[str, object], list[str]]:
    depth_m, temperature_c = whole_log(log, curve, options)
    if not depth_m.size:
        raise InputError(f"{log.name} has no depths beside its temperatures; export it again.")
    count = int(np.clip((depth_m[-1] - depth_m[0]) / LEAST_SPACING_M + 1, 2, MOST_SAMPLES))
    kept = np.unique(
        np.searchsorted(depth_m, np.linspace(depth_m[0], depth_m[-1], count)).clip(0, len(depth_m) - 1)
    )
    rows = {
        "line": np.arange(1, len(kept) + 1),
        "depth_m": depth_m[kept],
        "temperature_c": temperature_c[kept],
    }
    return rows | {"kind": "equilibrium"}, [
        f"Took curve {curve.mnemonic}: {len(kept)} of its {len(depth_m):,} samples."
    ]


def _runs(log: LasLog, mnemonic: str) -> list[Item]:
    """One item for each logging run: repeated, or numbered as BHT1 and BHT_2."""
    return [
        item
        for item in log.items
        if re.fullmatch(rf"{mnemonic}(_?R?\d)?", item.mnemonic) and log.is_positive(item)
    ]


def _bottom_hole_readings(log: LasLog, options: SourceOptions) -> tuple[dict[str, object], list[str]]:
    readings = next(filter(None, (_runs(log, mnemonic) for mnemonic in _BOTTOM_TEMPERATURES)), None)
    if not readings:
        raise InputError(f"{log.name} has no measured temperature curve, and no BHT or MRT in its header.")
    depths = next(filter(None, (_runs(log, mnemonic) for mnemonic in (*_BOTTOM_DEPTHS, "STOP"))), [])
    at_total_depth = bool(depths) and depths[0].mnemonic != "STOP"
    if at_total_depth:
        depth_m, where = [_total_depth_m(log, item, options) for item in depths], depths[0].mnemonic
    else:
        logged_m = _depths_m(log, options) if log.curves else np.empty(0)
        depth_m = [np.nanmax(logged_m, initial=0) or np.nan]
        where = "the bottom of the log, as no total depth is given"
    written = {item: log.number(item, most=HOTTEST_IN_ANY_UNIT) for item in readings}
    if len(depth_m) != len(readings):  # the hottest reading is that of the deepest run
        readings, depth_m = [max(written, key=written.__getitem__)], [max(depth_m)]
    temperature_c = [
        float(_unit(log, item, TEMPERATURE, "temperature", options).to_base(np.array(written[item])))
        for item in readings
    ]
    rows: dict[str, object] = {
        "line": np.arange(1, len(readings) + 1),
        "depth_m": depth_m,
        "temperature_c": temperature_c,
    }
    rows["note"] = "" if at_total_depth else "no total depth, so placed at the end of the log"
    waited_h = _hours_since_circulation(log) if len(readings) == 1 else np.nan
    notes = [f"Took the header's {readings[0].mnemonic} at {where}."]
    return rows | {"kind": options.kind or "bht", "since_circulation_h": waited_h}, notes


def _clock_h(text: str) -> float:
    match = re.fullmatch(r"(\d{1,2})[:_ ]?(\d\d)(?:[:_ ]\d\d)?", text, re.ASCII)
    return (
        int(match[1]) + int(match[2]) / 60 if match and int(match[1]) <= 24 and int(match[2]) < 60 else np.nan
    )


def _hours_since_circulation(log: LasLog) -> float:
    """TCS is a clock time as often as a duration; a clock time needs the logger's time on bottom."""
    stopped, arrived = log.find("TCS", "TSC"), log.find("TLAB", "TLOB")
    if not stopped:
        return np.nan
    if np.isfinite(_clock_h(stopped.value)) or arrived:
        waited_h = (_clock_h(arrived.value) - _clock_h(stopped.value)) if arrived else np.nan
        dates = [log.find("DCS"), log.find("DLAB")]
        days = pd.to_datetime(
            [date.value if date else "" for date in dates], format="%d-%b-%Y", errors="coerce"
        )
        waited_h = waited_h % 24 if days.hasnans else waited_h + 24 * (days[1] - days[0]).days
    else:
        waited_h = log.number(stopped, most=LONGEST_WAIT_H)
    return waited_h if 0 < waited_h <= LONGEST_WAIT_H else np.nan


def _elevations(log: LasLog, options: SourceOptions) -> dict[str, object]:
    """Ground elevation, and the height above it from which the log was measured."""
    ground_m = _length_m(log, log.find("EGL", "GL", "ELGL"), options)
    water_m = _length_m(log, log.find("WD", "WDEP"), options)
    zero = log.find("LMF", "DREF", "DMF")
    zero_text = zero.value.upper().replace(".", "") if zero else "KB"
    on_floor = re.search(r"DF|FLOOR|RT|ROTARY", zero_text)
    rig_m = _length_m(log, log.find(*(("EDF", "DF") if on_floor else ()), "EKB", "KB", "EREF"), options)
    from_ground = bool(re.match(r"GL|GR", zero_text))
    header: dict[str, object] = {
        "elevation_m": ground_m,
        "water_depth_m": water_m,
        "rig_m": rig_m,
        "from_ground": from_ground,
    }
    if not (0 <= rig_m - ground_m <= TALLEST_RIG_M or ground_m < 0 or water_m > 0):
        height_m = _length_m(log, log.find("APD", "DAPD"), options)
        if 0 < height_m <= TALLEST_RIG_M:
            return header | {"rig_m": height_m, "rig_is_height": True}
    return header
