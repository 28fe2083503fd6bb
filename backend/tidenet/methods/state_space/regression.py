"""Each variable's next state on all present ones, from expected sufficient statistics."""

from dataclasses import dataclass, replace

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.state_space.expectation import States
from tidenet.methods.state_space.grid import Grid
from tidenet.methods.state_space.model import Model

MOST_SOURCES = 16  # of one target
_TINY = 1e-9  # per step: keeps copies of a variable, and perfect fits, solvable


@dataclass(frozen=True)
class Regression:
    """S00, S10 and the diagonal of S11, about the baselines. The last candidate is the clock."""

    gram: Floats  # candidates x candidates
    cross: Floats  # targets x candidates
    squares: Floats  # targets
    noise: Floats  # targets: the variance of their shocks so far
    cases: int  # steps, less baselines
    most: Ints  # targets: how many sources its measurements can bear

    def take(self, targets: slice | Ints) -> "Regression":
        cross, squares, noise = self.cross[targets], self.squares[targets], self.noise[targets]
        return Regression(self.gram, cross, squares, noise, self.cases, self.most[targets])

    def errors(self, weights: Floats) -> Floats:
        """The diagonal of S11 - A S10' - S10 A' + A S00 A'."""
        return self.squares + np.sum(weights * (weights @ self.gram - 2 * self.cross), axis=1)


@dataclass(frozen=True)
class Subset:
    """Ridge fits on each target's support, whose members fill slots. The last slot is free."""

    slots: Ints  # targets x slots
    used: Bools
    inverse: Floats  # targets x slots x slots, 0 for free slots
    weights: Floats  # targets x slots
    errors: Floats  # targets

    def spread(self, by_slot: Floats, candidates: int) -> Floats:
        """From targets x slots to targets x candidates."""
        full = np.zeros((len(self.slots), candidates))
        full[np.nonzero(self.used)[0], self.slots[self.used]] = by_slot[self.used]
        return full


def fit_subset(regression: Regression, support: Bools, ridge: float = 0.0) -> Subset:
    sizes = support.sum(axis=1)
    used = np.arange(sizes.max() + 1) < sizes[:, None]
    slots = np.zeros(used.shape, np.int64)
    slots[used] = np.nonzero(support)[1]
    both, identity = used[:, :, None] & used[:, None], np.eye(used.shape[1])
    gram = regression.gram[slots[:, :, None], slots[:, None]] + ridge * identity
    inverse = np.linalg.inv(np.where(both, gram, identity)) * both
    cross = np.take_along_axis(regression.cross, slots, axis=1)
    weights = np.einsum("tkl,tl->tk", inverse, cross)
    errors = regression.squares - np.sum(weights * cross, axis=1)
    return Subset(slots, used, inverse, weights, errors.clip(_TINY * regression.cases))


def regress(grid: Grid, model: Model, states: States) -> Regression:
    sources, responses = (about_baselines(grid, model, part) for part in steps(grid, states))
    gram, cross = sources.T @ sources, responses.T @ sources
    gram[:-1, :-1] += states.among_sources
    gram.flat[:: len(gram) + 1] += _TINY * len(sources)
    cross[:, :-1] += states.with_sources
    squares = np.sum(responses**2, axis=0) + states.of_responses + _TINY * len(sources)
    baselines = len(np.unique(model.baseline_of(grid.series[grid.arrivals])))
    measured = np.count_nonzero(grid.counts[grid.arrivals], axis=0) - baselines
    most = (measured // 3).clip(1, min(MOST_SOURCES, len(gram)))
    return Regression(gram, cross, squares, model.process_noise, len(sources) - baselines, most)


def shocks(grid: Grid, weights: Floats, states: States) -> Floats:
    """What the weights leave of each smoothed response, baseline included: steps x variables."""
    sources, responses = steps(grid, states)
    return responses - sources @ weights.T


def best_baselines(grid: Grid, model: Model, weights: Floats, states: States) -> Floats:
    return _group_means(grid, model, shocks(grid, weights, states))


def discounted(regression: Regression, model: Model, states: States, boldness: float) -> Regression:
    """The same, allowing for how much of the states the model itself has filled in.

    States that noise or gaps hide follow the model, so they seem to confirm its edges and to deny
    others. The evidence for its edges is multiplied by the share of the shocks that the data
    reveal. At a boldness of 1, that for other edges is divided by it, as in Fisher scoring. This
    overstates the evidence for smooth sources, which a boldness of 0 never does.
    """
    system, weights = model.system, model.weights
    hidden = states.of_responses + np.sum(
        system * (system @ states.among_sources - 2 * states.with_sources), axis=1
    )
    errors = regression.errors(weights)
    revealed = (1 - hidden / errors).clip(0.02, 1)
    explained = weights @ regression.gram
    cross = explained + (regression.cross - explained) / revealed[:, None] ** ((1 + boldness) / 2)
    squares = errors / revealed + np.sum(weights * (2 * cross - explained), axis=1)
    return replace(regression, cross=cross, squares=squares, noise=regression.noise / revealed)


def steps(grid: Grid, states: States) -> tuple[Floats, Floats]:
    after, lengths = grid.arrivals, grid.lengths[grid.arrivals, None]
    before = states.means[after - 1]
    responses = before + (states.means[after] - before) / lengths
    return np.c_[before, grid.clock(grid.times[after])], responses


def about_baselines(grid: Grid, model: Model, columns: Floats) -> Floats:
    """Centre each column, and weight each step by its length."""
    means = _group_means(grid, model, columns)[model.baseline_of(grid.series[grid.arrivals])]
    return np.sqrt(grid.lengths[grid.arrivals, None]) * (columns - means)


def _group_means(grid: Grid, model: Model, columns: Floats) -> Floats:
    groups = model.baseline_of(grid.series[grid.arrivals])
    shares = (groups == np.arange(len(model.baselines))[:, None]) * grid.lengths[grid.arrivals]
    shares[~shares.any(axis=1)] = grid.lengths[grid.arrivals]  # a series of one time point
    return shares @ columns / shares.sum(axis=1, keepdims=True)
