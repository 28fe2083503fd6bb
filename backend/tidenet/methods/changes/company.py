"""A quick change looks like noise in one variable, but not in many that share it."""

from functools import partial

import numpy as np
from scipy.special import betaincinv, pdtrc

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.course import TimeCourse
from tidenet.methods.parts import Parts, blocks

MOST_COMPARED = 5000  # variables that each is compared with
BY_CHANCE = np.array([3, 30])  # close and loose look-alikes among these, were all of them noise
SURPRISE = 1e-5
BLOCK = 1000


def has_company(course: TimeCourse, parts: Parts) -> Bools:
    """Whether each variable has far more look-alikes than white noise would."""
    stretches, seen = course.series_slices(), ~np.isnan(course.values)
    dimensions = len(course.times) - len(stretches)
    if dimensions < 2:
        return np.zeros(len(seen), np.bool_)
    shapes = np.where(seen, course.values, 0.0)
    for one in stretches:
        shapes[:, one] -= (shapes[:, one].sum(axis=1) / seen[:, one].sum(axis=1).clip(1))[:, None]
    shapes *= seen
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-300
    step = len(shapes) // MOST_COMPARED + 1
    compared = shapes[::step]
    # The squared correlation of white noise with anything has a beta distribution.
    tail = np.minimum(2 * BY_CHANCE / len(compared), 1)
    least = np.sqrt(betaincinv(0.5, (dimensions - 1) / 2, 1 - tail))
    pieces = [shapes[rows] for rows in blocks(len(shapes), BLOCK)]
    counts = np.concatenate(parts.map(partial(_count, compared, least), pieces, "Comparing shapes"))
    counts[::step] -= 1  # itself
    return (pdtrc(counts - 1, BY_CHANCE) < SURPRISE).any(axis=1)


def _count(compared: Floats, least: Floats, shapes: Floats) -> Ints:
    correlations = shapes @ compared.T
    return np.column_stack([np.count_nonzero(correlations > one, axis=1) for one in least])
