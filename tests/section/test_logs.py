from dataclasses import replace

import pandas as pd
import pytest

from core.errors import InputError
from core.section import logs
from core.section.presets import presets
from core.section.solution import solve_drawing, under


@pytest.fixture(scope="module")
def basin():
    return solve_drawing(replace(presets()["gonghe"], rows=30, columns=30))


def measured_in(solution):
    rows = [("A", 4_000, 1_000), ("A", 4_000, 2_500), ("A", 4_000, 3_000), ("B", 15_000, 2_000)]
    placed = pd.DataFrame(rows, columns=["well", "x_m", "depth_m"]).assign(offset_m=0.0)
    return placed.assign(temperature_c=solution.at(placed["x_m"], placed["depth_m"]))


@pytest.mark.parametrize("years", [None, 300_000])
def test_the_fit_recovers_a_known_heat_flow_whatever_the_base_was(basin, years):
    placed = measured_in(under(basin, base_heat_flow_mw_m2=43.5, years=years))
    fit = logs.fit_base_heat_flow(under(basin, base_c=500, base_heat_flow_mw_m2=None, years=years), placed)
    assert (fit.base_heat_flow_mw_m2, fit.misfit_c, fit.held_out_misfit_c) == pytest.approx(
        (43.5, 0, 0), abs=0.02
    )


def test_each_well_counts_equally_and_readings_below_the_section_are_left_out(basin):
    placed = measured_in(basin)
    placed["temperature_c"] += [3, 3, 3, -4]
    placed.loc[9] = {"well": "B", "x_m": 15_000, "depth_m": 13_000, "offset_m": 0, "temperature_c": 0}
    compared = logs.compare(basin, placed)
    assert logs.misfits(compared)["bias_c"].tolist() == pytest.approx([-3, 4])
    assert logs.overall_misfit_c(compared) == pytest.approx(12.5**0.5)
    fit = logs.fit_base_heat_flow(basin, placed)
    refitted = logs.compare(under(basin, base_heat_flow_mw_m2=fit.base_heat_flow_mw_m2), placed)
    assert logs.overall_misfit_c(refitted) == pytest.approx(fit.misfit_c)
    assert fit.misfit_c < 12.5**0.5 < fit.held_out_misfit_c


def test_a_fit_that_the_logs_cannot_support_is_refused(basin):
    placed = measured_in(basin)
    with pytest.raises(InputError, match="barely feel the base"):
        logs.fit_base_heat_flow(under(basin, years=10_000, start="cold"), placed)
    with pytest.raises(InputError, match="melts the base"):
        logs.fit_base_heat_flow(under(basin, years=300_000, start="cold"), placed)
    with pytest.raises(InputError, match="melts the base; make the section shallower"):
        logs.fit_base_heat_flow(basin, placed.assign(temperature_c=placed["depth_m"] / 2))
    with pytest.raises(InputError, match="would need a basal heat flow of -"):
        logs.fit_base_heat_flow(basin, placed.assign(temperature_c=7.0))


def test_wells_are_placed_by_their_distance_along_the_line():
    line = logs.Transect((179.9, 0), (-179.9, 0))  # on the equator a degree east is 111.32 km, north 110.57
    wells = pd.DataFrame({"longitude": [179.95, -179.9, 180, 179.8], "latitude": [0.01, 0, -0.1, 0]})
    placed = logs.along_transect(wells, line, 5_000)
    assert placed["x_m"].tolist() == pytest.approx([5_566, 22_264], abs=1)
    assert placed["offset_m"].tolist() == pytest.approx([1_106, 0], abs=1)
    with pytest.raises(InputError, match="length of the line"):
        logs.Transect((1, 2), (1, 2))


def test_the_top_of_a_log_gives_the_surface_temperature_and_deep_readings_do_not(basin):
    log = pd.DataFrame({"well": "A", "depth_m": [5.0, 50, 150, 300, 2_000]})
    log["temperature_c"] = [30, 41.5, 44.5, 49, 200]  # 40 °C + 30 °C/km, between winter and a hot aquifer
    assert logs.other_surface_c(basin, log) == 40
    assert logs.other_surface_c(basin, log.assign(depth_m=log["depth_m"] + 1_000)) is None
