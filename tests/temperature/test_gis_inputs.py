import shutil

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
import shapely

from core.errors import InputError
from core.temperature.gis_inputs import read_outline, sample_raster
from core.wells.corrections import CorrectionPlan, apply_corrections
from tests.wells.files import read

SQUARE = shapely.box(0, 0, 1, 1)


@pytest.fixture
def outline(tmp_path):
    def from_layers(crs, **layers):
        for layer, shape in layers.items():
            geopandas.GeoSeries([shape], crs=crs).to_file(tmp_path / "area.gpkg", layer=layer)
        return read_outline((tmp_path / "area.gpkg").read_bytes(), "area.gpkg")

    return from_layers


def sampled(values, longitudes, west=0, scale=1):
    """Along the middle of a raster of one-degree cells."""
    layout = {"height": 2, "width": len(values), "count": 1, "dtype": values.dtype, "crs": "EPSG:4326"}
    with rasterio.MemoryFile() as file:
        with file.open(driver="GTiff", transform=rasterio.Affine(1, 0, west, 0, -1, 2), **layout) as raster:
            raster.write(np.tile(values, (2, 1)), 1)
            raster.scales = (scale,)
        return sample_raster(file.read(), "ground.tif", np.array(longitudes), np.ones(len(longitudes)))


def test_a_projected_outline_keeps_its_straight_edges(outline):
    box = shapely.box(350e3, 4200e3, 650e3, 4500e3)
    back = geopandas.GeoSeries([outline(32612, area=box).segmentize(0.01)], crs=4326).to_crs(32612)[0]
    assert back.hausdorff_distance(box) < 1


def test_an_area_across_180_degrees_corrects_the_wells_on_both_sides(outline):
    x, y = pyproj.Transformer.from_crs(4326, 3460, always_xy=True).transform(180, -16.5)
    area = outline(3460, area=shapely.box(x - 4e4, y - 4e4, x + 4e4, y + 4e4))
    rows = "".join(f"W{east},{east},-16.5,2000,60\n" for east in (179.9, -179.9, 179, -179))
    readings = read("well,longitude,latitude,depth_m,BHT (C)\n" + rows).readings
    corrected = apply_corrections(readings, CorrectionPlan(by_area=((area, "harrison"),)))
    assert corrected["correction"].tolist() == ["harrison", "harrison", "none", "none"]


def test_several_polygon_layers_are_refused_by_name(outline):
    with pytest.raises(InputError, match="county and licence"):
        outline(4326, county=SQUARE, licence=shapely.box(5, 5, 6, 6))


def test_so_are_several_shapefiles_but_not_their_points(tmp_path):
    def zipped_with(layer, shape):
        (folder := tmp_path / "layers").mkdir(exist_ok=True)
        geopandas.GeoSeries([shape], crs=4326).to_file(folder / f"{layer}.shp")
        shutil.make_archive(str(folder), "zip", folder)
        return folder.with_suffix(".zip").read_bytes()

    zipped_with("bores", shapely.Point(3, 3))
    assert read_outline(zipped_with("county", SQUARE), "area.zip").equals(SQUARE)
    with pytest.raises(InputError, match=r"(county|licence) and (county|licence)"):
        read_outline(zipped_with("licence", SQUARE), "area.zip")


def test_an_exported_map_gives_its_hull(outline):
    found = outline(4326, wells=shapely.Point(0, 0), regions=shapely.box(0, 0, 0.5, 0.5), hull=SQUARE)
    assert found.equals(SQUARE)


def test_a_local_grid_is_refused_by_name(outline):
    with pytest.raises(InputError, match="Mine grid"):
        outline('LOCAL_CS["Mine grid",UNIT["metre",1]]', area=SQUARE)


def test_an_untagged_void_is_not_blended_in():
    found = sampled(np.array([1500, 1500, 1500, -32768], "int16"), [1.0, 2.52])
    np.testing.assert_array_equal(found, [1500, np.nan])


def test_values_are_judged_after_scaling():
    assert sampled(np.full(4, 2_500_000, "int32"), [2.0], scale=0.001) == pytest.approx([2500])


def test_a_raster_may_run_past_180_degrees():
    assert sampled(np.arange(10, dtype="float32"), [178.0, -178.0], west=175) == pytest.approx([2.5, 6.5])
