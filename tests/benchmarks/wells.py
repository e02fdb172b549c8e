"""Reading and screening large tables and many logs."""

import io
import os
import tempfile
from pathlib import Path

import lasio
import numpy as np

from core.tables import csv_text
from core.wells.gather import gather
from core.wells.sources import SourceOptions, sources_in
from core.wells.study import prepare
from core.wells.synthetic import SyntheticBasin
from tests.benchmarks.measure import report, time_command, timed
from tests.wells.files import PLACED, las

LOGS = 200


def read(paths):
    return prepare(gather(sources_in(((path.name, path.read_bytes()) for path in paths), SourceOptions())))


folder = Path(tempfile.mkdtemp(dir=os.environ.get("HOTROCK_HOME")))
for rows in (50_000, 500_000):
    (path := folder / "wells.csv").write_text(
        csv_text(SyntheticBasin(wells=rows, logs=0, width_km=900).readings)
    )
    with timed(f"Python: {rows:,} rows read and screened", "10 s, 1.5 GB for 500,000"):
        assert len(read([path]).readings) == rows
    time_command(f"hotrock wells, {rows:,} rows", "wells", path, "-o", folder / "out.csv")

depth_m = np.arange(0, 2100, 0.1524)
curves = "\n".join(["TEMP.DEGC : temperature", *(f"C{number}.OHMM :" for number in range(18))])
values = np.column_stack(
    [depth_m, 10 + 0.03 * depth_m, np.random.default_rng(0).uniform(0, 99, (len(depth_m), 18))]
)
np.savetxt(block := io.StringIO(), values, "%10.4f")
header = las(PLACED, "EKB.M 6 :", curves).partition("~A")[0]
paths = [folder / f"{number}.las" for number in range(LOGS)]
for path in paths:
    path.write_text(f"{header.replace('007', path.stem)}~A\n{block.getvalue()}")
with timed(
    f"Python: {LOGS} LAS files of {path.stat().st_size / 1e6:.1f} MB, each with a temperature curve"
) as ours:
    assert read(paths).readings["well"].nunique() == LOGS
with timed("lasio.read on each") as peer:
    for path in paths:
        lasio.read(path)
report("against lasio", f"{ours.seconds / peer.seconds:.2f}×", "0.5×")
