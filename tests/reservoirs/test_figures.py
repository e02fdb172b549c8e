import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from core.render.display import IMPERIAL, METRIC
from core.render.reservoirs import scenes, tables
from core.render.reservoirs.report import report_figures
from core.render.still import to_matplotlib
from core.reservoirs import Choices, saved
from core.store.project import Project
from tests.reservoirs.tables import QUICK, blobs, labelled_classes, labelled_example, reservoirs_of


def test_class_means_are_converted_and_their_extremes_marked():
    marked = tables.marked_means(labelled_classes(labelled_example()), IMPERIAL).set_index("Feature")
    assert marked.loc["Reservoir temperature (°F)"].tolist() == [
        "Storage",
        "▼ 261",
        "520",
        "327",
        "365",
        "▲ 615",
    ]


@pytest.mark.parametrize("units", [METRIC, IMPERIAL])
def test_an_exported_table_reads_back_as_the_same_reservoirs(units):
    rows = reservoirs_of(labelled_example())
    again = reservoirs_of(tables.reservoir_table(rows, units))
    np.testing.assert_allclose(again.values, rows.values, rtol=1e-8)


def test_the_map_keeps_its_shape_across_the_date_line():
    frame = blobs([4, 4]).assign(Lon=[179.0, -179.0] * 4, Lat=np.linspace(59, 61, 8))
    axes = to_matplotlib(scenes.map_chart(labelled_classes(frame))).axes[0]
    assert axes.get_aspect() == pytest.approx(2)
    assert np.ptp(axes.get_xlim()) < 12


def test_the_report_follows_the_users_work(tmp_path):
    project = Project(tmp_path / "project")
    assert report_figures(project, METRIC) == []
    project.set(saved.STEP, "Cluster")
    captions = [caption for _, caption in report_figures(project, METRIC)]
    assert len(captions) == 7
    assert all("Synthetic example" in caption for caption in captions)

    saved.save_settings(project, QUICK)
    saved.save_newcomers(
        project, pd.DataFrame({"name": ["P1"], "gradient_c_per_km": [75]}), "prospects", False
    )
    figures = report_figures(project, METRIC)
    assert len(figures) == 11
    assert "P1: class E" in figures[-2][1]
    assert "Imputed" in figures[-2][1]

    saved.save_choices(project, Choices(features=()))
    with pytest.raises(InputError, match="On the Reservoirs page: Classes need"):
        report_figures(project, METRIC)
