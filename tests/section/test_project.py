"""Sections, added rocks and report figures in a project."""

from dataclasses import replace

import pytest

from core.errors import InputError
from core.render.display import IMPERIAL, METRIC
from core.render.section.report import report_figures
from core.render.section.view import caption
from core.section.catalogue import edited_catalogue, with_added_rocks
from core.section.logs import Transect
from core.section.presets import blank_section, presets
from core.section.shelf import Shelf
from core.store.project import Project


@pytest.fixture
def shelf(tmp_path):
    return Shelf(Project(tmp_path))


def test_each_section_keeps_its_drawing_and_its_line(shelf):
    edited = replace(shelf.current(), shapes=shelf.current().shapes[:1])
    shelf.save(edited)
    line = Transect((10, 50), (10.1, 50), "Line")
    shelf.add(blank_section("Mine"), line)
    mine = shelf.current_id
    shelf.open("granite")
    assert (shelf.current(), shelf.transect(), shelf.drawn_along(line)) == (edited, None, mine)
    shelf.open(mine)
    assert Shelf(Project(shelf.project.folder)).transect() == line
    shelf.delete()
    assert "Mine" not in shelf.names().values()
    assert shelf.edited.keys() == {"granite"}


def test_a_bad_change_loses_nothing(shelf):
    shelf.add(blank_section("Mine"))
    with pytest.raises(InputError, match="width"):
        shelf.save(replace(shelf.current(), width_m=-1))
    assert shelf.current() == blank_section("Mine")


def test_a_stale_tab_cannot_overwrite_a_newer_drawing(shelf):
    stale = Shelf(Project(shelf.project.folder))
    shelf.save(newer := replace(shelf.current(), shapes=()))
    with pytest.raises(InputError, match="another tab"):
        stale.save(replace(stale.current(), name="Renamed"))
    assert Shelf(Project(shelf.project.folder)).current() == newer


def test_added_rocks_never_change_a_rock_in_use_and_stay_labelled():
    added = [
        {"name": "Core 7", "conductivity_w_mk": 2.2, "density_kg_m3": None, "synthetic": True},
        {"name": "Granite", "conductivity_w_mk": 3.5, "density_kg_m3": 2600, "synthetic": False},
    ]
    section = with_added_rocks(blank_section("Mine"), added)
    assert with_added_rocks(section, added) == section
    assert section.rock("Granite").conductivity_w_mk == 3.1
    assert section.rock("Granite (3.5 W/m·K)").density_kg_m3 == 2600
    assert "Synthetic" not in caption(section, METRIC)
    assert "Synthetic rock values: Core 7" in caption(replace(section, background="Core 7"), METRIC)


def test_shapes_follow_a_renamed_rock():
    section = edited_catalogue(presets()["flat"], {"Shale": {"name": "Clay"}, "Mudstone": {"name": "Marl"}})
    assert (section.background, section.shapes[1].rock) == ("Marl", "Clay")


def test_the_report_holds_only_the_users_work(shelf):
    assert report_figures(shelf.project, METRIC) == []
    shelf.save(replace(shelf.current(), rows=20, columns=20))
    figures = report_figures(shelf.project, IMPERIAL)
    assert len(figures) == 4
    assert all("Synthetic" in words and "1,472 °F" in words for _, words in figures)
    assert figures[0][0].axes[0].get_ylim() == pytest.approx((52.49, 0), abs=0.01)
