"""Borders and coasts to draw under a map."""

import functools

import numpy as np
import shapely

from ..wells.geography import outlines


@functools.cache
def _all_borders() -> np.ndarray:
    """The United States is left to its states, whose finer lines would double its own."""
    table = outlines()
    return shapely.boundary(table["shape"][table["name"] != "United States of America"].to_numpy())


@functools.lru_cache(maxsize=16)
def border_paths(west: float, south: float, east: float, north: float) -> list[np.ndarray]:
    """(longitude, latitude) paths within a box, whose longitudes may run past ±180."""
    paths = []
    for shift in (-360, 0, 360):
        left, right = max(west - shift, -179.99), min(east - shift, 179.99)
        if left < right:
            clipped = shapely.get_parts(shapely.clip_by_rect(_all_borders(), left, south, right, north))
            simple = shapely.simplify(clipped, (east - west) / 8000)
            paths += [shapely.get_coordinates(line) + np.array([shift, 0]) for line in simple]
    return paths


def border_lines(west: float, south: float, east: float, north: float) -> tuple[np.ndarray, np.ndarray]:
    """The same as longitudes and latitudes, with NaN between paths."""
    return joined(border_paths(west, south, east, north))


def joined(paths: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    gap = np.full((1, 2), np.nan)
    points = np.concatenate([part for path in paths for part in (path, gap)] or [gap])
    return points[:, 0], points[:, 1]
