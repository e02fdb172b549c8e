import io
import re
import shlex
import shutil
import subprocess
import zipfile
from dataclasses import replace

import geopandas
import pandas as pd
import pytest
from matplotlib.figure import Figure

from core.errors import InputError
from core.prospects import Target, assess, assumptions_for, find_prospects
from core.prospects.assessment import COLUMNS
from core.prospects.skill import validate_map
from core.render.display import IMPERIAL, METRIC
from core.render.lettering import text_width_in, wrapped
from core.render.prospects import files, settings, tables, wording
from core.render.prospects.report import Report, report_pdf
from core.temperature.mapping import Extent, ModelChoice
from tests.prospects.basins import RoughBasin, distances_km, map_of, wells_of


@pytest.fixture
def wells_file(basin, tmp_path):
    basin.readings.to_csv(tmp_path / "wells.csv", index=False)
    return tmp_path / "wells.csv"


def pages_of(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("no pdftotext on PATH")
    text = subprocess.run(
        ["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout
    return [" ".join(page.split()) for page in text.decode().split("\f")[:-1]]


def test_the_command_writes_prospects_best_first(hotrock, basin, wells_file):
    code, out, err = hotrock("prospects", wells_file, "--target", 102, "--depth", 3000, "-o", "-")
    table = pd.read_csv(io.StringIO(out))
    assert code == 0 and len(table) == 2 and distances_km(basin.planted, table).diagonal().max() < 6
    assert "2 prospects reach 102 °C at 3,000 m" in err and "Permeability is not assessed" in err

    code, out, err = hotrock("prospects", wells_file, "--use", "power", "--depth", 1500, "-o", "-")
    assert (code, out) == (0, ",".join(COLUMNS) + "\n")
    assert "No prospect reaches 120 °C" in err and "°C short" in err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--target 80 --assume reference_c=90", "Reference temperature"),
        ("--target 80 --assume thickness_m=-100", "Reservoir thickness"),
        ("--target 80 --assume recovery=a,b", "not an assumption"),
        ("--target 80 --assume efficiency=0.1", "power alone"),
        ("--target 80 --confidence 100", "confidence cannot be 100%"),
        ("--target 50 --use power", "Power needs a target of at least 70"),
        ("--target nan", "target temperature"),
        ("--target 80 --depth 0", "drilling depth"),
        ("", "Say what to look for"),
    ],
)
def test_bad_options_get_one_sentence(hotrock, wells_file, tmp_path, options, words):
    code, _, err = hotrock(
        "prospects", wells_file, "--depth", 2000, *options.split(), "-o", tmp_path / "out.csv"
    )
    assert code == 1 and words in err and err.count("\n") == 1 and not (tmp_path / "out.csv").exists()


def test_the_geopackage_holds_outlines_round_their_peaks(assessment, atlas, tmp_path):
    path = tmp_path / "prospects.gpkg"
    path.write_bytes(files.prospects_geopackage(assessment))
    outlines, peaks = geopandas.read_file(path, layer="prospects"), geopandas.read_file(path, layer="peaks")
    assert outlines.crs == "EPSG:4326" and outlines.is_valid.all() and outlines.contains(peaks).all()
    assert outlines.to_crs(6933).area.to_numpy() / 1e6 == pytest.approx(outlines["area_km2"], rel=0.002)
    wells = geopandas.read_file(path, layer="prospect_wells")
    assert wells.groupby("rank")["supports"].sum().tolist() == outlines["supporting_wells"].tolist()

    path.write_bytes(files.prospects_geopackage(assess(find_prospects(atlas, Target(400, 1000)))))
    assert geopandas.read_file(path, layer="prospects").empty


def test_the_zip_and_the_printed_command_reproduce_the_prospects(hotrock, basin, tmp_path, monkeypatch):
    monkeypatch.setattr("core.render.still.DPI", 30)
    extent, changes = Extent(), {"recovery": (0.05, 0.1, 0.15), "lifetime_years": 20}
    search = find_prospects(map_of(basin.readings[:250], extent.cells), Target(100, 3000, 0.8, "power"))
    assessment = assess(search, changes)
    archive = zipfile.ZipFile(io.BytesIO(files.maps_zip(assessment, IMPERIAL)))
    names = archive.namelist()
    assert {"temperature-at-9-843-ft.png", "temperature-at-3-000-m.tif", "prospects.gpkg"} <= set(names)
    assert len(set(names)) == len(names) and sum(name.endswith(".png") for name in names) == 7
    monkeypatch.chdir(tmp_path)
    archive.extract("readings.csv")
    command = shlex.split(settings.command_line(assessment, ModelChoice(), extent))
    assert assessment.ranked and hotrock(*command[1:-1], "-")[1] == archive.read("prospects.csv").decode()


def test_the_report_has_every_part_in_order(assessment, atlas):
    def drawn():
        figure = Figure((4, 3))
        figure.add_subplot().plot([1, 2])
        return [(figure, "A caption with $x_1$ in it.")]

    def refused():
        raise InputError("The shape is open.")

    validation = validate_map(atlas.wells, ModelChoice("mean-gradient"))
    studies = {"Untouched": list, "Rock model": drawn, "Reservoirs": refused}
    report = Report(assessment, validation, ModelChoice("mean-gradient"), name=r"$\bad$ <b>", studies=studies)
    pages = pages_of(report_pdf(report))
    titles = ["Geothermal prospects", "Data and corrections", "Validation", "Maps", "Where to measure next"]
    titles += ["Prospect 1", "Prospect 2", "Rock model", "Method and settings"]
    assert [page[: len(title)] for page, title in zip(pages, titles, strict=True)] == titles
    assert r"$\bad$ <b>" in pages[0] and "2 prospects reach 102 °C" in pages[0]
    assert "Permeability is not assessed" in pages[0] and "On wells that it never saw" in pages[0]
    assert wording.rounded(assessment.table()["stored_pj_p50"][0]) in pages[5]
    assert "$x_1$" in pages[7] and "The shape is open." in pages[7]
    assert "hotrock prospects readings.csv --target 102 --depth 3000" in pages[8]


def test_a_report_of_nothing_from_a_few_wells(hotrock, tmp_path):
    RoughBasin(wells=7, anomalies=0, wrong_share=0).readings.to_csv(tmp_path / "few.csv", index=False)
    options = "--target", 150, "--depth", 2000, "--imperial", "-o", tmp_path / "report.pdf"
    assert hotrock("prospects", tmp_path / "few.csv", *options)[0] == 0
    pages = pages_of((tmp_path / "report.pdf").read_bytes())
    assert "No prospect reaches 302 °F at 6,562 ft" in pages[0] and "could not be tested" in pages[0]
    assert "Validation needs at least 10 wells" in pages[1]


def test_synthetic_data_and_feet_are_labelled(assessment):
    search = assessment.search
    made_up = replace(search, atlas=replace(search.atlas, wells=replace(search.atlas.wells, synthetic=True)))
    assert (pd.read_csv(io.StringIO(files.prospects_csv(assess(made_up))))["data"] == "synthetic").all()
    shown, row = tables.ranking_table(assessment, IMPERIAL).iloc[0], assessment.table().iloc[0]
    assert shown["At 9,843 ft (°F)"].startswith(f"{1.8 * row.temperature_c + 32:.0f} (")
    assert shown["Depth to 216 °F (ft)"].startswith(f"{row.target_depth_m / 0.3048:,.0f} (")
    assert shown["Area (mi²)"] == f"{row.area_km2 / 2.589988:,.0f}"
    assert "km" not in wording.finding(assessment, IMPERIAL) and "km²" in wording.finding(assessment, METRIC)


def test_raw_readings_are_called_cold(basin):
    wells = wells_of(basin.readings.rename(columns={"temperature_c": "BHT (C)"}))
    assert "600 bottom-hole readings not corrected" in wording.raw_readings_note(wells)[0]


@pytest.mark.parametrize("text", ["W" * 300, "a few short words " * 20, "井戸" * 80])
def test_wrapping_loses_nothing_and_fits(text):
    lines = wrapped(text, 2.0, 9)
    assert re.sub(r"\s", "", "".join(lines)) == re.sub(r"\s", "", text)
    assert max(text_width_in(line, 9) for line in lines) <= 2.0


def test_the_cornell_file(hotrock, real_data):
    options = "--correction", "harrison", "--target", 80, "--depth", 2500, "-o", "-"
    table = pd.read_csv(io.StringIO(hotrock("prospects", real_data / "wells/cornell_data.csv", *options)[1]))
    assert 0 < len(table) < 30 and table["assured_c"].is_monotonic_decreasing
    assert (table["chance"] >= 0.699).all() and (table["supporting_wells"] >= 2).all()
    assert (table["target_depth_m"] <= 2500).all()


def test_a_report_in_feet_by_another_model_says_so_throughout(hotrock, basin, tmp_path):
    basin.readings.head(150).to_csv(tmp_path / "wells.csv", index=False)
    options = "--target", 102, "--depth", 3000, "--model", "multitask", "--imperial", "--pages", 0
    code, _, err = hotrock("prospects", tmp_path / "wells.csv", *options, "-o", tmp_path / "report.pdf")
    assert code == 0, err
    words = " ".join(pages_of((tmp_path / "report.pdf").read_bytes()))
    assert "--imperial --pages 0" in words and " mi blocks" in words and "km blocks" not in words


def test_a_refusal_quotes_the_units_in_use():
    with pytest.raises(InputError, match=r"\(70 °C\) must be below the target \(65 °C\)") as refusal:
        assumptions_for(Target(65, 2000), {"reference_c": 70})
    assert "(158 °F) must be below the target (149 °F)" in IMPERIAL.worded(refusal.value)
