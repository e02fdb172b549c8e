"""Regions -> grid, by exact areas, so that a fault thinner than a cell counts for what it is.

Rocks that share a cell form a laminate: they conduct by their arithmetic mean along the contact and
by their harmonic mean across it.
"""

from dataclasses import dataclass

import numpy as np

from .geometry import Layout, rings
from .medium import Medium
from .model import Section


@dataclass(frozen=True)
class Cells:
    """Each cell's average rock."""

    conductivity_w_mk: np.ndarray  # the geometric mean of its values along and across the contacts
    density_kg_m3: np.ndarray
    heat_capacity_j_kgk: np.ndarray
    heat_production_uw_m3: np.ndarray


def to_grid(section: Section, layout: Layout) -> tuple[Medium, Cells]:
    # Quarter cells add up both to cells and to the boxes between cell centres.
    quarters = _quarter_cells(section, layout)
    conductivity, resistivity, density, storage, production = _pooled(_pooled(quarters[:5], 1), 2)
    laminate = np.pad(quarters[[0, 1, 5, 6, 7]], ((0, 0), (1, 1), (1, 1)), "edge")
    tall, wide = _pooled(laminate, 1), _pooled(laminate, 2)
    across, oblique, down = _tensor(_pooled(tall, 2))
    dipping = np.abs(oblique) > 1e-9
    # Where a contact dips, both halves of the box between four centres take the whole box's tensor,
    # which keeps the matrix positive definite. Elsewhere each half keeps its own, which is sharper.
    across = np.where(dipping.repeat(2, 0), across.repeat(2, 0), _tensor(wide)[0])
    down = np.where(dipping.repeat(2, 1), down.repeat(2, 1), _tensor(tall)[2])
    medium = Medium(
        section.width_m,
        section.depth_m,
        across=_pooled(across[1:-1, 1:-1], 0),
        down=_pooled(down[:, 1:-1], 1),
        oblique=(oblique * dipping)[1:-1, 1:-1],
        storage_j_m3k=storage,
        production_w_m3=1e-6 * production.round(9),
    )
    return medium, Cells(np.sqrt(conductivity / resistivity), density, storage / density, production.round(9))


def _pooled(values: np.ndarray, axis: int) -> np.ndarray:
    """The means of neighbouring pairs along an axis."""
    before = (slice(None),) * axis
    return (values[*before, 0::2] + values[*before, 1::2]) / 2


def _tensor(laminate: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """k_xx, k_xz and k_zz of k = arithmetic · I − (arithmetic − harmonic) · n nᵀ."""
    arithmetic, resistivity, normal_xx, normal_xz, normal_zz = laminate
    loss = np.maximum(arithmetic - 1 / resistivity, 0) / (normal_xx + normal_zz + 1e-100)
    return arithmetic - loss * normal_xx, -loss * normal_xz, arithmetic - loss * normal_zz


def _quarter_cells(section: Section, layout: Layout) -> np.ndarray:
    """Means of k, 1/k, ρ, ρc and A, then the sums of length × n nᵀ over the contacts."""
    rows, columns = 2 * section.rows, 2 * section.columns
    size_m = np.array([section.width_m / columns, section.depth_m / rows])
    edges, values = [], []
    for name, region in layout.regions.items():
        rock = section.rock(name)
        storage = rock.density_kg_m3 * rock.heat_capacity_j_kgk
        k = rock.conductivity_w_mk
        for ring in rings(region):
            edges.append(np.stack([ring[:-1], ring[1:]], 1) / size_m)
            values += [(k, 1 / k, rock.density_kg_m3, storage, rock.heat_production_uw_m3)] * (len(ring) - 1)
    edge, middle, step = _cut_at_grid_lines(np.concatenate(edges))
    column, row = np.clip(middle.astype(int), 0, [columns - 1, rows - 1]).T
    place, share_left = row * (columns + 1) + column, middle[:, 0] - column

    def summed(places: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.bincount(places, weights, rows * (columns + 1)).reshape(rows, -1)[:, :-1]

    # Green's theorem: a piece of outline adds its height to everything on its right.
    both, heights = np.r_[place, place + 1], -np.r_[step[:, 1] * (1 - share_left), step[:, 1] * share_left]
    means = [summed(both, heights * np.tile(each, 2)).cumsum(1) for each in np.array(values)[edge].T]
    inside = ((middle > 1e-9) & (middle < np.array([columns, rows]) - 1e-9)).all(1)
    along_x, along_z = (step * size_m).T
    weight = inside / (np.hypot(along_x, along_z) + 1e-100)
    normals = [summed(place, weight * each) for each in (along_z**2, -along_x * along_z, along_x**2)]
    return np.array(means + normals)


def _cut_at_grid_lines(edges: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(edges, 2 ends, 2) in grid units -> each piece's edge number, middle, and step from start to end."""
    numbers = np.arange(len(edges))
    start, span = edges[:, 0], edges[:, 1] - edges[:, 0]
    owners, shares = [numbers, numbers], [np.zeros(len(edges)), np.ones(len(edges))]
    for axis in (0, 1):
        first = np.floor(edges[..., axis].min(1)) + 1
        counts = np.maximum(np.ceil(edges[..., axis].max(1)) - first, 0).astype(int)
        owner = numbers.repeat(counts)
        line = first[owner] + np.arange(len(owner)) - (counts.cumsum() - counts)[owner]
        owners.append(owner)
        shares.append((line - start[owner, axis]) / span[owner, axis])
    owner, share = np.concatenate(owners), np.concatenate(shares)
    order = np.lexsort((share, owner))
    owner, share = owner[order], share[order, None]
    piece = np.flatnonzero(owner[1:] == owner[:-1])
    edge = owner[piece]
    middle = start[edge] + span[edge] * (share[piece] + share[piece + 1]) / 2
    return edge, middle, span[edge] * (share[piece + 1] - share[piece])
