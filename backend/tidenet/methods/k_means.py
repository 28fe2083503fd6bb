"""A quick k-means, for starts and rough shapes."""

import numpy as np

from tidenet.methods.arrays import Floats, Ints

LLOYD_STEPS = 4


def k_means(points: Floats, count: int, random: np.random.Generator) -> Ints:
    """Up to `count` groups, none empty, from greedy k-means++ seeds."""
    squares = np.vecdot(points, points)
    chosen = [random.integers(len(points))]
    nearest = ((points - points[chosen]) ** 2).sum(axis=1)
    for _ in range(count - 1):
        reach = np.cumsum(nearest)
        trials = np.searchsorted(reach, random.random(3) * reach[-1])
        distances = squares - 2 * points[trials] @ points.T + squares[trials, None]
        distances = np.maximum(np.minimum(distances, nearest), 0)
        best = distances.sum(axis=1).argmin()
        chosen.append(trials[best])
        nearest = distances[best]
    centres = points[chosen]
    for _ in range(LLOYD_STEPS):
        closest = (points @ centres.T - np.vecdot(centres, centres) / 2).argmax(axis=1)
        groups = np.unique(closest, return_inverse=True)[1]
        centres = group_sums(groups, points) / np.bincount(groups)[:, None]
    return groups


def group_sums(groups: Ints, rows: Floats) -> Floats:
    return np.eye(groups.max() + 1)[groups].T @ rows
