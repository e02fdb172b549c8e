import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.conductivity import Study, example_samples, for_log, for_table, for_values
from core.conductivity.averages import interval_means
from core.conductivity.example import example_log
from core.conductivity.logs import parse_tops, read_log
from core.errors import InputError
from core.learning.metrics import coverage
from core.tables import Mapping, read_table
from core.wells.las import read_las
from tests.conductivity.laws import as_table, cracked, example_las, lab_table, las_file, rocks

STUDY = Study(example_samples())


def typed(porosity, density, velocity):
    return for_values(STUDY, {"porosity_fraction": porosity, "density_kg_m3": density, "vp_m_s": velocity})


def predictions(depths, values):
    columns = {
        "conductivity_w_mk": values,
        "low_w_mk": np.multiply(values, 0.9),
        "high_w_mk": np.multiply(values, 1.1),
    }
    return pd.DataFrame(columns, depths).assign(outside_range="")


def test_inputs_unlike_the_samples_are_flagged_and_get_a_wider_interval():
    usual, porous, odd = typed(0.05, 2600, 4200), typed(0.4, 2600, 4200), typed(0.2, 2900, 5500)
    assert [each.predicted["outside_range"][0] for each in (usual, porous, odd)] == [
        "",
        "porosity",
        "combination",
    ]
    assert not usual.cautions
    assert "porosity 0.45 to 20.99 %" in porous.cautions[0]
    widths = [(each.predicted["high_w_mk"] / each.predicted["low_w_mk"])[0] for each in (usual, porous)]
    assert widths[1] > 1.3 * widths[0]


def test_no_sample_is_outside_its_own_range():
    assert (STUDY.predict(STUDY.samples.inputs)["outside_range"] == "").all()


@given(st.floats(0, 0.9), st.floats(300, 6000), st.floats(300, 9000))
def test_any_possible_input_gets_a_positive_ordered_answer(porosity, density, velocity):
    row = typed(porosity, density, velocity).predicted.iloc[0]
    assert 0 < row["low_w_mk"] <= row["conductivity_w_mk"] <= row["high_w_mk"] < 15.001


@pytest.mark.parametrize(
    ("values", "words"), [((-0.01, 2600, 4000), "porosity of -1 %"), ([np.nan] * 3, "nothing")]
)
def test_impossible_or_empty_inputs_are_refused(values, words):
    with pytest.raises(InputError, match=words):
        typed(*values)


def test_a_gap_gets_the_model_trained_without_that_predictor():
    lacking = typed(0.1, np.nan, 3000)
    trained_without = for_values(
        Study(example_samples(["porosity", "velocity"])), {"porosity_fraction": 0.1, "vp_m_s": 3000}
    )
    assert lacking.headline() == trained_without.headline()
    assert lacking.predicted["inputs_used"][0] == "porosity, P-wave velocity"
    assert "There is no density" in lacking.notes[0]


def test_other_models_get_an_interval_from_their_held_out_errors():
    fresh = rocks(cracked, 0, 1000)
    predicted = Study(rocks(cracked, 0, 200), "svr").predict(fresh.inputs)
    assert coverage(fresh.conductivity_w_mk, predicted["low_w_mk"], predicted["high_w_mk"]) == pytest.approx(
        0.9, abs=0.05
    )


def test_a_table_keeps_its_rows_and_is_averaged_by_group():
    fresh = rocks(cracked, 0, 40)
    table = lab_table(fresh).iloc[:, :-1].assign(Rock=["granite", "=tuff"] * 20)
    table.iloc[0, 1:4] = np.nan
    forecast = for_table(Study(rocks(cracked, 0)), as_table(table), group="rock")
    predicted = forecast.rows["predicted_w_mk"].to_numpy()
    assert list(forecast.rows["Sample"]) == list(table["Sample"])
    assert np.isnan(predicted[0])
    assert np.abs(predicted / fresh.conductivity_w_mk - 1)[1:].mean() < 0.07
    assert forecast.means[["group", "rows"]].to_numpy().tolist() == [
        ["All rows", 39],
        ["granite", 19],
        ["=tuff", 20],
    ]
    assert forecast.means["conductivity_w_mk"][2] == pytest.approx(20 / np.sum(1 / predicted[1::2]))


def test_harmonic_means_weigh_by_thickness_and_share_a_cut_reading():
    # 1 W/m·K down to 15 m, then 4 W/m·K.
    means = interval_means(predictions([0, 10, 20, 25, 30], [1, 1, 4, 4, 4]), tops_m=[12])
    assert means[["top_m", "base_m"]].to_numpy().tolist() == [[0, 30], [0, 12], [12, 30]]
    np.testing.assert_allclose(means["conductivity_w_mk"], [30 / (15 + 15 / 4), 1, 18 / (3 + 15 / 4)])
    np.testing.assert_allclose(means["low_w_mk"], 0.9 * means["conductivity_w_mk"])


@pytest.mark.parametrize("as_nulls", [True, False])
def test_a_gap_in_a_log_is_not_averaged_over(as_nulls):
    depths = np.arange(301.0)
    log = predictions(depths, np.select([depths < 100, depths > 200], [2, 3], np.nan))
    means = interval_means(log if as_nulls else log.dropna())
    np.testing.assert_allclose(means["conductivity_w_mk"], [2.4, 2, np.nan, 3])
    np.testing.assert_allclose(means["logged_share"], [199 / 300, 0.995, 0, 0.995])


@given(st.integers(0, 99), st.floats(3, 400))
def test_the_intervals_resistances_add_up_to_the_whole(seed, thickness_m):
    random = np.random.default_rng(seed)
    means = interval_means(
        predictions(random.uniform(0.5, 1.5, 200).cumsum(), random.uniform(1, 5, 200)), thickness_m
    )
    resistances = (means["base_m"] - means["top_m"]) / means["conductivity_w_mk"]
    assert resistances[1:].sum() == pytest.approx(resistances[0])


def test_a_log_in_feet_run_upward_reads_as_one_in_metres():
    log = example_log(300).iloc[::-1]
    porosity, density, velocity = log.to_numpy().T
    curves = {"DRHO.G/C": density / 1e5, "DTSM.US/F": 5e5 / velocity, "NEUT.API": density / 50}
    curves |= {"DPHI.PU": 100 * porosity, "RHOZ.K/M3": density, "DTCO.US/M": 1e6 / velocity}
    inputs, _ = read_log(read_las(las_file(log.index / 0.3048, curves, "F"), "up.las"), STUDY.samples)
    pd.testing.assert_frame_equal(inputs, example_log(300), rtol=1e-4)


def test_bad_readings_are_counted_and_left_out():
    curves = {"NPHI.V/V": [0.1, -0.02, 0.1, np.nan, 0.1], "RHOB.K/M3": [2.4, 2.7, 0.0, np.nan, 2.4]}
    forecast = for_log(STUDY, read_las(las_file(range(5), curves), "well.las"))
    assert list(forecast.predicted["inputs_used"])[1:4] == ["porosity, density", "porosity", ""]
    assert forecast.predicted["porosity_fraction"].iloc[1] == 0
    for words in (
        "negative in 1 of 5",
        "impossible for rock in 1 of 5",
        "values are g/cm³",
        "Neutron",
        "no prediction",
    ):
        assert words in " ".join(forecast.notes)


def test_the_user_may_choose_another_curve_or_none():
    chosen = Mapping({"porosity": "", "velocity": ""})
    assert list(read_log(read_las(example_las(), "well.las"), STUDY.samples, chosen)[0]) == ["density_kg_m3"]


def test_logs_that_cannot_be_used_say_why():
    with pytest.raises(InputError, match=r"no readings of porosity.*GR and NEUT"):
        for_log(STUDY, read_las(las_file(range(3), {"GR.API": [1, 2, 3], "NEUT.API": [4, 5, 6]}), "well.las"))
    with pytest.raises(InputError, match="thicker intervals"):
        for_log(STUDY, None, thickness_m=0.01)
    with pytest.raises(InputError, match="None of the tops"):
        for_log(STUDY, None, tops_m=[9000])


def test_tops_with_an_unclear_comma_are_refused():
    assert parse_tops("850, 1200.5;1600") == [850, 1200.5, 1600]
    with pytest.raises(InputError, match="'1,200' is not a depth"):
        parse_tops("850 1,200")


def test_the_new_zealand_cores(real_data):
    forecast = for_table(STUDY, read_table((real_data / "rocks/TVZ.xlsx").read_bytes(), "TVZ.xlsx"))
    predicted = forecast.predicted
    assert predicted.iloc[0, :3].tolist() == pytest.approx([0.015, 2701.7, 4202])
    assert predicted["conductivity_w_mk"].between(0.3, 3.2).sum() == 126
    assert predicted[predicted["porosity_fraction"] > 0.21]["outside_range"].str.contains("porosity").all()


def test_the_forge_granite(real_data):
    path = next((real_data / "las/utah-forge").glob("*SONIC*"))
    forecast = for_log(STUDY, read_las(path.read_bytes(), path.name))
    assert 5000 < forecast.predicted["vp_m_s"].median() < 6200
    assert forecast.means["top_m"][0] == pytest.approx(7495 * 0.3048, abs=2)
    assert forecast.means["conductivity_w_mk"].between(2.4, 3.1).all()


def test_far_beyond_the_samples_the_mixing_law_rules():
    # These samples teach that lighter rock has more quartz, which must not make pumice a good conductor.
    study, porosity = Study(rocks(cracked, 0)), np.linspace(0.35, 0.6, 6)
    pumice = pd.DataFrame(
        {"porosity_fraction": porosity, "density_kg_m3": 2300 * (1 - porosity), "vp_m_s": 2000}
    )
    predicted = study.predict(pumice)["conductivity_w_mk"]
    assert predicted.is_monotonic_decreasing
    law = study.mixing_law()
    largest_miss = np.max(study.samples.conductivity_w_mk / law.predict(study.samples.inputs))
    assert (predicted / law.predict(pumice) < 1.001 * largest_miss**1.25).all()


@pytest.mark.parametrize(
    ("columns", "weights"),
    [
        ({"Thickness (m)": [900, 50, 50]}, [900, 50, 50]),
        ({"Top (ft)": [0, 900, 950], "Base (ft)": [900, 950, 1000]}, [900, 50, 50]),
        ({"Thickness (mm)": [30, 20, 20]}, [1, 1, 1]),  # of the specimens
        ({"Thickness (m)": [900, None, 50]}, [1, 1, 1]),
    ],
)
def test_beds_count_by_thickness_and_groups_have_any_letter_case(columns, weights):
    beds = pd.DataFrame({"Unit": ["Bunter", "bunter", "Bunter"], "Porosity (%)": [18, 3, 3], **columns})
    forecast = for_table(Study(rocks(cracked, 0)), as_table(beds), group="Unit")
    mean = 1 / np.average(1 / forecast.rows["predicted_w_mk"], weights=weights)
    assert forecast.means[["group", "rows"]].to_numpy().tolist() == [["All rows", 3], ["Bunter", 3]]
    assert forecast.means["conductivity_w_mk"].tolist() == pytest.approx([mean, mean])
