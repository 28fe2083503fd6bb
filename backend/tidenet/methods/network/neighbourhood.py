"""A quick screen for the variables that some chosen ones may act on."""

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.course import TimeCourse
from tidenet.methods.network.observations import observe

SCREENED = 150


def likely_targets(course: TimeCourse, chosen: Ints) -> Ints:
    """The chosen variables, and those whose next value they predict best, given its last one.

    The screen only saves time: each target is then weighed against every regulator.
    """
    observed = observe(course)
    later = np.flatnonzero(observed.gaps)
    before, after = _unit(observed.values[:, later - 1]), _unit(observed.values[:, later])
    change = _unit(after - (after * before).sum(axis=1, keepdims=True) * before)
    levels = _unit(before[chosen] + after[chosen])
    partial = change @ levels.T / np.sqrt(np.maximum(1 - (before @ levels.T) ** 2, 1e-3))
    best = np.argsort(-np.abs(partial).max(axis=1), kind="stable")[:SCREENED]
    return np.union1d(chosen, best)


def _unit(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-12)
