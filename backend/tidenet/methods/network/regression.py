"""Bayesian linear regression that gains and loses one column at a time.

Columns are whitened and scaled so that noise and coefficients are standard normal. Column 0 is the
response. With G the Gram matrix and A the active columns, a `Regression` holds

    solved   = (G_AA + I)^-1 G_A.      so column 0 holds the coefficients' posterior mean
    unexplained[c] = G_cc - G_cA solved[:, c]
    cross[c]       = G_c0 - G_cA solved[:, 0]

from which the evidence for adding any column follows without a factorisation.
"""

from typing import NamedTuple

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network.noise import factor_in_place


class Regression(NamedTuple):
    design: Floats  # points x columns
    gram: Floats  # rows of G, computed when first needed
    gram_row: Ints  # columns: place in `gram`, or -1
    active: Ints
    counts: Ints  # active columns, rows of `gram` in use
    solved: Floats
    unexplained: Floats
    cross: Floats


@compiled
def start_regression(design: Floats, most_active: int) -> Regression:
    points, columns = design.shape
    unexplained, cross = np.zeros(columns), np.zeros(columns)
    for n in range(points):
        row = design[n]
        for c in range(columns):
            unexplained[c] += row[c] * row[c]
            cross[c] += row[c] * row[0]
    return Regression(
        design,
        np.empty((min(columns, most_active + 48), columns)),
        np.full(columns, -1),
        np.empty(most_active, np.int64),
        np.zeros(2, np.int64),
        np.empty((most_active, columns)),
        unexplained,
        cross,
    )


@compiled
def _gram_row(fit: Regression, column: int) -> Floats:
    if fit.gram_row[column] < 0:
        if fit.counts[1] == len(fit.gram):
            fit.counts[1] = 0
            fit.gram_row[:] = -1
        fit.gram_row[column] = fit.counts[1]
        fit.counts[1] += 1
        np.dot(fit.design[:, column].copy(), fit.design, fit.gram[fit.gram_row[column]])
    return fit.gram[fit.gram_row[column]]


@compiled
def add(fit: Regression, column: int) -> None:
    count, solved, unexplained, cross = fit.counts[0], fit.solved, fit.unexplained, fit.cross
    gram, new = _gram_row(fit, column), solved[count]
    for c in range(len(new)):
        new[c] = gram[c]
    for j in range(count):
        share, row = gram[fit.active[j]], solved[j]
        for c in range(len(new)):
            new[c] -= share * row[c]
    shrink, response = 1 / (1 + max(new[column], 0.0)), new[0]
    for c in range(len(new)):
        unexplained[c] -= new[c] * new[c] * shrink
        new[c] *= shrink
        cross[c] -= new[c] * response
    for j in range(count):
        share, row = solved[j, column], solved[j]
        for c in range(len(new)):
            row[c] -= share * new[c]
    fit.active[count] = column
    fit.counts[0] += 1


@compiled
def place_of(fit: Regression, column: int) -> int:
    for j in range(fit.counts[0]):
        if fit.active[j] == column:
            return j
    return -1


@compiled
def remove(fit: Regression, column: int) -> None:
    place, last = place_of(fit, column), fit.counts[0] - 1
    solved, unexplained, cross = fit.solved, fit.unexplained, fit.cross
    old = solved[place]
    precision, response = 1 / (1 - old[column]), old[0]
    for j in range(last + 1):
        if j != place:
            share, row = solved[j, column] * precision, solved[j]
            for c in range(len(old)):
                row[c] += share * old[c]
    for c in range(len(old)):
        unexplained[c] += old[c] * old[c] * precision
        cross[c] += old[c] * response * precision
        old[c] = solved[last, c]
    fit.active[place] = fit.active[last]
    fit.counts[0] = last


@compiled
def weigh(fit: Regression, leaving: int, odds: Floats, weights: Floats, means: Floats) -> float:
    """Weigh each column as the replacement of `leaving` (0 for none): prior odds x Bayes factor.

    Writes the weights, and each column's coefficient if it came in. Returns the weight of none.
    """
    unexplained, cross = fit.unexplained, fit.cross
    old = fit.solved[max(place_of(fit, leaving), 0)]
    precision = 1 / (1 - old[leaving]) if leaving else 0.0
    response, top = old[0] * precision, 0.0
    for c in range(len(odds)):
        pull = cross[c] + old[c] * response
        means[c] = pull / (1 + max(unexplained[c] + old[c] * old[c] * precision, 0.0))
        weights[c] = 0.5 * pull * means[c] if odds[c] > 0 else 0.0
    for c in range(len(odds)):
        top = max(top, weights[c])
    for c in range(len(odds)):
        width = np.sqrt(1 + max(unexplained[c] + old[c] * old[c] * precision, 0.0))
        weights[c] = odds[c] * _exp(weights[c] - top) / width
    return np.exp(-top)


@compiled
def _exp(x: float) -> float:
    """exp(x) for x <= 0 to four digits, in arithmetic that the compiler can vectorise."""
    x = max(x, -80.0) / 256
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x / 120))))
    for _ in range(8):
        power *= power
    return power


@compiled
def log_evidence(gram: Floats) -> float:
    """Log marginal likelihood, up to a constant, of column 0 given the others."""
    size = len(gram)
    factor = np.empty((size, size))
    for i in range(size):  # the response goes last, where its pivot is the residual square
        row = (i + 1) % size
        for j in range(i):
            factor[i, j] = gram[row, j + 1]
        factor[i, i] = gram[row, row] + 1
    log_det = factor_in_place(factor, size)
    residual = factor[-1, -1] ** 2
    return -0.5 * (log_det - np.log(residual) + residual - 1)
