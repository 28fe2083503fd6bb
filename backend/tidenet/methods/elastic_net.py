"""The elastic net by coordinate descent, with the sequential strong rule.

Minimises  sum_n w_n (y_n - x_n b)^2 / 2 + penalty * sum_j c_j (mix |b_j| + (1 - mix) b_j^2 / 2).
The strong rule (Tibshirani et al. 2012) guesses which columns stay at zero. Every guess is then
checked against the optimality conditions, so screening never changes the answer.
"""

from typing import NamedTuple

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled

MOST_PASSES = 10_000


class Fit(NamedTuple):
    """A problem and its current solution, which `solve` moves in place."""

    columns: Floats  # columns x rows
    costs: Floats  # columns: c above; 0 leaves a column free, and infinity rules it out
    mix: float
    weights: Floats  # rows
    coefficients: Floats
    residual: Floats  # rows, those without weight too
    pull: Floats  # columns: minus the gradient of the squared error


@compiled
def start(columns: Floats, costs: Floats, mix: float, weights: Floats, response: Floats) -> Fit:
    coefficients, pull = np.zeros(len(columns)), np.zeros(len(columns))
    return Fit(columns, costs, mix, weights, coefficients, response.copy(), pull)


@compiled
def largest_penalty(fit: Fit, tolerance: float) -> float:
    """Fit the free columns alone, and return the penalty at which the first other one enters."""
    _descend(fit, np.flatnonzero(fit.costs == 0), 0.0, tolerance)
    np.dot(fit.columns, fit.weights * fit.residual, fit.pull)
    largest = 0.0
    for j in range(len(fit.costs)):
        if fit.costs[j] > 0:
            largest = max(largest, abs(fit.pull[j]) / (fit.mix * fit.costs[j]))
    return largest


@compiled
def solve(fit: Fit, penalty: float, previous: float, tolerance: float) -> None:
    """Move from the solution at the `previous` penalty, or any other start, to that at this one."""
    is_working, working = np.zeros(len(fit.costs), np.bool_), np.empty(len(fit.costs), np.int64)
    bar, count, solved = fit.mix * max(2 * penalty - previous, 1e-300), 0, -1
    while True:
        for j in range(len(fit.costs)):
            is_due = fit.coefficients[j] != 0 or abs(fit.pull[j]) >= bar * fit.costs[j]
            if is_due and not is_working[j]:
                is_working[j], working[count] = True, j
                count += 1
        if count == solved:
            return
        _descend(fit, working[:count], penalty, tolerance)
        np.dot(fit.columns, fit.weights * fit.residual, fit.pull)
        bar, solved = fit.mix * penalty, count


@compiled
def _descend(fit: Fit, working: Ints, penalty: float, tolerance: float) -> None:
    """Cycle until no step lowers the squared error by more than `tolerance`."""
    weights, residual, squares = fit.weights, fit.residual, np.zeros(len(working))
    for k, j in enumerate(working):
        column = fit.columns[j]
        for n in range(len(weights)):
            squares[k] += weights[n] * column[n] * column[n]
    for _ in range(MOST_PASSES):
        largest = 0.0
        for k, j in enumerate(working):
            column, old, cost = fit.columns[j], fit.coefficients[j], penalty * fit.costs[j]
            pull = squares[k] * old
            for n in range(len(weights)):
                pull += weights[n] * column[n] * residual[n]
            shrunk = np.sign(pull) * max(abs(pull) - cost * fit.mix, 0.0)
            step = shrunk / (squares[k] + cost * (1 - fit.mix) + 1e-300) - old
            if step != 0:
                fit.coefficients[j] = old + step
                largest = max(largest, squares[k] * step * step)
                for n in range(len(weights)):
                    residual[n] -= step * column[n]
        if largest <= tolerance:
            return
