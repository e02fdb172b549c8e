import numpy as np
import pandas as pd
import pytest

from core.conductivity import example_samples, read_samples
from core.conductivity.columns import DoubtfulPorosity
from core.conductivity.porosity_units import hundredfold_rows
from core.conductivity.samples import summary
from core.errors import InputError
from core.tables import Mapping, read_table
from tests.conductivity.laws import LAWS, as_table, geometric, lab_table, rocks

POROSITY, DENSITY, VELOCITY, CONDUCTIVITY = lab_table(rocks(geometric, 0)).columns[1:]


@pytest.fixture
def lab():
    return lab_table(rocks(geometric, 0))


def test_the_example_matches_table_1_of_the_paper():
    samples = example_samples()
    found = summary(samples)[["mean", "maximum", "minimum", "standard_deviation"]]
    table_1 = [
        [7.392, 20.99, 0.45, 6.443],
        [2.556, 2.926, 2.120, 0.209],
        [3.847, 5.814, 2.309, 1.039],
        [2.451, 2.961, 1.392, 0.377],
    ]
    np.testing.assert_allclose(found, table_1, atol=0.001)
    assert len(samples) == 47
    assert samples.synthetic


@pytest.mark.parametrize(
    ("old", "new", "convert"),
    [
        (POROSITY, "phi", lambda x: x / 100),
        (POROSITY, "Porosity", lambda x: x),
        (POROSITY, "n (v/v)", lambda x: x / 100),
        (POROSITY, "Porosity", lambda x: x.astype(str) + "%"),
        (DENSITY, "DryDensity_kgpm3", lambda x: x * 1000),
        (DENSITY, "rho", lambda x: x * 1000),
        (DENSITY, "Density (kg/m3)", lambda x: x),  # mislabelled, as in the paper
        (VELOCITY, "Longitudinal wave velocity", lambda x: x * 1000),
        (VELOCITY, "Vp (ft/s)", lambda x: x * 1000 / 0.3048),
        (VELOCITY, "DT", lambda x: 304.8 / x),
        (VELOCITY, "Slowness [µs/m]", lambda x: 1000 / x),
        (CONDUCTIVITY, "λ", lambda x: x),
        (CONDUCTIVITY, "TC (mcal/cm s °C)", lambda x: x / 0.4184),
        (CONDUCTIVITY, "k (mW/m/K)", lambda x: x * 1000),
    ],
)
def test_any_unit_gives_the_same_samples(lab, old, new, convert):
    changed = lab.assign(**{old: convert(lab[old])}).rename(columns={old: new})
    pd.testing.assert_frame_equal(read_samples(as_table(changed)).values, read_samples(as_table(lab)).values)


def test_a_european_file_with_a_title_and_an_average_reads_alike(lab):
    average = pd.DataFrame([["Average", *lab.iloc[:, 1:].mean().round(4)]], columns=lab.columns)
    text = "Lab report\n\n" + pd.concat([lab[:9], average, lab[9:], average]).to_csv(
        index=False, sep=";", decimal=","
    )
    samples = read_samples(read_table(text.encode("cp1252"), "lab.csv"))
    pd.testing.assert_frame_equal(samples.values, read_samples(as_table(lab)).values)
    assert "Left out rows 13 and 52: statistics, not samples." in samples.notes


def test_tight_granite_without_a_unit_is_in_per_cent(lab):
    tight = lab.drop(columns=POROSITY).assign(
        porosity=np.linspace(0.2, 0.6, 47), **{DENSITY: lab[DENSITY] / 10 + 2.4}
    )
    assert read_samples(as_table(tight)).values["porosity_fraction"].max() == pytest.approx(0.006)
    with pytest.raises(InputError, match="--unit porosity=%"):
        read_samples(as_table(tight.drop(columns=DENSITY)))


@pytest.mark.parametrize(
    ("column", "factor", "words"),
    [
        (POROSITY, -1, "Porosity is negative"),
        (CONDUCTIVITY, 0, "conductivity is zero"),
        (DENSITY, 1000, "mixes units.*kg/m³"),
        (VELOCITY, 1000, "mixes units.*m/s"),
        (POROSITY, 0.01, "mixes units.*fractions"),
        (CONDUCTIVITY, 40, "impossible"),
    ],
)
def test_bad_values_are_named_by_their_rows(lab, column, factor, words):
    rows = sorted(lab[POROSITY].nlargest(2).index)
    lab.loc[rows, column] *= factor
    with pytest.raises(InputError, match=f"{words} .*in rows {rows[0] + 2} and {rows[1] + 2}"):
        read_samples(as_table(lab))


@pytest.mark.parametrize("header", ["porosity", POROSITY])
@pytest.mark.parametrize("count", [1, 8])
def test_per_cents_among_fractions_are_named(lab, header, count):
    lab = lab.sort_values(POROSITY, ascending=False, ignore_index=True)
    lab.loc[count:, POROSITY] /= 100
    with pytest.raises(InputError, match=r"mixes units.*like % in rows? 2\b"):
        read_samples(as_table(lab.rename(columns={POROSITY: header})))


def test_fractions_under_a_per_cent_header_are_questioned_and_may_be_confirmed(lab):
    table = as_table(lab.assign(**{POROSITY: lab[POROSITY] / 100}))
    with pytest.raises(DoubtfulPorosity, match="call for fractions"):
        read_samples(table)
    assert read_samples(table, trust_porosity=True).values["porosity_fraction"].max() < 0.004
    assert (
        read_samples(table, Mapping(units={"porosity": "fraction"})).values["porosity_fraction"].max() > 0.1
    )


def test_truly_tight_samples_among_porous_ones_are_not_questioned():
    for seed in range(40):
        values = rocks(LAWS[seed % 5], seed).values.to_numpy()
        assert not hundredfold_rows(100 * values[:, 0], values[:, 1:]).any()


def test_too_few_samples_names_the_rows_and_the_gaps(lab):
    lab.loc[[2, 3], CONDUCTIVITY] = np.nan
    with pytest.raises(InputError, match=r"only 9 complete samples \(rows 2, 3, 6, .*gaps in rows 4 and 5"):
        read_samples(as_table(lab.head(11)))


def test_text_in_a_number_column_is_refused(lab):
    lab = lab.astype(str)
    lab.loc[5, POROSITY] = "<0.1"
    with pytest.raises(InputError, match="not a number in row 7"):
        read_samples(as_table(lab))


def test_gaps_are_reported_and_a_sparse_predictor_does_not_cost_the_samples(lab):
    lab.loc[3, DENSITY] = lab.loc[12:, VELOCITY] = np.nan
    samples = read_samples(as_table(lab))
    assert (len(samples), len(samples.predictors)) == (46, 2)
    assert "Left out row 5," in " ".join(samples.notes)
    assert f"Not used as predictors: '{VELOCITY}'." in samples.notes


def test_ids_and_twins_are_not_predictors_unless_asked_for(lab):
    random = np.random.default_rng(0)
    lab = lab.assign(
        No=range(47),
        Easting=random.uniform(size=47),
        Diffusivity=lab[CONDUCTIVITY] * random.uniform(0.3, 0.5, 47),
        quartz_index=lab[CONDUCTIVITY] * 11,
        **{"Quartz (%)": random.uniform(10, 40, 47), "Grain density": 2.7 + random.uniform(size=47) / 10},
    )
    samples = read_samples(as_table(lab))
    assert list(samples.inputs) == ["porosity_fraction", "density_kg_m3", "vp_m_s", "Quartz (%)"]
    asked = read_samples(as_table(lab), predictors=["porosity", "diffusivity"])
    assert list(asked.inputs) == ["porosity_fraction", "Diffusivity"]
    assert "derive from conductivity" in asked.notes[-1]
    with pytest.raises(InputError, match="cannot be a predictor"):
        read_samples(as_table(lab), predictors=["conductivity"])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda lab: lab.drop(columns=CONDUCTIVITY), "which column holds the thermal conductivity"),
        (lambda lab: lab[["Sample", CONDUCTIVITY]], "nothing to predict from"),
        (lambda lab: lab[[CONDUCTIVITY]].assign(x=range(47)), "Choose 1 to 20 predictors from x"),
        (lambda lab: lab.assign(**{CONDUCTIVITY: 2.5}), "same conductivity"),
        (lambda lab: pd.concat([lab.head(4)] * 5), "tell apart only 4 samples"),
        (lambda lab: pd.concat([lab] * 107), "at most 5,000"),
    ],
)
def test_tables_that_cannot_teach_are_refused(lab, change, words):
    with pytest.raises(InputError, match=words):
        read_samples(as_table(change(lab)))


def test_a_further_column_may_carry_a_unit_and_never_blocks_the_table_unasked(lab):
    lab = lab.assign(Quartz=[f"{number % 30}%" for number in range(47)], Permeability=["<0.01", *range(46)])
    samples = read_samples(as_table(lab))
    assert list(samples.values["Quartz"][:3]) == [0, 1, 2]
    assert "Not used as predictors: 'Permeability'." in samples.notes


def test_a_second_conductivity_and_the_cause_of_gaps_are_named(lab):
    lab = lab.rename(columns={CONDUCTIVITY: "TC dry (W/mK)"})
    lab["TC sat (W/mK)"] = 1.2 * lab["TC dry (W/mK)"]
    lab.loc[lab.index[0], VELOCITY] = np.nan
    notes = " ".join(read_samples(as_table(lab)).notes)
    assert "learns 'TC dry (W/mK)', not 'TC sat (W/mK)'" in notes
    assert "Left out row 2, for lack of P-wave velocity." in notes


def test_the_conductivity_of_the_pore_water_is_not_the_target(lab):
    lab = lab.rename(columns={CONDUCTIVITY: "TC (W/mK)"})
    lab["Conductivity (µS/cm)"] = np.linspace(400, 3000, len(lab))
    np.testing.assert_allclose(read_samples(as_table(lab)).conductivity_w_mk, lab["TC (W/mK)"])


@pytest.mark.parametrize(
    ("unit", "w_mk"),
    [
        ("kcal/m h °C", 1.163),
        ("10-3 cal/cm s °C", 0.4184),
        ("mcal/cm·s·°C", 0.4184),
        ("cal/cm s C", 418.4),
        ("Btu in/hr ft2 F", 0.144228),
    ],
)
def test_older_units_of_conductivity(lab, unit, w_mk):
    table = lab.assign(**{f"Thermal conductivity ({unit})": lab[CONDUCTIVITY] / w_mk})
    samples = read_samples(as_table(table.drop(columns=CONDUCTIVITY)))
    np.testing.assert_allclose(samples.conductivity_w_mk, lab[CONDUCTIVITY], rtol=1e-4)


def test_a_stated_unit_that_is_not_known_is_not_guessed(lab):
    with pytest.raises(InputError, match="--unit conductivity"):
        read_samples(as_table(lab.rename(columns={CONDUCTIVITY: "Conductivity (kJ/m h K)"})))


def test_an_uncertainty_after_a_number_is_passed_over(lab):
    written = lab.assign(**{CONDUCTIVITY: lab[CONDUCTIVITY].map("{:.3f} ± 0.05".format)})
    np.testing.assert_allclose(
        read_samples(as_table(written)).conductivity_w_mk, lab[CONDUCTIVITY], atol=6e-4
    )


@pytest.mark.parametrize(("saturated", "learnt"), [(30, "Saturated"), (5, "dry")])
def test_dry_and_saturated_rows_are_not_pooled(lab, saturated, learnt):
    dry = lab.assign(State="dry", **{CONDUCTIVITY: 0.7 * lab[CONDUCTIVITY]})
    both = pd.concat([dry, lab.assign(State="Saturated").head(saturated)])
    samples = read_samples(as_table(both))
    np.testing.assert_allclose(samples.conductivity_w_mk, both[CONDUCTIVITY][both["State"] == learnt])
    assert any("'State' mixes dry and saturated" in note for note in samples.notes)
