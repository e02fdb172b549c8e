import io
import json

import numpy as np
import pandas as pd
import pytest

from core.wells.synthetic import SyntheticBasin
from tests.wells.files import PLACED, las

BASIN = SyntheticBasin(seed=4, wells=150, logs=0)


@pytest.fixture
def wells_csv(tmp_path):
    BASIN.readings.to_csv(tmp_path / "wells.csv", index=False)
    return tmp_path / "wells.csv"


def test_wells_keeps_the_readings_in_order_and_says_that_it_corrected_nothing(hotrock, wells_csv):
    code, out, err = hotrock("wells", wells_csv, "-o", "-")
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(out))[list(BASIN.readings)], BASIN.readings)
    assert code == 0
    assert "no correction applied" in err


def test_its_own_output_is_not_corrected_twice(hotrock, wells_csv, tmp_path):
    hotrock("wells", wells_csv, "--correction", "Harrison", "-o", tmp_path / "once.csv")
    twice = pd.read_csv(
        io.StringIO(hotrock("wells", tmp_path / "once.csv", "--correction", "harrison", "-o", "-")[1])
    )
    once = pd.read_csv(tmp_path / "once.csv")
    assert once["temperature_c"].mean() > BASIN.readings["temperature_c"].mean() + 5
    pd.testing.assert_frame_equal(twice.iloc[:, :7], once.iloc[:, :7])


def test_options_supply_what_a_file_lacks(hotrock, tmp_path):
    (path := tmp_path / "hole.dat").write_text("100 50\n200 59\n")
    options = [
        "--column",
        "depth=1",
        "--column",
        "temperature=2",
        "--unit",
        "depth=ft",
        "--unit",
        "temperature=F",
    ]
    assert "--position" in hotrock("wells", path, *options, "-o", "-")[2]
    assert (
        hotrock("wells", path, *options, "--position=-29,62", "-o", "-")[1]
        .splitlines()[2]
        .startswith("hole,-29,62,60.96,15,")
    )


def test_a_folder_of_logs_adds_to_a_table_and_a_bad_one_is_reported(hotrock, wells_csv, tmp_path):
    (logs := tmp_path / "logs").mkdir()
    (logs / "good.las").write_text(las(PLACED, "BHT.DEGC 80 :"))
    (logs / "bad.las").write_text(las(PLACED))
    code, out, err = hotrock("wells", wells_csv, logs, "-o", "-")
    assert (code, len(out.splitlines())) == (0, 152)
    assert "Skipped: bad.las" in err


def test_map_writes_the_layer(hotrock, wells_csv):
    table = pd.read_csv(io.StringIO(hotrock("map", wells_csv, "--depth", 2000, "-o", "-")[1]))
    assert (
        np.abs(
            table["temperature_c"] - BASIN.temperature_c(table["longitude"], table["latitude"], 2000)
        ).mean()
        < 3
    )
    assert (table["low_c"] < table["temperature_c"]).all()


def test_validate_prints_three_validations(hotrock, wells_csv):
    result = json.loads(
        hotrock("validate", wells_csv, "--model", "ridge", "--model", "conduction", "--json")[1]
    )
    assert list(result["validations"]) == ["wells", "blocks", "deepest"]
    assert 1 < result["validations"]["wells"]["models"]["conduction"]["mae"] < 6
    assert "Whole wells" in hotrock("validate", wells_csv, "--model", "ridge")[1]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "is empty"),
        ("Dear colleague,\nhere are the wells.\n", [], "a.csv"),
        ("well,depth_m,temperature_c\nA,1,20\n", [], "no coordinates"),
        ("lon,lat,depth,temperature_c\n5,52,1000,40\n", [], "--unit depth=m or --unit depth=ft"),
        ("lon,lat,depth_m,temperature_c\n5,52,1000,40\n6,52,900,35\n5,53,800,30\n", [], "at least 5 wells"),
        (None, ["--depth", "-5"], "between 0 and"),
        (None, ["--depth", "nan"], "between 0 and"),
        (None, ["--layer", "colour"], "no layer"),
        (None, ["--correction", "magic"], "no correction"),
        (None, ["--column", "depth=nothing"], "no column 'nothing'"),
        (None, ["--predictor", "nothing"], "no numeric column"),
        (None, ["-o", "map.doc"], "end its name in"),
        (None, ["-o", "no/such/map.png"], "does not exist"),
    ],
)
def test_bad_input_is_one_sentence(hotrock, wells_csv, tmp_path, content, options, cause):
    (path := tmp_path / "a.csv").write_text(wells_csv.read_text() if content is None else content)
    code, out, err = hotrock("map", path, "-o", tmp_path / "map.png", *options)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert not (tmp_path / "map.png").exists()


def test_an_input_is_never_overwritten(hotrock, wells_csv):
    assert "would be lost" in hotrock("wells", wells_csv, "-o", wells_csv)[2]


def test_synthetic_data_stay_labelled_through_a_file(hotrock, tmp_path):
    BASIN.readings.assign(data="synthetic").to_csv(path := tmp_path / "example.csv", index=False)
    for command in ("wells", "map"):
        _, out, err = hotrock(command, path, "-o", "-")
        assert out.splitlines()[1].endswith(",synthetic")
        assert "synthetic, not measured" in err
