"""The nodes within a distance, by shortest paths."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tidenet.methods.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ROUND_OFF = 1e-12  # so that 0.1 + 0.2 is within 0.3


@dataclass(frozen=True)
class Neighborhood:
    """Nearest first, and without the origin."""

    nodes: Ints
    distances: Floats
    via: Ints  # the node before the last on a shortest path


def neighborhoods(
    lengths: "csr_array", depth: float, most: int | None, origins: Ints
) -> list[Neighborhood]:
    """Of those within `depth`, the `most` nearest and any that tie with the last of them."""
    from scipy.sparse.csgraph import dijkstra

    limit = depth * (1 + _ROUND_OFF)
    distances, previous = dijkstra(lengths, indices=origins, limit=limit, return_predecessors=True)
    found = []
    for distance, via in zip(distances, previous, strict=True):
        nodes = np.flatnonzero(via >= 0)
        nodes = nodes[np.argsort(distance[nodes], kind="stable")]
        if most is not None and len(nodes) > most:
            nodes = nodes[distance[nodes] <= distance[nodes[most - 1]] * (1 + _ROUND_OFF)]
        found.append(Neighborhood(nodes, distance[nodes], via[nodes].astype(np.int64)))
    return found
