"""Every export of the prospects, for the page and the command alike."""

import io
import zipfile
from dataclasses import replace

import pandas as pd
import shapely

from ...progress import SILENT, Progress
from ...prospects.assessment import Assessment
from ...tables import csv_text, label_synthetic
from ...temperature.layers import LayerRequest, make_layer
from ..display import METRIC, UnitSystem
from ..maps.files import map_file
from ..maps.gis import base_features, geopackage_bytes
from ..maps.picture import MapPicture
from ..style import file_stem
from . import figures, tables, wording
from .settings import READINGS_FILE

_WELL_COLUMNS = ["well", "distance_km", "deepest_m", "depth_m", "temperature_c", "projected_c", "supports"]


def _labelled(table: pd.DataFrame, assessment: Assessment) -> pd.DataFrame:
    return label_synthetic(table, assessment.search.atlas.wells.synthetic)


def prospects_csv(assessment: Assessment) -> str:
    table = assessment.table()
    decimals = dict.fromkeys(table.select_dtypes(float), 3) | {"longitude": 5, "latitude": 5}
    sized = [name for name in decimals if "_pj_" in name or "_mw_" in name or name == "area_km2"]
    table[sized] = table[sized].map(lambda value: float(f"{value:.4g}"))
    return csv_text(
        _labelled(table.round({name: decimals[name] for name in decimals.keys() - sized}), assessment)
    )


def prospects_geopackage(assessment: Assessment) -> bytes:
    grid, table = assessment.search.atlas.grid, _labelled(assessment.table(), assessment)

    def points(rows: pd.DataFrame) -> tuple[pd.DataFrame, list[shapely.Geometry]]:
        return rows, list(shapely.points(grid.plane.to_km(rows["longitude"], rows["latitude"])))

    columns = ["longitude", "latitude", *_WELL_COLUMNS]
    inside = [each.prospect.wells[columns].assign(rank=each.rank) for each in assessment.ranked]
    sites = pd.DataFrame(
        [
            (letter, each.site.longitude, each.site.latitude, each.site.chance, each.worth)
            for letter, each in zip(wording.SUGGESTION_LETTERS, assessment.suggestions, strict=False)
        ],
        columns=["site", "longitude", "latitude", "chance", "worth"],
    )
    outlines_km = [
        shapely.multipolygons(shapely.get_parts(each.prospect.outline_km)) for each in assessment.ranked
    ]
    layers = {
        "prospects": (table, outlines_km),
        "peaks": points(table),
        "prospect_wells": points(pd.concat(inside) if inside else pd.DataFrame(columns=[*columns, "rank"])),
        "next_measurements": points(sites),
        **base_features(grid),
    }
    return geopackage_bytes(grid, layers, f"{figures.caption(assessment, METRIC)} {wording.PERMEABILITY}")


def prospect_map_file(assessment: Assessment, picture: MapPicture, kind: str) -> bytes | str:
    """A map's GeoPackage is that of the prospects, so that its outlines carry their ranks."""
    return prospects_geopackage(assessment) if kind == "gpkg" else map_file(picture, kind)


def maps_zip(assessment: Assessment, units: UnitSystem, progress: Progress = SILENT) -> bytes:
    """Each map as a picture and a GeoTIFF, with the prospects, the assumptions and the readings."""
    atlas = assessment.search.atlas
    pictures = [figures.prospect_map(assessment, units, name) for name in figures.MAP_LAYERS]
    pictures += [
        replace(
            pictures[0],
            layer=replace(make_layer(atlas, LayerRequest(name)), regions_km=pictures[0].layer.regions_km),
        )
        for name in ("gradient", "heat-flow")
    ]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, picture in enumerate(pictures):
            progress(number / (len(pictures) + 1), picture.title)
            archive.writestr(f"{file_stem(picture.title)}.png", map_file(picture, "png"))
            # A GeoTIFF is always metric, so its name must be.
            archive.writestr(
                f"{file_stem(replace(picture, units=METRIC).title)}.tif", map_file(picture, "tif")
            )
        archive.writestr(
            "where-to-measure-next.png", map_file(figures.suggestion_map(assessment, units), "png")
        )
        archive.writestr("prospects.gpkg", prospects_geopackage(assessment))
        archive.writestr("prospects.csv", prospects_csv(assessment))
        archive.writestr("assumptions.csv", csv_text(tables.assumption_table(assessment.assumptions, METRIC)))
        archive.writestr(READINGS_FILE, csv_text(_labelled(atlas.wells.export_table(), assessment)))
    return packed.getvalue()
