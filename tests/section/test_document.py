import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import ROOT
from core.errors import InputError
from core.section.document import read_section, section_json
from core.section.presets import presets
from core.section.solution import solve_drawing

VERSION_1 = (Path(__file__).parent / "fixtures" / "version-1.json").read_text()


def test_version_1_is_read():
    section = read_section(VERSION_1)
    assert (section.conditions.years, section.rows, section.shapes[1].throw_m) == (None, 160, 1000)
    # 60 from below, and 2 µW/m³ in 29.8 km² of granite, less 0.07 km² of fault zone, over 10 km.
    assert solve_drawing(section).surface_heat_flow_mw_m2.mean() == pytest.approx(65.946, abs=0.003)


def test_the_manual_shows_the_same_file():
    shown = re.search(r"```json\n(.*?)```", (ROOT / "docs" / "rock-model.md").read_text("utf-8"), re.DOTALL)
    assert read_section(shown[1]) == read_section(VERSION_1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_written_is_read_back(encoding):
    for example in presets().values():
        section = replace(example, name='Höhe [ 1, 2 ] "x"')
        assert read_section(section_json(section).encode(encoding)) == section


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "format version 2"),
        ("hotrock-section", "other", "not a Hotrock section"),
        ('"throw_m"', '"throw"', "unknown key 'throw'"),
        ('"depth_m": 5000,', "", "lacks depth_m"),
        ('"depth_m": 5000,', '"depth_m": 5000, "depth_m": 50,', "Two keys"),
        ('"depth_m": 5000,', '"depth_m": 5000', "line 7"),
        ("2650", "2.65", "density of rock 'Granite' is 2.65"),
        ("2650", "NaN", "density of rock 'Granite' is nan"),
        ("2650", '"2650"', "density of rock 'Granite' is '2650'"),
        ('"rock": "Granite"', '"rock": "Gabbro"', "layer 'Basement' is made of 'Gabbro'"),
        ('"name": "Granite"', '"name": "Shale"', "Two rocks are named 'Shale'"),
        ('"surface_c": 10', '"surface_c": 10, "base_c": 99', "either base_c or"),
        ("[[0, 1500], [10000, 1500]]", "[[0, 1500]]", "'Basement' needs at least 2 vertices"),
        ("[0, 1500]", "[0, 0, 1500]", "vertex of layer 'Basement'"),
        ("[0, 1500]", ",".join(["[0, 1500]"] * 10_001), "limit is 10,000"),
        ("[0, 1500]", ",".join(["[0, 0], [0, 5000]"] * 300), "section-widths of line"),
        ("#f0aca8", "url(x)", "colour of rock 'Granite'"),
        ('"x_m": 8000', '"x_m": 18000', "position of well 'Well 1'"),
        ('"version": 1', '"version": 1, "rows": 5000', "from 4 to 1,000"),
        ("Faulted", " " * 3_000_000, "over the 2 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(old, new, words):
    with pytest.raises(InputError, match=words):
        read_section(VERSION_1.replace(old, new))


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.floats(0, 9_000) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=250)
@given(st.data(), json_values)
def test_any_change_gives_temperatures_or_a_refusal(data, value):
    document = json.loads(VERSION_1) | {"rows": 6, "columns": 6}
    spots = list(places(document))
    node, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    node[key] = value
    with suppress(InputError):
        assert np.isfinite(solve_drawing(read_section(json.dumps(document))).temperature_c).all()


@given(st.binary(max_size=60) | st.just(b"[" * 100_000) | st.just(b"9" * 10_000))
def test_other_bytes_are_refused(data):
    with pytest.raises(InputError):
        read_section(data)
