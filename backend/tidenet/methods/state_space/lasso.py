"""The adaptive lasso, by exact homotopy on the sufficient statistics, for many targets at once.

Each target minimises  errors(a) / 2 + penalty * sum |a[j]| / pilot[j].
"""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.state_space.regression import MOST_SOURCES, Regression, fit_subset

_KNOTS = MOST_SOURCES + 8  # a source may leave and return


@dataclass(frozen=True)
class Path:
    """Each target's supports, from the empty one on, as the penalty falls."""

    supports: Bools  # knots x targets x candidates
    penalties: Floats  # knots x targets: under which each support holds; 0 past the end of a path
    errors: Floats  # knots x targets: of its least-squares fit


def pilot(regression: Regression, log_odds: Floats) -> Floats:
    """The size of each ridge weight, as least squares fails with more variables than steps.

    It is scaled by the prior odds, or look-alikes would stand in for a variable's own past.
    """
    size = len(regression.gram)
    ridge = 0.2 * size * min(1, size / regression.cases)
    weights = np.linalg.solve(regression.gram + ridge * np.eye(size), regression.cross.T).T
    return np.abs(weights) * np.exp((log_odds - np.median(log_odds)).clip(-100, 12) / 2)


def follow(regression: Regression, pilots: Floats) -> Path:
    targets, candidates = pilots.shape
    rows, signs, penalty = np.arange(targets), np.zeros(pilots.shape), np.full(targets, np.inf)
    pilots, knots = pilots.clip(1e-12), []
    for _ in range(_KNOTS):
        support = signs != 0
        subset = fit_subset(regression, support)
        knots.append((support, penalty, subset.errors))

        # On this stretch the solution is weights - penalty * shrinkage.
        pulls = np.take_along_axis(signs / pilots, subset.slots, axis=1)
        weights = subset.spread(subset.weights, candidates)
        shrinkage = subset.spread(np.einsum("tkl,tl->tk", subset.inverse, pulls), candidates)
        slack = pilots * (regression.cross - weights @ regression.gram)
        rate = 1 - np.sign(slack) * pilots * (shrinkage @ regression.gram)
        events = np.zeros(pilots.shape)
        np.divide(np.abs(slack), rate, out=events, where=~support & (rate > 1e-9))
        np.divide(weights, shrinkage, out=events, where=signs * shrinkage < 0)
        mover = events.argmax(axis=1)
        is_full = (support.sum(axis=1) >= regression.most) & ~support[rows, mover]
        penalty = np.minimum(events[rows, mover], penalty).clip(0) * ~is_full
        at = rows[penalty > 0], mover[penalty > 0]
        signs[at] = np.where(support[at], 0, np.sign(slack[at]))
    return Path(*map(np.array, zip(*knots, strict=True)))


def by_row(path: Path, cases: int, log_odds: Floats) -> Bools:
    """A penalty for each target."""
    return path.supports[_criteria(path, cases, log_odds).argmin(axis=0), np.arange(len(log_odds))]


def by_matrix(path: Path, cases: int, log_odds: Floats) -> Bools:
    """One penalty for the whole matrix, with each target weighted by its own noise."""
    criteria, targets = _criteria(path, cases, log_odds), np.arange(len(log_odds))
    knots = path.penalties / path.errors[criteria.argmin(axis=0), targets]
    penalties, changes = (
        np.r_[np.inf, knots[1:].ravel()],
        np.r_[0, np.diff(criteria, axis=0).ravel()],
    )
    order = np.argsort(-penalties, kind="stable")
    best = penalties[order[changes[order].cumsum().argmin()]]
    return path.supports[(knots >= best).sum(axis=0) - 1, targets]


def _criteria(path: Path, cases: int, log_odds: Floats) -> Floats:
    """The extended BIC. Each weight costs the same, so a full row earns no discount."""
    costs = np.einsum("ktc,tc->kt", path.supports, np.log(cases) - 2 * log_odds)
    return cases * np.log(path.errors) + costs
