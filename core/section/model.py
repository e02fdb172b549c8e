"""A drawn section. x runs from its left edge and depth downward from the surface, both in metres."""

from dataclasses import dataclass

from .conditions import Conditions

KINDS = ("layer", "body", "fault")
Point = tuple[float, float]


@dataclass(frozen=True)
class Rock:
    name: str
    conductivity_w_mk: float
    density_kg_m3: float
    heat_capacity_j_kgk: float
    heat_production_uw_m3: float = 0.0
    colour: str = "#bdbdbd"
    synthetic: bool = False  # its values come from a synthetic example

    @property
    def label(self) -> str:
        return f"{self.name} (synthetic)" if self.synthetic else self.name


@dataclass(frozen=True)
class Shape:
    """A layer's points trace its top, a body's its outline, and a fault's its middle."""

    kind: str
    name: str
    rock: str
    points_m: tuple[Point, ...]
    width_m: float = 0.0
    throw_m: float = 0.0  # the hanging wall's drop; negative for a reverse fault

    @property
    def title(self) -> str:
        return f"{self.kind} '{self.name}'"


@dataclass(frozen=True)
class Well:
    name: str
    x_m: float


@dataclass(frozen=True)
class Section:
    """Each shape covers those before it, and a fault also shifts them."""

    name: str
    width_m: float
    depth_m: float
    conditions: Conditions
    rocks: tuple[Rock, ...]
    background: str  # the rock above the first layer
    shapes: tuple[Shape, ...] = ()
    wells: tuple[Well, ...] = ()
    rows: int = 160
    columns: int = 160
    synthetic: bool = False  # a schematic example, not a surveyed place

    def rock(self, name: str) -> Rock:
        return next(rock for rock in self.rocks if rock.name == name)

    @property
    def rocks_in_use(self) -> list[Rock]:
        names = {self.background, *(shape.rock for shape in self.shapes)}
        return [rock for rock in self.rocks if rock.name in names]

    @property
    def has_synthetic_parts(self) -> bool:
        return self.synthetic or any(rock.synthetic for rock in self.rocks_in_use)
