import io
import json
import zipfile

import pandas as pd
import pytest

from core import ROOT
from core.render.reservoirs import gallery
from core.reservoirs.example import paper_reservoirs
from core.tables import csv_text, label_synthetic
from tests.reservoirs.tables import blobs, labelled_example

QUICK = ("--set", "n_estimators=12", "--set", "learning_rate=0.3")


@pytest.fixture
def write(tmp_path):
    def written(frame, name="table.csv"):
        (tmp_path / name).write_text(csv_text(frame), encoding="utf-8")
        return tmp_path / name

    return written


def test_json_has_the_held_out_accuracy(hotrock, write):
    code, out, err = hotrock(
        "classify", write(labelled_example().assign(Salinity=35)), "--label", "kind", "--json"
    )
    result = json.loads(out)
    assert code == 0
    assert result["accuracy"] >= 0.96 > result["baseline_accuracy"]
    assert [each["reservoirs"] for each in result["classes"]] == [33, 15, 35, 15, 4]
    assert result["classes"][4]["means"]["Reservoir temperature (°C)"] == pytest.approx(324, abs=0.1)
    assert [sum(row) for row in result["confusion"]] == pytest.approx([33, 15, 35, 15, 4])
    assert "Left out 'Salinity' (constant)." in err


def test_new_reservoirs_go_to_standard_output(hotrock, write):
    new = paper_reservoirs().cells.assign(Reservoir=["=1+1", "b", "c", "d"])
    code, out, _ = hotrock("classify", write(labelled_example()), "--new", write(new, "new.csv"), "-o", "-")
    table = pd.read_csv(io.StringIO(out))
    assert code == 0
    assert table["Class"].tolist() == ["E"] * 4
    assert table["Name"][0] == "'=1+1"
    assert table.filter(like="Probability of").sum(axis=1).tolist() == pytest.approx([1] * 4)


def test_the_text_and_the_export_hold_every_part(hotrock, write, tmp_path):
    frame = blobs([12, 12], columns=3).rename(columns={"feature p": "$cost$ <b>"})
    options = (
        "--compare",
        "--split",
        "70/30",
        "--export",
        tmp_path / "all.zip",
        "--format",
        "svg",
        "--explain",
        1,
    )
    code, out, _ = hotrock(
        "classify", write(frame), "--new", write(frame.head(2), "new.csv"), *options, *QUICK
    )
    assert code == 0
    for part in (
        "24 reservoirs in 2 classes",
        "high $cost$ <b>",
        "Clustering methods",
        "Random forest",
        "New reservoirs",
    ):
        assert part in out
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert sum(name.endswith(".svg") for name in archive.namelist()) == 10
        assert pd.read_csv(archive.open("classes-of-the-reservoirs.csv"))["Class"].tolist() == list(
            "A" * 12 + "B" * 12
        )


def test_a_search_reports_its_nested_score(hotrock, write):
    options = (
        "--label",
        "Kind",
        "--classifier",
        "neighbours",
        "--set",
        "n_neighbors=2",
        "--search",
        "fast",
        "--json",
    )
    code, out, err = hotrock("classify", write(blobs([12, 12], apart=1)), *options)
    assert code == 0
    assert f"held-out accuracy of {json.loads(out)['accuracy']:.3f}" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--clusters", 30), "30 clusters are too many for 10 rows"),
        (("--label", "same"), "one class only"),
        (("--feature", "same", "--feature", "feature p"), "(constant)"),
        (("--feature", "Kind", "--feature", "feature p"), "(text, not numbers)"),
        (("--label", "Kind", "--clusters", 2), "replaces the clustering"),
        (("--weight", "heat=1"), "no feature 'heat'"),
        (("--classifier", "magic"), "'magic' is not a choice"),
        (("-o", "out.xlsx"), "end its name in .csv"),
        (("--new", "absent.csv"), "Cannot read absent.csv"),
    ],
)
def test_bad_input_is_one_sentence(hotrock, write, options, message):
    code, out, err = hotrock("classify", write(blobs([5, 5]).assign(same=1)), *options)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_the_new_mexico_sites_beat_the_baseline(hotrock, real_data):
    _, out, _ = hotrock("classify", real_data / "reservoirs" / "SouthWest New Mexico.csv", "--json")
    result = json.loads(out)
    assert result["accuracy"] > result["baseline_accuracy"] + 0.1


def test_the_python_example_of_the_manual_runs(capsys):
    example = (
        (ROOT / "docs" / "reservoirs.md").read_text(encoding="utf-8").split("```python")[1].split("```")[0]
    )
    exec(example.replace("hotrock.core", "core"), {})
    assert "'accuracy': 0.9" in capsys.readouterr().out


def test_a_rank_that_rests_on_few_features_says_which(hotrock, write):
    table = write(blobs([10, 10]).rename(columns={"feature p": "Heat flow"}))
    _, out, _ = hotrock("classify", table, "--label", "Kind", "--json", *QUICK)
    assert "The rank rests on 1 of the 4 features: Heat flow." in json.loads(out)["messages"]


@pytest.mark.parametrize(("old", "new"), [(True, False), (False, True), (False, False)])
def test_what_comes_from_a_synthetic_table_is_labelled(hotrock, write, tmp_path, monkeypatch, old, new):
    monkeypatch.setattr(gallery, "image_bytes", lambda figure, kind, note: note.encode())
    frame = blobs([8, 8], columns=2)
    tables = write(label_synthetic(frame, old)), "--new", write(label_synthetic(frame[:1], new), "new.csv")
    outputs = "-o", tmp_path / "out.csv", "--export", tmp_path / "out.zip", "--json"
    _, out, err = hotrock("classify", *tables, "--label", "Kind", *QUICK, *outputs)
    assert json.loads(out)["synthetic"] == ("data" in pd.read_csv(tmp_path / "out.csv")) == (old or new)
    assert "Left out 'data'" not in err
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        labelled = {name: b"ynthetic" in archive.read(name) for name in archive.namelist()}
    assert labelled["classified-reservoirs.csv"] == list(labelled.values())[-1] == (old or new)
    assert all(labelled.values()) == labelled["classes.csv"] == old


def test_doubtful_porosities_are_settled_by_options(hotrock, write):
    frame = blobs([8, 8], columns=2).assign(Porosity=[0.2, 0.3, 0.45, 0.58] * 4)
    new = write(pd.DataFrame({"name": ["a"], "Porosity (%)": [0.3]}), "new.csv")
    arguments = ["classify", write(frame), "--label", "Kind", "--new", new, "-o", "-", *QUICK]
    for option in ("--unit porosity=fraction", "--new-unit porosity=fraction"):
        code, _, err = hotrock(*arguments)
        assert code != 0 and option in err
        arguments += option.split()
    assert pd.read_csv(io.StringIO(hotrock(*arguments)[1]))["Porosity (%)"][0] == pytest.approx(30)
