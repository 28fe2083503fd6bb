"""Good fits for every K: start with too many modules, and merge the nearest two again and again.

EM cannot move a spare module to where one is lacking, but it can do without one.
"""

from dataclasses import replace

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.k_means import group_sums, k_means
from tidenet.methods.modules.em import Fit, Mixture, Moments, Problem, improve, maximise, weigh

SHAPELESS = 0.05  # first guess at the share of variables that are noise alone


def descend(problem: Problem, tolerance: float, ks: range, start: Mixture) -> list[Fit]:
    """One fit for each of `ks` up to the start's K; if the start has fewer, that fit alone."""
    fits, fit = [], improve(problem, tolerance, start)
    while fit.k > ks[0]:
        if fit.k in ks:
            fits.append(fit)
        fit = improve(problem, tolerance, merged(fit.mixture, problem.by_shape))
    return [*fits, fit]


def scattered(
    problem: Problem, pilot: Mixture | None, k: int, random: np.random.Generator
) -> Mixture:
    """A start from k-means. An earlier fit, if any, fills the gaps and measures the distances."""
    if pilot is None:
        times = len(problem.basis.columns)
        white = problem.autoregression.uncorrelated(1.0)
        pilot = Mixture(np.ones(1), np.zeros((1, times)), white, problem.basis.terms[:1])
    rows = _completed(problem, pilot)
    variances, axes = np.linalg.eigh(pilot.noise.precision)
    points = rows @ (axes * np.sqrt(np.maximum(variances, 0)))
    if problem.by_shape:
        lengths = np.linalg.norm(points, axis=1, keepdims=True)
        rows, points = rows / lengths, points / lengths
    groups = k_means(points, min(k, len(points)), random)
    members = np.bincount(groups).astype(np.float64)
    moments = Moments(members, members, group_sums(groups, rows), rows.T @ rows)
    # The noise within the groups decides how high an order is worth its price.
    within = replace(problem, allows_full=False)
    start = maximise(within, moments, maximise(within, moments, pilot.noise).noise)
    return replace(start, shares=start.shares * (1 - SHAPELESS)) if problem.by_shape else start


def merged(mixture: Mixture, by_shape: bool) -> Mixture:
    """Join the two modules whose union adds least to the residuals (Ward's rule)."""
    shares, curves, terms = mixture.shares.copy(), mixture.curves.copy(), mixture.terms.copy()
    products, weights = curves @ mixture.noise.precision @ curves.T, shares
    if by_shape:
        lengths = np.sqrt(np.maximum(products.diagonal(), 1e-100))
        products, weights = products / np.outer(lengths, lengths), shares * lengths**2
    squares = products.diagonal()
    costs = (squares + squares[:, None] - 2 * products) / (1 / weights + 1 / weights[:, None])
    np.fill_diagonal(costs, np.inf)
    kept, gone = pair = sorted(divmod(int(costs.argmin()), len(shares)))
    curves[kept] = shares[pair] @ curves[pair] / shares[pair].sum()
    shares[kept] += shares[gone]
    terms[kept] = terms[pair].max()
    left = np.arange(len(shares)) != gone
    return Mixture(shares[left], curves[left], mixture.noise, terms[left])


def _completed(problem: Problem, pilot: Mixture) -> Floats:
    pieces = []
    for block, guesses, weights in weigh(problem, pilot):
        rows = np.repeat(np.arange(len(block.seen)), np.diff(block.gaps.starts))
        piece = guesses.filled.copy()
        shifts = np.vecdot(weights.pull[rows], guesses.shifts) / weights.size[rows] ** 2
        piece[rows, block.gaps.times] += shifts
        pieces.append(piece)
    return np.concatenate(pieces)
