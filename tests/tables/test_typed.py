import math

import pytest

from core.errors import InputError
from core.tables.numbers import typed_number


@pytest.mark.parametrize(
    ("text", "usual", "meant"),
    [
        ("2,5", 2000, 2.5),
        ("2,125", 2.5, 2.125),
        ("6,500", 2000, 6500),
        ("1,500", 0, 1.5),
        ("2.650", 2400, 2.65),
        (" 1 234,5 ", 1, 1234.5),
        ("1,234.5", 1, 1234.5),
    ],
)
def test_a_comma_is_read_as_suits_the_column(text, usual, meant):
    assert typed_number(text, "Depth", usual) == meant


def test_a_blank_is_a_gap_and_words_are_refused():
    assert all(math.isnan(typed_number(text, "Depth", 1)) for text in ("", None, "n/a"))
    for text in ("deep", "500 ft"):
        with pytest.raises(InputError, match=f"Depth must be a plain number, and is '{text}'"):
            typed_number(text, "Depth", 1)
