"""From a target's terms and settings to a whitened regression, and to its evidence."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network.noise import (
    DECAY,
    DELAY,
    EDGE_SIZE,
    MEASUREMENT,
    Layout,
    exponential_steps,
    response_rate,
    whiten,
    write_shared_curves,
)
from tidenet.methods.network.regression import log_evidence
from tidenet.methods.network.terms import Terms


class Target(NamedTuple):
    values: Floats  # points
    weights: Floats  # points
    scatter: Floats  # squares and degrees of freedom within replicates
    temper: float  # the power to which the likelihood is raised


class Columns(NamedTuple):
    """Some of the terms' columns, laid out as points x columns."""

    start: NDArray[np.float32]
    end: NDArray[np.float32]
    is_level: Bools
    size: Ints


@compiled
def gather(terms: Terms, columns: Ints) -> Columns:
    shape = terms.end.shape[1], len(columns)
    start, end = np.empty(shape, np.float32), np.empty(shape, np.float32)
    is_level, size = np.empty(len(columns), np.bool_), np.empty(len(columns), np.int64)
    for c, column in enumerate(columns):
        is_level[c], size[c] = terms.is_level[column], terms.size[column]
        for n in range(len(start)):
            start[n, c], end[n, c] = terms.start[column, n], terms.end[column, n]
    return Columns(start, end, is_level, size)


@compiled
def solve(layout: Layout, columns: Columns, settings: Floats, spare: int) -> Floats:
    """What each column does to the target's level: points x (columns + `spare` left unset).

    A regulator acts through a product, such as its protein, that follows it with the delay.
    """
    start, end, is_level, size = columns
    points, count = end.shape
    steps = exponential_steps(layout.gaps, np.exp(settings[DECAY]))
    turnover = 1 / max(settings[DELAY] * layout.delay_unit, 1e-12)
    lags, unit = exponential_steps(layout.gaps, turnover), turnover / response_rate(turnover)
    curves, level, product = np.empty((points, count + spare)), np.zeros(count), np.zeros(count)
    for n in range(points):
        kept, early, late = steps[n, 0], steps[n, 1], steps[n, 2]
        held, first = lags[n, 0], lags[n, 1] * unit
        second = lags[n, 2] * unit if layout.gaps[n] else 1.0
        for c in range(count):
            made = held * product[c] + first * start[n, c] + second * end[n, c]
            direct = early * start[n, c] + late * end[n, c]
            forcing = early * product[c] + late * made if size[c] == EDGE_SIZE else direct
            level[c] = end[n, c] if is_level[c] else kept * level[c] + forcing
            product[c], curves[n, c] = made, level[c]
    return curves


@compiled
def whitened(
    layout: Layout, target: Target, columns: Columns, settings: Floats
) -> tuple[Floats, float]:
    """The target, its columns and the shared error's, whitened; and the log determinant."""
    shared = len(layout.shared_gaps) * layout.loadings.shape[1]
    curves = solve(layout, columns, settings, shared)
    for n in range(len(curves)):
        curves[n, 0] = target.values[n]
    write_shared_curves(layout, settings, curves, len(columns.size))
    return whiten(layout, settings, target.weights, curves)


@compiled
def column_scales(target: Target, columns: Columns, settings: Floats, count: int) -> Floats:
    """What makes each whitened column's coefficient standard normal."""
    scales, sizes = np.full(count, np.sqrt(target.temper)), np.exp(settings)
    for c, size in enumerate(columns.size):
        if size >= 0:
            scales[c] *= sizes[size]
    return scales


@compiled
def log_likelihood(layout: Layout, target: Target, columns: Columns, settings: Floats) -> float:
    """Of the settings, with these columns active and their coefficients integrated out."""
    white, log_det = whitened(layout, target, columns, settings)
    scales = column_scales(target, columns, settings, white.shape[1])
    squares, freedom = target.scatter[0], target.scatter[1]
    within = squares * np.exp(-2 * settings[MEASUREMENT]) + 2 * freedom * settings[MEASUREMENT]
    return log_evidence(np.dot(white.T, white), scales) - 0.5 * target.temper * (log_det + within)
