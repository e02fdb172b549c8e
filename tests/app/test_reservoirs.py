import pandas as pd
import pytest

from core.reservoirs import find_classes, read_reservoirs, saved
from core.tables import csv_text, label_synthetic
from pages.widgets import reservoirs
from tests.app.driver import open_page, save_upload, saved_project, settle
from tests.reservoirs.tables import QUICK, blobs, labelled_example, noise


def plain(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def upload(key, frame):
    save_upload(key, "basin.csv", csv_text(frame).encode())


def open_at(step, **values):
    project = saved_project()
    project.set(saved.STEP, step)
    for key, value in values.items():
        project.set(f"reservoirs.{key}", value)
    return open_page("reservoirs")


def test_it_opens_on_the_example_with_a_picture():
    app = open_page("reservoirs")
    assert "Synthetic example" in plain(app.markdown)
    assert len(app.get("plotly_chart")) == 1
    assert not saved.has_work(saved_project())


def test_every_cluster_view_draws_and_weights_change_the_rank():
    app = open_at("Cluster")
    assert app.dataframe[0].value["Class"].tolist() == list("EDCAB")
    settle(app.slider(key="reservoirs.weight.porosity").set_value(3.0).run())
    assert app.dataframe[0].value["Class"].tolist()[:2] == ["E", "A"]
    for view in ("Class means", "Evidence", "Formations", "Map", "Members"):
        saved_project().set("reservoirs.cluster_view", view)
        assert settle(app).dataframe or app.get("plotly_chart")
        assert not app.error


def test_noise_is_called_noise_and_too_many_clusters_are_refused():
    upload(saved.TABLE, noise(20).assign(Salinity=35, Operator="Acme"))
    assert "Left out 'Salinity' (constant). Left out 'Operator' (text" in plain(open_page("reservoirs").info)
    assert "no better than noise" in plain(open_at("Cluster").warning)
    assert "25 clusters are too many for 20 rows" in plain(
        open_at("Cluster", suggested_count=False, count=25).error
    )


def test_a_label_replaces_the_clustering_and_a_bad_one_changes_nothing():
    upload(saved.TABLE, blobs([8, 8], columns=2).assign(Same="x"))
    app = open_page("reservoirs")
    settle(app.selectbox(key="reservoirs.label").set_value("Kind").run())
    app.selectbox(key="reservoirs.label").set_value("Same").run()
    assert "one class only" in plain(app.error)
    assert saved.choices(saved_project()).label == "Kind"
    assert open_at("Cluster").dataframe[0].value["Class"].tolist() == ["k0", "k1"]


def test_a_change_is_scored_judged_and_undone_after_a_reload():
    saved.save_settings(saved_project(), QUICK)
    app = open_at("Tune", tune_view="History")
    settle(app.number_input(key="reservoirs.xgboost.min_child_weight").set_value(100.0).run())
    assert "worse" in app.metric[0].delta
    app = open_page("reservoirs")
    assert app.dataframe[0].value["Run"].tolist() == [2, 1]
    settle(app.selectbox(key="reservoirs.restore").set_value(1).run())
    assert saved.settings(saved_project()) == QUICK


def test_a_search_waits_for_its_button_and_its_result_can_be_used():
    upload(saved.TABLE, blobs([12, 12]))
    app = open_at("Tune", tune_view="Search", classifier="neighbours", **{"neighbours.n_neighbors": 99})
    settle(app.button(key="start.reservoirs.search").click().run())
    settle(next(button for button in app.button if button.label == "Use these settings").click().run())
    assert saved.settings(saved_project()).parameters["n_neighbors"] < 99


def test_table_8_is_classified_and_the_model_is_kept(monkeypatch):
    app = open_at("Classify")
    assert app.dataframe[1].value["Class"].tolist() == ["E"] * 4
    project = saved_project()
    monkeypatch.setattr(saved, "fit_model", lambda *_: pytest.fail("the kept model was not used"))
    classes = find_classes(read_reservoirs(saved.training_table(project), synthetic=True))
    model = saved.model(project, classes, saved.settings(project))
    assert (model.pipeline.probabilities(classes.reservoirs.values).argmax(axis=1) == classes.labels).all()


def test_prospects_are_sent_imputed_and_said_to_be(monkeypatch):
    saved.save_settings(saved_project(), QUICK)
    prospects = pd.DataFrame(
        {"name": ["P1"], "temperature_c": [330], "depth_m": [4100], "gradient_c_per_km": [75]}
    )
    monkeypatch.setattr(reservoirs, "project", saved_project)
    reservoirs.send_to_classify(prospects, "prospects at 4 km", synthetic=False)
    app = open_page("reservoirs")
    assert app.dataframe[-1].value["Class"].tolist() == ["E"]
    assert "These classes are synthetic" in plain(app.warning)
    assert "where unknown: Heat flow, Fracturing structures, Porosity" in plain(app.warning)
    assert "Given only these 3 of its 8 features" in plain(app.caption)


def test_a_new_table_waits_for_an_unstated_unit():
    saved.save_settings(saved_project(), QUICK)
    upload(saved.TABLE, labelled_example())
    upload(saved.NEW, pd.DataFrame({"name": ["a"], "Temperature": [260]}))
    app = open_at("Classify", source="table")
    assert "choose the unit of reservoir temperature" in plain(app.warning)
    settle(app.selectbox(key="reservoirs.new.unit.temperature").set_value("F").run())
    assert app.dataframe[-1].value["Class"].tolist() == ["A"]


def test_an_uploaded_synthetic_table_is_labelled_but_not_taken_for_the_example():
    saved.save_settings(saved_project(), QUICK)
    upload(saved.TABLE, label_synthetic(blobs([8, 8]).drop(columns="Kind")))
    app = open_at("Classify")
    assert "uploaded table is labelled synthetic" in plain(app.markdown)
    assert "To classify: the medians of the table" in plain(app.caption)
    assert not app.error


def test_a_porosity_that_may_be_either_is_asked_for():
    upload(saved.TABLE, noise(12, 2).assign(Porosity=[0.2, 0.4, 0.58] * 4))
    assert "unit of porosity, under Columns and units in the Data step" in plain(open_at("Cluster").error)
    app = open_at("Data", data_view="Reservoirs")
    assert "choose the unit of porosity" in plain(app.warning) and not app.error
    settle(app.selectbox(key="reservoirs.choices.unit.porosity").set_value("%").run())
    assert app.dataframe[0].value["Porosity (%)"].max() == pytest.approx(0.58)


def test_new_fractions_under_a_per_cent_header_wait_for_an_answer():
    saved.save_settings(saved_project(), QUICK)
    upload(saved.NEW, pd.DataFrame({"name": ["a"], "Porosity (%)": [0.16]}))
    app = open_at("Classify", source="table")
    assert "is labelled %, but its values suggest another unit" in plain(app.warning)
    settle(app.selectbox(key="reservoirs.new.unit.porosity").set_value("fraction").run())
    assert app.dataframe[-1].value["Class"].tolist() == ["A"]
