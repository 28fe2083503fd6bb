"""Each variable as a smooth curve plus noise: a Matern-3/2 process, fitted by Kalman filter."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network.observations import Observations

LENGTHS = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2)  # as shares of the longest series
BACKFITS = 4
NOISE_RATIOS = (1e-4, 1e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)


@dataclass(frozen=True)
class Smoothed:
    curves: Floats  # variables x points, without gaps
    lengths: Floats  # variables
    signal: Floats  # variables: variance of the curve
    noise: Floats  # variables: variance of one measurement
    log_evidence: Floats  # variables


def _matern_steps(gaps: Floats, length: float) -> Floats:
    """Points x 7: the transition (4) and added covariance (3) of a unit process and its slope.

    A gap of zero marks the start of a series, where the process forgets its past.
    """
    u = np.sqrt(3) * gaps / length
    kept = np.where(gaps > 0, np.exp(-u), 0.0)
    f00, f01, f10, f11 = kept * (1 + u), kept * u, -kept * u, kept * (1 - u)
    added = 1 - f00**2 - f01**2, -f00 * f10 - f01 * f11, 1 - f10**2 - f11**2
    return np.column_stack([f00, f01, f10, f11, *added])


def sample_of(count: int) -> Ints:
    """Enough variables, evenly spread, to settle a choice that holds for all."""
    return np.unique(np.linspace(0, count - 1, 200).astype(np.int64))


def choose_pace(observed: Observations) -> Floats:
    """The clock on which curves are more evenly smooth: time itself, or the count of samplings.

    Experimenters sample densely where they expect fast change.
    """
    times, position = np.unique(observed.clock, return_inverse=True)
    ranks = position / (len(times) - 1) * times[-1]
    if np.allclose(ranks, observed.clock):
        return observed.clock
    variables = sample_of(len(observed.values))
    return max(
        observed.clock, ranks, key=lambda pace: smooth(observed, variables, pace).log_evidence.sum()
    )


def smooth(observed: Observations, variables: Ints, pace: Floats) -> Smoothed:
    gaps = pace - pace[observed.previous]
    values = np.ascontiguousarray(observed.values[variables].T)
    weights = np.ascontiguousarray(observed.weights[variables].T)
    within, spare = observed.scatter[variables].T
    count = (weights > 0).sum(axis=0) + spare
    best = np.full(len(variables), -np.inf)
    curves = np.empty_like(values)
    lengths, signal, noise = np.empty((3, len(variables)))
    for length, ratio in product(LENGTHS, NOISE_RATIOS):
        curve, square, log_det = _smooth(_matern_steps(gaps, length), ratio, values, weights)
        variance = (square + within / ratio) / count
        evidence = -0.5 * (log_det + spare * np.log(ratio) + count * np.log(variance))
        better = evidence > best
        np.copyto(curves, curve, where=better)
        best[better], lengths[better] = evidence[better], length
        signal[better], noise[better] = variance[better], ratio * variance[better]
    return Smoothed(curves.T, lengths, signal, noise, best)


def without_batches(observed: Observations, batches: Floats, pace: Floats) -> Observations:
    """Take off each variable's offset in each batch, as far as it shows against a smooth curve."""
    cleaned, is_seen = observed, observed.weights > 0
    projection = np.linalg.solve(batches @ batches.T + np.eye(len(batches)), batches).T @ batches
    for _ in range(BACKFITS):
        curves = smooth(cleaned, np.arange(len(observed.values)), pace).curves
        offsets = (is_seen * (observed.values - curves)) @ projection
        cleaned = replace(observed, values=is_seen * (observed.values - offsets))
    return cleaned


@compiled
def _smooth(
    steps: Floats, ratio: float, values: Floats, weights: Floats
) -> tuple[Floats, Floats, Floats]:
    """Smoothed points x variables, with each variable's weighted square and log determinant."""
    points, variables = values.shape
    curves = np.zeros((points, variables))
    saved = np.zeros((points, 4, variables))  # two predicted covariances, precision, innovation
    state = np.zeros((5, variables))
    square, log_det, det = np.zeros(variables), np.zeros(variables), np.ones(variables)
    for n in range(points):
        f00, f01, f10, f11, q00, q01, q11 = steps[n]
        for v in range(variables):
            m0 = f00 * state[0, v] + f01 * state[1, v]
            m1 = f10 * state[0, v] + f11 * state[1, v]
            a0, a1 = f00 * state[2, v] + f01 * state[3, v], f00 * state[3, v] + f01 * state[4, v]
            b0, b1 = f10 * state[2, v] + f11 * state[3, v], f10 * state[3, v] + f11 * state[4, v]
            p00, p01 = a0 * f00 + a1 * f01 + q00, a0 * f10 + a1 * f11 + q01
            p11 = b0 * f10 + b1 * f11 + q11
            precision = weights[n, v] / (weights[n, v] * p00 + ratio)
            error = values[n, v] - m0
            square[v] += precision * error * error
            det[v] *= precision if precision > 0 else 1.0
            state[0, v], state[1, v] = m0 + p00 * precision * error, m1 + p01 * precision * error
            state[2, v], state[3, v] = p00 - p00 * p00 * precision, p01 - p00 * p01 * precision
            state[4, v] = p11 - p01 * p01 * precision
            curves[n, v] = m0
            saved[n, 0, v], saved[n, 1, v], saved[n, 2, v], saved[n, 3, v] = (
                p00,
                p01,
                precision,
                error,
            )
        if n % 16 == 15 or n == points - 1:  # logarithms are slow, and long products overflow
            for v in range(variables):
                log_det[v] -= np.log(det[v])
                det[v] = 1.0
    pull = np.zeros((2, variables))
    for n in range(points - 1, -1, -1):
        f00, f01, f10, f11, _, _, _ = steps[n]
        for v in range(variables):
            p00, p01, r0, r1 = saved[n, 0, v], saved[n, 1, v], pull[0, v], pull[1, v]
            r0 += saved[n, 2, v] * (saved[n, 3, v] - p00 * r0 - p01 * r1)
            curves[n, v] += p00 * r0 + p01 * r1
            pull[0, v], pull[1, v] = f00 * r0 + f10 * r1, f01 * r0 + f11 * r1
    return curves, square, log_det
