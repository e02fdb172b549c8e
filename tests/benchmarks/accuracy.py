"""`auto` against ridge, forest and XGBoost on the same folds, and the corrections against static logs."""

import numpy as np
import pandas as pd

from core.temperature.mapping import ModelChoice
from core.temperature.validation import compare_models
from core.wells.corrections import CORRECTIONS, CorrectionPlan, apply_corrections
from core.wells.gather import gather
from core.wells.sources import SourceOptions, sources_in
from core.wells.study import example_wells, prepare
from core.wells.synthetic import SyntheticBasin
from tests.benchmarks.measure import REAL_DATA, report

RIVALS = ["ridge", "random-forest", "xgboost"]


def real(pattern, **options):
    return gather(
        sources_in(
            ((path.name, path.read_bytes()) for path in sorted(REAL_DATA.glob(pattern))),
            SourceOptions(**options),
        )
    )


def compare(name, gathered, targets=(0.97, 1.0, 1.0)):
    comparison = compare_models(
        prepare(gathered), [ModelChoice(model, stratigraphy=False) for model in ["auto", *RIVALS]]
    )
    scores = comparison.scores().set_index(["scheme", "model"])
    for scheme, target in zip(comparison.schemes, targets, strict=False):
        mae = scores.loc[scheme.name, "mae"]
        covered = scores.loc[(scheme.name, "auto"), "coverage"]
        measured = (
            f"{' / '.join(f'{each:.2f}' for each in mae)} = {mae['auto'] / mae[RIVALS].min():.3f}×, "
            f"covers {covered:.0%}"
        )
        report(f"{name}, {scheme.title}", measured, f"{target}×")


def corrections():
    """BHTs within 10% of their static temperature's depth, carried to it along their gradient from 21 °C."""
    readings = real("wells/[DE]a*").readings
    static = readings[readings["source"].str.contains("static")].drop_duplicates("well").set_index("well")
    for name in CORRECTIONS:
        raw = readings[(readings["kind"] == "bht") & readings["well"].isin(static.index)]
        raw = raw[(raw["depth_m"] / raw["well"].map(static["depth_m"]) - 1).abs() < 0.1]
        rows = apply_corrections(raw, CorrectionPlan(name)).set_index("well")
        error_c = (
            21 + (rows["temperature_c"] - 21) * static["depth_m"] / rows["depth_m"] - static["temperature_c"]
        ).dropna()
        report(
            f"Texas static temperatures, {len(error_c)} wells, {name}",
            f"bias {error_c.mean():+.1f}, MAE {error_c.abs().mean():.1f} °C",
        )


def with_wrong_values(gathered):
    spoiled = np.random.default_rng(0).random(len(gathered.readings)) < 0.02
    gathered.readings["temperature_c"] += pd.Series(40.0 * spoiled, gathered.readings.index)
    return gathered


print("MAE in °C of auto / ridge / forest / XGBoost")
if REAL_DATA.is_dir():
    for wells_by, columns in (("id", {}), ("position", {"well": ""})):
        cornell = real(
            "wells/cornell*", columns={"temperature": "harrison_b", **columns}, units={"temperature": "C"}
        )
        compare(f"Cornell, wells told apart by {wells_by}", cornell, (0.90, 0.94, 0.95))
    compare("AASG New York", real("wells/Example*"))
    compare("Texas", real("wells/Eaglebine*"))
    compare("Japan", real("profiles/geothermal*", units={"depth": "m", "temperature": "C"}))
    corrections()
compare("Synthetic, 1,500 wells, 2% wrong", with_wrong_values(example_wells(SyntheticBasin(21, 1500))))
compare("Synthetic, 60 wells", example_wells(SyntheticBasin(22, 60, logs=0)))
