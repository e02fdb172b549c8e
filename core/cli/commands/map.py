"""Map temperature, or a layer made from it."""

import argparse

from ..files import output_kind, read_input, say, write_output
from ..well_options import add_map_options, add_well_options, load_wells, map_choices, report_wells


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_well_options(parser)
    add_map_options(parser)
    add = parser.add_argument
    add("--depth", type=float, default=3000.0, metavar="M", help="metres below the ground (default: 3000)")
    add(
        "--layer",
        default="temperature",
        metavar="L",
        help=(
            "temperature (default), interval-width, probability, isotherm-depth, "
            "gradient, regions, gradient-r2, heat-flow or horizon"
        ),
    )
    add(
        "--target",
        type=float,
        default=100.0,
        metavar="C",
        help="for probability and isotherm-depth (default: 100)",
    )
    add("--threshold", type=float, default=27.0, metavar="C/KM", help="for regions (default: 27)")
    add("--horizon", metavar="FILE.tif", help="for horizon: its depth below the ground in metres")
    add("--imperial", action="store_true", help="label pictures in °F and feet; options stay metric")
    add(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help=".png .pdf .svg .tif .gpkg .csv .html, or - for CSV",
    )


def run(arguments: argparse.Namespace) -> None:
    from ...render.display import IMPERIAL, METRIC
    from ...render.maps.files import MAP_KINDS, map_file
    from ...render.maps.picture import MapPicture
    from ...temperature.gis_inputs import sample_raster
    from ...temperature.layers import LayerRequest, layer_named, make_layer
    from ...temperature.mapping import map_temperatures

    kind = output_kind(
        arguments.output, MAP_KINDS, [*arguments.files, *filter(None, [arguments.horizon, arguments.outline])]
    )
    name, choices = layer_named(arguments.layer), map_choices(arguments)
    wells = load_wells(arguments)
    atlas = map_temperatures(wells, *choices)
    horizon_m = arguments.horizon and sample_raster(
        read_input(arguments.horizon), arguments.horizon, *atlas.grid.places.to_numpy().T
    )
    request = LayerRequest(name, arguments.depth, arguments.target, arguments.threshold, horizon_m)
    picture = MapPicture(
        make_layer(atlas, request), atlas.caption, IMPERIAL if arguments.imperial else METRIC, wells.synthetic
    )
    write_output(arguments.output, map_file(picture, kind, atlas, request))
    report_wells(wells)
    say(f"{picture.title}: {picture.layer.extrapolated.mean():.0%} of the map is deeper than nearby wells.")
    if caution := atlas.model.caution():
        say(caution)
