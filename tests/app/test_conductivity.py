import pytest

from core.render.conductivity.report import report_figures
from core.render.display import IMPERIAL, METRIC
from tests.app.driver import open_page, save_upload, saved_project, settle
from tests.conductivity.laws import example_las, geometric, lab_table, rocks


def page_with(**state):
    for key, value in state.items():
        saved_project().set(f"conductivity.{key}", value)
    return open_page("conductivity")


def upload_lab(table=None, key="samples"):
    table = lab_table(rocks(geometric, 0)) if table is None else table
    save_upload(f"conductivity.{key}", "lab.csv", table.to_csv(index=False).encode())


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    return settle(app)


@pytest.mark.parametrize(
    ("part", "charts"), [("samples", 7), ("model", 3), ("augmentation", 6), ("predict", 3)]
)
def test_each_part_opens_on_the_example(part, charts):
    app = page_with(part=part)
    assert not app.error
    assert len(app.get("plotly_chart")) == charts
    assert any("Synthetic example" in each.value for each in app.markdown)
    assert report_figures(saved_project(), METRIC) == []


def test_the_comparison_scores_ten_models_and_gives_a_verdict():
    app = page_with(part="comparison", single_split=True)
    table = app.dataframe[0].value
    assert len(table) == 10
    assert (table["rmse_change"] - (table["rmse_augmented"] - table["rmse"])).abs().max() < 1e-9
    assert app.info[0].value.startswith("Augmentation helped")


def test_a_typed_result_is_handed_over_with_its_synthetic_label():
    app = press(page_with(part="predict", rock_name="Granite A"), "Make it a rock type")
    app.number_input(key="conductivity.typed.density_kg_m3").set_value(None)
    app = press(press(settle(app), "Make it a rock type"), "Use in the conduction model")
    shown = pytest.approx(float(app.metric[0].value.split()[0]), abs=0.0051)
    rock = {"name": "Granite A", "conductivity_w_mk": shown, "density_kg_m3": None, "synthetic": True}
    assert saved_project().get("rocks.added") == [rock]
    used = saved_project().get("conduction.conductivity")
    assert (used["value_w_mk"], used["synthetic"]) == (shown, True)


def test_a_log_result_is_synthetic_only_while_the_log_is():
    upload_lab()
    press(page_with(part="predict", input="log"), "Use in the conduction model")
    assert saved_project().get("conduction.conductivity")["synthetic"]

    save_upload("conductivity.log", "well.las", example_las())
    saved_project().set("imperial", True)
    app = page_with()
    app.text_input(key="conductivity.tops").set_value("3000")
    saved_project().set("conductivity.chosen_interval", 2)
    settle(app)
    means = press(settle(app), "Use in the conduction model").dataframe[2].value
    used = saved_project().get("conduction.conductivity")
    assert means["top_ft"][2] == pytest.approx(3000)
    assert used["value_w_mk"] == pytest.approx(means["conductivity_w_mk"][2], abs=0.001)
    assert not used["synthetic"]
    assert "3,000 to" in used["source"]

    upload_lab(key="table")
    figures = report_figures(saved_project(), IMPERIAL)
    assert len(figures) == 4
    assert figures[-1][0].axes[0].get_ylabel() == "Measured depth (ft)"
    assert not any("ynthetic" in caption for _, caption in figures)


def test_doubtful_porosities_stop_the_page_until_they_are_confirmed():
    table = lab_table(rocks(geometric, 0))
    table.loc[:5, "Porosity (%)"] /= 100
    upload_lab(table)
    app = page_with()
    assert "mixes units" in app.error[0].value
    assert not app.get("plotly_chart")
    assert press(app, "Confirm the porosities").get("plotly_chart")


def test_predictors_chosen_for_one_table_spare_the_next():
    app = page_with()
    app.multiselect[0].set_value(["density"])
    assert len(settle(app).get("plotly_chart")) == 3
    upload_lab()
    assert len(page_with().multiselect[0].value) == 3


def test_the_default_interval_is_round_in_feet():
    saved_project().set("imperial", True)
    app = page_with(part="predict", input="log")
    assert app.number_input(key="conductivity.thickness_m").value == 300
    assert app.dataframe[0].value["top_ft"][2:].diff().dropna().tolist()[0] == pytest.approx(300)


def test_only_a_table_without_conductivities_is_pointed_to_predict():
    save_upload("conductivity.samples", "cores.csv", b"Porosity (%),Density (kg/m3)\n3,2600\n4,2500\n")
    assert "under Predict" in page_with().warning[0].value
    save_upload("conductivity.samples", "cores.csv", b"Porosity,Conductivity (W/mK)\n0.4,2.6\n0.5,2.5\n")
    question = page_with().warning[0].value
    assert "unit of porosity" in question and "under Predict" not in question
