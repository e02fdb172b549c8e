"""Files as a user would bring them."""

import numpy as np
import rasterio

from core.temperature.shallow.example import PLANE, elevation_m


def terrain_tiff(scale=1.0):
    longitude, latitude = np.meshgrid(1.705 + 0.01 * np.arange(150), 42.595 - 0.01 * np.arange(120))
    heights = scale * elevation_m(PLANE.to_km(longitude.ravel(), latitude.ravel())).reshape(120, 150)
    layout = {
        "crs": "EPSG:4326",
        "transform": rasterio.Affine(0.01, 0, 1.7, 0, -0.01, 42.6),
        "dtype": "float32",
    }
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", 150, 120, 1, **layout) as raster:
            raster.write(heights, 1)
        return file.read()
