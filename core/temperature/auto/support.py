"""The observations that kriging leans on, and which of them each place uses.

A place uses its nearest observations one by one, and the country beyond them as averages over cells.
In a gap between oil fields, the nearest wells alone would all come from the edge of one field.
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

NODES_PER_BOREHOLE = 8
NEAR_COUNT = (20, 54)  # for single readings, and for logs
FAR_COUNT = 10
WANTED_CELLS = 300


@dataclass(frozen=True)
class Observations:
    """Depth and departure are in units of their typical sizes. Arrays may have any one shape."""

    x_km: np.ndarray
    y_km: np.ndarray
    depth: np.ndarray
    departure: np.ndarray
    radius2_km2: np.ndarray  # mean squared distance of an average's members from its centre
    per_member: np.ndarray  # 1 ÷ the number of boreholes averaged
    doubt: np.ndarray  # variance added to discount a suspect value

    @classmethod
    def single(cls, points_km: np.ndarray, depth: np.ndarray, departure: np.ndarray) -> "Observations":
        nil = np.zeros(len(depth))
        return cls(points_km[:, 0], points_km[:, 1], depth, departure, nil, nil + 1, nil)

    def __getitem__(self, index: Any) -> "Observations":
        return Observations(*(getattr(self, field.name)[index] for field in fields(self)))

    def joined(self, other: "Observations") -> "Observations":
        pairs = ((getattr(self, field.name), getattr(other, field.name)) for field in fields(self))
        return Observations(*(np.concatenate(pair, dtype=np.float32) for pair in pairs))

    @property
    def points_km(self) -> np.ndarray:
        return np.column_stack([self.x_km, self.y_km])


def coarse_cells(points_km: np.ndarray, extent_km: float) -> tuple[np.ndarray, float]:
    """Each point's square cell, and the cells' size: small enough that a few hundred are occupied."""
    wanted = min(max(WANTED_CELLS, len(points_km) / 30), len(points_km) / 4)
    size_km = extent_km / 8
    while True:
        cells, occupied = pd.factorize(np.floor(points_km / size_km) @ [1e7, 1])
        if len(occupied) >= wanted or size_km < 0.05:
            return cells, size_km
        size_km /= max(1.3, np.sqrt(wanted / len(occupied)))


def pool_by_depth(readings: Observations, boreholes: np.ndarray) -> tuple[Observations, np.ndarray]:
    """A few medians for each borehole, so that a dense log counts as one well. Also their boreholes."""
    table = pd.DataFrame(
        {"x": readings.x_km, "y": readings.y_km, "depth": readings.depth, "departure": readings.departure}
    )
    depths = table["depth"].groupby(boreholes)
    top, bottom = depths.transform("min"), depths.transform("max")
    node = np.round((table["depth"] - top) / np.maximum((bottom - top) / (NODES_PER_BOREHOLE - 1), 0.03))
    pooled = table.groupby(boreholes * NODES_PER_BOREHOLE + node.to_numpy(int)).median()
    nodes = Observations.single(
        pooled[["x", "y"]].to_numpy(), pooled["depth"].to_numpy(), pooled["departure"].to_numpy()
    )
    return nodes, pooled.index.to_numpy() // NODES_PER_BOREHOLE


class Support:
    def __init__(self, nodes: Observations, boreholes: np.ndarray, cell_of_borehole: np.ndarray) -> None:
        self.nodes, self.boreholes, self._cell_of_borehole = nodes, boreholes, cell_of_borehole
        count = len(boreholes)
        self.near_count = int(np.clip(7 * count / len(cell_of_borehole), *NEAR_COUNT))
        self.far_count = FAR_COUNT
        if count <= self.near_count + FAR_COUNT:
            self.near_count, self.far_count = count, 0
        averages, self._cell_of_average = self._average_cells()
        nil = np.zeros(1)
        nothing = Observations(nil, nil, nil, nil, nil, nil + 1, nil + 1e8)  # fills unused slots
        self.all = nodes.joined(averages).joined(nothing)
        self.nothing = len(self.all.depth) - 1
        self._near_tree, self._far_tree = cKDTree(nodes.points_km), cKDTree(averages.points_km)
        self.bottom = pd.Series(nodes.depth).groupby(boreholes).transform("max").to_numpy()

    def _average_cells(self) -> tuple[Observations, np.ndarray]:
        nodes, cell = self.nodes, self._cell_of_borehole[self.boreholes]
        depth_class = np.floor(np.log(nodes.depth + 0.3) / np.log(2.2)).astype(int) + 2
        group, keys = pd.factorize(cell * 64 + depth_class)
        trust = 1 / (1 + nodes.doubt)
        total = np.bincount(group, trust)

        def mean(values: np.ndarray) -> np.ndarray:
            return np.bincount(group, trust * values) / total

        x_km, y_km = mean(nodes.x_km), mean(nodes.y_km)
        radius2_km2 = mean((nodes.x_km - x_km[group]) ** 2 + (nodes.y_km - y_km[group]) ** 2)
        members = pd.Series(self.boreholes).groupby(group).nunique().to_numpy()
        doubt = np.maximum(1 / total - 1, 0)
        return Observations(
            x_km, y_km, mean(nodes.depth), mean(nodes.departure), radius2_km2, 1 / members, doubt
        ), keys // 64

    def around(self, points_km: np.ndarray) -> np.ndarray:
        """Indices into `all`, as [neighbour, place]: nodes by distance, then averages."""
        distance_km, near = self._near_tree.query(points_km, np.arange(1, self.near_count + 1))
        return np.hstack([near, self._beyond(points_km, distance_km[:, -1:], None)]).T

    def around_others(
        self,
        points_km: np.ndarray,
        boreholes: np.ndarray,
        shift_km: np.ndarray | None = None,
        near_only: int = 0,
    ) -> np.ndarray:
        """The same without each point's own borehole. `shift_km` takes those of a place that far away."""
        count = min(near_only or self.near_count, self.near_count)
        spare = NODES_PER_BOREHOLE + (0 if shift_km is None else 24)
        centres_km = points_km if shift_km is None else points_km + shift_km
        distance_km, near = self._near_tree.query(
            centres_km, np.arange(1, min(count + spare, self._near_tree.n) + 1)
        )
        barred = self.boreholes[near] == boreholes[:, None]
        if shift_km is not None:
            apart_km = np.linalg.norm(self._near_tree.data[near] - points_km[:, None], axis=2)
            barred |= apart_km < 0.5 * np.linalg.norm(shift_km, axis=1, keepdims=True)
        kept = np.argsort(barred, axis=1, kind="stable")[:, :count]
        near = np.take_along_axis(np.where(barred, self.nothing, near), kept, 1)
        if near_only:
            return near.T
        reach_km = np.take_along_axis(distance_km, kept, 1).max(axis=1, keepdims=True)
        return np.hstack([near, self._beyond(centres_km, reach_km, self._cell_of_borehole[boreholes])]).T

    def around_above(self, points_km: np.ndarray, floor: np.ndarray) -> np.ndarray:
        """As if no well, the point's own included, had been drilled below `floor`."""
        neighbours = self.around(points_km)
        return np.where(self.all.depth[neighbours] < floor, neighbours, self.nothing)

    def _beyond(self, points_km: np.ndarray, reach_km: np.ndarray, own_cell: np.ndarray | None) -> np.ndarray:
        """The nearest averages whose members are not already counted one by one."""
        if not self.far_count:
            return np.empty((len(points_km), 0), int)
        tried = min(self.far_count + self.near_count // 2 + 4, self._far_tree.n)
        distance_km, far = self._far_tree.query(points_km, np.arange(1, tried + 1))
        barred = distance_km < 1.001 * reach_km + 0.5 * np.sqrt(
            self.all.radius2_km2[far + len(self.boreholes)]
        )
        if own_cell is not None:
            barred |= self._cell_of_average[far] == own_cell[:, None]
        kept = np.argsort(barred, axis=1, kind="stable")[:, : self.far_count]
        return np.take_along_axis(np.where(barred, self.nothing, far + len(self.boreholes)), kept, 1)
