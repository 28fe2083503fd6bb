"""Counts of the weakly connected directed subgraphs on three and four nodes."""

from functools import cache
from itertools import combinations, permutations

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled


def motif_counts(matrices: Floats, size: int) -> Floats:
    """13 or 199 counts for each network, each motif always in the same place."""
    arcs, classes = (matrices > 0).astype(np.int64), _classes(size)
    codes = np.zeros((len(matrices), len(classes)))
    _count_codes(np.ascontiguousarray(arcs + 2 * arcs.mT), size, codes)
    return np.array([np.bincount(classes, row)[1:] for row in codes])


@cache
def _classes(size: int) -> Ints:
    """The motif of each code, from 1; 0 if it is not connected. A code has two bits for a pair."""
    pairs = sorted(combinations(range(size), 2), key=lambda pair: pair[::-1])
    codes = np.arange(4 ** len(pairs))
    places = np.zeros((size, size), dtype=np.int64)
    for at, (first, second) in enumerate(pairs):
        places[first, second], places[second, first] = 4**at, 2 * 4**at
    arcs = (codes[:, None, None] & places) > 0
    orders = map(list, permutations(range(size)))
    least = np.min([(arcs[:, at][:, :, at] * places).sum(axis=(1, 2)) for at in orders], axis=0)
    reach = np.linalg.matrix_power(arcs | arcs.mT | np.eye(size, dtype=bool), size)
    return np.unique(least * reach.all(axis=(1, 2)), return_inverse=True)[1]


@compiled
def _count_codes(dyads: Ints, size: int, codes: Floats) -> None:
    nodes = dyads.shape[1]
    for index in range(len(dyads)):
        dyad, counts = dyads[index], codes[index]
        for a in range(nodes):
            for b in range(a + 1, nodes):
                for c in range(b + 1, nodes):
                    code = dyad[a, b] | dyad[a, c] << 2 | dyad[b, c] << 4
                    if size == 3:
                        counts[code] += 1
                        continue
                    for d in range(c + 1, nodes):
                        counts[code | dyad[a, d] << 6 | dyad[b, d] << 8 | dyad[c, d] << 10] += 1
