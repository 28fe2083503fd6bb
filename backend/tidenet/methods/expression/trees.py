"""Regression trees (Breiman et al., 1984). The root is node 1; node n has children 2n and 2n+1."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled


@dataclass(frozen=True)
class Trees:
    """Several trees for one outcome. Each array is trees x nodes."""

    splits: Ints  # the row of the predictors that a node asks about; -1 for a leaf
    thresholds: Floats  # cases up to this go to the first child
    means: Floats
    counts: Floats  # of cases; 0 where there is no such node

    def predict(self, x: Floats) -> Floats:
        tree, case = np.arange(len(self.splits))[:, None], np.arange(x.shape[1])
        node = np.ones((len(tree), len(case)), np.int64)
        while ((split := self.splits[tree, node]) >= 0).any():
            child = 2 * node + (x[split, case] > self.thresholds[tree, node])
            node = np.where(split >= 0, child, node)
        return self.means[tree, node]


def grow_trees(
    x: Floats, order: Ints, y: Floats, rows: Ints, depth: int, leaf: int, caution: float
) -> Trees:
    """A tree for each list in `rows` of the rows of `x`, which `order` sorts. `y` may have NaN.

    A split must leave `leaf` cases on each side, and take away more squared error than `caution`
    times its node's variance.
    """
    level, shape = np.nanmean(y), (len(rows), 2 ** (depth + 1))
    splits, (thresholds, sums, counts) = np.full(shape, -1), np.zeros((3, *shape))
    places = np.tile(~np.isnan(y), (len(rows), 1)).astype(np.int64)
    centred, scratch = np.nan_to_num(y - level), np.empty((4, shape[1]))
    _grow(x, order, centred, rows, leaf, caution, places, scratch, splits, thresholds, sums, counts)
    return Trees(splits, thresholds, level + sums / counts.clip(1), counts)


@compiled
def _grow(
    x: Floats,
    order: Ints,
    y: Floats,
    rows: Ints,
    leaf: int,
    caution: float,
    places: Ints,
    scratch: Floats,
    splits: Ints,
    thresholds: Floats,
    sums: Floats,
    counts: Floats,
) -> None:
    """Level by level, so that one pass through a sorted predictor serves all nodes of a level."""
    best, below, passed, latest = scratch[0], scratch[1], scratch[2], scratch[3]
    for tree in range(len(rows)):
        place, total, count = places[tree], sums[tree], counts[tree]
        first = 1  # of the level's nodes
        while True:
            for node in range(first, 2 * first):
                best[node] = 0.0
            for case in range(len(y)):
                node = place[case]
                if node >= first:
                    count[node] += 1
                    total[node] += y[case]
                    best[node] += y[case] * y[case]
            if 2 * first == len(count):
                break
            for node in range(first, 2 * first):
                variance = (best[node] - total[node] ** 2 / count[node]) / count[node]
                best[node] = caution * variance + 1e-12 * best[node]  # above rounding errors
            for row in rows[tree]:
                for node in range(first, 2 * first):
                    below[node] = passed[node] = 0.0
                for case in order[row]:
                    node = place[case]
                    if node < first:
                        continue
                    value, left, right = x[row, case], passed[node], count[node] - passed[node]
                    if left >= leaf and right >= leaf and value > latest[node]:
                        excess = below[node] * count[node] - total[node] * left
                        gain = excess * excess / (left * right * count[node])
                        if gain > best[node]:
                            best[node], splits[tree, node] = gain, row
                            middle = (latest[node] + value) / 2
                            thresholds[tree, node] = middle if middle < value else latest[node]
                    below[node] += y[case]
                    passed[node] += 1
                    latest[node] = value
            for case in range(len(y)):
                at = place[case]
                if at >= first and splits[tree, at] >= 0:
                    place[case] = 2 * at + (x[splits[tree, at], case] > thresholds[tree, at])
            first *= 2
