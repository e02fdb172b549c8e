"""The street or terrain map, by folium: one HTML file that fetches Leaflet and its tiles when opened."""

from typing import Any

import folium

from ..style import for_html
from .picture import REGION_COLOUR, MapPicture
from .web import image_uri, legend_html, paths_in_degrees, shown_wells, warp_of

BASEMAPS = {"street": "OpenStreetMap", "terrain": "OpenTopoMap"}
_OFFLINE = (
    '<p id="offline" hidden style="position:fixed;top:35%;width:100%;'
    'text-align:center;font:16px sans-serif;color:#888">'
    "This map needs the internet, which could not be reached. The plain map works without it.</p>"
    '<script>document.getElementById("offline").hidden = typeof L !== "undefined"</script>'
)


def _inert(text: str) -> str:
    """folium passes its page through a template engine, and its strings into scripts."""
    return text.translate({ord(sign): f"&#{ord(sign)};" for sign in "{}`\\"})


def leaflet_html(picture: MapPicture, basemap: str = "street") -> str:
    grid, plane = picture.grid, picture.grid.plane
    west, south, east, north = warp_of(grid).bounds
    corners = [[south, west], [north, east]]
    web_map = folium.Map(tiles=None, control_scale=True, prefer_canvas=True, zoom_snap=0.25)
    web_map.default_js = [link for link in web_map.default_js if link[0] == "leaflet"]
    web_map.default_css = [link for link in web_map.default_css if link[0] == "leaflet_css"]
    for name, provider in BASEMAPS.items():
        folium.TileLayer(provider, name=name.capitalize(), show=name == basemap).add_to(web_map)
    folium.raster_layers.ImageOverlay(
        image_uri(picture), corners, opacity=0.75, pixelated=False, name="Colours"
    ).add_to(web_map)

    def add(name: str, features: list[tuple[str, object, str]], **style: Any) -> None:
        collection = [
            {
                "type": "Feature",
                "geometry": {"type": kind, "coordinates": place},
                "properties": {"label": _inert(for_html(label))},
            }
            for kind, place, label in features
        ]
        if collection:
            tooltip = folium.GeoJsonTooltip(["label"], labels=False)
            folium.GeoJson(
                {"type": "FeatureCollection", "features": collection}, name=name, tooltip=tooltip, **style
            ).add_to(web_map)

    contours = [
        ("MultiLineString", paths_in_degrees(plane, [lines]), f"{level:,g} {picture.unit.symbol}")
        for level, lines in picture.contours_km
    ]
    add("Contours", list(contours), color="white", weight=1)
    regions = [
        ("MultiLineString", paths_in_degrees(plane, [area]), picture.units.area.text(area.area))
        for area in picture.layer.regions_km or ()
    ]
    add("Regions", list(regions), color=REGION_COLOUR, weight=2)
    wells = shown_wells(grid.wells, plane, picture.units)
    dot = folium.CircleMarker(radius=2, stroke=False, fill=True, fill_color="#111111", fill_opacity=0.6)
    add(
        "Wells",
        [("Point", [well.longitude, well.latitude], well.label) for well in wells.itertuples()],
        marker=dot,
    )
    folium.LayerControl().add_to(web_map)
    web_map.fit_bounds(corners)
    plate = (
        '<div style="position:fixed;z-index:1000;top:10px;left:55px;'
        "max-width:460px;padding:6px 10px;border-radius:4px;"
        'background:#ffffffe6;color:#222;font:13px sans-serif"><b '
        f'style="font-size:15px">{for_html(picture.title)}</b>'
        f"{legend_html(picture)}<small>{for_html(picture.caption)}</small></div>"
    )
    page = web_map.get_root()
    page.html.add_child(folium.Element(_inert(plate) + _OFFLINE))  # type: ignore[attr-defined]
    return page.render()
