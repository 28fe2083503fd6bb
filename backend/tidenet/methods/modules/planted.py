"""Modules with a known answer, for tests and benchmarks."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander

from tidenet.methods.arrays import Floats, Ints

ORDER = 4


@dataclass(frozen=True)
class Planted:
    values: Floats  # variables x times
    labels: Ints
    curves: Floats  # modules x times


def plant(
    random: np.random.Generator,
    count: int,
    k: int,
    times: Floats,
    noise: float = 0.3,
    correlation: float = 0.3,
) -> Planted:
    """Modules of unequal size around random curves. `correlation` holds across one unit of time."""
    position = np.interp(times, times[[0, -1]], [-1.0, 1.0])
    curves = random.normal(0, 0.8, (k, ORDER + 1)) @ legvander(position, ORDER).T
    labels = random.choice(k, count, p=random.dirichlet(np.full(k, 6.0)))
    covariance = noise**2 * correlation ** np.abs(times - times[:, None])
    strays = random.multivariate_normal(np.zeros(len(times)), covariance, count, method="cholesky")
    return Planted(curves[labels] + strays, labels, curves)
