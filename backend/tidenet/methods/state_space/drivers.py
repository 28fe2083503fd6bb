"""Variables that follow the same unmeasured drivers predict each other without being linked.

The leading principal components of the other variables stand for such drivers. Beside them a
follower has nothing left to tell, but a real source has its own newest shock, even if it is a hub.
A shock that all variables share counts too: one chance likeness to it would make a false hub.
"""

import numpy as np

from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.state_space.expectation import States
from tidenet.methods.state_space.grid import Grid
from tidenet.methods.state_space.model import Model
from tidenet.methods.state_space.regression import Regression, regress

_MOST_COMPONENTS, _VALUES_EACH = 8, 4  # a component takes so many variables, and as many steps
_DOMINANT = 1.25  # the first component's variance, over the most that white noise gives
_FALSE_ALARMS = 0.5  # pairs that are expected to pass by chance
_STANDING, _KEPT = 0.25, 0.2  # shares of the clearest links, and of their evidence


def explained_away(grid: Grid, model: Model, states: States) -> Bools:
    """Targets x sources: pairs that cannot be edges. There are none unless drivers are at work."""
    from scipy.special import fdtri

    regression, size = regress(grid, model, _as_measured(grid, states)), len(model.system)
    loadings = _loadings(regression)
    if not loadings.size:
        return np.zeros((size, size), np.bool_)
    needed = fdtri(1, regression.cases - loadings.shape[1] - 3, 1 - _FALSE_ALARMS / size**2)
    alone, beside = _evidence(regression, loadings[:, :0]), _evidence(regression, loadings)
    clearest = (alone >= alone.max(axis=1, keepdims=True)) & (alone > needed)
    return _have_fallen(alone[clearest], beside[clearest], needed) & (beside <= needed)


def _have_fallen(alone: Floats, beside: Floats, needed: float) -> bool:
    """A small network's own components take some evidence too, but seldom nearly all."""
    stands = beside > needed
    if not stands.any():
        return True
    return bool(stands.mean() < _STANDING and np.median(beside / alone) < _KEPT)


def _as_measured(grid: Grid, states: States) -> States:
    """Smoothed states have seen the future, so they only fill the gaps."""
    means = np.where(grid.counts > 0, grid.values, states.means)
    zeros = np.zeros_like(states.among_sources)
    return States(means, 0 * means, zeros, zeros, zeros[0], states.log_likelihood)


def _loadings(regression: Regression) -> Floats:
    """Variables x components; none unless the first stands out."""
    size, cases = len(regression.cross), regression.cases
    variances, vectors = np.linalg.eigh(regression.gram[:-1, :-1])
    most_by_chance = variances.mean() * (1 + np.sqrt(size / cases)) ** 2
    count = min(_MOST_COMPONENTS, min(size, cases) // _VALUES_EACH)
    return vectors[:, ::-1][:, : count if variances[-1] > _DOMINANT * most_by_chance else 0]


def _evidence(regression: Regression, loadings: Floats) -> Floats:
    """Targets x sources: the F statistic of a source, given the target's own past, the clock and
    the components without the source's part in them."""
    gram, cross, (size, count) = regression.gram, regression.cross, loadings.shape
    mix = np.zeros((size + 1, count + 1))
    mix[:-1, :-1], mix[-1, -1] = loadings, 1
    with_present, with_next, evidence = gram @ mix, cross @ mix, np.zeros((size, size))
    for source, part in enumerate(mix[:-1]):
        present = with_present - np.outer(gram[source], part)
        following = with_next - np.outer(cross[:, source], part)
        inverse = np.linalg.inv(mix.T @ present - np.outer(part, present[source]))
        slopes = present[:-1] @ inverse
        # Sums of products of what the components leave: of the source, the past and the target.
        own = gram.diagonal()[:-1] - np.sum(slopes * present[:-1], axis=1)
        memory = cross.diagonal() - np.sum(slopes * following, axis=1)
        squares = regression.squares - np.sum(following @ inverse * following, axis=1)
        between = gram[source, :-1] - slopes @ present[source]
        effect = cross[:, source] - following @ slopes[source] - between * memory / own.clip(1e-9)
        explained = effect**2 / (own[source] - between**2 / own.clip(1e-9)).clip(1e-9)
        left = (squares - memory**2 / own.clip(1e-9) - explained).clip(1e-9)
        evidence[:, source] = (regression.cases - count - 3) * explained / left
    np.fill_diagonal(evidence, 0)
    return evidence
