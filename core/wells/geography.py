"""Positions on the Earth: distances in kilometres, never degrees, and the land that they lie in."""

import functools
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyproj
import shapely
from numpy.typing import ArrayLike

from .. import ASSETS

EARTH_RADIUS_KM = 6371.0088


def earth_points_km(longitude: np.ndarray, latitude: np.ndarray) -> np.ndarray:
    """Points on a sphere. Straight lines between them serve as distances, across 180° too."""
    east, north = np.radians(np.asarray(longitude, float)), np.radians(np.asarray(latitude, float))
    axes = (np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north))
    return EARTH_RADIUS_KM * np.stack(axes, axis=-1)


def centre_of(longitude: np.ndarray, latitude: np.ndarray) -> tuple[float, float]:
    points = earth_points_km(longitude, latitude)
    x, y, z = (points.min(axis=0) + points.max(axis=0)) / 2
    return float(np.degrees(np.arctan2(y, x))), float(np.degrees(np.arctan2(z, np.hypot(x, y))))


def longitude_near(longitude: np.ndarray, centre: float) -> np.ndarray:
    """The same meridians, within 180° of `centre`, so that a field across 180° stays in one piece."""
    longitude = np.asarray(longitude, float)
    return longitude - 360 * np.round((longitude - centre) / 360)


def site_numbers(longitude: np.ndarray, latitude: np.ndarray) -> np.ndarray:
    """0, 1, 2... for each distinct position, to about a metre, in order of appearance."""
    east, north = (np.round(np.asarray(axis, float) * 1e5).astype(np.int64) for axis in (longitude, latitude))
    return pd.factorize(east * 2**26 + north)[0]


@dataclass(frozen=True)
class LocalPlane:
    """An equal-area projection centred on a field, with north up at its centre."""

    longitude: float
    latitude: float

    @classmethod
    def around(cls, longitude: np.ndarray, latitude: np.ndarray) -> "LocalPlane":
        return cls(*(round(angle, 2) for angle in centre_of(longitude, latitude)))

    @property
    def crs(self) -> str:
        return f"+proj=laea +lon_0={self.longitude} +lat_0={self.latitude} +datum=WGS84 +units=m"

    def to_km(self, longitude: ArrayLike, latitude: ArrayLike) -> np.ndarray:
        metres = _projection(self.crs)(np.asarray(longitude, float), np.asarray(latitude, float))
        return np.stack(metres, axis=-1) / 1000

    def to_degrees(self, points_km: np.ndarray, continuous: bool = False) -> np.ndarray:
        """Longitude and latitude in the last axis. `continuous` lets longitudes run past ±180."""
        longitude, latitude = _projection(self.crs)(
            points_km[..., 0] * 1000, points_km[..., 1] * 1000, inverse=True
        )
        return np.stack(
            [longitude_near(longitude, self.longitude) if continuous else longitude, latitude], axis=-1
        )

    def shape_to_km(self, shape: shapely.Geometry) -> shapely.Geometry:
        return shapely.transform(shapely.segmentize(shape, 0.1), lambda points: self.to_km(*points.T))

    def shape_to_degrees(self, shape: shapely.Geometry) -> shapely.Geometry:
        return shapely.transform(shape, lambda points: self.to_degrees(points, continuous=True))


@functools.lru_cache(maxsize=16)
def _projection(crs: str) -> pyproj.Proj:
    return pyproj.Proj(crs)


@functools.cache
def outlines() -> pd.DataFrame:
    """Countries, then US states: `name`, `layer` and `shape`."""
    table = pd.read_parquet(ASSETS / "outlines.parquet")
    return table.assign(shape=shapely.from_wkb(table.pop("wkb")))


def land_at(longitude: float, latitude: float) -> str:
    """'Texas, United States of America', or '' at sea."""
    table = outlines()
    return ", ".join(
        table["name"][shapely.intersects_xy(table["shape"].to_numpy(), longitude, latitude)][::-1]
    )


def on_land(longitude: np.ndarray, latitude: np.ndarray) -> np.ndarray:
    inside = shapely.STRtree(shapely.points(longitude, latitude)).query(outlines()["shape"], "intersects")[1]
    return np.isin(np.arange(len(longitude)), inside)
