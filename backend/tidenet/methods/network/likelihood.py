"""From a target's terms and settings to a whitened regression, and to its evidence."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tidenet.methods.arrays import Floats, Ints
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

# How a column acts. A level adds to the target's value. The others add to its rate of change: a
# push holds over the interval before its point, and regulation is linear between points.
LEVEL, PUSH, REGULATION = range(3)


class Terms(NamedTuple):
    """Column 0 stands for the target. The columns before the first group are always active."""

    values: NDArray[np.float32]  # columns x points, scaled by their prior's deviation
    roles: Ints  # columns
    bounds: Ints  # of the groups' columns
    parent: Ints  # groups: the group that it refines, or -1


class Target(NamedTuple):
    values: Floats  # points
    weights: Floats  # points
    scatter: Floats  # squares and degrees of freedom within replicates
    temper: float  # the power to which the likelihood is raised

    def take(self, rows: Ints | int) -> "Target":
        """Of targets whose arrays are stacked."""
        return Target(self.values[rows], self.weights[rows], self.scatter[rows], self.temper)


class Columns(NamedTuple):
    """Some of the terms' columns."""

    values: Floats  # points x columns
    roles: Ints


@compiled
def gather(terms: Terms, columns: Ints) -> Columns:
    values, roles = np.empty((terms.values.shape[1], len(columns))), np.empty_like(columns)
    for c, column in enumerate(columns):
        roles[c], source = terms.roles[column], terms.values[column]
        for n in range(len(values)):
            values[n, c] = source[n]
    return Columns(values, roles)


@compiled
def solve(layout: Layout, columns: Columns, settings: Floats, spare: int) -> Floats:
    """What each column does to the target's level: points x (columns + `spare` left unset).

    A regulator acts through a product, such as its protein, that follows it with the delay.
    """
    points, count = columns.values.shape
    steps = exponential_steps(layout.gaps, np.exp(settings[DECAY]))
    turnover = 1 / layout.delay if settings[DELAY] > 0 else 1e12
    lags, unit = exponential_steps(layout.gaps, turnover), turnover / response_rate(turnover)
    curves, roles = np.empty((points, count + spare)), columns.roles
    level, product, size = np.zeros(count), np.zeros(count), np.exp(settings[EDGE_SIZE])
    for n in range(points):
        kept, early, late = steps[n, 0], steps[n, 1], steps[n, 2]
        held, first = lags[n, 0], lags[n, 1] * unit * size
        second = (lags[n, 2] * unit if layout.gaps[n] else 1.0) * size
        before, now, curve = columns.values[max(n - 1, 0)], columns.values[n], curves[n]
        for c in range(count):
            made = held * product[c] + first * before[c] + second * now[c]
            regulated = early * product[c] + late * made
            forced = kept * level[c] + (
                regulated if roles[c] == REGULATION else (early + late) * now[c]
            )
            level[c] = now[c] if roles[c] == LEVEL else forced
            product[c], curve[c] = made, level[c]
    return curves


@compiled
def whitened(
    layout: Layout, target: Target, columns: Columns, settings: Floats
) -> tuple[Floats, float]:
    """The target, its columns and the shared error's, whitened; and the log determinant.

    Noise and coefficients are then standard normal.
    """
    shared = len(layout.shared_gaps) * layout.loadings.shape[1]
    curves = solve(layout, columns, settings, shared)
    for n in range(len(curves)):
        curves[n, 0] = target.values[n]
    write_shared_curves(layout, settings, curves, len(columns.roles))
    return whiten(layout, settings, target.weights, curves, np.sqrt(target.temper))


@compiled
def log_likelihood(layout: Layout, target: Target, columns: Columns, settings: Floats) -> float:
    """Of the settings, with these columns active and their coefficients integrated out."""
    white, log_det = whitened(layout, target, columns, settings)
    squares, freedom = target.scatter[0], target.scatter[1]
    within = squares * np.exp(-2 * settings[MEASUREMENT]) + 2 * freedom * settings[MEASUREMENT]
    return log_evidence(np.dot(white.T, white)) - 0.5 * target.temper * (log_det + within)
