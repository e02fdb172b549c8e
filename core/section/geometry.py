"""Shapes -> the region that each rock fills, after faulting and overlaps."""

import functools
from collections import defaultdict
from dataclasses import dataclass, field, replace

import numpy as np
import shapely
from shapely import Geometry
from shapely.affinity import translate

from ..errors import InputError
from .conditions import PAPER_CONDITIONS
from .model import Point, Section, Shape

MIN_DIP_DEGREES = 5  # on a flatter fault, any throw would mean a huge sideways slip
MAX_CROSSINGS = 200


@dataclass(frozen=True)
class Layout:
    regions: dict[str, Geometry]  # by rock; together they tile the section
    notes: list[str]  # repairs, each naming its shape
    refusals: list[str]  # shapes that are left out, and must be mended before solving


@dataclass(frozen=True)
class _Event:
    """One step in the section's history: older rock slips, if there is a throw, and then `area` is filled."""

    shape: Shape
    area: Geometry
    hanging_wall: Geometry = field(default_factory=shapely.Polygon)
    slip_m: Point = (0, 0)

    def displace(self, area: Geometry) -> Geometry:
        if not self.shape.throw_m:
            return area
        moved = translate(area, *self.slip_m) & self.hanging_wall
        return _polygons(_polygons(moved) | _polygons(area - self.hanging_wall))


def lay_out(section: Section) -> Layout:
    return _lay_out(replace(section, conditions=PAPER_CONDITIONS, wells=()))


@functools.lru_cache(maxsize=8)  # a large drawing takes seconds, and a new time or well leaves it as it is
def _lay_out(section: Section) -> Layout:
    frame = shapely.box(0, 0, section.width_m, section.depth_m)
    # Rock goes on beyond the frame, so that whatever a fault carries in from outside is there.
    slips_m = sum(abs(shape.throw_m) for shape in section.shapes) / np.sin(np.radians(MIN_DIP_DEGREES))
    farthest_m = max((np.abs(shape.points_m).max() for shape in section.shapes), default=0)
    reach_m = 2 * (section.width_m + section.depth_m + farthest_m + slips_m)
    events, notes, refusals = [], [], []
    for shape in section.shapes:
        try:
            notes += _remarks(shape, section)
            area = _fault_zone(shape, frame) if shape.kind == "fault" else _area(shape, reach_m)
            events.append(_Event(shape, area, *(_faulting(shape, reach_m) if shape.throw_m else ())))
        except InputError as refusal:
            refusals.append(str(refusal))
    areas: list[Geometry] = []
    for event in _restored(events):
        areas = [*(event.displace(area) for area in areas), event.area]
    uncovered, parts = frame, defaultdict(list)
    for shape, area in zip([event.shape for event in events[::-1]], areas[::-1], strict=True):
        visible, uncovered = _polygons(area & uncovered), _polygons(uncovered - area)
        parts[shape.rock].append(visible)
        if visible.area <= 1e-14 * frame.area and not shape.throw_m:
            notes.append(f"The {shape.title} has no effect: {_why_unseen(shape, area, frame)}.")
    parts[section.background].append(uncovered)
    regions = {rock.name: _polygons(shapely.union_all(parts[rock.name])) for rock in section.rocks}
    return Layout({name: region for name, region in regions.items() if region.area}, notes, refusals)


def _restored(events: list[_Event]) -> list[_Event]:
    """With each fault moved back by the slips to come, so that its middle ends where it was drawn."""
    restored: list[_Event] = []
    for event in reversed(events):
        if event.shape.kind == "fault":
            middle = shapely.LineString(event.shape.points_m).interpolate(0.5, normalized=True)
            for later in restored:
                if later.hanging_wall.contains(middle):
                    middle, area, wall = (
                        translate(part, *np.negative(later.slip_m))
                        for part in (middle, event.area, event.hanging_wall)
                    )
                    event = replace(event, area=area, hanging_wall=wall)
        restored.append(event)
    return restored[::-1]


def _why_unseen(shape: Shape, area: Geometry, frame: Geometry) -> str:
    if shape.kind == "fault" and not shape.width_m:
        return "it has neither a width nor a throw"
    return "later shapes cover it" if (area & frame).area else "it lies outside the section"


def _remarks(shape: Shape, section: Section) -> list[str]:
    points = np.array(shape.points_m)
    low, high, size = points.min(0), points.max(0), np.array([section.width_m, section.depth_m])
    if low[1] < 0 and high[1] <= 0:
        raise InputError(f"The {shape.title} lies above the surface; depths are positive downward.")
    if high[0] < 0 or low[0] > section.width_m:
        raise InputError(f"The {shape.title} lies beside the section; move it inside, or delete it.")
    if (high - low).max() < 1e-3:
        raise InputError(f"The {shape.title} has all its vertices in one place; move them apart.")
    notes = []
    if ((low < 0) | (high > size)).any() and low[1] < section.depth_m:
        notes.append(f"The {shape.title} runs past the edge of the section, and is cut there.")
    if (high - low <= size / 500).all():
        notes.append(f"The {shape.title} is only {(high - low).max():.3g} m across; check its units.")
    line = shapely.LineString([*points, points[0]] if shape.kind == "body" else points)
    if not line.is_simple:
        _check_tangle(shape, line)
        if shape.kind == "body":
            notes.append(f"The {shape.title} crosses itself; all that its outline encloses is filled.")
        else:
            raise InputError(f"The {shape.title} crosses itself; move a vertex to undo the loop.")
    return notes


def _check_tangle(shape: Shape, line: Geometry) -> None:
    """Repair takes time by the crossing, and a scribble has millions."""
    points = shapely.get_coordinates(shapely.remove_repeated_points(line))
    edges = shapely.linestrings(np.stack([points[:-1], points[1:]], 1))
    tree, crossings = shapely.STRtree(edges), 0
    for edge in edges:
        crossings += max(len(tree.query(edge, "intersects")) - 3, 0)  # it meets itself and its neighbours
        if crossings > 2 * MAX_CROSSINGS:
            raise InputError(f"The {shape.title} crosses itself over {MAX_CROSSINGS} times; draw it again.")


def _area(shape: Shape, reach_m: float) -> Geometry:
    points = np.array(shape.points_m)
    if shape.kind == "body":
        area = _polygons(shapely.make_valid(shapely.Polygon(points), method="structure"))
        if area.area < 1e-9:
            raise InputError(f"The {shape.title} encloses nothing; move a vertex off the line.")
        return area
    if points[0, 0] == points[-1, 0]:
        raise InputError(f"The {shape.title} ends above or below its start; draw it from side to side.")
    points = points if points[0, 0] < points[-1, 0] else points[::-1]
    left, right = (-reach_m, points[0, 1]), (reach_m, points[-1, 1])
    area = shapely.Polygon([left, *points, right, (reach_m, reach_m), (-reach_m, reach_m)])
    if not area.is_valid:
        raise InputError(f"The {shape.title} doubles back past its own end; carry it on to the edge.")
    return area


def _fault_zone(fault: Shape, frame: Geometry) -> Geometry:
    """It ends square at its tips, but one drawn to an edge meets that edge with its whole width."""
    points = shapely.get_coordinates(shapely.remove_repeated_points(shapely.LineString(fault.points_m)))
    for tip, inner in ((0, 1), (-1, -2)):
        if not shapely.contains_xy(frame, *points[tip]):
            outward = points[tip] - points[inner]
            points[tip] += 3 * fault.width_m * outward / np.hypot(*outward)
    line = shapely.LineString(points)
    return _polygons(line.buffer(fault.width_m / 2, cap_style="flat", join_style="mitre", mitre_limit=2))


def _faulting(fault: Shape, reach_m: float) -> tuple[Geometry, Point]:
    """The hanging wall, and its slip along the line between the fault's tips, which goes on beyond them."""
    points = np.array(fault.points_m)
    points = points if points[0, 1] <= points[-1, 1] else points[::-1]
    chord = points[-1] - points[0]
    if chord[1] <= np.sin(np.radians(MIN_DIP_DEGREES)) * np.hypot(*chord):
        raise InputError(
            f"The {fault.title} dips less than {MIN_DIP_DEGREES}° and so can have no throw; "
            "steepen it, or set its throw to 0."
        )
    down_dip = 3 * reach_m * chord / np.hypot(*chord)
    above = np.array([down_dip[1], -down_dip[0]]) * (1 if chord[0] >= 0 else -1)
    top, bottom = points[0] - down_dip, points[-1] + down_dip
    hanging_wall = shapely.Polygon([top, *points, bottom, bottom + above, top + above])
    if not hanging_wall.is_valid:
        raise InputError(f"The {fault.title} curls round its own tip; straighten it, or set its throw to 0.")
    return hanging_wall, (fault.throw_m * chord[0] / chord[1], fault.throw_m)


def _polygons(geometry: Geometry) -> Geometry:
    """Without the lines and points that are left where two areas only touch."""
    if geometry.geom_type in ("Polygon", "MultiPolygon"):
        return geometry
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon(list(parts[shapely.area(parts) > 0]))


def rings(region: Geometry) -> list[np.ndarray]:
    """Closed (vertices, 2) outlines, with holes wound against the rest."""
    polygons = shapely.get_parts(shapely.orient_polygons(region))
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons)]
