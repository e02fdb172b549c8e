import io
import json
import zipfile
from dataclasses import replace

import geopandas
import numpy as np
import pandas as pd
import pytest
import rasterio
import shapely
from matplotlib import font_manager
from PIL import Image

from core.errors import InputError
from core.render.display import IMPERIAL
from core.render.maps.files import map_file
from core.render.maps.picture import MapPicture, Marker
from core.render.maps.print_map import map_figure
from core.render.maps.web import mercator_y, warp_of
from core.render.still import EAST_ASIAN_FONTS
from core.temperature.footprint import footprint_km
from core.temperature.gis_inputs import read_outline, sample_raster
from core.temperature.layer import agreement_layer
from core.temperature.layers import LAYERS, LayerRequest, depth_to_m, make_layer, slope_and_r2
from core.temperature.mapping import Extent, map_temperatures
from core.wells.study import example_wells, prepare
from core.wells.synthetic import SyntheticBasin

BASIN = SyntheticBasin(seed=2, wells=900)


def mapped(basin=BASIN, **extent):
    return map_temperatures(
        prepare(example_wells(basin), synthetic=True), extent=Extent(cells=4000, **extent)
    )


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOTROCK_HOME", str(tmp_path_factory.mktemp("home")))
        return mapped()


@pytest.fixture(scope="module")
def picture(atlas):
    return MapPicture(make_layer(atlas, LayerRequest()), atlas.caption, IMPERIAL, synthetic=True)


def model_c(atlas, longitude, latitude, depth_m=3000.0):
    return atlas.model.predict(
        pd.DataFrame({"longitude": longitude, "latitude": latitude, "depth_m": depth_m})
    )["temperature_c"]


def test_the_hull_follows_a_bay_and_keeps_separate_fields_apart():
    random = np.random.default_rng(0)
    turn, radius_km = random.uniform(0, 1.5 * np.pi, 900), random.uniform(35, 50, 900)
    points_km = np.vstack(
        [
            np.column_stack([radius_km * np.cos(turn), radius_km * np.sin(turn)]),
            random.normal(300, 4, (60, 2)),
        ]
    )
    area, _ = footprint_km(points_km)
    assert shapely.contains_xy(area, *points_km.T).all()
    assert not shapely.contains_xy(area, [0, 150], [0, 150]).any()
    assert len(area.geoms) >= 2
    assert footprint_km(points_km, 1.0)[0].area < area.area < footprint_km(points_km, 0.0)[0].area
    assert footprint_km(np.column_stack([np.arange(9.0), np.zeros(9)]))[0].contains(shapely.Point(4.5, 0))


def test_layers_recover_the_planted_basin(atlas):
    position = atlas.grid.places.to_numpy().T
    values = {
        name: make_layer(
            atlas, LayerRequest(name, target_c=90, horizon_m=np.full(len(position[0]), 3000.0))
        ).values
        for name in LAYERS
    }
    truth_c = BASIN.temperature_c(*position, 3000)
    assert np.abs(values["temperature"] - truth_c).mean() < 2.5
    np.testing.assert_array_equal(values["horizon"], values["temperature"])
    assert np.abs(values["heat-flow"] - BASIN.heat_flow_mw_m2(*position)).mean() < 2
    assert np.abs(values["gradient"] - (truth_c - BASIN.temperature_c(*position, 100)) / 2.9).mean() < 1.5
    assert values["gradient-r2"].min() > 0.9
    assert (
        (truth_c[values["probability"] > 0.9] > 90).mean()
        > 0.9
        > 0.1
        > (truth_c[values["probability"] < 0.1] > 90).mean()
    )
    np.testing.assert_allclose(
        model_c(atlas, *position, np.nan_to_num(values["isotherm-depth"], nan=3300))[::9], 90, atol=1
    )


def test_regions_hold_the_anomalies_and_their_areas_add_up(atlas):
    layer = make_layer(atlas, LayerRequest("regions", threshold_c_km=30))
    planted = atlas.grid.plane.to_km(BASIN.planted["longitude"], BASIN.planted["latitude"])
    assert shapely.contains_xy(shapely.union_all(layer.regions_km), *planted.T).all()
    assert layer.region_table()["area_km2"].sum() == pytest.approx(
        (layer.values > 30).sum() * atlas.grid.cell_km**2, rel=0.1
    )
    votes = agreement_layer([layer, replace(layer, values=layer.values - 100)])
    assert (votes.values.max(), votes.regions_km) == (1, ())


def test_an_isotherm_that_is_not_reached_is_blank_and_deep_cells_are_marked(atlas):
    np.testing.assert_allclose(
        depth_to_m(np.array([0, 100.0]), np.array([[10, 30.0], [25, 40], [5, 9]]), 20), [50, 0, np.nan]
    )
    assert slope_and_r2(np.array([0, 1000, 2000.0]), np.array([[10, 40, 70.0]])) == (
        pytest.approx([30]),
        pytest.approx([1]),
    )
    assert not make_layer(atlas, LayerRequest(depth_m=300)).extrapolated.any()
    assert make_layer(atlas, LayerRequest(depth_m=6000)).extrapolated.all()


def test_a_section_and_a_profile_show_the_model(atlas):
    start, end = BASIN.planted[["longitude", "latitude"]].to_numpy()[:2]
    transect, profile = atlas.transect(start, end), atlas.profile(*end)
    np.testing.assert_allclose(
        transect.profiles.temperature_c[-1], model_c(atlas, *end, transect.depth_m), atol=0.02
    )
    np.testing.assert_allclose(
        profile.profiles.temperature_c[0], model_c(atlas, *end, profile.depth_m), atol=0.02
    )
    assert profile.nearby["well"].nunique() == 15


def test_the_geotiff_and_csv_hold_the_model_in_celsius_at_the_right_places(atlas, picture):
    table = pd.read_csv(io.StringIO(map_file(picture, "csv")))
    np.testing.assert_allclose(
        table["temperature_c"], model_c(atlas, table["longitude"], table["latitude"]), atol=0.02
    )
    assert table["data"].eq("synthetic").all()
    with rasterio.MemoryFile(map_file(picture, "tif")) as file, file.open() as raster:
        values = raster.read(1, masked=True)
        rows, columns = np.nonzero(~values.mask)
        centres = geopandas.GeoSeries.from_xy(*raster.xy(rows, columns), crs=raster.crs).to_crs(4326)
        assert (raster.nodata, values.dtype, len(rows)) == (-9999, np.float32, len(table))
    np.testing.assert_allclose(values.compressed(), model_c(atlas, centres.x, centres.y), atol=0.02)


def test_the_geopackage_holds_wells_hull_contours_and_regions(atlas, picture, tmp_path):
    (path := tmp_path / "map.gpkg").write_bytes(map_file(picture, "gpkg", atlas, LayerRequest()))
    wells, hull, contours, regions = (
        geopandas.read_file(path, layer=name) for name in ("wells", "hull", "contours", "regions")
    )
    np.testing.assert_allclose(
        wells.get_coordinates(), BASIN.readings.drop_duplicates("well")[["longitude", "latitude"]], atol=1e-7
    )
    assert wells.within(hull.geometry[0]).all()
    vertices = contours.get_coordinates()
    assert (
        np.abs(
            model_c(atlas, vertices["x"].to_numpy(), vertices["y"].to_numpy())
            - contours["temperature_c"][vertices.index].to_numpy()
        ).mean()
        < 0.7
    )
    np.testing.assert_allclose(regions.to_crs("EPSG:6933").area / 1e6, regions["area_km2"], rtol=0.01)


def test_pictures_carry_their_furniture(picture):
    image = Image.open(io.BytesIO(map_file(picture, "png")))
    assert (round(image.info["dpi"][0]), image.width) == (300, 2580)
    assert map_file(picture, "pdf").startswith(b"%PDF")
    svg = map_file(replace(picture, caption="Data: $a_b_c$, which is no formula."), "svg").decode()
    for text in ("Temperature at 9,843 ft (synthetic)", "Temperature (°F)", "103°W", "$a_b_c$"):
        assert text in svg
    assert {"N", "50 mi", "200"} <= {text.get_text() for text in map_figure(picture).axes[0].texts}


def test_the_web_image_is_warped_to_mercator(atlas):
    grid, warp = atlas.grid, warp_of(atlas.grid)
    west, south, east, north = warp.bounds
    down, across = (np.array(np.nonzero(warp.visible)).T[::997] + 0.5).T / np.array(warp.visible.shape)[
        :, None
    ]
    longitude, latitude = grid.plane.to_degrees(
        warp.cells[::-1, ::997].T * grid.cell_km + [grid.x_km[0], grid.y_km[0]]
    ).T
    np.testing.assert_allclose(longitude, west + across * (east - west), atol=1e-3)
    np.testing.assert_allclose(
        mercator_y(latitude), mercator_y(north) + down * (mercator_y(south) - mercator_y(north)), atol=1e-3
    )


def test_names_stay_text_in_the_web_map(picture):
    name = "<img src=x>{{7*7}}`"
    grid = replace(picture.grid, wells=picture.grid.wells.assign(well=name))
    page = map_file(replace(picture, layer=replace(picture.layer, grid=grid), caption=name), "html")
    assert "<img src=x>" not in page
    assert "\\u003cimg" not in page
    assert page.count("7*7") == len(grid.wells) + 1


def test_a_field_across_the_antimeridian_is_one_map():
    basin = replace(BASIN, longitude=180.0, latitude=-17.0, wells=300)
    across = mapped(basin)
    layer = make_layer(across, LayerRequest())
    assert np.ptp(across.grid.x_km) < 400
    assert np.abs(layer.values - basin.temperature_c(*across.grid.places.to_numpy().T, 3000)).mean() < 4
    assert "180°" in map_file(MapPicture(layer, ""), "svg").decode()


def test_outlines_come_in_three_formats_and_bound_the_map(tmp_path):
    box = shapely.box(-103.6, 41.3, -102.8, 41.9)
    frame = geopandas.GeoSeries([box.segmentize(0.001)], crs=4326)
    frame.to_crs(32613).to_file(tmp_path / "a.gpkg")
    frame.to_crs(32613).to_file(tmp_path / "b.shp")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for part in tmp_path.glob("b.*"):
            archive.write(part, f"folder/{part.name}")
    for data in (frame.to_json().encode(), (tmp_path / "a.gpkg").read_bytes(), packed.getvalue()):
        assert read_outline(data, "outline").symmetric_difference(box).area < 1e-8
    assert shapely.contains_xy(box.buffer(1e-4), *mapped(outline=box).grid.places.to_numpy().T).all()
    for data in (
        b"",
        b"<OGRVRTDataSource/>",
        json.dumps({"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}}).encode(),
    ):
        with pytest.raises(InputError, match="no polygons"):
            read_outline(data, "outline")
    with pytest.raises(InputError, match="far from every well"):
        mapped(outline=shapely.box(0, 0, 1, 1))


def test_an_exported_raster_samples_back_to_its_values(atlas, picture):
    longitude, latitude = atlas.grid.places.to_numpy().T
    sampled = sample_raster(
        map_file(picture, "tif"), "map.tif", np.append(longitude, 0), np.append(latitude, 0)
    )
    assert np.isnan(sampled[-1])
    assert np.isclose(sampled[:-1], picture.layer.values, atol=0.01).mean() > 0.93  # all but the rim
    with pytest.raises(InputError, match="not a GeoTIFF"):
        sample_raster(b"text", "map.tif", longitude, latitude)


def test_labels_of_crowded_markers_part_and_a_lone_one_goes_above(picture):
    longitude, latitude = picture.grid.places.mean()
    markers = (
        Marker(longitude, latitude),
        Marker(longitude + 0.01, latitude),
        Marker(longitude, latitude + 0.5),
    )
    directions = replace(picture, markers=markers).label_directions()
    assert directions == pytest.approx(np.array([[-1, 0], [1, 0], [0, 1]]), abs=0.02)


def test_wells_are_pale_on_the_coldest_colour_alone(picture):
    cells = [picture.values.argmin(), picture.values.argmax()]
    assert picture.dark_at(np.r_[picture.grid.points_km[cells], [[1e4, 0]]]).tolist() == [True, False, False]


@pytest.mark.filterwarnings("error:Glyph")
def test_japanese_is_written_where_the_system_has_a_font(picture):
    if not set(EAST_ASIAN_FONTS) & set(font_manager.get_font_names()):
        pytest.skip("no such font is installed")
    assert map_file(replace(picture, caption="地熱の井戸"), "pdf").startswith(b"%PDF")
