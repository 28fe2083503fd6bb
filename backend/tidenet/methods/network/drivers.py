"""Stand-ins for hidden drivers: the leading principal components of the variables."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.network.observations import Observations

FOLDS = 10
SIZE_PER_DRIVER = 5  # variables, and points; more drivers would explain anything
FEWEST_DRIVERS, MOST_DRIVERS = 2, 8
RESPONSE_TIMES = np.array([1.0, 5.0])  # to an input, in usual gaps


@dataclass(frozen=True)
class Drivers:
    """Folds x drivers x points.

    Variable i is in fold i % folds. A fold's components leave its own variables out, or each
    target would partly explain itself.
    """

    levels: Floats  # add to a target's value
    pushes: Floats  # add to its rate of change

    @property
    def folds(self) -> int:
        return len(self.levels)

    def of(self, variable: int) -> Floats:
        return np.vstack([self.levels[variable % self.folds], self.pushes[variable % self.folds]])


def no_drivers(points: int) -> Drivers:
    """There are still two folds, which share the work."""
    return Drivers(np.zeros((2, 0, points)), np.zeros((2, 0, points)))


def hidden_drivers(observed: Observations, curves: Floats, inputs: Floats) -> Drivers:
    # What a declared input can explain is not hidden.
    declared = np.vstack([np.ones(curves.shape[1]), _responses(observed, inputs)])
    rest = curves - curves @ np.linalg.pinv(declared) @ declared
    folds = min(FOLDS, len(curves))
    count = min(max(min(curves.shape) // SIZE_PER_DRIVER, FEWEST_DRIVERS), MOST_DRIVERS)
    drivers = np.zeros((folds, count, curves.shape[1]))
    for fold in range(folds):
        others = rest[np.arange(len(curves)) % folds != fold]
        leading = _components(others)[:count] / np.sqrt(len(others))
        drivers[fold, : len(leading)] = leading
    pushing = drivers[:, : count // 3]
    return Drivers(drivers, (pushing + pushing[..., observed.previous]) / 2)


def _responses(observed: Observations, inputs: Floats) -> Floats:
    """How a quick and a slow variable would follow each input."""
    kept = np.exp(-observed.gaps / (observed.usual_gap * RESPONSE_TIMES[:, None]))
    responses = np.zeros((len(inputs), *kept.shape))
    for n in np.flatnonzero(observed.gaps):
        responses[..., n] = inputs[:, n, None] + kept[:, n] * (
            responses[..., n - 1] - inputs[:, n, None]
        )
    return responses.reshape(-1, kept.shape[1])


def _components(rows: Floats) -> Floats:
    """Largest first, from the shorter side of the matrix."""
    if len(rows) <= rows.shape[1]:
        return (np.linalg.eigh(rows @ rows.T)[1].T @ rows)[::-1]
    variances, shapes = np.linalg.eigh(rows.T @ rows)
    return (shapes * np.sqrt(np.abs(variances))).T[::-1]
