"""Schematic sections to start from. They follow the paper's descriptions, not any survey."""

import functools
from collections.abc import Iterable

import numpy as np

from .catalogue import typical_rocks
from .conditions import PAPER_CONDITIONS, PAPER_SIZE_M, Conditions
from .model import Section, Shape, Well

CRUST = Conditions(surface_c=10, base_heat_flow_mw_m2=60, start="linear")


def blank_section(name: str, width_m: float = 10_000, depth_m: float = 6_000) -> Section:
    return Section(name, width_m, depth_m, CRUST, typical_rocks(), "Sandstone")


def _shape(kind: str, name: str, rock: str, points_km: Iterable, **fault: float) -> Shape:
    points_m = tuple((float(round(1_000 * x)), float(round(1_000 * z))) for x, z in points_km)
    return Shape(kind, name, rock, points_m, **fault)


def _top(rock: str, depths_km: Iterable[float], width_km: float = 16) -> Shape:
    """A layer whose top passes evenly spaced depths."""
    depths_km = list(depths_km)
    points_km = zip(np.linspace(0, width_km, len(depths_km)), depths_km, strict=True)
    return _shape("layer", f"Top of {rock.lower()}", rock, points_km)


def _fault(name: str, rock: str, width_m: float, throw_m: float, *points_km: tuple[float, float]) -> Shape:
    return _shape("fault", name, rock, points_km, width_m=float(width_m), throw_m=float(throw_m))


def _papers(name: str, background: str, *shapes: Shape) -> Section:
    size_m, wells = float(PAPER_SIZE_M), (Well("Well 1", 8_000.0),)
    return Section(
        name, size_m, size_m, PAPER_CONDITIONS, typical_rocks(), background, shapes, wells, synthetic=True
    )


def _gonghe() -> Section:
    """Two cap rocks over a faulted granite reservoir and a hot floor."""
    channel = "Conductive channel"
    shapes = (
        _top("Mudstone", [0.4, 0.6, 0.7, 0.6, 0.5, 0.4], 20),
        _top("Granite", [1.4, 1.7, 1.5, 1.3, 1.6, 1.5], 20),
        _top("Granodiorite", [9.6, 9.0, 8.4, 8.3, 8.8, 9.5], 20),
        _fault("West fault", channel, 200, 500, (2, 0), (3.4, 10)),
        _fault("Fault at 6 km", channel, 150, 400, (5.6, 0), (6.6, 10.5)),
        _fault("Fault at 9 km", channel, 150, -500, (9.6, 0), (8.6, 10.5)),
        _fault("East fault", channel, 200, 600, (19, 0), (17.4, 10)),
    )
    conditions = Conditions(surface_c=6, base_heat_flow_mw_m2=75, start="linear")
    wells = (Well("Well 1", 7_600.0), Well("Well 2", 14_000.0))
    return Section(
        "Gonghe-style (schematic)",
        *(20_000.0, 12_000.0, conditions, typical_rocks(), "Loose sediment", shapes, wells),
        rows=120,
        columns=200,
        synthetic=True,
    )


@functools.cache
def presets() -> dict[str, Section]:
    wave = np.cos(np.linspace(0, 4 * np.pi, 25))
    folds = (("Sandstone", 2.6, 1.1), ("Shale", 5, 1.4), ("Dolomite", 7.6, 1.6), ("Basalt", 10.4, 1.6))
    strata = (("Sandstone", 1.5), ("Shale", 3.5), ("Limestone", 5.5), ("Quartzite", 8), ("Gneiss", 11.5))
    flat = [_top(rock, [depth_km] * 2) for rock, depth_km in strata]
    pluton = [(3.4, 16), (3.8, 12.6), (5, 10), (6.8, 8.6), (9.2, 8.5), (11, 9.8), (12.2, 12.4), (12.6, 16)]
    return {
        "gonghe": _gonghe(),
        "granite": _papers(
            "Granite under a cap rock",
            "Sandstone",
            _top("Mudstone", [1.6, 1.3, 1.2, 1.3, 1.6]),
            _top("Gneiss", [4.2, 3.9, 3.8, 3.9, 4.2]),
            _shape("body", "Pluton", "Granite", pluton),
            _fault("West channel", "Conductive channel", 450, 0, (6.2, 9.6), (4.6, 4.2)),
            _fault("East channel", "Conductive channel", 450, 0, (9.9, 9.6), (11.4, 4.2)),
        ),
        "folded": _papers(
            "Folded layers",
            "Mudstone",
            *(_top(rock, depth_km + height_km * wave) for rock, depth_km, height_km in folds),
            _top("Granite", 13.2 + 1.3 * wave),
        ),
        "horst": _papers(
            "Horst",
            "Mudstone",
            *flat,
            _fault("West fault", "Fault gouge", 120, 2_200, (6.4, 0), (2.4, 16)),
            _fault("East fault", "Fault gouge", 120, 2_200, (9.6, 0), (13.6, 16)),
        ),
        "flat": _papers("Flat layers", "Mudstone", *flat),
    }
