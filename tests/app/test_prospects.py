from tests.app.driver import open_page, saved_project, settle

VIEWS = ("Ranking", "One prospect", "Heat and power", "Next measurement", "Report and files")


def text(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def press(app, label):
    return settle(next(button for button in app.button if button.label.startswith(label)).click().run())


def enter(app, label, value):
    return settle(next(box for box in app.number_input if box.label == label).set_value(value).run())


def show(app, view):
    saved_project().set("prospects.view", view)
    return settle(app)


def test_every_view_with_prospects_and_without():
    app = open_page("prospects")
    assert "Synthetic example" in text(app.markdown) and "3 prospects reach 80 °C" in text(app.markdown)
    assert app.dataframe[0].value["Rank"].tolist() == [1, 2, 3]
    saved_project().set("imperial", True)
    for view in VIEWS[1:-1]:
        assert show(app, view).dataframe and not app.error
    saved_project().set("imperial", None)
    enter(settle(app), "Deepest you would drill (m)", 900.0)
    for view in reversed(VIEWS):
        assert not show(app, view).error
    assert "No prospect reaches 80 °C at 900 m" in text(app.markdown)
    assert "reach" in text(press(app, "Try ").markdown) and app.dataframe


def test_assumptions_are_saved_refused_by_name_and_reset():
    app = show(open_page("prospects"), "Heat and power")

    def power_mw():
        return float(app.dataframe[0].value["P50"][3].replace(",", ""))

    usual_mw = power_mw()
    enter(app, "Share of the area, likely (%)", 10.0)
    assert power_mw() == usual_mw / 10 and saved_project().get("prospects.heat.area_share.likely") == 0.1
    assert "Reference temperature (95 °C)" in text(enter(app, "Reference temperature (°C)", 95.0).error)
    assert "Reservoir thickness cannot be -50 m" in text(
        enter(app, "Reservoir thickness, low (m)", -50.0).error
    )
    assert not press(app, "Back to defaults").error and power_mw() == usual_mw


def test_prospects_go_to_the_classifier():
    app = press(open_page("prospects"), "Classify as reservoirs")
    assert app.title[0].value == "Reservoirs" and not app.error and not app.warning[1:]
    assert any("Prospect 3" in table.value.to_string() for table in app.dataframe)


def test_a_section_goes_to_the_rock_model():
    app = press(show(open_page("prospects"), "One prospect"), "Draw a section")
    assert app.title[0].value == "Rock model" and not app.error
    assert any("Prospect 1 at" in option for box in app.selectbox for option in box.options)
