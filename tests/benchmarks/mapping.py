"""Mapping through Python and the command, beside the kriging libraries."""

import importlib.util
import os
import tempfile
from pathlib import Path

import numpy as np

from core.temperature import make_model
from core.temperature.grid import MapGrid
from core.temperature.mapping import ModelChoice
from core.temperature.models import MAPPING_MODELS
from core.temperature.validation import compare_models
from core.wells.gather import gather
from core.wells.sources import Source
from core.wells.study import prepare
from core.wells.synthetic import SyntheticBasin
from tests.benchmarks.measure import REAL_DATA, report, time_command, timed

folder = Path(tempfile.mkdtemp(dir=os.environ.get("HOTROCK_HOME")))
path = REAL_DATA / "wells/cornell_data.csv"
if not path.exists():
    SyntheticBasin(wells=9000).readings.to_csv(path := folder / "basin.csv", index=False)
readings = gather([Source.of(path.name, path.read_bytes())]).readings
grid = MapGrid.around(readings)
cells = grid.places.assign(depth_m=3000.0)
size = f"{len(readings):,} readings, {len(cells):,} cells"
make_model().fit(readings[:200]).predict(cells[:10])  # imports are not timed, for any library

with timed(f"auto: fit and predict with intervals, {size}") as ours:
    make_model().fit(readings).predict(cells)
with timed("auto: the same for a volume of 26 depths", "little more than one depth"):
    make_model().fit(readings).columns(cells)(np.linspace(0, 5000, 26))

time_command("hotrock --help", "--help", target="0.3 s")
time_command(f"hotrock map to PNG, {len(readings):,} readings", "map", path, "-o", folder / "map.png")
time_command("hotrock map to GeoTIFF, model cached", "map", path, "-o", folder / "map.tif")
time_command("hotrock validate, seven models", "validate", path)
tenfold = SyntheticBasin(seed=5, wells=90_000, width_km=600).readings
tenfold.to_csv(folder / "tenfold.csv", index=False)
with timed("auto: fit and predict with intervals, 90,000 wells"):
    make_model().fit(tenfold).predict(MapGrid.around(tenfold).places.assign(depth_m=3000.0))
time_command("hotrock map to PNG, 90,000 wells", "map", folder / "tenfold.csv", "-o", folder / "map.png")
time_command("hotrock validate, seven models, 90,000 wells", "validate", folder / "tenfold.csv")
taken = []
for wells in (20_000, 200_000, 500_000):
    SyntheticBasin(seed=3, wells=wells, width_km=900).readings.to_csv(folder / "large.csv", index=False)
    taken.append(
        time_command(
            f"hotrock map, {wells:,} wells",
            "map",
            folder / "large.csv",
            "-o",
            folder / "map.tif",
            target="2 GB",
        )
    )
report("200,000 against 20,000", f"{taken[1].seconds / taken[0].seconds:.1f}×", "under 10×")

if importlib.util.find_spec("gpboost"):
    import gpboost
    import pykrige
    import verde

    # The peers krige what a straight geotherm leaves over, which is the least that users ask of them.
    wells_km, depth_km = (
        grid.plane.to_km(readings["longitude"], readings["latitude"]),
        readings["depth_m"].to_numpy() / 1000,
    )
    wells_km += np.random.default_rng(0).normal(0, 1e-3, wells_km.shape)  # they refuse shared positions
    temperature_c = readings["temperature_c"].to_numpy()
    residual_c = temperature_c - np.polyval(np.polyfit(depth_km, temperature_c, 1), depth_km)
    with timed("GPBoost, Vecchia with 20 neighbours") as peer:
        model = gpboost.GPModel(
            gp_coords=wells_km, cov_function="exponential", gp_approx="vecchia", num_neighbors=20
        )
        model.fit(temperature_c, np.column_stack([np.ones_like(depth_km), depth_km]))
        model.predict(
            gp_coords_pred=grid.points_km, X_pred=np.tile([1.0, 3.0], (len(cells), 1)), predict_var=True
        )
    report("auto against GPBoost", f"{ours.seconds / peer.seconds:.2f}×", "0.5×, aiming at 0.25×")
    with timed("PyKrige, 20 neighbours"):
        kriging = pykrige.OrdinaryKriging(*wells_km.T, residual_c, variogram_model="exponential")
        kriging.execute("points", *grid.points_km.T, backend="C", n_closest_points=20)
    with timed("Verde spline, without intervals"):
        verde.Spline(damping=1e-4).fit(tuple(wells_km.T), residual_c).predict(tuple(grid.points_km.T))

# Last, as the memory that it leaves would count against the peers.
os.environ["HOTROCK_HOME"] = str(folder / "python")  # nothing cached
for table in (path, folder / "tenfold.csv"):
    wells = prepare(gather([Source.of(table.name, table.read_bytes())]))
    with timed(f"compare_models, seven models, {len(wells.readings):,} readings"):
        compare_models(wells, [ModelChoice(name) for name in MAPPING_MODELS])
