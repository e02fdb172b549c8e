import io
import json

import numpy as np
import pandas as pd
import pytest

from core.conductivity import Study, example_samples, for_values
from tests.conductivity.laws import example_las, geometric, lab_table, rocks


@pytest.fixture
def lab(tmp_path):
    lab_table(rocks(geometric, 0)).to_csv(tmp_path / "lab.csv", index=False)
    return tmp_path / "lab.csv"


def test_json_has_the_r2_of_the_held_out_predictions(hotrock, lab):
    found = json.loads(hotrock("conductivity", lab, "--json")[1])
    rows = pd.read_csv(io.StringIO(hotrock("conductivity", lab, "-o", "-")[1]))
    assert found["r2"] == pytest.approx(
        1 - (rows["error_w_mk"] ** 2).mean() / rows["conductivity_w_mk"].var(ddof=0)
    )
    assert found["r2"] > found["mixing_law"]["r2"]
    assert (found["samples"], found["synthetic"]) == (47, False)


def test_augment_scores_the_augmented_model_and_gives_a_verdict(hotrock, lab):
    found = json.loads(hotrock("conductivity", lab, "--json", "--augment", "--model", "svr")[1])
    assert found["r2"] == found["comparison"][0]["r2_augmented"] != found["comparison"][0]["r2"]
    assert "95% interval" in found["verdict"]


def test_typed_values_take_their_units(hotrock):
    _, out, _ = hotrock(
        "conductivity", "example", "--json", "--value", "porosity=4%", "--value", "velocity=76.2 us/ft"
    )
    expected = for_values(Study(example_samples()), {"porosity_fraction": 0.04, "vp_m_s": 4000})
    assert json.loads(out)["predictions"][0]["predicted_w_mk"] == pytest.approx(
        expected.means["conductivity_w_mk"][0]
    )


def test_a_log_gives_rows_and_interval_means(hotrock, lab, tmp_path):
    (tmp_path / "well.las").write_bytes(example_las())
    arguments = ("conductivity", lab, "--predict", tmp_path / "well.las")
    rows = pd.read_csv(io.StringIO(hotrock(*arguments)[1]))
    means = pd.read_csv(io.StringIO(hotrock(*arguments, "--result", "means", "--top", 1000)[1]))
    assert (len(rows), list(means["top_m"])) == (300, [302.5, 302.5, 1000])
    assert means["conductivity_w_mk"][0] == pytest.approx(
        1 / np.mean(1 / rows["conductivity_w_mk"]), rel=2e-3
    )
    assert hotrock(*arguments, "-o", tmp_path / "track.pdf")[0] == 0
    assert (tmp_path / "track.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("result", ["held-out", "summary", "scatter", "generated", "importance"])
def test_every_export_of_the_example_says_synthetic(hotrock, tmp_path, result):
    for name in ("out.csv", "out.svg"):
        assert hotrock("conductivity", "example", "--result", result, "-o", tmp_path / name)[0] == 0
        assert "synthetic" in (tmp_path / name).read_text().lower()


def test_the_exported_example_reads_back_alike_and_still_synthetic(hotrock, tmp_path):
    hotrock("conductivity", "example", "--result", "scatter", "-o", tmp_path / "out.csv")
    first, again = (
        json.loads(hotrock("conductivity", each, "--json")[1]) for each in ("example", tmp_path / "out.csv")
    )
    assert again["r2"] == pytest.approx(first["r2"])
    assert again["synthetic"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--model", "cnn"], "no model 'cnn'"),
        (["--folds", 1], "2 to 20 folds"),
        (["--seed", -1], "seed"),
        (["--value", "colour=3"], "does not use 'colour'"),
        (["--value", "porosity=-3%"], "negative"),
        (["--value", "velocity=150"], "--predict-unit velocity="),
        (["--result", "means"], "--predict"),
        (["--json", "-o", "-"], "cannot share"),
        (["-o", "out.docx"], ".csv"),
    ],
)
def test_bad_options_get_one_sentence(hotrock, options, words):
    code, out, err = hotrock("conductivity", "example", *options)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert words in err


def test_notes_tell_further_and_absent_predictors_apart(hotrock, lab):
    frame = pd.read_csv(lab)
    frame.assign(Quartz=np.random.default_rng(0).uniform(20, 40, len(frame))).to_csv(lab, index=False)
    _, _, err = hotrock("conductivity", lab, "--value", "porosity=4%")
    assert "'Quartz' as a further predictor and" in err
    assert "There is no density, P-wave velocity or Quartz, so a model trained without them" in err
