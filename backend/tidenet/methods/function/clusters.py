"""Clusters of high modularity, by the Louvain method (Blondel et al., 2008) in sparse products."""

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array

from tidenet.methods.arrays import Ints
from tidenet.methods.function.similarity import strongest

_MOST_SWEEPS, _GROUPS = 15, 8


def cluster(links: csr_array, resolution: float, seed: int) -> Ints:
    """Connected clusters, numbered from 1 by falling size. A node that stays alone has 0."""
    from scipy.sparse.csgraph import connected_components

    random, merged = np.random.default_rng(seed), links.astype(np.float64)
    clusters = np.arange(links.shape[0])
    while merged.nnz:
        moved = _move(merged, resolution, random)
        if moved.max() + 1 == len(moved):
            break
        members = _members(moved)[:, : moved.max() + 1]
        clusters, merged = moved[clusters], (members.T @ merged @ members).tocsr()
    pieces = connected_components(within(links, clusters), directed=False)[1]
    sizes = np.bincount(pieces)
    numbers = np.argsort(np.argsort(-sizes, kind="stable")) + 1
    found: Ints = np.where(sizes > 1, numbers, 0)[pieces]
    return found


def within(links: csr_array, clusters: Ints) -> coo_array:
    pairs = links.tocoo()
    kept = clusters[pairs.row] == clusters[pairs.col]
    return coo_array((pairs.data[kept], (pairs.row[kept], pairs.col[kept])), shape=links.shape)


def _members(clusters: Ints) -> csr_array:
    size = len(clusters)
    return csr_array((np.ones(size), clusters, np.arange(size + 1)), shape=(size, size))


def _move(links: csr_array, resolution: float, random: np.random.Generator) -> Ints:
    """Move nodes, a random group at a time, to the neighbouring cluster that gains most."""
    degrees, clusters = links.sum(axis=1), np.arange(links.shape[0])
    others, price = links - diags_array(links.diagonal()), resolution / degrees.sum()
    for _ in range(_MOST_SWEEPS):
        before = clusters.copy()
        # Few nodes move one by one, as each move then changes much for the others.
        groups = len(clusters) if len(clusters) <= 8 * _GROUPS else _GROUPS
        for nodes in np.array_split(random.permutation(len(clusters)), groups):
            ties = (others[nodes] @ _members(clusters)).tocoo()
            totals = np.bincount(clusters, degrees, len(clusters))
            own, degree = clusters[nodes], degrees[nodes]
            is_home = ties.col == own[ties.row]
            staying = np.bincount(ties.row, ties.data * is_home, len(nodes))
            staying = staying - price * degree * (totals[own] - degree)
            ties.data -= price * degree[ties.row] * totals[ties.col] + staying[ties.row]
            gaining = random.permutation(np.flatnonzero(~is_home & (ties.data > 1e-9)))
            best = strongest(ties, 1, gaining).tocoo()
            clusters[nodes[best.row]] = best.col
        if np.array_equal(before, clusters):
            break
    return np.unique(clusters, return_inverse=True)[1]
