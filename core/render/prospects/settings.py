"""Everything that went into an assessment, written out so that it can be done again."""

import shlex

import pandas as pd

from ...errors import listed
from ...prospects.assessment import RANKINGS, Assessment
from ...prospects.assumptions import default_assumptions
from ...prospects.heat import TRIALS
from ...prospects.target import USES
from ...store.cache import code_version
from ...temperature.footprint import DEFAULT_TIGHTNESS
from ...temperature.mapping import Extent, ModelChoice
from ...temperature.models import short_title
from ...wells.corrections import describe_corrections
from ...wells.screening import FLAGS
from ..display import METRIC
from . import wording

READINGS_FILE = "readings.csv"


def command_line(assessment: Assessment, choice: ModelChoice, extent: Extent, *options: str) -> str:
    """The command that finds these prospects again in the exported readings."""
    target, defaults = assessment.search.target, default_assumptions(assessment.search.target)
    words = ["hotrock", "prospects", READINGS_FILE, "--target", f"{target.temperature_c:.10g}"]
    words += ["--depth", f"{target.depth_m:.10g}", "--confidence", f"{100 * target.confidence:.10g}"]
    words += ["--use", target.use, "--rank", assessment.rank_by, "--model", choice.name]
    for name in choice.predictors:
        words += ["--predictor", name]
    if extent.tightness != DEFAULT_TIGHTNESS:
        words += ["--tightness", f"{extent.tightness:.10g}"]
    for name, values in assessment.assumptions.items():
        if values != defaults[name]:
            numbers = values if values.low < values.high else values[:1]
            words += ["--assume", f"{name}={','.join(f'{each:.10g}' for each in numbers)}"]
    return shlex.join([*words, *options, "-o", "report.pdf"])


def beyond_the_command(assessment: Assessment, choice: ModelChoice, extent: Extent) -> str:
    """What the exported readings do not carry, or ''."""
    atlas = assessment.search.atlas
    needs = {
        "the stratigraphy table": atlas.model.formations is not None,
        "the outline": extent.outline is not None,
        "the predictors' columns": not set(choice.predictors) <= set(atlas.wells.readings),
        "the model's settings": any(
            atlas.model.settings[name] != each.default for name, each in atlas.model.SETTINGS.items()
        ),
    }
    lacking = listed(name for name, needed in needs.items() if needed)
    return lacking and f"This run also used {lacking}, which that file and command do not hold."


def settings_table(assessment: Assessment, extent: Extent) -> pd.DataFrame:
    """Metric, as the command is."""
    atlas, target = assessment.search.atlas, assessment.search.target
    wells, model, grid = atlas.wells, atlas.model, atlas.grid
    surface_c, flags = wells.settings.surface_c, [FLAGS[flag].lower() for flag in wells.exclusions.flags]
    area = "the user's outline" if extent.outline else "a hull round the wells"
    rows = {
        "Target": f"{wording.target_text(target, METRIC)}, for {USES[target.use].title.lower()}",
        "Ranked by": RANKINGS[assessment.rank_by],
        "Data": wells.label,
        "Correction": describe_corrections(wells.readings),
        "Excluded readings": f"{wells.excluded.sum():,}" + (f" ({listed(flags)})" if flags else ""),
        "Surface temperature": "from the data or the latitude" if surface_c is None else f"{surface_c:g} °C",
        "Model": ", ".join(
            [short_title(model.name), *(f"{key} {model.settings[key]:g}" for key in model.SETTINGS)]
        ),
        "Predictors": listed([*model.predictor_names, *["stratigraphy"] * (model.formations is not None)], 20)
        or "position and depth",
        "Mapped area": f"{area}, tightness {extent.tightness:g}, in cells of {grid.cell_km:g} km",
        "Projection": grid.plane.crs,
        "Trials": f"{TRIALS:,}, by a Latin hypercube with a fixed seed",
        "Fingerprints": f"readings {wells.key[:12]}, Hotrock's code {code_version()[:12]}",
    }
    return pd.DataFrame(rows.items(), columns=["Setting", "Value"])
