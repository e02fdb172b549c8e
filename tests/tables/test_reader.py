import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as some

from core.errors import InputError
from core.tables import csv_text, read_table
from core.tables.numbers import parse_numbers

ROWS = [
    ["well", "depth (m)", "BHT (°C)"],
    ["007", "1250.5", "45.25"],
    ["Müller 2", "980", "38"],
    ["#3", "2100", "71.5"],
]


def text(separator=",", rows=ROWS, newline="\n"):
    return "".join(separator.join(row) + newline for row in rows)


def assert_is_the_clean_table(table):
    assert table.text(table.headers[0]).tolist() == ["007", "Müller 2", "#3"]
    assert table.numbers(table.headers[1]).values.tolist() == [1250.5, 980, 2100]
    assert table.numbers(table.headers[2]).values.tolist() == [45.25, 38, 71.5]


VARIANTS = {
    "clean": text().encode(),
    "tabs": text("\t").encode(),
    "semicolons and decimal commas": text(";").replace(".", ",").encode(),
    "German thousands": text(";")
    .replace(".", ",")
    .replace("1250", "1.250")
    .replace("2100", "2.100")
    .encode(),
    "English thousands": text().replace("1250.5", '"1,250.5"').replace("2100", '"2,100"').encode(),
    "spaced thousands": text(";").replace("1250", "1 250").replace("2100", "2\u00a0100").encode(),
    "spaces": text("   ").replace("Müller 2", '"Müller 2"').encode(),
    "padded": text(" , ").encode(),
    "Windows": text(newline="\r\n").encode("cp1252"),
    "old Mac line ends": text(newline="\r").encode(),
    "UTF-16": text("\t").encode("utf-16"),
    "byte order mark": text().encode("utf-8-sig"),
    "titles": ("Survey of wells, second edition\nYear,2020\n\n" + text()).encode(),
    "separator hint": ("sep=;\n" + text(";")).encode(),
    "comments and gaps": (
        "# from the survey\n" + text().replace("\nM", "\n\n,,\n# checked, twice\nM")
    ).encode(),
    "trailing separators": text(newline=",\n").encode(),
    "header repeated": text(rows=[*ROWS[:2], ROWS[0], *ROWS[2:]]).encode(),
    "no header": text(rows=ROWS[1:]).encode(),
}


@pytest.mark.parametrize("data", VARIANTS.values(), ids=VARIANTS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(data):
    assert_is_the_clean_table(read_table(data, "wells.csv"))


def test_a_row_of_units_is_kept_apart_from_the_data():
    table = read_table(
        text(rows=[["well", "depth", "BHT"], ["", "ft", "[degF]"], *ROWS[1:]]).encode(), "a.csv"
    )
    assert table.header_units == {"depth": "ft", "BHT": "degF"}
    assert_is_the_clean_table(table)


def test_rows_keep_their_line_numbers_and_a_long_row_is_not_trusted():
    table = read_table(b"Title\nwell,depth,t\nA,1,2\n\nB, Jr,3,4\nC,5\nD,7,8\nE,9,9\n", "a.csv")
    assert table.cells.index.tolist() == [3, 5, 6, 7, 8]
    assert table.overlong_lines == (5,)
    np.testing.assert_array_equal(table.numbers("t").values, [2, np.nan, np.nan, 8, 9])


def test_workbooks_give_the_sheet_with_the_numbers_or_the_one_chosen():
    cells = [ROWS[0], *([name, float(depth), float(heat)] for name, depth, heat in ROWS[1:])]
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    new.active.append(["Read me", "first"])
    new.active.append(["Version", 1.234])
    sheet, old_sheet = new.create_sheet("Data"), old.add_sheet("Data")
    for number, row in enumerate(cells):
        sheet.append(row)
        for column, cell in enumerate(row):
            old_sheet.write(number, column, cell)
    for book in (old, new):
        book.save(saved := io.BytesIO())
        assert_is_the_clean_table(read_table(saved.getvalue(), "a.xls"))
    assert read_table(saved.getvalue(), "a.xlsx", "Sheet").numbers("first").values.tolist() == [1.234]
    with pytest.raises(InputError, match="Sheet or Data"):
        read_table(saved.getvalue(), "a.xlsx", "Other")


def test_sentinels_are_missing_and_words_are_unreadable():
    parsed = parse_numbers(pd.Series(["-999.25", "-9999", "n/a", "", "hot", "−4.5", "1e3"], dtype="str"))
    np.testing.assert_array_equal(parsed.values, [np.nan] * 5 + [-4.5, 1000])
    assert parsed.unreadable.tolist() == [False] * 4 + [True, False, False]


def test_a_number_that_could_be_either_is_refused_by_line():
    with pytest.raises(InputError, match="Line 2 has 1,250"):
        read_table(b"well;depth\nA;1,250\nB;2,100\n", "a.csv").numbers("depth")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "table"),
        (b"well,depth\n", "no rows"),
        (b'w,a,b\nA,1,2\n"B,3,4\nC,5,6\nD,7,8\n', "quotation mark"),
        (b"PK\x03\x04broken", "damaged"),
        (b"1,2\n" * 2_001_000, "limit is 2,000,000"),
    ],
    ids=range(6),
)
def test_what_is_no_table_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "a.csv")


def test_formulas_are_inert_in_exports_and_come_back_as_they_were():
    names = ["=1+1", "@home", "+x", "-5", "<img src=x>"]
    exported = csv_text(pd.DataFrame({"well": names, "depth": [-1.5, 2, 3, 4, 5]}))
    assert exported.splitlines()[1:5] == ["'=1+1,-1.5", "'@home,2", "'+x,3", "-5,4"]
    assert read_table(exported.encode(), "a.csv").text("well").tolist() == names


@given(
    some.lists(some.tuples(*[some.integers(-90_000, 9_000_000)] * 2), min_size=2, max_size=12),
    some.sampled_from([(",", "."), (";", ","), ("\t", ","), ("\t", "."), (" ", "."), ("|", ".")]),
)
def test_any_numbers_survive_any_dialect(hundredths, dialect):
    separator, mark = dialect
    rows = [
        ["alpha", "beta"],
        *([f"{value / 100:.2f}".replace(".", mark) for value in row] for row in hundredths),
    ]
    table = read_table(text(separator, rows).encode(), "a.csv")
    np.testing.assert_allclose(table.numbers("beta").values, [row[1] / 100 for row in hundredths])


@given(some.one_of(some.binary(max_size=200), some.text('ab12.,;\t\n" #-', max_size=120).map(str.encode)))
def test_any_bytes_give_a_table_or_a_message(data):
    try:
        table = read_table(data, "a.csv")
        assert all(len(table.numbers(header).values) == len(table.cells) for header in table.headers)
    except InputError as problem:
        assert "\n" not in str(problem)


def test_statistics_at_the_foot_are_not_rows_but_a_state_and_a_firm_are():
    foot = [["Average", "1443.5", "51.6"], ["Std. dev.", "", "17.6"], ["Source: survey", "", ""]]
    table = read_table(text(rows=ROWS + foot).encode(), "a.csv")
    assert table.cells["well"].tolist() == ["007", "Müller 2", "#3", "Source: survey"]
    assert "Left out lines 5 and 6" in " ".join(table.notes)
    rows = [["by", "id", "depth"], ["SD", "1", "900"], ["SD", "2", "950"], ["Total", "Lacq 3", "990"]]
    assert len(read_table(text(rows=rows).encode(), "a.csv").cells) == 3
