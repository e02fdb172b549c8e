import numpy as np
import pytest

from core.prospects.evidence import Evidence
from tests.prospects.basins import RoughBasin, map_of


def test_a_reading_at_the_drilling_depth_implies_itself_where_the_profile_bends():
    readings = RoughBasin(seed=1, wells=300, anomalies=0, wrong_share=0).readings.copy()
    depth_m = np.where(readings.index % 10, readings["depth_m"] / 3, readings["depth_m"]).round()
    depth_m[:3] = 2000
    readings["depth_m"] = depth_m
    readings["temperature_c"] = 10 + 0.02 * depth_m + 25 * np.tanh(depth_m / 1200) + readings.index % 3
    atlas = map_of(readings, cells=1000)
    wells = Evidence.at(atlas, 2000, atlas.at(2000)).wells.query("depth_m == 2000")
    assert len(wells) >= 3
    assert wells["projected_c"].to_numpy() == pytest.approx(wells["temperature_c"].to_numpy(), abs=0.01)
