"""Every export of a map, for the page and the command alike."""

from dataclasses import replace

from ...tables import csv_text, label_synthetic
from ...temperature.layers import LayerRequest, make_layer
from ...temperature.mapping import TemperatureMap
from .gis import geotiff_bytes, layer_geopackage
from .picture import MapPicture

MAP_KINDS = ("png", "pdf", "svg", "tif", "gpkg", "csv", "html")


def map_file(
    picture: MapPicture, kind: str, atlas: TemperatureMap | None = None, request: LayerRequest | None = None
) -> bytes | str:
    """With the `atlas` and `request`, a GeoPackage of any layer also holds the gradient regions."""
    picture = replace(picture, limits=None)  # a still has one depth, so its colours span that depth
    match kind:
        case "tif":
            return geotiff_bytes(picture)
        case "gpkg" if atlas and request:
            return layer_geopackage(picture, make_layer(atlas, replace(request, name="regions")))
        case "gpkg":
            return layer_geopackage(picture, picture.layer)
        case "csv":
            table = picture.layer.table()
            return csv_text(label_synthetic(table, picture.synthetic))
        case "html":
            from .leaflet import leaflet_html

            return leaflet_html(picture)
    from ..still import image_bytes
    from .print_map import map_figure

    return image_bytes(map_figure(picture), kind)
