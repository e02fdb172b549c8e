"""The map for a report: title, colour bar, contours, wells, scale bar, north arrow, graticule and caption."""

from typing import Any

import numpy as np
import shapely
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from ...temperature.footprint import thinned
from ...wells.geography import LocalPlane
from ..borders import border_paths, joined
from ..charts import contour_levels, round_step
from ..display import Shown
from ..still import add_caption, add_colour_bar, colour_mapping
from ..style import for_matplotlib
from .picture import BLANK_GREY, EXTRAPOLATED, REGION_COLOUR, MapPicture

Box = tuple[float, float, float, float]  # west, south, east, north, in km
KEY_SHARE = 0.62  # of the map's width
_HALO = [patheffects.withStroke(linewidth=1.8, foreground="white")]
_BLANK = str(BLANK_GREY / 255)


def map_figure(picture: MapPicture) -> Figure:
    west, south, east, north = _frame_km(picture.grid.outline_km.bounds)
    shape = (north - south) / (east - west)
    figure = Figure(
        (8.6, 7.1 * shape + 1.45) if shape < 1 else (7.1 / shape + 1.5, 8.55), layout="constrained"
    )
    draw_map(figure.add_subplot(), picture)
    grid, distance = picture.grid, picture.units.distance
    contours = (
        f" Contours every {picture.contour_step:g} {picture.unit.symbol}." if picture.contours_km else ""
    )
    projection = (
        f"Lambert equal-area projection on WGS84, cells of {distance(grid.cell_km):.2g} {distance.symbol}."
    )
    return add_caption(figure, f"{picture.caption}{contours} Depths are below ground. {projection}")


def _frame_km(bounds: Box) -> Box:
    """With a margin, and never so narrow that the furniture does not fit."""
    west, south, east, north = bounds
    longest = max(east - west, north - south)
    half_x, half_y = (
        max(east - west, 0.6 * longest) / 2 + 0.05 * longest,
        max(north - south, 0.4 * longest) / 2 + 0.05 * longest,
    )
    x, y = (west + east) / 2, (south + north) / 2
    return x - half_x, y - half_y - 0.03 * longest, x + half_x, y + half_y


def _path(shapes: list[shapely.Geometry]) -> Path:
    polygons = [part for part in shapely.get_parts(np.array(shapes, object)) if part.area]
    rings = shapely.get_rings(shapely.orient_polygons(np.array(polygons, object)))
    return Path.make_compound_path(*(Path(shapely.get_coordinates(ring), closed=True) for ring in rings))


def _lines(shapes: list[shapely.Geometry]) -> tuple[np.ndarray, np.ndarray]:
    return joined([shapely.get_coordinates(line) for line in shapely.get_parts(np.array(shapes, object))])


def draw_map(axes: Axes, picture: MapPicture, around_km: Box | None = None, key_points: float = 7.5) -> None:
    """`around_km` zooms in on a part of the map."""
    grid, layer = picture.grid, picture.layer
    frame = _frame_km(around_km or grid.outline_km.bounds)
    outline = PathPatch(
        _path([grid.outline_km]), facecolor="none", edgecolor="#333333", linewidth=0.5, zorder=2
    )
    axes.add_artist(outline)  # add_patch would walk every vertex to find limits that are set below
    half = grid.cell_km / 2
    edges = (grid.x_km[0] - half, grid.x_km[-1] + half, grid.y_km[0] - half, grid.y_km[-1] + half)
    paint: dict[str, Any] = colour_mapping(picture.scale) | {
        "cmap": colormaps[picture.scale.name].with_extremes(bad=_BLANK)
    }
    axes.imshow(
        grid.padded(picture.values), origin="lower", extent=edges, interpolation="bilinear", **paint
    ).set_clip_path(outline)
    keys: list[Line2D | Patch] = [
        Line2D([], [], marker=".", color="#111111", linestyle="", markersize=4, label="Well")
    ]
    if deep_areas := grid.areas_above_km(layer.extrapolated, 0.5):
        hatching: dict[str, Any] = {"hatch": "////", "linewidth": 0, "hatch_linewidth": 0.35}
        axes.add_artist(PathPatch(_path(deep_areas), facecolor="none", edgecolor=(1, 1, 1, 0.55), **hatching))
        keys.append(Patch(facecolor="#b5365a", edgecolor="white", label=EXTRAPOLATED, **hatching))
    if picture.blank_label:
        keys.append(Patch(facecolor=_BLANK, label=picture.blank_label))
    wells_km = grid.well_tree.data
    wells_km = wells_km[np.all((wells_km > frame[:2]) & (wells_km < frame[2:]), axis=1)]
    wells_km = wells_km[thinned(wells_km, 15_000)]
    dot: dict[str, Any] = (
        {"s": 0.9 if len(wells_km) > 3000 else 2, "alpha": 0.65, "linewidths": 0}
        if len(wells_km)
        > 1200 * grid.outline_km.intersection(shapely.box(*frame)).area / shapely.box(*frame).area
        else {"s": 8, "edgecolors": "white", "linewidths": 0.3}
    )
    pale = picture.dark_at(wells_km) & ("edgecolors" not in dot)
    for chosen, colour in ((~pale, "#111111"), (pale, "#dddddd")):
        axes.scatter(*wells_km[chosen].T, color=colour, rasterized=len(wells_km) > 3000, **dot)
    axes.plot(*_lines([lines for _, lines in picture.contours_km]), color="white", linewidth=0.55, alpha=0.9)
    for text, spot in picture.contour_labels_km():
        axes.text(
            spot.x,
            spot.y,
            text,
            fontsize=6.5,
            ha="center",
            va="center",
            path_effects=_HALO,
            clip_on=True,
            zorder=5,
        )
    if (
        picture.veiled_below is not None
        and (rest := grid.outline_km.difference(shapely.union_all(layer.regions_km))).area
    ):
        axes.add_artist(PathPatch(_path([rest]), facecolor="white", alpha=0.55, linewidth=0))
    if layer.regions_km:
        axes.plot(
            *_lines([region.boundary for region in layer.regions_km]), color=REGION_COLOUR, linewidth=1.3
        )
        keys.append(Line2D([], [], color=REGION_COLOUR, label=picture.regions_name))
    if picture.line:
        axes.plot(*grid.plane.to_km(*np.transpose(picture.line)).T, color=REGION_COLOUR, linewidth=1.6)
    for marker, direction in zip(picture.markers, picture.label_directions(), strict=True):
        x, y = grid.plane.to_km(np.array(marker.longitude), np.array(marker.latitude))
        axes.plot(x, y, "o", color="white", markeredgecolor="black", markersize=3.5, zorder=6)
        label: dict[str, Any] = {"fontsize": 9, "fontweight": "bold", "path_effects": _HALO, "zorder": 6}
        axes.annotate(
            for_matplotlib(marker.label),
            (x, y),
            tuple(9 * direction),
            textcoords="offset points",
            ha="center",
            va="center_baseline",
            **label,
        )

    _draw_geography(axes, grid.plane, frame)
    _draw_scale_and_north(axes, grid.plane, frame, picture.units.distance)
    axes.set(xlim=frame[::2], ylim=frame[1::2], aspect="equal", facecolor="#f7f7f5")
    axes.set_title(for_matplotlib(picture.title), loc="left", fontsize=12.5, fontweight="bold", wrap=True)
    add_colour_bar(axes, picture.scale)
    _draw_key(axes, keys, key_points)


def _draw_key(axes: Axes, keys: list[Any], points: float) -> None:
    """In as few rows as leave room for the scale bar."""
    look: dict[str, Any] = {"fontsize": points, "framealpha": 0.9, "columnspacing": 1, "handletextpad": 0.4}
    room_px = KEY_SHARE * axes.get_position().width * axes.figure.bbox.width
    for columns in range(min(len(keys), 3), 0, -1):
        key = axes.legend(handles=keys, loc="lower right", ncols=columns, **look)
        if key.get_window_extent().width <= room_px:
            break


def _draw_geography(axes: Axes, plane: LocalPlane, frame: Box) -> None:
    """Borders, and a graticule labelled where it meets the left and bottom edges."""
    west, south, east, north = plane.shape_to_degrees(
        shapely.box(*frame).segmentize((frame[2] - frame[0]) / 20)
    ).bounds
    borders_km = joined([plane.to_km(*path.T) for path in border_paths(west, south, east, north)])
    axes.plot(*borders_km, color="#555555", linewidth=0.7, zorder=3)
    for axis, (low, high), letters in ((0, (west, east), "EW"), (1, (south, north), "NS")):
        ticks = {}
        for degrees in contour_levels(np.array([low, high]), round_step(high - low, 5)):
            ends = [[degrees, south], [degrees, north]] if axis == 0 else [[west, degrees], [east, degrees]]
            line_km = plane.to_km(*np.linspace(ends[0], ends[1], 40).T)
            axes.plot(*line_km.T, color="#888888", linewidth=0.35, linestyle=(0, (4, 3)), zorder=3)
            crossing_km = np.interp(frame[1 - axis], line_km[:, 1 - axis], line_km[:, axis])
            degrees = round((degrees + 180) % 360 - 180, 6)
            if frame[axis] < crossing_km < frame[axis + 2]:
                ticks[crossing_km] = (
                    f"{abs(degrees):.8g}°{letters[int(degrees < 0)] if degrees % 180 else ''}"
                )
        (axes.yaxis if axis else axes.xaxis).set_ticks(list(ticks), list(ticks.values()), fontsize=8)


def _draw_scale_and_north(axes: Axes, plane: LocalPlane, frame: Box, distance: Shown) -> None:
    west, south, east, north = frame
    size_km = max(east - west, north - south)
    length = round_step(distance(east - west), 6)
    left, level = west + 0.03 * size_km, south + 0.022 * size_km
    for half, colour in enumerate(("black", "white")):
        half_km = distance.to_metric(length / 2)
        axes.fill_between(
            left + half_km * np.array([half, half + 1]),
            level,
            level + 0.007 * size_km,
            facecolor=colour,
            edgecolor="black",
            linewidth=0.6,
            zorder=6,
        )
    for share, text in ((0, "0"), (1, f"{length:g} {distance.symbol}")):
        axes.text(
            left + share * distance.to_metric(length),
            level + 0.012 * size_km,
            text,
            fontsize=7.5,
            ha="center",
            path_effects=_HALO,
            zorder=6,
        )
    tip = np.array([west + 0.035 * size_km, north - 0.02 * size_km])
    longitude, latitude = plane.to_degrees(tip)
    southward = plane.to_km(longitude, latitude - 0.01) - tip  # true north leans away from the map's middle
    tail = tip + 0.06 * size_km * southward / np.linalg.norm(southward)
    arrow = {
        "facecolor": "black",
        "edgecolor": "white",
        "linewidth": 0.3,
        "width": 2,
        "headwidth": 8,
        "headlength": 10,
    }
    axes.annotate(
        "N",
        tuple(tip),
        tuple(tail),
        arrowprops=arrow,
        ha="center",
        va="center",
        fontweight="bold",
        path_effects=_HALO,
        zorder=6,
    )
