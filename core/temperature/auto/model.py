from dataclasses import asdict, fields, replace

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

from ...learning.intervals import conformal_quantile
from ...progress import SILENT, Progress
from ...store.cache import Arrays
from ...threads import parallel_map
from ...wells.screening import MAD_TO_SIGMA, surface_temperatures_c
from ...wells.strata import ByDepth
from ..base import Columns, Profiles, TemperatureModel, Training, depth_table_m
from .covariance import Covariance, horizontal_ranges_km, size_at
from .kriging import Batch, batch_slices
from .support import NODES_PER_BOREHOLE, Observations, Support, coarse_cells, pool_by_depth
from .trend import Trend, fit_trend
from .tuning import STARTING_WEIGHTS, tune

TRIAL_ELEMENTS = 1_450_000  # trials × neighbours², which is what tuning costs
CALIBRATION_READINGS = 2000
WRONG_VALUE_SPREADS = 4.5
DEEP_GRADIENT_DOUBT = 0.3  # 90% margin on the gradient below the data, as a share of it
LEAST_WARMING_SHARE = 0.2  # of the regional gradient, below the wells of a place
# Depths below a place's wells at which warming is enforced, in typical well depths.
LADDER = np.array([0, 0.15, 0.35, 0.6, 1.0, 1.6, 2.6, 5.0, 12.0, 60.0])


class AutoModel(TemperatureModel):
    def _learn(self, training: Training, progress: Progress) -> Arrays:
        boreholes, readings = training.boreholes, training.readings
        counts = np.bincount(boreholes)
        wells_km = np.column_stack([np.bincount(boreholes, axis) / counts for axis in training.points_km.T])
        extent_km = float(np.hypot(*np.ptp(np.quantile(wells_km, [0.01, 0.99], axis=0), axis=0))) + 1e-3
        spacing_km = float(
            np.median(cKDTree(wells_km).query(wells_km[:: len(counts) // 2000 + 1], 2)[0][:, 1])
        )
        cells, cell_km = coarse_cells(wells_km, extent_km)

        # A crowded field or a dense log says little more about the region than a few wells do.
        weight = (np.minimum(counts, 3) / counts / np.sqrt(np.bincount(cells)[cells]))[boreholes]
        scales, departure_c = self._fit_trend(training, weight * min(1, 1000 / weight.sum()))
        depth = readings["depth_m"].to_numpy() / 1000
        depth_unit_km = max(float(pd.Series(depth).groupby(boreholes).max().median()), 0.02)
        depth = depth / depth_unit_km
        departure_unit_c = MAD_TO_SIGMA * np.median(np.abs(departure_c) / size_at(depth)) + 0.05
        departure_unit_c = max(departure_unit_c, float(np.quantile(np.abs(departure_c), 0.97)) / 8)
        singles = Observations.single(training.points_km, depth, departure_c / departure_unit_c)
        support = Support(*pool_by_depth(singles, boreholes), cells)

        random = np.random.default_rng(0)
        chance = (np.minimum(counts, NODES_PER_BOREHOLE) / counts)[boreholes]
        drawn = np.argsort(random.exponential(size=len(chance)) / chance)[
            : min(round(chance.sum()), CALIBRATION_READINGS)
        ]
        tried = drawn[: TRIAL_ELEMENTS // (support.near_count + support.far_count + 1) ** 2]
        # Half of the trials are predicted from further off, as map cells between the fields will be.
        reach_km = cell_km * np.exp(random.uniform(-1.5, 0.7, len(tried))) * (random.random(len(tried)) < 0.5)
        shift_km = random.normal(size=(len(tried), 2)) * reach_km[:, None]
        neighbours = support.around_others(training.points_km[tried], boreholes[tried], shift_km)

        # And some from above, as depths below the wells will be.
        deepened = np.arange(0, len(tried), 6)
        floor = depth[tried[deepened]] * random.uniform(0.5, 0.8, len(deepened))
        neighbours[:, deepened] = support.around_above(training.points_km[tried[deepened]], floor)

        def trials() -> Observations:
            return support.all[neighbours].joined(singles[tried][None])

        covariance = Covariance(horizontal_ranges_km(spacing_km, extent_km), STARTING_WEIGHTS)
        covariance = tune(covariance, trials(), 6, progress.part(0, 0.25))
        support = Support(
            _with_doubts(support, covariance, progress.part(0.25, 0.6)), support.boreholes, cells
        )
        covariance = tune(covariance, trials(), 10, progress.part(0.6, 0.95))

        errors, variance = _left_out_errors(support, covariance, singles[drawn], boreholes[drawn])
        # The trend and the weights have seen these readings, which flatters a small survey.
        margin = conformal_quantile(errors / np.sqrt(variance)) * (1 + 2 / len(counts))
        units = np.array([depth_unit_km, departure_unit_c, margin])
        return {
            **scales,
            **asdict(covariance),
            **asdict(support.nodes),
            "boreholes": support.boreholes,
            "cells": cells,
            "units": units,
        }

    def _fit_trend(self, training: Training, weight: np.ndarray) -> tuple[Arrays, np.ndarray]:
        readings = training.readings
        depth_km, temperature_c = readings["depth_m"].to_numpy() / 1000, readings["temperature_c"].to_numpy()
        depths_m = np.column_stack([0 * depth_km, 1000 * depth_km])
        both = self._covariates(self.predictors.at(readings), training.points_km)(depths_m)
        at_surface, covariates = both[:, 0].mean(axis=0), both[:, 1]
        # Only the part that depth does not explain, so that the geotherm keeps its meaning.
        by_depth = np.vstack([at_surface, np.linalg.lstsq(depth_km[:, None], covariates - at_surface)[0]])
        covariates = covariates - by_depth[0] - depth_km[:, None] * by_depth[1]
        spread = np.where(covariates.std(axis=0) > 1e-6, covariates.std(axis=0), np.inf)
        surface_known = (
            "surface_temperature_c" in readings and readings["surface_temperature_c"].notna().any()
        )
        surface = float(np.median(surface_temperatures_c(readings))), 2.0 if surface_known else 7.0
        trend = fit_trend(depth_km, temperature_c, covariates / spread, weight, *surface)
        trend = replace(trend, covariate_effects_c=trend.covariate_effects_c / spread)
        departure_c = temperature_c - trend(depth_km) - covariates @ trend.covariate_effects_c
        return {**asdict(trend), "by_depth": by_depth, "surface_doubt_c": np.array(surface[1])}, departure_c

    def _covariates(self, known: np.ndarray, points_km: np.ndarray) -> ByDepth:
        """[place, depth, covariate]: each predictor as an offset and as a gradient, then the strata."""
        resistance = self.predictors.strata and self.predictors.strata.resistance(points_km)

        def at(depth_m: np.ndarray) -> np.ndarray:
            offsets = np.broadcast_to(known[:, None], (*depth_m.shape, known.shape[1]))
            strata = [resistance(depth_m)[..., None]] if resistance else []
            return np.concatenate([offsets, offsets * depth_m[..., None] / 1000, *strata], axis=2)

        return at

    def _adopt(self, learnt: Arrays, training: Training) -> None:
        def arrays_of(kind: type) -> list[np.ndarray]:
            return [learnt[field.name] for field in fields(kind)]

        self._trend, self._covariance = Trend(*arrays_of(Trend)), Covariance(*arrays_of(Covariance))
        self._support = Support(Observations(*arrays_of(Observations)), learnt["boreholes"], learnt["cells"])
        self._depth_unit_km, self._departure_unit_c, self._margin = learnt["units"]
        self._by_depth, self._surface_doubt_c = learnt["by_depth"], learnt["surface_doubt_c"]

    def columns(self, places: pd.DataFrame, progress: Progress = SILENT) -> Columns:
        points_km, known = (
            self.plane.to_km(places["longitude"], places["latitude"]),
            self.predictors.at(places),
        )
        order = cKDTree(points_km, balanced_tree=False).indices  # neighbours in one batch share systems
        parts = [
            order[part]
            for part in batch_slices(len(order), self._support.near_count + self._support.far_count)
        ]
        prepared = parallel_map(lambda part: self._prepare(points_km[part], known[part]), parts, progress)

        def at(depth_m: np.ndarray) -> Profiles:
            depth_m = depth_table_m(depth_m, len(order))
            profiles = Profiles(*np.empty((2, *depth_m.shape)))
            found = parallel_map(lambda pair: pair[0](depth_m[pair[1]]), zip(prepared, parts, strict=True))
            for part, each in zip(parts, found, strict=True):
                profiles.temperature_c[part], profiles.margin_c[part] = each.temperature_c, each.margin_c
            return profiles

        return at

    def _prepare(self, points_km: np.ndarray, known: np.ndarray) -> Columns:
        support, trend, unit_km = self._support, self._trend, self._depth_unit_km
        neighbours = support.around(points_km)
        batch = Batch.prepare(self._covariance, support.all, points_km, neighbours)
        covariates_at = self._covariates(known, points_km)

        def temperature_c(depth_km: np.ndarray, departure: np.ndarray) -> np.ndarray:
            covariates = (
                covariates_at(1000 * depth_km) - self._by_depth[0] - depth_km[..., None] * self._by_depth[1]
            )
            return (
                trend(depth_km) + covariates @ trend.covariate_effects_c + self._departure_unit_c * departure
            )

        near = neighbours[: support.near_count]
        closeness = (
            (support.all.x_km[near] - points_km[:, 0]) ** 2
            + (support.all.y_km[near] - points_km[:, 1]) ** 2
            + 1e-3
        ) ** -1.0
        drilled = np.average(support.bottom[near], axis=0, weights=closeness)
        ladder = drilled[:, None] + LADDER
        least_rise_c = LEAST_WARMING_SHARE * trend.deep_gradient_c_km * unit_km * LADDER
        free_c = temperature_c(unit_km * ladder, batch.mean(ladder)) - least_rise_c
        drilled_anomaly_c = free_c[:, :1] - trend(unit_km * ladder[:, :1])
        warming_c = np.maximum.accumulate(free_c, axis=1)
        lifted, warming_c = (
            (warming_c > free_c).astype(np.float32),
            (warming_c + least_rise_c).astype(np.float32),
        )

        def at(depth_m: np.ndarray) -> Profiles:
            depth_km = depth_m / 1000
            departure, variance = batch.mean_and_variance(depth_km / unit_km)
            kriged_c = temperature_c(depth_km, departure)
            below = depth_km / unit_km - drilled[:, None]
            share, floor_c = _along_ladder(below, lifted, warming_c)
            warmed_c = kriged_c + share * (floor_c - kriged_c)
            carried_c = np.abs(warmed_c - trend(depth_km) - drilled_anomaly_c) * (below > 0)
            below_c = (
                DEEP_GRADIENT_DOUBT * trend.deep_gradient_c_km * np.maximum(depth_km - trend.knots_km[-1], 0)
            )
            above_c = (
                self._surface_doubt_c
                * np.maximum(1 - depth_km / trend.knots_km[1], 0)
                * (trend.knots_km[1] > 0.1)
            )
            local_c = self._margin * self._departure_unit_c * np.sqrt(variance)
            regional_c = below_c + above_c + DEEP_GRADIENT_DOUBT * carried_c
            margin_c = np.sqrt(
                local_c**2 + local_c * regional_c + regional_c**2
            )  # the two are partly one error
            return Profiles(warmed_c, margin_c)

        return at


def _along_ladder(below: np.ndarray, *tables: np.ndarray) -> list[np.ndarray]:
    """Interpolate tables[place, rung] at below[place, depth], carrying the last slope on."""
    rung = np.clip(np.searchsorted(LADDER, below) - 1, 0, len(LADDER) - 2)
    share = np.maximum(below - LADDER[rung], 0) / np.diff(LADDER)[rung]
    return [
        np.take_along_axis(table, rung, 1) * (1 - share) + np.take_along_axis(table, rung + 1, 1) * share
        for table in tables
    ]


def _left_out_errors(
    support: Support,
    covariance: Covariance,
    readings: Observations,
    boreholes: np.ndarray,
    near_only: int = 0,
    progress: Progress = SILENT,
) -> np.ndarray:
    """Each reading's error when predicted without its own borehole, and the variance expected."""
    points_km = readings.points_km

    def judge(part: slice) -> np.ndarray:
        neighbours = support.around_others(points_km[part], boreholes[part], near_only=near_only)
        batch = Batch.prepare(covariance, support.all, points_km[part], neighbours)
        mean, variance = batch.mean_and_variance(readings.depth[part, None])
        return np.stack([readings.departure[part] - mean[:, 0], variance[:, 0]])

    parts = batch_slices(len(boreholes), near_only or support.near_count + support.far_count)
    return np.hstack(parallel_map(judge, parts, progress, "checking each well against its neighbours"))


def _with_doubts(support: Support, covariance: Covariance, progress: Progress) -> Observations:
    """Discount values that their neighbours flatly contradict; the further off, the more.

    A whole log that runs hot is consistent with itself, so only its odd nodes are doubted.
    """
    near_only = round(0.6 * support.near_count)
    errors, variance = _left_out_errors(
        support, covariance, support.nodes, support.boreholes, near_only, progress
    )
    spreads = pd.Series(errors / np.sqrt(variance)).groupby(support.boreholes)
    shared = np.where(spreads.transform("size") >= 4, spreads.transform("median").abs(), 0)
    limit2 = np.maximum(WRONG_VALUE_SPREADS, 2 * shared) ** 2 * variance
    return replace(
        support.nodes, doubt=np.minimum(np.maximum(errors**2 - limit2, 0) * errors**2 / limit2, 1e6)
    )
