from dataclasses import replace
from types import SimpleNamespace

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from core.section.conditions import PAPER_CONDITIONS
from core.section.logs import Transect
from core.section.model import Shape
from core.section.network.recipes import PRESETS, Recipe
from core.section.presets import blank_section, presets
from core.section.shelf import Shelf
from tests.app.driver import OWNER, open_page, saved_project, settle


def shelf():
    return Shelf(saved_project())


def open_part(part):
    saved_project().set("section.part", part)
    return open_page("rock_model")


def named(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def press(app, label):
    named(app.button, label).click()
    return settle(app)


@pytest.mark.parametrize("part", ["draw", "results", "wells", "rocks", "network", "train"])
def test_each_part_opens_on_a_labelled_example_without_changing_it(part):
    saved_project().set("imperial", True)
    app = open_part(part)
    assert not app.error
    assert any("Synthetic example" in text.value for text in app.markdown)
    assert app.get("plotly_chart") or app.get("bidi_component")
    assert not shelf().edited


def test_conditions_are_typed_in_the_units_shown_and_a_bad_one_changes_nothing():
    saved_project().set("imperial", True)
    shelf().add(blank_section("Mine"))
    app = open_part("results")
    named(app.number_input, "Surface temperature (°F)").set_value(212.0)
    assert shelf().current().conditions.surface_c == 10
    settle(app)
    assert shelf().current().conditions.surface_c == 100
    assert named(app.metric, "Mean surface heat flow").value == "65.4 mW/m²"  # 60 + 0.9 × 6
    named(app.number_input, "Basal heat flow (mW/m²)").set_value(-5.0).run()
    assert named(app.number_input, "Basal heat flow (mW/m²)").value == 60
    assert shelf().current().conditions.base_heat_flow_mw_m2 == 60
    press(app, "Use the paper's conditions")
    assert shelf().current().conditions == PAPER_CONDITIONS


def test_a_refused_shape_shows_no_numbers_and_is_kept():
    flat_body = Shape("body", "Sliver", "Granite", ((0, 0), (1_000, 1_000), (2_000, 2_000)))
    shelf().add(replace(blank_section("Mine"), shapes=(flat_body,)))
    app = open_part("results")
    assert "Sliver" in app.error[0].value
    assert not app.metric
    assert shelf().current().shapes == (flat_body,)


def test_the_network_declines_another_size():
    shelf().open("gonghe")
    app = open_part("network")
    assert "16 × 16 km" in app.info[0].value
    assert not app.metric


def test_a_rock_from_the_conductivity_page_is_listed_with_its_label():
    added = {"name": "Core 7", "conductivity_w_mk": 2.2, "density_kg_m3": None, "synthetic": True}
    saved_project().set("rocks.added", [added])
    row = open_part("rocks").dataframe[0].value.set_index("name").loc["Core 7"]
    assert (row["conductivity_w_mk"], row["synthetic"]) == ("2.2", True)


def test_one_click_fits_the_heat_flow_to_the_wells_along_a_line(monkeypatch):
    true_c = 10 + (0.09 + 0.9e-6 * 6_000) * 2_000 / 3 - 0.9e-6 * 2_000**2 / 6
    readings = pd.DataFrame(
        {"well": ["near", "far"], "longitude": 0.05, "latitude": [0.01, 1], "depth_m": 2_000.0}
    ).assign(temperature_c=[true_c, 500])
    wells = SimpleNamespace(readings=readings, synthetic=True, caption="Made up.")
    monkeypatch.setattr("pages.widgets.rock_model.measured.project_wells", lambda: wells)
    shelf().add(blank_section("Mine", 11_132), Transect((0, 0), (0.1, 0), "Line"))
    app = open_part("logs")
    assert named(app.metric, "Misfit").value == "20.0 °C"
    press(app, "Fit the basal heat flow")
    assert shelf().current().conditions.base_heat_flow_mw_m2 == 90
    assert named(app.metric, "Misfit").value == "0.0 °C"
    assert shelf().current().synthetic  # its heat flow now comes from made-up wells


def test_opening_a_transect_keeps_the_present_drawing_and_finds_its_own_again():
    def prospects_page():
        from pages.widgets.rock_model import open_transect

        open_transect([0, 0], [0.1, 0], "Prospect 1")

    def visit_prospects():
        app = AppTest.from_function(prospects_page, default_timeout=60)
        app.session_state["hotrock_owner"] = OWNER
        settle(app)

    mine = replace(presets()["granite"], shapes=())
    shelf().save(mine)
    visit_prospects()
    assert (shelf().current().width_m, shelf().transect().name) == (11_132, "Prospect 1")
    along_id = shelf().current_id
    shelf().open("granite")
    assert shelf().current() == mine
    visit_prospects()
    assert shelf().current_id == along_id


def test_ablations_are_trained_compared_and_kept(monkeypatch):
    monkeypatch.setitem(PRESETS, "quick", Recipe(models=10, epochs=2, cells=16, width=4, patch=1))
    saved_project().set("section.train.architectures", ["plain", "cbam-b"])
    press(press(open_part("train"), "Generate models"), "Train")
    compared = open_part("train").dataframe[0].value
    assert [name.split(",")[0] for name in compared["Network"]] == ["U-Net", "CBAM-B-UNet"]
    saved_project().set("section.weights", saved_project().get("section.runs")[1]["digest"])
    assert 0.5 < float(named(open_part("network").metric, "Mean error").value.split()[0]) < 20


def test_the_base_gets_its_own_value_back_after_a_look_at_the_other_kind():
    app = open_part("wells")
    for kind in ("Heat flow", "Temperature"):
        named(app.segmented_control, "At the base").set_value(kind)
        settle(app)
    assert shelf().current().conditions == PAPER_CONDITIONS


def test_flat_layers_have_no_hottest_place():
    assert open_part("results").metric[3].label.endswith("km along")
    shelf().open("flat")
    assert open_part("results").metric[3].label == "Hottest at that depth"


def test_logs_point_out_a_cold_start_and_another_surface_temperature(monkeypatch):
    reading = {"longitude": 0.05, "latitude": 0.0, "depth_m": 2_000.0, "temperature_c": 70.0}
    readings = pd.DataFrame([reading]).assign(well="A", surface_temperature_c=9.0)
    wells = SimpleNamespace(readings=readings, synthetic=True, caption="Made up.")
    monkeypatch.setattr("pages.widgets.rock_model.measured.project_wells", lambda: wells)
    shelf().add(presets()["flat"], Transect((0, 0), (0.1437, 0), "Line"))
    app = open_part("logs")
    assert "9.0 °C at the wells but 20.0 °C" in app.warning[1].value
    press(press(app, "Use the steady state"), "Fit the basal heat flow")
    assert "It may be far out" in app.warning[-1].value and not app.success
    press(app, "Use the wells' surface temperature")  # which fits again
    conditions = shelf().current().conditions
    assert (conditions.surface_c, conditions.years) == (9, None)
    assert float(app.metric[0].value.split()[0]) < 0.2 and app.success and not app.warning


def test_a_width_that_would_strand_a_well_is_refused_in_those_words():
    app = open_part("wells")
    named(app.number_input, "Width (km)").set_value(5.0).run()
    assert "leaves Well 1 outside" in app.error[0].value
    assert not shelf().edited


def test_a_section_renamed_like_another_stays_open_and_in_reach():
    shelf().add(blank_section("Mine"))
    mine, app = shelf().current_id, open_part("wells")
    named(app.text_input, "Name").set_value("Horst")
    settle(settle(app))
    assert shelf().current_id == mine
    assert len(set(shelf().names().values())) == len(shelf().names())
