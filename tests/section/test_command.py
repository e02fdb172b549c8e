import io
import json
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

from core.cli.commands import section as command
from core.errors import InputError
from core.render.section.scene import tracing_image
from core.render.section.view import FILLS
from core.section.presets import presets

MODEL = Path(__file__).parent / "fixtures" / "version-1.json"


def table(hotrock, *arguments):
    code, out, err = hotrock("section", *arguments, "-o", "-")
    assert code == 0, err
    return pd.read_csv(io.StringIO(out))


def test_the_help_lists_what_there_is():
    assert (set(command.EXAMPLES), set(command.PICTURES)) == (set(presets()), set(FILLS))


def test_tables_hold_the_answer_for_flat_layers(hotrock):
    flat = ("--example", "flat", "--steady")
    heat_flow = 780 / (1.5 / 1.7 + 2 / 3 + 2 / 1.9 + 2.5 / 2.6 + 3.5 / 5.5 + 4.5 / 2.5)
    cells = table(hotrock, *flat)
    assert len(cells) == 160 * 160
    assert set(cells["data"]) == {"synthetic"}
    assert cells["heat_flow_up_mw_m2"].to_numpy() == pytest.approx(heat_flow, abs=1e-3)
    surface = table(hotrock, *flat, "--show", "heat-flow")
    assert surface["surface_heat_flow_mw_m2"].to_numpy() == pytest.approx(heat_flow, abs=1e-3)
    wells = table(hotrock, *flat, "--show", "wells", "--well", 300, "--gradient", 0).set_index(
        ["well", "depth_m"]
    )
    assert wells.loc[("300 m", 1050), "anomaly_c"] == pytest.approx(1.05 * heat_flow / 1.7, abs=1e-3)


def test_the_heat_flow_is_fitted_to_logs_and_saved(hotrock, tmp_path):
    true = table(hotrock, MODEL, "--show", "wells").iloc[20:100:20]
    readings = true[["well", "depth_m", "temperature_c"]].assign(longitude=10 + 8 / 111.319, latitude=0.001)
    readings.to_csv(logs := tmp_path / "logs.csv", index=False)
    (model := tmp_path / "cool.json").write_text(MODEL.read_text().replace(": 60}", ": 35}"))
    options = ("--logs", logs, "--line", 10, 0, 10.0898, 0)
    assert (table(hotrock, model, *options, "--show", "logs")["misfit_c"] < -10).all()
    assert (
        "Misfit: 0.0 °C over 1 well"
        in hotrock("section", model, *options, "--fit", "-o", tmp_path / "fit.json")[2]
    )
    assert json.loads((tmp_path / "fit.json").read_text())["conditions"]["base_heat_flow_mw_m2"] == 60


def test_names_stay_text_in_figures_and_tables(hotrock, tmp_path):
    text = MODEL.read_text().replace("Granite", r"$\\bad{$ <i>").replace("Well 1", "=1+1")
    (model := tmp_path / "model.json").write_text(json.dumps(json.loads(text) | {"rows": 20, "columns": 20}))
    assert hotrock("section", model, "--arrows", "--imperial", "-o", tmp_path / "out.svg")[0] == 0
    assert r"$\bad{$ &lt;i&gt;" in (tmp_path / "out.svg").read_text().replace("\\$", "$")
    wells = table(hotrock, model, "--show", "wells")
    assert set(wells["well"]) == {"'=1+1"}
    assert "data" not in wells


@pytest.mark.parametrize(
    ("show", "kind", "start"), [("temperature", "png", b"\x89PNG"), ("network", "pdf", b"%PDF")]
)
def test_pictures_are_written(hotrock, tmp_path, show, kind, start):
    assert hotrock("section", "--example", "horst", "--show", show, "-o", tmp_path / f"out.{kind}")[0] == 0
    assert (tmp_path / f"out.{kind}").read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.json", "-o", "-"], "Cannot read missing.json"),
        ([MODEL, "-o", "out.tif"], "end its name in"),
        ([MODEL, "-o", MODEL], "also an input"),
        ([MODEL, "--fit", "-o", "-"], "need both --logs and --line"),
        ([MODEL, "--well", 1e6, "-o", "-"], "position of well"),
        ([MODEL, "--show", "network", "-o", "-"], "network declines"),
        (["--example", "flat", "--show", "network", "--weights", MODEL, "-o", "-"], "not weights"),
    ],
)
def test_bad_input_gets_one_sentence(hotrock, arguments, words):
    code, out, err = hotrock("section", *arguments)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert words in err


def test_only_a_whole_picture_can_be_traced():
    picture = io.BytesIO()
    Image.effect_noise((64, 64), 50).save(picture, "png")
    assert tracing_image(picture.getvalue(), "a.png").startswith("data:image/jpeg")
    for data in (picture.getvalue()[:300], b"<svg onload='alert(1)'/>"):
        with pytest.raises(InputError, match="not a picture"):
            tracing_image(data, "a.png")


def test_readings_below_the_base_are_counted(hotrock, tmp_path):
    readings = pd.DataFrame({"well": "A", "depth_m": [1000, 2000, 5500], "temperature_c": [45, 80, 170]})
    readings.assign(longitude=10.05, latitude=0.001).to_csv(logs := tmp_path / "logs.csv", index=False)
    options = ("--logs", logs, "--line", 10, 0, 10.0898, 0, "--fit")
    assert (
        "outside the section: 1 reading."
        in hotrock("section", MODEL, *options, "-o", tmp_path / "fit.json")[2]
    )
