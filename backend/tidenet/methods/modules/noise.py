"""The covariance that all modules share: AR(1) on the real time gaps, or a free one.

Where each variable has a level of its own, only differences between times count. The precision
is then blind to constants, and the determinant is that of the restricted likelihood.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.linalg.lapack import dtrtri

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse

Covariance = Literal["ar1", "full"]

# Correlations across the typical gap. The steps cost less than a millionth of a nat per value.
CORRELATIONS = np.tanh(np.linspace(0.0, 3.5, 1024))


@dataclass(frozen=True)
class Noise:
    kind: Covariance
    precision: Floats  # times x times
    log_determinant: float  # of the covariance
    parameters: int

    def bic(self, scatter: Floats, count: int, price: float) -> float:
        """Up to a constant, for `count` residuals with this mean scatter."""
        misfit = self.log_determinant + np.vdot(self.precision, scatter)
        return float(count * misfit + price * self.parameters)


@dataclass(frozen=True)
class Autoregression:
    """The tridiagonal precision at unit variance, for every one of CORRELATIONS."""

    diagonal: Floats  # correlations x times
    beside: Floats  # correlations x (times - 1)
    level: Floats | None  # correlations x times; its outer product takes the level out
    log_determinant: Floats  # correlations

    @classmethod
    def of(cls, course: TimeCourse, replicates: Floats, level_free: bool) -> "Autoregression":
        """Series are independent, and a mean of more replicates has less variance."""
        gaps, linked = np.diff(course.times), np.diff(course.series) == 0
        carried = np.zeros((len(CORRELATIONS), len(gaps)))
        carried[:, linked] = CORRELATIONS[:, None] ** (gaps[linked] / np.median(gaps[linked]))
        fresh = np.maximum(1 - carried**2, 1e-8)
        diagonal = np.ones((len(CORRELATIONS), len(replicates)))
        diagonal[:, 1:] = 1 / fresh
        diagonal[:, :-1] += carried**2 / fresh
        diagonal *= replicates
        beside = -carried / fresh * np.sqrt(replicates[1:] * replicates[:-1])
        log_determinant = np.log(fresh).sum(axis=1) - np.log(replicates).sum()
        if not level_free:
            return cls(diagonal, beside, None, log_determinant)
        row_sums = diagonal + np.pad(beside, ((0, 0), (1, 0))) + np.pad(beside, ((0, 0), (0, 1)))
        total = row_sums.sum(axis=1)
        level = row_sums / np.sqrt(total)[:, None]
        return cls(diagonal, beside, level, log_determinant + np.log(total))

    def fit(self, scatter: Floats) -> Noise:
        """The most likely variance and correlation: a coarse search, then a fine one."""
        step = 32
        near = step * self._best(scatter, slice(None, None, step))[0]
        first = max(near - step, 0)
        offset, variance, log_determinant = self._best(scatter, slice(first, near + step))
        best = first + offset
        beside = np.diag(self.beside[best], 1)
        precision = np.diag(self.diagonal[best]) + beside + beside.T
        if self.level is not None:
            precision -= np.outer(self.level[best], self.level[best])
        return Noise("ar1", precision / variance, log_determinant, 2)

    def uncorrelated(self, variance: float) -> Noise:
        """White noise, but for the numbers of replicates."""
        return self.fit(np.diag(variance / self.diagonal[0]))

    def _best(self, scatter: Floats, among: slice) -> tuple[int, float, float]:
        rank = len(scatter) - (self.level is not None)
        squares = self.diagonal[among] @ scatter.diagonal()
        squares += 2 * self.beside[among] @ scatter.diagonal(1)
        if self.level is not None:
            squares -= np.vecdot(self.level[among] @ scatter, self.level[among])
        log_determinants = self.log_determinant[among] + rank * np.log(squares / rank)
        best = int(log_determinants.argmin())
        return best, squares[best] / rank, log_determinants[best]


def free_noise(scatter: Floats, level_free: bool) -> Noise:
    """The most likely covariance of any form."""
    contrasts = np.eye(len(scatter))
    if level_free:
        contrasts = contrasts[1:] - contrasts[0]
    root = np.linalg.cholesky(contrasts @ scatter @ contrasts.T)
    whitening = dtrtri(root, lower=True)[0] @ contrasts
    log_determinant = 2 * np.log(root.diagonal()).sum()
    return Noise("full", whitening.T @ whitening, log_determinant, len(root) * (len(root) + 1) // 2)
