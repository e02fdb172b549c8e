import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from core.reservoirs import Choices, dataset, read_newcomers, read_reservoirs
from core.reservoirs.example import CLASS_COUNTS, CLASS_MEANS, HEADERS, as_table, synthetic_reservoirs
from core.tables import Mapping, read_table
from tests.reservoirs.tables import blobs, labelled_example, noise, reservoirs_of


def test_the_example_has_the_counts_and_means_of_table_2():
    frame, truth = synthetic_reservoirs()
    assert np.bincount(truth).tolist() == CLASS_COUNTS.tolist()
    np.testing.assert_allclose(frame[HEADERS].groupby(truth).mean(), CLASS_MEANS, rtol=0.07)
    groups = [feature.group for feature in reservoirs_of(frame).features]
    assert groups == ["Heat source"] * 2 + ["Channel"] + ["Storage"] * 4 + ["Cap rock"]


@pytest.mark.parametrize(
    ("header", "value", "kind", "metric"),
    [
        ("Heat Flow(mW/m2)", 70, "heat_flow", 70),
        ("heat_flow_mw_m2", 70, "heat_flow", 70),
        ("Heat flow (W/m²)", 0.07, "heat_flow", 70),
        ("HeatFlow HFU", 2, "heat_flow", 83.68),
        ("Geothermal Gradient(°C/km)", 40, "gradient", 40),
        ("gradient_c_per_km", 40, "gradient", 40),
        ("Temperature gradient (°C/100 m)", 4, "gradient", 40),
        ("Gradient [°F/100ft]", 1, "gradient", 18.2269),
        ("Gradient (°F/1000 ft)", 10, "gradient", 18.2269),
        ("Gradient K/km", 40, "gradient", 40),
        ("Fracturing Structure(pcs)", 3, "fractures", 3),
        ("Depth_ft", 1000, "depth", 304.8),
        ("Reservoir depth (km)", -3, "depth", 3000),
        ("Reservoir Temperature (°F)", 212, "temperature", 100),
        ("Porosity", 0.2, "porosity", 20),
        ("Porosity", 12, "porosity", 12),
        ("Resources Abundance(J/m2)", 2e10, "abundance", 2e10),
        ("Resource abundance (GJ/m²)", 20, "abundance", 2e10),
        ("Caprock Thickness(ft)", 100, "caprock", 30.48),
    ],
)
def test_features_are_recognised_and_converted(header, value, kind, metric):
    rows = reservoirs_of(noise(8, 2).assign(**{header: value * np.linspace(1, 1.2, 8)}))
    assert (rows.features[0].kind, rows.features[0].metric) == (kind, True)
    assert rows.values[0, 0] == pytest.approx(metric, rel=1e-5)


@pytest.mark.parametrize(
    "header",
    ["Depth to basement", "Hydraulic gradient", "Surface temperature (C)", "Thickness (m)", "Fault density"],
)
def test_lookalikes_stay_plain_features(header):
    rows = reservoirs_of(noise(8, 2).rename(columns={"feature p": header}))
    assert [(feature.header, feature.kind) for feature in rows.features] == [(header, ""), ("feature q", "")]


def test_an_unstated_unit_is_not_guessed():
    rows = reservoirs_of(noise(8, 2).assign(Temperature=np.linspace(200, 300, 8)))
    assert not rows.features[0].metric
    assert rows.values[0, 0] == 200
    assert "No unit is stated for 'Temperature'" in rows.remarks()[0]


def test_ids_coordinates_twins_and_leaks_are_left_out_with_reasons():
    frame, random = labelled_example(), np.random.default_rng(0)
    extra = {
        "OBJECTID": random.integers(1e6, size=102),
        "sampleid": random.integers(30, size=102),
        "seq": random.permutation(102) * 10 + 5,
        "Easting": random.random(102),
        "Depth (ft)": frame["Reservoir depth (m)"] / 0.3048,
        "grade": frame["Kind"].map(dict(zip("ABCDE", (3.5, 1, 9, 4, 7), strict=True))),
        "Salinity": 35,
        "Operator": "Acme",
        "Rare": np.where(np.arange(102) < 9, random.random(102), np.nan),
    }
    rows = reservoirs_of(frame.assign(**extra), label="kind")
    assert [feature.header for feature in rows.features] == HEADERS
    assert [rows.left_out[header] for header in extra] == [
        "an identifier",
        "an identifier",
        "a row number",
        "a coordinate",
        "repeats 'Reservoir depth (m)'",
        "gives the label away",
        "constant",
        "text, not numbers",
        "91% empty",
    ]
    assert "Left out 'Salinity' (constant)." in rows.remarks()


def test_bad_cells_and_rows_are_reported_by_line():
    frame = labelled_example().astype({"Porosity (%)": object})
    frame.loc[0, "Porosity (%)"], frame.loc[1, "Porosity (%)"], frame.loc[2, "Kind"] = "see log", 140, None
    rows = reservoirs_of(frame, label="Kind")
    assert len(rows) == 101
    assert np.isnan(rows.values).sum() == 2
    for told in ("'see log' on line 2", "'140' on line 3", "1 row with no 'Kind': line 4"):
        assert told in " ".join(rows.notes)


def test_labels_are_one_class_however_they_are_typed():
    rows = reservoirs_of(
        noise(9).assign(Kind=["Hot", "Hot", "HOT", "2", "2.0", "10", "10", "None", "None"]), label="Kind"
    )
    assert list(rows.labels.categories) == ["2", "10", "Hot", "None"]


def test_coordinates_in_minutes_and_placeholders():
    about = reservoirs_of(
        noise(6).assign(Lon=["107°30'W", 0, *[-107.0] * 4], Lat=["35°15'N", 0, *[35.0] * 4])
    ).about
    np.testing.assert_equal(about[["longitude", "latitude"]].to_numpy()[:2], [[-107.5, 35.25], [np.nan] * 2])


@pytest.mark.parametrize(
    ("frame", "choices", "message"),
    [
        (noise().assign(c=1), {"features": ("c", "feature p")}, r"'c' cannot be a feature \(constant\)"),
        (noise().assign(c="a"), {"features": ("c", "feature p")}, r"'c' cannot be a feature \(text"),
        (noise(columns=1).assign(c=1), {}, r"at least two numeric features.*'c' \(constant\)"),
        (noise().assign(Kind="A"), {"label": "Kind"}, "one class only, 'A'"),
        (noise(), {"label": "feature p"}, "60 different values"),
        (noise(), {"label": "Kind"}, "has no column 'Kind'"),
        (noise(3), {}, "3 rows; classes need at least 6"),
    ],
)
def test_bad_tables_get_one_sentence(frame, choices, message):
    with pytest.raises(InputError, match=message):
        reservoirs_of(frame, **choices)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(dataset, "MAX_ROWS", 50)
    with pytest.raises(InputError, match="the limit is 50 rows"):
        reservoirs_of(noise(51))


def test_a_spreadsheet_export_reads_as_the_clean_file():
    frame = labelled_example()
    messy = ("Basin survey\r\n\r\n" + frame.to_csv(sep=";", decimal=",", index=False)).encode("cp1252")
    rows = read_reservoirs(read_table(messy, "messy.csv"), Choices(label="Kind"))
    np.testing.assert_allclose(rows.values, reservoirs_of(frame, label="Kind").values)


@pytest.fixture(scope="module")
def features():
    return reservoirs_of(synthetic_reservoirs()[0]).features


def new_values(features, columns, chosen=None):
    return read_newcomers(as_table(pd.DataFrame(columns, index=[0]), "new.csv"), features, chosen)


def test_new_reservoirs_match_by_meaning_in_any_unit_and_order(features):
    columns = {"name": "P1", "temp_F": 392, "thickness_m": 500, "Fracturing structures": 0, "depth_km": 4}
    newcomers = new_values(features, columns)
    np.testing.assert_allclose(newcomers.values, [[np.nan, np.nan, 0, 4000, 200, np.nan, np.nan, np.nan]])
    assert "thickness_m" in newcomers.notes[0]  # a reservoir's thickness is not its cap's


def test_a_new_column_without_a_unit_is_asked_for(features):
    columns = {"name": "P1", "Temperature": 392}
    with pytest.raises(InputError, match="the unit of 'Temperature'"):
        new_values(features, columns)
    assert new_values(features, columns, Mapping(units={"temperature": "F"})).values[0, 4] == pytest.approx(
        200
    )


def test_a_porosity_that_may_be_a_fraction_is_asked_for():
    features = reservoirs_of(noise(8, 2).assign(Porosity=np.linspace(5, 20, 8))).features
    assert new_values(features, {"name": "a", "Porosity": 12}).values[0, 0] == 12
    with pytest.raises(InputError, match="the unit of 'Porosity'"):
        new_values(features, {"name": "a", "Porosity": 0.12})


def test_a_new_table_without_any_feature_is_refused():
    with pytest.raises(InputError, match="none of the model's features"):
        new_values(reservoirs_of(blobs([5, 5])).features, {"name": "a", "depth_m": 100})


def test_the_new_mexico_sites(real_data):
    path = real_data / "reservoirs" / "SouthWest New Mexico.csv"
    rows = read_reservoirs(read_table(path.read_bytes(), path.name))
    assert rows.values.shape == (44, 18)
    assert rows.geographic
    assert set(rows.left_out) == {"Location", "Lon", "Lat"}
    assert not any(feature.metric for feature in rows.features)


def test_features_with_like_names_keep_their_own_new_values():
    frame = noise(8).set_axis(["a-b", "a b", "A B", "name"], axis=1)
    features = reservoirs_of(frame, features=tuple(frame)).features
    np.testing.assert_allclose(read_newcomers(as_table(frame, "new.csv"), features).values, frame)


def test_a_grid_null_is_a_gap_and_a_wild_value_is_pointed_out():
    frame = noise(20)
    frame.iloc[2, 0], frame.iloc[3, 1] = 1.70141e38, 500
    rows = reservoirs_of(frame)
    assert np.isnan(rows.values[2, 0])
    assert len(rows.notes) == 2
    assert "500 on line 5 is so far from the rest" in rows.notes[1]


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Na-K temp", "temperature"),
        ("Na-K-Ca temperature", "temperature"),
        ("Temp K-Mg", "temperature"),
        ("Na-K temp (C)", "temperature"),
        ("K-Mg temp (C)", "temperature"),
        ("Mean annual temperature (F)", ""),
        ("Injection temp (F)", ""),
    ],
)
def test_potassium_is_not_kelvin_nor_the_weather_a_reservoir(header, kind):
    values = np.linspace(240.5, 330, 8)
    rows = reservoirs_of(noise(8, 2).assign(**{header: values}))
    number = [feature.header for feature in rows.features].index(header)
    assert rows.features[number].kind == kind
    np.testing.assert_allclose(rows.values[:, number], values)


@pytest.mark.parametrize("lowest", [0.2, 5])
def test_a_column_in_the_wrong_unit_is_not_called_empty_or_constant(lowest):
    rows = reservoirs_of(noise(12, 2).assign(**{"Porosity (fraction)": np.linspace(lowest, lowest + 6, 12)}))
    assert rows.left_out == {"Porosity (fraction)": "mostly unreadable or impossible"}
    assert "held an impossible value" in rows.notes[0]


def test_a_column_that_is_renamed_is_named():
    trained = reservoirs_of(labelled_example(), label="Kind")
    assert trained.remarks() == []
    frame = noise(8, 2).assign(
        **{"Spring temp (C)": np.linspace(30, 90, 8), "Depth_ft": np.geomspace(1, 9, 8)}
    )
    assert reservoirs_of(frame).remarks() == ["Read 'Spring temp (C)' as reservoir temperature."]
    notes = read_newcomers(as_table(frame, "new.csv"), trained.features).notes
    assert "In new.csv, read 'Spring temp (C)' as reservoir temperature." in notes


def with_porosity(header, low, high, **choices):
    return reservoirs_of(noise(12, 2).assign(**{header: np.linspace(low, high, 12)}), **choices)


@pytest.mark.parametrize(
    ("header", "low", "high", "per_cent", "remark"),
    [
        ("Porosity (per cent)", 0.2, 0.58, 0.2, ""),
        ("Porosity (vol%)", 0.2, 0.58, 0.2, ""),
        ("Porosity", 0.2, 1.1, 0.2, ""),
        ("Porosity", 0.05, 0.3, 5, "was read as a fraction"),
        ("Porosity", 0.22, 0.3, 22, "was read as a fraction"),
        ("Porosity (%)", 0.05, 0.3, 0.05, "looks like fractions"),
    ],
)
def test_porosity_is_read_by_its_header_or_its_sizes(header, low, high, per_cent, remark):
    rows = with_porosity(header, low, high)
    assert rows.features[0].metric and rows.values[0, 0] == pytest.approx(per_cent)
    assert remark in " ".join(rows.remarks()) and bool(rows.remarks()) == bool(remark)


def test_tight_rock_without_a_unit_is_asked_about_if_it_is_used():
    with pytest.raises(InputError, match="the unit of 'Porosity'; give --unit porosity=% or"):
        with_porosity("Porosity", 0.2, 0.58)
    for unit, per_cent in (("%", 0.2), ("fraction", 20)):
        rows = with_porosity("Porosity", 0.2, 0.58, mapping=Mapping(units={"porosity": unit}))
        assert rows.values[0, 0] == pytest.approx(per_cent)
    assert len(with_porosity("Porosity", 0.2, 0.58, ignored=("Porosity",)).features) == 2


@pytest.mark.parametrize(
    ("header", "value", "unit"),
    [("Porosity (%)", 0.16, "fraction"), ("Phi (%)", 0.32, "fraction"), ("Porosity (v/v)", 16, "%")],
)
def test_a_stated_unit_that_the_sizes_contradict_is_asked_for(features, header, value, unit):
    columns = {"name": "a", header: value}
    with pytest.raises(InputError, match=r"labelled .*, but its values suggest another unit; give --unit"):
        new_values(features, columns)
    answered = new_values(features, columns, Mapping(units={"porosity": unit}))
    assert answered.values[0, 5] == pytest.approx(value * (100 if unit == "fraction" else 1))


def test_small_porosities_pass_where_the_training_rock_or_the_cell_bears_them_out(features):
    tight = with_porosity("Porosity (%)", 0.2, 0.58).features
    for columns in ({"Porosity (%)": 0.22}, {"Porosity (v/v)": 0.0022}):
        assert new_values(tight, {"name": "a", **columns}).values[0, 0] == pytest.approx(0.22)
    with pytest.raises(InputError, match="the unit of 'Phi'"):
        new_values(tight, {"name": "a", "Phi": 0.22})
    assert new_values(features, {"name": "a", "Porosity": "0.4%"}).values[0, 5] == pytest.approx(0.4)


def test_fractions_among_new_per_cents_are_named(features):
    table = as_table(pd.DataFrame({"name": list("abc"), "Porosity (%)": [16, 0.07, 5]}), "new.csv")
    assert "on line 3; check for fractions" in read_newcomers(table, features).notes[0]


def test_a_value_below_the_detection_limit_is_low_and_not_a_gap():
    rows = "".join(
        f"{60 + 9 * n % 7};{k}\n" for n, k in enumerate(["<1", "< 0,2", "310,5", "27", "80", "45", "9"])
    )
    found = read_reservoirs(read_table(f"Temperature (C);Permeability (mD)\n{rows}".encode(), "a.csv"))
    assert found.values[:3, 1].tolist() == [0.5, 0.1, 310.5]
    assert "2 values below a limit" in found.notes[0]
