import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from tests.wells.files import PLACED, las, read

RUN = "BHT.F 212 :\nTDL.F 10020 :\nEKB.F 520 :\nEGL.F 500 :\nLMF. KB :"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_header_temperature_belongs_at_total_depth_not_where_the_pass_ends(encoding):
    row = read(las(PLACED + "\nCOMP. Forêt :", RUN, unit="F").encode(encoding)).readings.iloc[0]
    assert (row.well, row.kind, row.longitude) == ("007", "bht", -97.25)
    assert (row.depth_m, row.temperature_c) == pytest.approx((3048, 100))


@pytest.mark.parametrize("wrap", ["NO", "YES"])
def test_a_measured_curve_is_taken_and_thinned(wrap):
    rows = [(depth, 7, -999.25 if depth < 100 else 10 + 0.03 * depth) for depth in np.arange(0, 2000.5, 0.5)]
    readings = read(
        las(PLACED, RUN.replace("KB :", "GL :"), "GR.GAPI :\nTEMP.DEGC : temperature", rows, wrap)
    ).readings
    assert len(readings) == 40
    assert (readings["depth_m"].min(), readings["depth_m"].max()) == (100, 2000)
    np.testing.assert_allclose(readings["temperature_c"], 10 + 0.03 * readings["depth_m"])


@pytest.mark.parametrize(
    "curve", ["CTEM.DEGF :", "GTEM.DEGF :", "TEMP.DEGF : Computed temperature", "TT.DEGC : Tool temperature"]
)
def test_tool_and_computed_curves_are_not_measurements(curve):
    assert read(las(PLACED, RUN, curve)).readings["temperature_c"].tolist() == pytest.approx([100])


def test_version_1_2_puts_values_after_the_colon():
    text = las("WELL. WELL: Old 1\nLATI.DEG LATITUDE: 38 30' 0\" N\nLONG.DEG LONGITUDE: 112 45' 0\" W", RUN)
    row = read(text.replace("2.0 :", "1.2 :")).readings.iloc[0]
    assert (row.well, row.longitude, row.latitude) == ("Old 1", -112.75, 38.5)


@pytest.mark.parametrize(
    ("times", "hours"),
    [
        ("TCS.HRS 6 :", 6),
        ("TCS.HRS 1400 :", np.nan),
        ("TCS. 22 00 00 :\nTLAB. 0330 :", 5.5),
        ("TCS.HRS 0030 :", np.nan),
    ],
)
def test_a_clock_time_is_not_a_duration(times, hours):
    assert read(las(PLACED, f"{RUN}\n{times}")).readings["since_circulation_h"].iloc[0] == pytest.approx(
        hours, nan_ok=True
    )


def test_each_run_keeps_its_own_depth():
    readings = read(las(PLACED, "BHT1.DEGC 50 :\nBHT2.DEGC 90 :\nTDL1.M 1200 :\nTDL2.M 2600 :")).readings
    assert readings[["depth_m", "temperature_c"]].to_numpy().tolist() == [[1200, 50], [2600, 90]]


def test_one_bad_file_in_a_zip_does_not_stop_the_rest():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("logs/good.las", las(PLACED, RUN))
        archive.writestr("logs/cold.las", las(PLACED))
        archive.writestr("logs/cut.las", las(PLACED, "", "TEMP.DEGC :")[:-4] + "x y z")
        archive.writestr("logs/lost.las", las("WELL. Lost :", RUN))
        archive.writestr("__MACOSX/._good.las", b"\0")
    gathered = read(packed.getvalue())
    report = gathered.file_report().set_index("file")
    assert report["readings"].to_dict() == {"good.las": 1, "cold.las": 0, "cut.las": 0, "lost.las": 0}
    assert "no BHT or MRT" in report.loc["cold.las", "what was taken"]
    assert gathered.unplaced_wells() == ["Lost"]


def test_an_archive_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr("core.store.archives.MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.las", "0" * 2000)
    assert "unpacks to more than" in read(packed.getvalue()).parts[0].problem


@given(some.integers(0, 300), some.integers(0, 40), some.text("~.:AWCP019 -\n", max_size=12), some.booleans())
def test_any_damage_gives_readings_or_a_reason(start, length, junk, with_curve):
    text = las(PLACED, RUN, "TEMP.DEGC :" if with_curve else "GR.GAPI :")
    gathered = read(text[:start] + junk + text[start + length :])
    assert len(gathered.readings) or len(gathered.rejected) or gathered.parts[0].problem
