"""Stand-ins for hidden drivers: the leading principal components of the variables."""

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.network.observations import Observations

FOLDS = 10
SIZE_PER_DRIVER = 5  # variables, and points; more drivers would explain anything
FEWEST_DRIVERS, MOST_DRIVERS = 2, 8
RESPONSE_TIMES = np.array([1.0, 5.0])  # to an input, in usual gaps


def hidden_drivers(observed: Observations, curves: Floats, inputs: Floats) -> Floats:
    """Folds x drivers x points.

    Variable i is in fold i % folds. A fold's components leave its own variables out, or each
    target would partly explain itself.
    """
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
    return drivers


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
