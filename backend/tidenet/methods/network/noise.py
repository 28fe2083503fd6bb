"""What a target does that its regulators do not explain, and how to whiten it away.

Within a series the error is the sum of an Ornstein-Uhlenbeck process (accidents, which decay as
the target does), a smooth curve, an offset and measurement noise. Series that resemble each other
also share a process of the first two kinds, so that repeats of a trajectory count as one.
"""

from typing import NamedTuple

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled

# A target's settings are one vector. LENGTH indexes kernels, SHARED is a logit, a positive DELAY
# turns the delay on, and the rest are logarithms of a rate or a standard deviation.
DECAY, MEASUREMENT, PROCESS, SMOOTH, LENGTH, OFFSET, START, SHARED = range(8)
EDGE_SIZE, DELAY = 8, 9
SETTINGS = 10

SLOWEST_RESPONSE = 3.0  # per span


class Layout(NamedTuple):
    """Where the points lie."""

    gaps: Floats  # points; 0 at the start of a series
    bounds: Ints  # of blocks, whose errors are independent
    kernels: Floats  # lengths x points x longest block: correlation of the smooth error
    shared_gaps: Floats  # knots
    shared_kernels: Floats  # lengths x knots x knots
    knot: Ints  # points
    loadings: Floats  # points x patterns of resemblance between series
    likeness: float  # the largest share of a series' movement that the patterns hold
    delay: float  # between a regulator and its product, if there is one


@compiled
def response_rate(decay: float) -> float:
    """The forcing that moves a target by about one standard deviation."""
    return decay + SLOWEST_RESPONSE


@compiled
def exponential_steps(gaps: Floats, decay: float) -> Floats:
    """Points x 3: the exact step of dx/dt = -decay x + rate f, for f linear between points.

    The columns multiply x and f at the previous point, and f at this one.
    """
    steps = np.zeros((len(gaps), 3))
    scale = response_rate(decay) / decay
    for n in range(len(gaps)):
        if gaps[n] > 0 and gaps[n] == gaps[n - 1]:
            steps[n, 0], steps[n, 1], steps[n, 2] = steps[n - 1]
        elif gaps[n] > 0:
            lost = -np.expm1(-decay * gaps[n])
            late = 1 - lost / (decay * gaps[n])
            steps[n, 0], steps[n, 1], steps[n, 2] = 1 - lost, (lost - late) * scale, late * scale
    return steps


@compiled
def factor_in_place(matrix: Floats, size: int) -> float:
    """Cholesky factor of the lower triangle's leading block; returns the log determinant."""
    log_det, product = 0.0, 1.0
    for j in range(size):  # by columns, so that the rows' sums do not wait for each other
        pivot, row = matrix[j, j], matrix[j]
        for k in range(j):
            pivot -= row[k] * row[k]
        row[j] = np.sqrt(max(pivot, 1e-12))
        inverse = 1 / row[j]
        for i in range(j + 1, size):
            rest = matrix[i, j]
            for k in range(j):
                rest -= matrix[i, k] * row[k]
            matrix[i, j] = rest * inverse
        product *= row[j]
        if j % 16 == 15 or j == size - 1:  # logarithms are slow, and long products overflow
            log_det, product = log_det + 2 * np.log(product), 1.0
    return log_det


@compiled
def _trajectory_covariance(
    gaps: Floats, kernel: Floats, settings: Floats, share: float, start: float
) -> Floats:
    size, decay = len(gaps), np.exp(settings[DECAY])
    stationary = share * np.exp(2 * settings[PROCESS]) * response_rate(decay) / decay
    smooth = share * np.exp(2 * settings[SMOOTH])
    covariance = np.zeros((size, size))
    covariance[0, 0] = start
    for i in range(1, size):
        kept = np.exp(-decay * gaps[i])
        for j in range(i):
            covariance[i, j] = kept * covariance[i - 1, j]
        covariance[i, i] = kept * covariance[i, i - 1] + stationary * (1 - kept * kept)
    for i in range(size):
        for j in range(i + 1):
            covariance[i, j] += smooth * kernel[i, j]
    return covariance


@compiled
def _whitener(
    gaps: Floats, kernel: Floats, weights: Floats, settings: Floats
) -> tuple[Floats, float]:
    """The inverse Cholesky factor of one block's covariance, and its log determinant."""
    size = len(gaps)
    own = 1 / (1 + np.exp(settings[SHARED]))
    factor = _trajectory_covariance(gaps, kernel, settings, own, np.exp(2 * settings[START]))
    offset, measurement = np.exp(2 * settings[OFFSET]), np.exp(2 * settings[MEASUREMENT])
    for i in range(size):
        for j in range(i + 1):
            factor[i, j] += offset
        # A missing value is one measured with no precision at all.
        factor[i, i] += measurement / weights[i] if weights[i] > 0 else 1e12
    log_det = factor_in_place(factor, size)
    inverse = np.zeros((size, size))
    for i in range(size):
        row = inverse[i]
        row[i] = 1 / factor[i, i]
        for k in range(i):
            share, earlier = factor[i, k] * row[i], inverse[k]
            for j in range(k + 1):
                row[j] -= share * earlier[j]
    return inverse, log_det


@compiled
def whiten(
    layout: Layout, settings: Floats, weights: Floats, curves: Floats, scale: float
) -> tuple[Floats, float]:
    """Whiten points x columns. Returns the result and the covariance's log determinant."""
    kernels = layout.kernels[round(settings[LENGTH])]
    white = np.empty_like(curves)
    whitener, log_det, total = np.empty((0, 0)), 0.0, 0.0
    for block in range(len(layout.bounds) - 1):
        start, stop = layout.bounds[block], layout.bounds[block + 1]
        size = stop - start
        is_new = size != len(whitener)
        for n in range(start, start if is_new else stop):
            is_new |= weights[n] != weights[n - size] or layout.gaps[n] != layout.gaps[n - size]
            is_new |= kernels[n, 0] != kernels[n - size, 0]
        if is_new:
            gaps, kernel = layout.gaps[start:stop], kernels[start:stop]
            whitener, log_det = _whitener(gaps, kernel, weights[start:stop], settings)
            whitener *= scale
        np.dot(whitener, curves[start:stop], white[start:stop])
        total += log_det
    return white, total


@compiled
def write_shared_curves(layout: Layout, settings: Floats, curves: Floats, first: int) -> None:
    """Fill columns from `first` on with curves whose standard normal sum is the shared error."""
    knots, patterns = len(layout.shared_gaps), layout.loadings.shape[1]
    if patterns == 0:
        return
    kernel = layout.shared_kernels[round(settings[LENGTH])]
    start = np.exp(2 * settings[PROCESS])
    factor = _trajectory_covariance(layout.shared_gaps, kernel, settings, 1.0, start)
    factor_in_place(factor, knots)
    size = 1 / np.sqrt((1 + np.exp(-settings[SHARED])) * layout.likeness)
    for n in range(len(curves)):
        for pattern in range(patterns):
            loading = size * layout.loadings[n, pattern]
            for k in range(knots):
                curves[n, first + pattern * knots + k] = loading * factor[layout.knot[n], k]
