"""Rebuilds outlines.parquet: `npm install world-atlas us-atlas`, then pass the node_modules folder.

Countries are Natural Earth 1:50m and states are US Census 1:10m; both are in the public domain.
"""

import sys
from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import shapely


def repaired(shape: shapely.Geometry) -> shapely.Geometry:
    """Rings that cross the antimeridian, as Russia's and Fiji's do, are cut there."""
    pieces = []
    for polygon in shapely.get_parts(shape):
        ring = shapely.get_coordinates(polygon.exterior)
        if np.abs(np.diff(ring[:, 0])).max() < 180:
            pieces.append(shapely.make_valid(polygon))
            continue
        ring[:, 0] = np.unwrap(ring[:, 0], period=360)
        if abs(ring[0, 0] - ring[-1, 0]) > 180:  # around the pole, so Antarctica is added below
            continue
        whole = shapely.make_valid(shapely.Polygon(ring))
        for shift in (-360, 0, 360):
            moved = shapely.transform(whole, lambda points, shift=shift: points + np.array([shift, 0]))
            pieces.append(moved.intersection(shapely.box(-180, -90, 180, 90)))
    return shapely.union_all(pieces)


def antarctica(shape: shapely.Geometry) -> shapely.Geometry:
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(shape))]
    coast = max(rings, key=len)[:-1]
    coast = np.roll(coast, -np.abs(np.diff(coast[:, 0], prepend=coast[-1, 0])).argmax(), axis=0)
    mainland = shapely.Polygon([*coast, (coast[-1, 0], -90), (coast[0, 0], -90)])
    return shapely.union(shapely.make_valid(mainland), repaired(shape))


modules = Path(sys.argv[1])
rows = []
for file, layer in (("world-atlas/countries-50m.json", "countries"), ("us-atlas/states-10m.json", "states")):
    for area in geopandas.read_file(modules / file, layer=layer).itertuples():
        shape = (antarctica if area.name == "Antarctica" else repaired)(area.geometry)
        shape = shapely.set_precision(shape.buffer(0), 2**-10)
        rows.append({"name": area.name, "layer": layer, "wkb": shape.wkb})
pd.DataFrame(rows).to_parquet(Path(__file__).with_name("outlines.parquet"), compression="brotli")
