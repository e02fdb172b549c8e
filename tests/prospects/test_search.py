from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from core.prospects import Target, assess, find_prospects
from core.prospects.evidence import bear_out
from core.prospects.handover import reservoir_features, section_ends
from core.prospects.hills import hill_numbers, middle_of_top
from core.temperature.mapping import ModelChoice
from core.wells.synthetic import SyntheticBasin
from tests.prospects.basins import RoughBasin, distances_km, map_of


def table_for(atlas, *target):
    return assess(find_prospects(atlas, Target(*target))).table()


def test_planted_anomalies_are_found_strongest_first(basin, assessment):
    assert len(assessment.ranked) == 2
    assert distances_km(basin.planted, assessment.table()).diagonal().max() < 6


def test_the_example_basin_gives_up_its_three():
    basin = SyntheticBasin(seed=5, wells=1200)
    table = table_for(map_of(basin.readings, 8000), 78, 2000)
    assert len(table) == 3 and distances_km(basin.planted, table).min(axis=1).max() < 6


def test_figures_agree_with_the_truth_where_wells_sample_the_peaks():
    basin = RoughBasin(6, 2000)
    assessment = assess(find_prospects(map_of(basin.readings), Target(102, 3000)))
    assert len(assessment.ranked) == 2
    for row, ranked in zip(assessment.table().itertuples(), assessment.ranked, strict=True):
        peak_km = basin.plane.to_km([row.longitude], [row.latitude])
        assert row.temperature_low_c < basin.true_c(peak_km, 3000)[0] < row.temperature_high_c
        assert (
            basin.true_c(peak_km, row.target_depth_low_m)
            < 102
            < basin.true_c(peak_km, row.target_depth_high_m)
        )
        grid = assessment.search.atlas.grid
        cells = grid.places[shapely.contains_xy(ranked.prospect.outline_km, *grid.points_km.T)]
        cells_km = basin.plane.to_km(cells["longitude"], cells["latitude"])
        assert np.mean(basin.true_c(cells_km, 3000) >= 102) > 0.9
        assert row.area_km2 == pytest.approx(len(cells) * grid.cell_km**2, rel=0.08)
        assert row.reservoir_c == pytest.approx(basin.true_c(cells_km, 2800).mean(), abs=2.5)
        assert row.stored_pj_p90 < row.stored_pj_p50 < row.stored_pj_p10 and np.isnan(row.electric_mw_p50)


def test_the_peak_is_what_the_model_says_there(atlas, assessment):
    table = assessment.table()
    predicted = atlas.model.predict(table.assign(depth_m=3000.0))
    assert table["temperature_high_c"].to_numpy() == pytest.approx(predicted["high_c"], abs=0.01)
    at_isotherm = atlas.model.predict(table.assign(depth_m=table["target_depth_m"]))
    assert at_isotherm["temperature_c"].to_numpy() == pytest.approx(102, abs=0.05)


def test_asking_more_leaves_less(atlas):
    areas = [
        table_for(atlas, *each)["area_km2"].sum()
        for each in [(102, 3000, 0.5), (102, 3000, 0.9), (108, 3000, 0.9)]
    ]
    assert areas[0] > areas[1] > areas[2] > 0


def test_two_hills_in_one_area_stay_two_prospects(basin, atlas):
    search = find_prospects(atlas, Target(60, 3000))
    first, second = (each.outline_km for each in search.prospects)
    assert first.intersection(second).area < 1e-3 * first.area
    assert first.area + second.area == pytest.approx(atlas.grid.outline_km.area, rel=0.01)
    assert distances_km(basin.planted, assess(search).table()).min(axis=1).max() < 6
    assert all(each.at_map_edge for each in search.prospects)


def test_extrapolation_is_counted(atlas):
    shallow, deep = table_for(atlas, 58, 1500), table_for(atlas, 160, 5000)
    assert (
        len(shallow) and (shallow["extrapolated_share"] == 0).all() and shallow["wells_reaching_depth"].all()
    )
    assert len(deep) and (deep["extrapolated_share"] == 1).all() and not deep["wells_reaching_depth"].any()
    assert (deep["electric_mw_p50"] < deep["thermal_mw_p50"] / 5).all()


def test_ranking_by_power(atlas):
    table = assess(find_prospects(atlas, Target(60, 3000)), rank_by="power").table()
    assert table["thermal_mw_p50"].is_monotonic_decreasing and table["rank"].tolist() == [1, 2]


def test_nothing_found_says_how_near(basin, atlas):
    search = find_prospects(atlas, Target(150, 3000))
    miss = search.nearest_miss
    assert not search.prospects and miss.chance < 0.1
    assert distances_km(basin.planted[:1], {"longitude": [miss.longitude], "latitude": [miss.latitude]}) < 8
    assert not find_prospects(atlas, Target(150, 0.95 * miss.assured_depth_m)).prospects
    assert find_prospects(atlas, Target(150, 1.05 * miss.assured_depth_m)).prospects


@pytest.mark.parametrize(("seed", "wells"), [(0, 300), (4, 80)])
def test_wrong_values_make_no_prospect(seed, wells):
    atlas = map_of(RoughBasin(seed, wells, anomalies=0, wrong_share=0.05).readings)
    assert table_for(atlas, 94, 3000).empty


@pytest.mark.parametrize(
    ("projected_c", "borne_out"),
    [
        ([180], False),
        ([180, 101], False),
        ([180, 106], True),
        ([180, 101, 102], True),
        ([180, 110, 90, 95], False),
    ],
)
def test_wells_must_agree_without_the_hottest(projected_c, borne_out):
    wells = pd.DataFrame({"projected_c": projected_c, "logged": False, "weight": 1.0, "noise_c": 4.0})
    assert bear_out(wells, 100) == borne_out


def test_one_hot_reading_is_a_speck_but_a_log_is_evidence():
    cold = RoughBasin(1, 120, anomalies=0, wrong_share=0).readings
    depth_m = np.linspace(300, 3000, 12)
    log = cold.iloc[[0] * 12].assign(depth_m=depth_m, temperature_c=11 + 0.05 * depth_m)
    target, obedient = Target(105, 3000, 0.5), ModelChoice("conduction")
    alone = find_prospects(
        map_of(pd.concat([cold[1:], log[-1:].assign(temperature_c=260)]), 2500, obedient), target
    )
    assert alone.specks and not alone.prospects
    (logged,) = find_prospects(map_of(pd.concat([cold[1:], log]), 2500), target).prospects
    assert logged.supporting["well"].tolist() == ["R-0"]


def test_a_field_across_the_date_line():
    basin = RoughBasin(3, 400, longitude=179.6)
    assert distances_km(basin.planted, table_for(map_of(basin.readings), 102, 3000)).min(axis=1).max() < 6


def test_the_next_measurement_goes_to_the_gap_in_the_wells():
    basin = RoughBasin(2, 500, anomalies=0, wrong_share=0)
    gap = pd.DataFrame(basin.plane.to_degrees(np.array([[20.0, -10.0]])), columns=["longitude", "latitude"])
    atlas = map_of(basin.readings[distances_km(basin.readings, gap)[:, 0] > 22])
    there_c = atlas.model.predict(gap.assign(depth_m=2000))["temperature_c"][0]
    best, *others = assess(find_prospects(atlas, Target(there_c, 2000))).suggestions
    assert distances_km(gap, {"longitude": [best.site.longitude], "latitude": [best.site.latitude]}) < 22
    assert best.nearest_well_km > 5
    assert others and all(each.worth < 1 for each in others)
    assert assess(find_prospects(atlas, Target(300, 2000))).suggestions == []


def test_handover_to_the_other_studies(atlas, assessment):
    prospect = assessment.ranked[0].prospect
    line = shapely.LineString(atlas.grid.plane.to_km(*section_ends(atlas, prospect).T))
    peak = shapely.Point(atlas.grid.plane.to_km(prospect.peak.longitude, prospect.peak.latitude))
    assert line.distance(peak) < 0.01 and not prospect.outline_km.intersects(line.boundary)
    features = reservoir_features(assessment)
    assert features["gradient_c_per_km"].to_numpy() == pytest.approx(
        (features["temperature_c"] - 11) / 3, abs=1
    )
    assert not {"heat_flow_mw_m2", "porosity"} & set(features)
    assert reservoir_features(replace(assessment, ranked=assessment.ranked[:1])).shape[0] == 1


@given(st.integers(0, 10_000), st.floats(0, 3))
def test_hills_are_connected_and_named_by_their_summits(seed, least_rise):
    random = np.random.default_rng(seed)
    height = np.where(random.random((9, 11)) < 0.2, np.nan, random.normal(size=(9, 11)).round(1))
    hills = hill_numbers(height, np.full(height.shape, least_rise))
    assert ((hills < 0) == np.isnan(height)).all()
    for summit in np.unique(hills[hills >= 0]):
        assert ndimage.label(hills == summit)[1] == 1 and height.item(summit) == height[hills == summit].max()
    whole = hill_numbers(height, np.full(height.shape, np.inf))
    assert len(np.unique(whole[whole >= 0])) == ndimage.label(np.isfinite(height))[1]


def test_a_summit_needs_its_rise_and_a_spike_does_not_move_the_middle():
    ridge = np.array([[1.0, 9, 4, 7, 2]])
    assert hill_numbers(ridge, np.full((1, 5), 2.9)).tolist() == [[1, 1, 1, 3, 3]]
    assert hill_numbers(ridge, np.full((1, 5), 3.1)).tolist() == [[1] * 5]
    dome = 10 - np.hypot(*(np.indices((21, 21)) - 10)) ** 2 / 10
    dome[10, 13] += 1.5
    assert middle_of_top(dome, 4) == (10, 10)
