"""Each result of the study as a file: its table as CSV, or its figure."""

from collections.abc import Sequence

import pandas as pd

from ...conductivity.comparison import Pair, comparison_table
from ...conductivity.embedding import embed
from ...conductivity.forecast import Forecast
from ...conductivity.samples import summary
from ...conductivity.study import Study
from ...tables import csv_text, label_synthetic
from ..charts import Chart, Panels
from ..display import METRIC
from . import samples as sample_figures
from . import scores
from .predictions import forecast_figure, forecast_note


def result_file(
    study: Study, result: str, kind: str, pairs: Sequence[Pair], forecast: Forecast | None
) -> bytes | str:
    if forecast and result in ("predictions", "means"):
        table, drawing = forecast.rows if result == "predictions" else forecast.means, None
        synthetic = forecast.synthetic
    else:
        table, drawing = _table_and_drawing(study, result, pairs)
        synthetic = study.samples.synthetic or result == "generated"
    if kind == "csv":
        return csv_text(label_synthetic(table, synthetic))

    from ..still import image_bytes, to_matplotlib

    if drawing:
        return image_bytes(to_matplotlib(drawing), kind, sample_figures.figure_note(study))
    assert forecast
    return image_bytes(forecast_figure(study, forecast, METRIC), kind, forecast_note(study, forecast))


def _table_and_drawing(
    study: Study, result: str, pairs: Sequence[Pair]
) -> tuple[pd.DataFrame, Chart | Panels]:
    match result:
        case "summary":
            return summary(study.samples), sample_figures.box_panels(study.samples)
        case "scatter":
            return study.samples.values.reset_index(), sample_figures.scatter_panels(study)
        case "generated":
            generated = study.generate().samples
            return generated.values.reset_index(), sample_figures.distribution_panels(
                study.samples, generated
            )
        case "tsne":
            embedding = embed(study.samples, study.generate().samples, study.validation.seed)
            return embedding, sample_figures.tsne_chart(embedding)
        case "comparison":
            return comparison_table(pairs), scores.comparison_panels(pairs)
        case "importance":
            importance = study.importance()
            return importance, scores.importance_panels(importance)
    held_out = study.held_out()
    return held_out.table(), scores.held_out_chart(held_out)
