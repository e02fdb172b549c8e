from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import shapely

from core.errors import InputError
from core.render.display import IMPERIAL, METRIC
from core.render.shallow.boreholes import place_sentence, shortcomings
from core.render.shallow.report import report_figures
from core.render.shallow.scenes import draped_scene, volume_scene
from core.store.project import Project
from core.tables import Mapping, read_table
from core.temperature.mapping import Extent
from core.temperature.shallow import saved
from core.temperature.shallow.choice import ShallowChoice
from core.temperature.shallow.example import (
    HOT_SPOTS,
    PLANE,
    SyntheticRegion,
    elevation_m,
    true_temperature_c,
)
from core.temperature.shallow.mapping import map_shallow
from core.temperature.shallow.scores import (
    class_curve,
    confusion,
    correct_classification_rate,
    held_out,
    outer_folds,
    score_table,
    warm_curve,
)
from core.temperature.shallow.search import Trial, best_trial, search_designs, sweep_swarm
from core.temperature.shallow.settings import ACTIVATIONS, ALGORITHMS, Design, Swarm
from core.temperature.shallow.survey import make_survey
from core.temperature.shallow.table import TableOptions, read_boreholes
from core.temperature.shallow.terrain import ElevationModel, Terrain, with_elevations
from tests.shallow.files import terrain_tiff

QUICK = ShallowChoice(design=Design(iterations=25))


@pytest.fixture(scope="module")
def survey(region):
    return make_survey(region, label="holes $1$.csv", synthetic=True)


@pytest.fixture(scope="module")
def atlas(survey, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOTROCK_HOME", str(tmp_path_factory.mktemp("cache")))
        return map_shallow(Terrain.around(survey, Extent(cells=3000)))


def spoiled(survey, rows):
    temperature_c = survey.samples.temperature_c.copy()
    temperature_c[rows] += 50
    return replace(survey, samples=replace(survey.samples, temperature_c=temperature_c))


def test_classes_and_curves_by_hand():
    measured_c, predicted_c = np.array([0, 1.5, 5.5, 10]), np.array([-1, 1.2, 6.5, 10])
    counts = confusion(measured_c, predicted_c)
    assert np.argwhere(counts).tolist() == [[0, 0], [1, 2], [5, 7], [9, 10]]
    assert correct_classification_rate(counts) == 0.5
    assert warm_curve(measured_c, predicted_c).average_precision == 1
    assert warm_curve(measured_c, -predicted_c).average_precision == 0.25
    assert class_curve(measured_c, np.array([0.5, 1.5, 5.5, 9.5])).average_precision == 1


def test_models_share_a_split_and_the_network_beats_the_baseline(survey):
    choices = [QUICK, ShallowChoice("auto"), ShallowChoice("mean-gradient")]
    unseen = held_out(survey, choices, survey.ground.facts, reserved_only=True)
    assert unseen.groupby("model")["well"].agg(tuple).nunique() == 1
    mae_c = score_table(unseen).groupby("model")["mae"].mean()
    assert mae_c["multitask"] < 0.7 * mae_c["mean-gradient"]


def test_scored_boreholes_reach_neither_the_model_nor_the_sweep(survey):
    other = spoiled(survey, outer_folds(survey)[0][1])
    first, second = (held_out(each, [QUICK], reserved_only=True) for each in (survey, other))
    assert first["high_c"].equals(second["high_c"]) and not first["measured_c"].equals(second["measured_c"])
    first, second = (
        sweep_swarm(each, Design(iterations=2), Swarm(generations=1)) for each in (survey, other)
    )
    assert first.equals(second) and first["validation_mae_c"].nunique() > 5
    assert set(first["setting"]) == {"fireflies", "attraction", "absorption", "randomness"}


def test_the_search_covers_the_papers_choices_and_survives_saving(survey, tmp_path):
    trials = search_designs(survey, Design((1,), "sigmoid", "momentum", 4))
    designs = [trial.design for trial in trials]
    assert len({(each.activation, each.algorithm) for each in designs}) == len(ACTIVATIONS) * len(ALGORITHMS)
    assert {len(each.hidden) for each in designs} == {1, 2, 3} and max(
        sum(each.hidden) for each in designs
    ) == 30
    assert best_trial(trials).validation_mae_c < 0.9 * trials[0].validation_mae_c
    trials.append(Trial(Design(), np.inf, np.inf))
    saved.save_trials(Project(tmp_path), survey, trials)
    assert saved.saved_trials(Project(tmp_path), survey) == []  # they ran for fewer iterations
    saved.save_design(Project(tmp_path), trials[0].design)
    assert saved.saved_trials(Project(tmp_path), survey) == trials
    assert saved.saved_trials(Project(tmp_path), spoiled(survey, [0])) == []


def test_the_smaller_of_two_equal_networks_is_chosen():
    trials = [Trial(Design((size,)), 0, error) for size, error in ((2, 1.2), (6, 1.001), (20, 1.0))]
    assert best_trial(trials) is trials[1]


def test_hot_spots_are_truly_hot(atlas):
    layer = atlas.hot_spot_layer(150, 22)
    truth_c = true_temperature_c(PLANE.to_km(*atlas.grid.places.to_numpy().T), 150)
    assert (truth_c[layer.companions["hot_spot"]] > 22).mean() > 0.98
    assert layer.companions["hot_spot"].sum() < (layer.values > 22).sum()
    centre_km = atlas.grid.plane.to_km(*PLANE.to_degrees(np.array(HOT_SPOTS[0][:2])))
    assert layer.regions_km[0].contains(shapely.Point(centre_km))
    assert not atlas.extrapolated(120).any() and atlas.extrapolated(180).all()


def test_a_map_with_no_skill_says_so(region, atlas):
    noise = region.assign(temperature_c=np.random.default_rng(0).normal(20, 3, len(region)))
    assert (
        "explains little" in map_shallow(Terrain.around(make_survey(noise), Extent(cells=500)), QUICK).caption
    )
    assert atlas.caution == ""


def test_surfaces_lie_at_their_depth_under_the_ground_in_the_units_shown(atlas):
    ground, lower = draped_scene(atlas, [0, 180], IMPERIAL, 10, apart=False).scene.surfaces
    assert lower.name == "591 ft (extrapolated)"
    assert np.nanmax(np.abs(ground.z - lower.z - 180 / 0.3048)) < 1e-6
    assert lower.values.max() == pytest.approx(1.8 * atlas.at(180).temperature_c.max() + 32)


def test_slices_show_the_model_where_they_stand(atlas):
    cell = len(atlas.grid.points_km) // 2
    east_km, north_km = atlas.grid.points_km[cell]
    top, _, _, across, _ = volume_scene(atlas, 120, east_km, north_km, METRIC).scene.surfaces
    assert np.nanmax(top.z) == 120
    found_c = across.values[[0, -1]][:, across.x[0] == east_km].ravel()
    np.testing.assert_allclose(found_c, atlas.at(np.array([0, 120])).temperature_c[cell])


def test_scattered_fields_open_on_the_most_drilled(region, atlas):
    far = region[:40].assign(
        longitude=lambda rows: rows["longitude"] / 4 + 12, latitude=lambda rows: rows["latitude"] / 4 + 38
    )
    whole = Terrain.around(
        make_survey(pd.concat([far.assign(well="far " + far["well"]), region])), Extent(cells=500)
    )
    assert (whole.field_in_view(None), whole.field_in_view(0), atlas.terrain.field_in_view(1)) == (1, 0, 0)
    field = whole.focused(1)
    assert len(field.grid.wells) == 150 and field.grid.places["longitude"].between(1.5, 3.4).all()
    assert shapely.contains_xy(field.grid.outline_km, *field.grid.well_tree.data.T).all()


def test_a_geotiff_gives_the_terrain_and_its_unit_is_checked(region, survey):
    feet = terrain_tiff(1 / 0.3048)
    with pytest.raises(InputError, match="metres or feet"):
        with_elevations(region, ElevationModel("dem.tif", feet))
    with pytest.raises(InputError, match="covers none"):
        with_elevations(region.assign(longitude=20.0), ElevationModel("dem.tif", feet))
    raster = ElevationModel("dem.tif", feet, 0.3048)
    filled = with_elevations(region.drop(columns="elevation_m"), raster)
    np.testing.assert_allclose(filled["elevation_m"], region["elevation_m"], atol=5)
    terrain = Terrain.around(survey, Extent(cells=500), raster)
    np.testing.assert_allclose(
        terrain.elevation_m, elevation_m(PLANE.to_km(*terrain.grid.places.to_numpy().T)), atol=5
    )


def test_the_report_has_figures_only_after_work(survey, tmp_path):
    project = Project(tmp_path / "project")
    assert report_figures(project, METRIC) == []
    saved.save_survey(project, survey)
    saved.save_design(project, Design(iterations=5))
    project.set("shallow.searched", Design().title)  # one fold is scored, not five
    assert saved.saved_survey(project).readings.equals(survey.readings)
    figures = report_figures(project, IMPERIAL)
    assert len(figures) == 3 and all("synthetic" in caption for _, caption in figures)
    assert "inside the 95% interval" in figures[2][1] and "492 ft" in figures[2][1]


def test_the_japanese_boreholes(real_data):
    table = read_table((real_data / "profiles" / "geothermal_db_ja.csv").read_bytes(), "japan.csv")
    options = TableOptions(Mapping(units={"depth": "m", "temperature": "C", "elevation": "m"}))
    survey = make_survey(read_boreholes(table, options).readings)
    scores = score_table(
        held_out(survey, [ShallowChoice(design=Design(iterations=75))], survey.ground.facts, 0.9)
    )
    assert scores["mae"].mean() < 1.1 * 8.3 and scores["coverage"].between(0.85, 0.96).all()


def test_a_places_figure_is_that_of_its_map_cell(atlas):
    layer = atlas.temperature_layer(120)
    value, low, high = (
        1.8 * each[40] + 32 for each in (layer.values, layer.companions["low_c"], layer.companions["high_c"])
    )
    said = place_sentence(atlas, *atlas.grid.places.iloc[40], 120, IMPERIAL)
    assert said == f"{value:.1f} °F at 394 ft; 95% interval {low:.1f} °F to {high:.1f} °F."
    assert "180 m (extrapolated)" in place_sentence(atlas, *atlas.grid.places.iloc[40], 180, METRIC)


@pytest.mark.parametrize(
    ("given", "said"), [(0, "give no elevations"), (3, "Fewer than 5"), (20, "all the same")]
)
def test_the_reason_for_doing_without_elevations_is_the_true_one(given, said):
    readings = SyntheticRegion(20).readings()
    kept = readings["well"].isin(readings["well"].unique()[:given])
    survey = make_survey(readings.assign(elevation_m=np.where(kept, 100.0, np.nan)))
    assert said in shortcomings(survey, METRIC)[0]
