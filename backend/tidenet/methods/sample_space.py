"""How samples lie to each other: principal components, and samples that are out of place."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.course import TimeCourse

MOST_VARIABLES = 1000
FEWEST_VARIABLES = 20  # for distances steady enough to judge a sample by
FAR, MISPLACED = 2.5, 1.6  # times the usual distance


@dataclass(frozen=True)
class Stray:
    sample: int
    resembles: int | None  # a sample of another time or series, if this one would fit there


def most_variable(values: Floats) -> Floats:
    """Centred, with gaps at the variable's mean."""
    seen = ~np.isnan(values)
    means = np.nansum(values, axis=1) / np.maximum(seen.sum(axis=1), 1)
    centred = np.where(seen, values - means[:, None], 0.0)
    centred /= np.abs(centred).max(initial=0) or 1
    return centred[np.argsort(-(centred**2).sum(axis=1), kind="stable")[:MOST_VARIABLES]]


def principal_components(values: Floats) -> tuple[Floats, Floats]:
    """Two scores for each sample, in units of the total spread, and their shares of variance."""
    centred = most_variable(values)
    is_wide = centred.shape[1] > len(centred)
    variances, axes = np.linalg.eigh(centred @ centred.T if is_wide else centred.T @ centred)
    leading, axes = variances[:-3:-1].clip(0), axes[:, :-3:-1].T
    scores = axes @ centred if is_wide else axes * np.sqrt(leading)[:, None]
    scores *= np.sign(scores[[0, 1], np.abs(scores).argmax(axis=1)])[:, None]
    total = variances.sum() or 1
    return scores / np.sqrt(total / scores.shape[1]), leading / total


def strays(course: TimeCourse) -> list[Stray]:
    """Samples far from their replicates or, without any, from the times before and after."""
    if len(course.values) < FEWEST_VARIABLES:
        return []
    centred = most_variable(course.values)
    products = centred.T @ centred
    squares = np.diag(products)
    distance = np.sqrt((squares[:, None] + squares - 2 * products).clip(0))
    np.fill_diagonal(distance, np.inf)
    point = course.points()
    if (np.bincount(point) > 1).mean() >= 0.5:
        return _from_replicates(distance, point)
    return _from_neighbours(distance, course.series)


def _from_replicates(distance: Floats, point: Ints) -> list[Stray]:
    is_replicate = point[:, None] == point
    own = np.where(is_replicate, distance, np.inf).min(axis=1)
    usual = np.median(own[np.isfinite(own)])
    others = np.where(is_replicate, np.inf, distance)
    fits = others.min(axis=1) < np.minimum(own / MISPLACED, MISPLACED * usual)
    # Of two replicates that disagree, the one that fits in with nothing is at fault.
    is_stray = np.where(fits, own > MISPLACED * usual, distance.min(axis=1) > FAR * usual)
    return [
        Stray(sample, int(others[sample].argmin()) if fits[sample] else None)
        for sample in np.flatnonzero(is_stray & np.isfinite(own)).tolist()
    ]


def _from_neighbours(distance: Floats, series: Ints) -> list[Stray]:
    steps, across = np.diag(distance, 1), np.diag(distance, 2)
    is_inner = series[:-2] == series[2:]
    if not is_inner.any():
        return []
    usual = np.median(steps[series[:-1] == series[1:]])
    is_far = np.minimum(steps[:-1], steps[1:]) > FAR * np.maximum(across, usual)
    return [Stray(sample + 1, None) for sample in np.flatnonzero(is_inner & is_far).tolist()]
