import lasio
import numpy as np
import pandas as pd
import pytest

from core.wells.corrections import CorrectionPlan
from core.wells.las import read_las
from core.wells.study import WellSettings, prepare
from tests.wells.files import read


def load(folder, pattern, **options):
    return read(*(path.read_bytes() for path in sorted(folder.glob(pattern))), **options)


def test_cornell_needs_no_options_and_harrison_matches_its_own(real_data):
    readings = prepare(load(real_data, "wells/cornell*"), WellSettings(CorrectionPlan("harrison"))).readings
    source = pd.read_csv(real_data / "wells/cornell_data.csv", encoding="latin1")
    np.testing.assert_allclose(readings["depth_m"], source["calc_depth"])
    above_peak = (source["calc_depth"] < 3895).to_numpy()  # below it, the file lets the parabola fall again
    np.testing.assert_allclose(
        readings["temperature_c"][above_peak], source["harrison_b"][above_peak], atol=0.11
    )


@pytest.mark.parametrize(
    ("pattern", "options", "count", "median_depth_m"),
    [
        ("wells/Example*", {}, 5537, 1001),
        ("wells/Eaglebine*", {}, 323, 2598),
        ("las/texas/*", {}, 31, 3030),
        ("las/utah-forge/*", {}, 3, 2594),
        ("profiles/geothermal*", {"units": {"depth": "m", "temperature": "C"}}, 45889, 610),
    ],
)
def test_real_files_load(real_data, pattern, options, count, median_depth_m):
    readings = load(real_data, pattern, **options).readings
    assert len(readings) == count
    assert readings["depth_m"].median() == pytest.approx(median_depth_m, rel=0.1)


def test_curves_match_lasio(real_data):
    for path in [*real_data.glob("las/format-examples/*sample*"), *real_data.glob("las/texas/*_W.LAS")]:
        log, reference = read_las(path.read_bytes(), path.name), lasio.read(path)
        np.testing.assert_allclose(
            log.values(log.curves[1].mnemonic), reference.curves[1].data, err_msg=path.name
        )
