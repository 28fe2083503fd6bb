"""Aligning two networks by how a random walk spreads from each node."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints


@dataclass(frozen=True)
class Diffusion:
    """How a node is described."""

    times: tuple[int, ...]
    gini: bool = False  # in place of entropy
    normalise: bool = False  # let weakly linked nodes hold the walk back


@dataclass(frozen=True)
class Alignment:
    first: Ints  # matched nodes; the larger network has some left over
    second: Ints
    costs: Floats
    padded_score: float  # counts the nodes left over too

    @property
    def score(self) -> float:
        return float(self.costs.mean())


def transitions(matrices: Floats, normalise: bool = False) -> Floats:
    """One step of the walk, which stays at a node without targets."""
    totals = matrices.sum(axis=-1, keepdims=True)
    full = (
        np.broadcast_to(totals.max(axis=-2, keepdims=True), totals.shape) if normalise else totals
    )
    full = np.where(full > 0, full, 1)
    return (matrices + (full - totals) * np.eye(matrices.shape[-1])) / full


def entropy(matrices: Floats) -> Floats:
    """Of each row, scaled to sum 1."""
    from scipy.special import entr

    totals = matrices.sum(axis=-1, keepdims=True)
    return entr(matrices / np.where(totals > 0, totals, 1)).sum(axis=-1)


def horizon_of(matrix: Floats) -> int:
    """Twice the most steps that any node needs to reach another."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import shortest_path

    steps = shortest_path(csr_array(matrix), "D", unweighted=True)
    return max(2, 2 * int(steps[np.isfinite(steps)].max()))


def times_until(horizon: int, base: int) -> tuple[int, ...]:
    """Every step if the base is 1, or else its powers up to the first that reaches the horizon."""
    times = [1]
    while times[-1] < horizon:
        times.append(times[-1] + 1 if base == 1 else times[-1] * base)
    return tuple(times)


def profiles(matrices: Floats, diffusion: Diffusion) -> Floats:
    """Networks x nodes x times."""
    step, nodes = transitions(matrices, diffusion.normalise), matrices.shape[-1]
    walk, now, columns = step, 1, []
    for time in diffusion.times:
        walk = np.linalg.matrix_power(walk, time // now) if time % now == 0 else walk @ step
        now = time
        columns.append(_gini(walk) if diffusion.gini else entropy(walk) / np.log(nodes))
    return np.stack(columns, axis=-1).round(12)


def _gini(rows: Floats) -> Floats:
    nodes = rows.shape[-1]
    return np.sort(rows) @ (2 * np.arange(1, nodes + 1) - nodes - 1) / nodes


def align(first: Floats, second: Floats) -> Alignment:
    """The cheapest matching of two networks' profiles. The smaller is padded with zeros."""
    size = max(len(first), len(second))
    rows, columns, costs = _match(
        *(np.pad(x, ((0, size - len(x)), (0, 0))) for x in (first, second))
    )
    real = (rows < len(first)) & (columns < len(second))
    return Alignment(rows[real], columns[real], costs[real], float(costs.mean()))


def scores(first: Floats, second: Floats) -> Floats:
    """Of each pair from two stacks of equally large networks."""
    return np.array([[_match(a, b)[2].mean() for b in second] for a in first])


def _match(first: Floats, second: Floats) -> tuple[Ints, Ints, Floats]:
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    costs = cdist(first, second)
    rows, columns = linear_sum_assignment(costs)
    return rows, columns, costs[rows, columns] / first.shape[1]
