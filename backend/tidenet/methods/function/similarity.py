"""Sparse graphs that link each node to those most like it."""

from functools import partial

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array, eye_array, vstack

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.function.problem import Layer
from tidenet.methods.parts import Parts, blocks

MOST_PAIRS = 300_000_000  # of nodes with a neighbour in common, counted once for each
_PAIRS_PER_BLOCK = 2_000_000
_MOST_ALIKE, _LEAST_OVERLAP, _LARGEST_HUB = 100, 0.1, 1000


def layer_of(weights: csr_array, *, directed: bool = False) -> Layer:
    """Without loops, and on a scale that does not depend on the unit of the weights."""
    pairs = weights.tocoo()
    kept = (pairs.row != pairs.col) & (pairs.data > 0)
    sizes = pairs.data[kept].astype(np.float64)
    if len(sizes):
        sizes = np.maximum(sizes / sizes.max(), 1e-12)
        sizes /= sizes.mean()
    ends = (pairs.row[kept].astype(np.int32), pairs.col[kept].astype(np.int32))
    arrows = csr_array((sizes.astype(np.float32), ends), shape=weights.shape)
    return Layer(arrows.maximum(arrows.T).tocsr(), arrows if directed else None)


def regulatory_pairs(adjacency: csr_array) -> int:
    """The work that `regulatory_similarity` takes."""
    return int((np.diff(adjacency.indptr).astype(np.int64) ** 2).sum())


def regulatory_similarity(adjacency: csr_array, count: int, seed: int, parts: Parts) -> csr_array:
    """The Jaccard index of the sets of regulators, for each node's `count` most similar."""
    regulators = (adjacency.T > 0).astype(np.float32).tocsr()
    block = partial(_jaccard, regulators, regulators.T.tocsr(), count, seed)
    return vstack(parts.map(block, _even_blocks(regulators), "Comparing regulators"), "csr")


def shared_neighbours(links: csr_array, parts: Parts) -> csr_array:
    """The cubed cosine between neighbourhoods. The cube leaves the say to close matches."""
    degrees = np.diff(links.indptr).astype(np.int64) + 1
    around = (links + eye_array(len(degrees))) @ diags_array(degrees**-0.25)
    around = diags_array((around * around).sum(axis=1) ** -0.5) @ around
    # Hubs take most of the work, and sharing one says least.
    rising = np.sort(degrees)
    largest = rising[np.cumsum(rising**2) > MOST_PAIRS].min(initial=_LARGEST_HUB)
    around = around.tocsr()[:, np.flatnonzero(degrees < largest)].astype(np.float32)
    block = partial(_overlap, around, around.T.tocsr())
    return vstack(parts.map(block, _even_blocks(around), "Comparing neighbourhoods"), "csr")


def coexpression(
    measured: Ints, profiles: Floats, size: int, count: int, parts: Parts
) -> csr_array:
    """Each measured node's `count` highest positive correlations, from `standardised` profiles."""
    block = partial(_correlations, profiles, min(count, len(profiles)))
    rows = blocks(len(profiles), max(1, _PAIRS_PER_BLOCK // len(profiles)))
    best = vstack(parts.map(block, rows, "Correlating"), "coo")
    return csr_array((best.data, (measured[best.row], measured[best.col])), shape=(size, size))


def standardised(values: Floats) -> Floats:
    """Rows of mean 0 and length 1, or all 0 if they are flat. A gap counts as the mean."""
    centred = np.nan_to_num(values - np.nanmean(values, axis=1, keepdims=True))
    centred /= np.maximum(np.abs(centred).max(axis=1, keepdims=True), np.finfo(float).tiny)
    unit: Floats = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1)
    return unit


def strongest(pairs: coo_array, count: int, kept: Ints | None = None) -> csr_array:
    """The `count` largest of each row, among the entries `kept`. Of equals, the earlier ones."""
    kept = np.arange(pairs.nnz) if kept is None else kept
    # Positive singles sort like their bits, so one sort of integers orders rows and values.
    bits = pairs.data[kept].astype(np.float32).view(np.int32)
    order = kept[np.argsort((pairs.row[kept].astype(np.int64) << 32) - bits, kind="stable")]
    rows = pairs.row[order]
    sizes = np.bincount(rows, minlength=pairs.shape[0])
    best = order[np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows] < count]
    return csr_array((pairs.data[best], (pairs.row[best], pairs.col[best])), shape=pairs.shape)


def _even_blocks(members: csr_array) -> list[slice]:
    """Blocks of rows that each take about the same memory in `members @ members.T`."""
    present = (members > 0).astype(np.int64)
    block = np.cumsum(present @ present.sum(axis=0)) // _PAIRS_PER_BLOCK
    starts = np.unique(block, return_index=True)[1].tolist()
    return [slice(*ends) for ends in zip(starts, [*starts[1:], len(block)], strict=True)]


def _jaccard(
    regulators: csr_array, targets: csr_array, count: int, seed: int, rows: slice
) -> csr_array:
    both, sizes = (regulators[rows] @ targets).tocoo(), np.diff(regulators.indptr)
    both.data /= sizes[rows][both.row] + sizes[both.col] - both.data
    others = np.flatnonzero(both.row + rows.start != both.col)
    # Ties are the rule here. Settled by name, they would turn the first names into hubs.
    return strongest(both, count, np.random.default_rng([seed, rows.start]).permutation(others))


def _overlap(around: csr_array, transposed: csr_array, rows: slice) -> csr_array:
    cosines = (around[rows] @ transposed).tocoo()
    kept = (cosines.data > _LEAST_OVERLAP) & (cosines.row + rows.start != cosines.col)
    return strongest(cosines, _MOST_ALIKE, np.flatnonzero(kept)).power(3)


def _correlations(profiles: Floats, count: int, rows: slice) -> csr_array:
    correlations = profiles[rows] @ profiles.T
    np.fill_diagonal(correlations[:, rows], 0)
    columns = np.argpartition(-correlations, count - 1, axis=1)[:, :count]
    best = np.take_along_axis(correlations, columns, axis=1)
    row, place = np.nonzero(best > 1e-9)
    return csr_array((best[row, place], (row, columns[row, place])), shape=correlations.shape)
