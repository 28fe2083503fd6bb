"""Starting points for EM: many small k-means groups, merged by Ward's rule down to each K."""

from collections.abc import Collection

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.modules.em import Mixture, Moments, Problem, maximise, weigh
from tidenet.methods.modules.noise import Noise

LLOYD_STEPS = 5


def starts(
    problem: Problem, pilot: Mixture, ks: Collection[int], seed: tuple[int, ...]
) -> list[Mixture]:
    """One start for each K. The pilot fills the gaps and says how to measure distances."""
    rows = _completed(problem, pilot)
    variances, axes = np.linalg.eigh(pilot.noise.precision)
    points = rows @ (axes * np.sqrt(np.maximum(variances, 0)))
    if problem.by_shape:
        lengths = np.linalg.norm(points, axis=1, keepdims=True)
        rows, points = rows / lengths, points / lengths
    groups = _k_means(points, min(2 * max(ks) + 10, len(points)), np.random.default_rng(seed))
    sizes = np.bincount(groups).astype(np.float64)
    sums, scatter = _sums(groups, rows), rows.T @ rows
    merged = _ward(_sums(groups, points) / sizes[:, None], sizes, min(ks))
    mixtures = []
    for k in ks:
        labels = merged[min(k, len(sizes))]
        members = np.bincount(labels, sizes).astype(np.float64)
        moments = Moments(members, members, _sums(labels, sums), scatter)
        mixtures.append(maximise(problem, moments, _noise_of(problem, moments)))
    return mixtures


def one_module(problem: Problem) -> Mixture:
    """A flat curve in white noise, the pilot before anything is known."""
    times = len(problem.basis.columns)
    return Mixture(
        np.ones(1), np.zeros((1, times)), problem.autoregression.fit(np.eye(times)), 0, 0
    )


def _noise_of(problem: Problem, moments: Moments) -> Noise:
    within = moments.scatter - (moments.sums.T / moments.mass) @ moments.sums
    within += 1e-8 * np.trace(moments.scatter) / len(within) * np.eye(len(within))
    return problem.autoregression.fit(within / problem.count)


def _completed(problem: Problem, pilot: Mixture) -> Floats:
    pieces = []
    for block, guesses, weights in weigh(problem, pilot):
        rows = np.repeat(np.arange(len(block.seen)), np.diff(block.gaps.starts))
        piece = guesses.filled.copy()
        shifts = np.vecdot(weights.pull[rows], guesses.shifts) / weights.size[rows] ** 2
        piece[rows, block.gaps.times] += shifts
        pieces.append(piece)
    return np.concatenate(pieces)


def _k_means(points: Floats, count: int, random: np.random.Generator) -> Ints:
    """Up to `count` groups, none empty, from greedy k-means++ seeds."""
    points = (points - points.mean(axis=0)).astype(np.float32)
    squares = np.vecdot(points, points)
    chosen = [random.integers(len(points))]
    nearest = ((points - points[chosen]) ** 2).sum(axis=1)
    for _ in range(count - 1):
        reach = np.cumsum(nearest, dtype=np.float64)
        trials = np.searchsorted(reach, random.random(3) * reach[-1])
        distances = squares - 2 * points[trials] @ points.T + squares[trials, None]
        distances = np.maximum(np.minimum(distances, nearest), 0)
        best = distances.sum(axis=1).argmin()
        chosen.append(trials[best])
        nearest = distances[best]
    centres = points[chosen]
    for _ in range(LLOYD_STEPS):
        closeness = points @ centres.T
        closeness -= np.vecdot(centres, centres) / 2
        groups = closeness.argmax(axis=1)
        groups = (np.cumsum(np.bincount(groups) > 0) - 1)[groups]
        centres = (_sums(groups, points) / np.bincount(groups)[:, None]).astype(np.float32)
    return groups


def _ward(centres: Floats, sizes: Floats, fewest: int) -> dict[int, Ints]:
    """For each number of clusters down to `fewest`, the cluster of every group."""
    labels = np.arange(len(sizes))
    merged = {len(sizes): labels}
    while len(sizes) > fewest:
        squares = np.vecdot(centres, centres)
        costs = (squares + squares[:, None] - 2 * centres @ centres.T) / (
            1 / sizes + 1 / sizes[:, None]
        )
        np.fill_diagonal(costs, np.inf)
        kept, gone = sorted(divmod(int(costs.argmin()), len(sizes)))
        renumbered = np.arange(len(sizes))
        renumbered[gone:] -= 1
        renumbered[gone] = kept
        totals, sizes = _sums(renumbered, centres * sizes[:, None]), _sums(renumbered, sizes)
        centres, labels = totals / sizes[:, None], renumbered[labels]
        merged[len(sizes)] = labels
    return merged


def _sums(labels: Ints, rows: Floats) -> Floats:
    return np.eye(labels.max() + 1, dtype=rows.dtype)[labels].T @ rows
