"""The Kalman filter and smoother, in information form.

    x[0] ~ N(start_mean, start_covariance)
    x[t] = (1 - d) x[t-1] + d (A x[t-1] + drive[t]) + w,    w ~ N(0, d Q),  d = lengths[t]
    y[t] = x[t] + v,                                        v ~ N(0, 1 / precision[t])

The precision of all states is block tridiagonal. The filter eliminates the blocks forwards with one
inversion each, and the smoother substitutes backwards. A missing value has precision 0. Covariances
do not depend on the values, so series of one design share them, and they are reused once steady.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from tidenet.methods.arrays import Floats

_SPARSE_FROM = 150  # variables


@dataclass(frozen=True)
class Chain:
    system: Floats  # A: targets x sources
    process_noise: Floats  # the diagonal of Q
    start_mean: Floats
    start_covariance: Floats
    lengths: Floats  # times; the first is not used
    precision: Floats  # times x variables
    values: Floats  # times x series x variables
    drive: Floats  # likewise


class Smoother:
    """The states given all values. A covariance is steady once it changes by under `tolerance`."""

    def __init__(self, chain: Chain, tolerance: float = 1e-13) -> None:
        self._chain, self._tolerance = chain, tolerance
        self._coupling = lru_cache(maxsize=4)(partial(_coupling, chain))
        self._start_precision, start_log_det = _invert(chain.start_covariance)
        self._pivots, log_det = self._filter()
        self.means = self._means()  # times x series x variables
        self.log_likelihood = self._log_likelihood(log_det + start_log_det)

    def covariances(self) -> Iterator[tuple[range, Floats, Floats]]:
        """From the last time back: times t, and their Var x[t] and Cov(x[t+1], x[t])."""
        lengths, pivots = self._chain.lengths, self._pivots
        time, later = len(pivots) - 1, pivots[-1]
        yield range(time, time + 1), later, np.zeros_like(later)
        while time:
            time = first = time - 1
            gain = self._coupling(lengths[time + 1])[0] @ pivots[time]
            lagged = later @ gain
            variance = pivots[time] + gain.T @ lagged
            if self._is_steady(variance, later):
                while first and pivots[first - 1] is pivots[time]:
                    first -= 1
            yield range(first, time + 1), variance, lagged
            time, later = first, variance

    def _filter(self) -> tuple[list[Floats], float]:
        """Var(x[t] | x[t+1], y[..t]) for each t, and the log determinant of the whole precision."""
        chain, pivots, total = self._chain, list[Floats](), 0.0
        into, out = np.r_[0, chain.lengths[1:]], np.r_[chain.lengths[1:], 0]
        design = np.c_[into, out, chain.precision]
        repeats = np.r_[False, (design[1:] == design[:-1]).all(axis=1)]
        is_steady, log_det = False, 0.0
        for time, precision in enumerate(chain.precision):
            if is_steady and repeats[time]:
                pivots.append(pivots[-1])
            else:
                if time:
                    coupling = self._coupling(into[time])[0]
                    block = -(coupling @ (coupling @ pivots[-1]).T)
                    precision = precision + 1 / (into[time] * chain.process_noise)
                else:
                    block = self._start_precision.copy()
                if out[time]:
                    block += self._coupling(out[time])[1]
                block.flat[:: len(block) + 1] += precision
                pivot, log_det = _invert(block)
                is_steady = bool(repeats[time]) and self._is_steady(pivot, pivots[-1])
                pivots.append(pivot)
            total += log_det
        return pivots, total

    def _means(self) -> Floats:
        chain, lengths = self._chain, self._chain.lengths[1:, None, None]
        pushes = chain.drive[1:] / chain.process_noise
        information = chain.precision[:, None] * chain.values
        information[0] += self._start_precision @ chain.start_mean
        information[1:] += pushes
        information[:-1] -= (1 - lengths) * pushes + lengths * _times(pushes, chain.system)
        means = information.transpose(0, 2, 1).copy()
        for time, pivot in enumerate(self._pivots):
            if time:
                means[time] += self._coupling(chain.lengths[time])[0] @ means[time - 1]
            means[time] = pivot @ means[time]
        for time in range(len(means) - 1, 0, -1):
            pull = self._coupling(chain.lengths[time])[0].T @ means[time]
            means[time - 1] += self._pivots[time - 1] @ pull
        return means.transpose(0, 2, 1)

    def _log_likelihood(self, log_det: float) -> float:
        """The joint density at the smoothed means, over the density of the states there."""
        chain, means, lengths = self._chain, self.means, self._chain.lengths[1:, None, None]
        change = _times(means[:-1], chain.system.T) + chain.drive[1:] - means[:-1]
        shocks, noise = np.diff(means, axis=0) - lengths * change, lengths * chain.process_noise
        first = means[0] - chain.start_mean
        squares = (
            np.sum(first @ self._start_precision * first)
            + np.sum(shocks**2 / noise)
            + np.sum(chain.precision[:, None] * (chain.values - means) ** 2)
        )
        seen = chain.precision[chain.precision > 0]
        constant = log_det + np.log(noise).sum() + np.log(2 * np.pi / seen).sum()
        return float(-(means.shape[1] * constant + squares) / 2)

    def _is_steady(self, covariance: Floats, before: Floats) -> bool:
        variances = covariance.diagonal()
        if (np.abs(variances - before.diagonal()) > self._tolerance * variances).any():
            return False
        allowed = np.sqrt(self._tolerance * variances)
        return bool((np.abs(covariance - before) <= np.outer(allowed, allowed)).all())


def as_operator(matrix: Floats) -> Any:  # noqa: ANN401
    """The form in which a mostly empty matrix multiplies fastest."""
    from scipy.sparse import csr_array

    return csr_array(matrix) if len(matrix) >= _SPARSE_FROM else matrix


def _coupling(chain: Chain, length: float) -> tuple[Any, Floats]:
    """W F and F' W F, for a step with transition F and noise precision W."""
    transition = length * chain.system + (1 - length) * np.eye(len(chain.system))
    coupling = transition / (length * chain.process_noise[:, None])
    return as_operator(coupling), as_operator(transition.T) @ coupling


def _times(rows: Floats, matrix: Floats) -> Floats:
    return (rows.reshape(-1, len(matrix)) @ matrix).reshape(rows.shape)


def _invert(matrix: Floats) -> tuple[Floats, float]:
    """The inverse of a positive definite matrix, and the matrix's log determinant."""
    from scipy.linalg import lapack

    factor, failed = lapack.dpotrf(matrix.T, lower=True)
    if failed:
        raise np.linalg.LinAlgError("A covariance is not positive definite.")
    half = lapack.dtrtri(factor, lower=True)[0]
    return half.T @ half, 2 * float(np.log(factor.diagonal()).sum())
