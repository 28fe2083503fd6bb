"""Expectation, regularisation and maximisation.

Each round chooses a support and then climbs the likelihood on it, which never falls in a round.
"""

from dataclasses import dataclass, replace

import numpy as np

from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.parts import Parts
from tidenet.methods.state_space import nuisance
from tidenet.methods.state_space.drivers import explained_away
from tidenet.methods.state_space.expectation import States, expect
from tidenet.methods.state_space.grid import Grid
from tidenet.methods.state_space.model import Model
from tidenet.methods.state_space.prior import Prior
from tidenet.methods.state_space.regression import (
    Regression,
    best_baselines,
    discounted,
    fit_subset,
    regress,
)
from tidenet.methods.state_space.support import Penalty, choose, learn

_EXACT = 1e-10  # the measurement noise of states that are taken as exact
_LEAST_NOISE = 1e-4
_FIRST_NOISE = 0.1  # the share of a variable's variance that starts as measurement noise
_MOST_ROUNDS = 6
_SETTLED = 0.005  # the share of entries in which a choice may differ from one that it repeats
_FIRST_ITERATIONS, _ROUND_ITERATIONS = 3, 4
_TOLERANCE = 5e-5  # the gain in log-likelihood, for each value, under which a climb ends
_LABEL = "Smoothing the states"


@dataclass(frozen=True)
class Settings:
    """A variance that is given, on the scale of the data, is not estimated."""

    penalty: Penalty = "spike-slab"
    process_noise: float | None = None
    measurement_noise: float | None = None  # 0 takes the states as exact
    iterations: int = 100  # of the last climb, at most


@dataclass(frozen=True)
class Iteration:
    round: int  # 0 for the initialiser
    log_likelihood: float  # of the values as they were given
    entries: int  # of A that are not zero


@dataclass(frozen=True)
class Fit:
    grid: Grid
    model: Model
    states: States
    confidence: Floats  # like the system matrix
    trace: list[Iteration]
    converged: bool
    parameters: int
    caution: float
    has_drivers: bool  # unmeasured ones, which many variables follow

    @property
    def bic(self) -> float:
        penalty = self.parameters * np.log(self.grid.counts.sum())
        return float(penalty - 2 * self.trace[-1].log_likelihood)


def fit(grid: Grid, settings: Settings, parts: Parts) -> Fit:
    if settings.measurement_noise == 0:
        grid = grid.without_replicates()
    size, stages = grid.values.shape[1], np.linspace(0, 1, _MOST_ROUNDS + 3)
    climber = _Climber(grid, settings, parts.during(0, 0))
    climber.initialise()
    caution = nuisance.caution(grid, climber.model, climber.states, climber.parts)
    boldness = nuisance.boldness(climber.model, caution)
    barred = nuisance.coincidences(grid, climber.model, climber.states)
    driven = explained_away(grid, climber.model, climber.states)
    prior, seen = Prior.open_minded(size, caution, barred | driven), list[Bools]()
    for done in stages[1:-2]:
        climber.parts = parts.during(done, done)
        support, prior = choose(climber.evidence(boldness), settings.penalty, prior, climber.parts)
        if any(np.sum(support != earlier) <= _SETTLED * support.sum() for earlier in seen):
            break
        seen.append(support)
        climber.adopt(support)
        climber.climb(_ROUND_ITERATIONS)
    climber.parts = parts.during(stages[-2], stages[-2])
    converged = climber.climb(settings.iterations)
    estimated = (settings.process_noise is None) + (settings.measurement_noise is None)
    per_variable = len(climber.model.baselines) + estimated + 1 + (len(grid.starts) > 1)
    return Fit(
        grid=grid,
        model=climber.model,
        states=climber.states,
        confidence=learn(climber.evidence(boldness), prior, climber.parts)[0].inclusion[:, :-1],
        trace=climber.trace,
        converged=converged,
        parameters=int(climber.support.sum()) + size * per_variable,
        caution=caution,
        has_drivers=bool(driven.any()),
    )


def maximise(grid: Grid, model: Model, states: States, support: Bools, settings: Settings) -> Model:
    """The M step: the parameters of greatest expected log-likelihood, within their floors."""
    regression = regress(grid, model, states)
    subset = fit_subset(regression, support)
    weights = subset.spread(subset.weights, support.shape[1])
    process_noise, measurement_noise = model.process_noise, model.measurement_noise
    if settings.process_noise is None:
        process_noise = (subset.errors / len(grid.arrivals)).clip(_LEAST_NOISE)
    if settings.measurement_noise is None:
        misses = grid.counts * ((grid.values - states.means) ** 2 + states.variances)
        total = grid.scatter + misses.sum(axis=0)
        measurement_noise = (total / grid.counts.sum(axis=0)).clip(_LEAST_NOISE)
    first = states.means[grid.starts]
    # Few starts say little of their spread, and one alone would drive it to zero.
    spread = first.var(axis=0) + states.variances[grid.starts].mean(axis=0)
    return Model(
        weights=weights,
        baselines=best_baselines(grid, model, weights, states),
        process_noise=process_noise,
        measurement_noise=measurement_noise,
        start_mean=first.mean(axis=0),
        start_variance=spread.clip(1 / len(first)),
    )


class _Climber:
    """The model so far, with its states and its history."""

    def __init__(self, grid: Grid, settings: Settings, parts: Parts) -> None:
        self.grid, self.settings, self.parts = grid, settings, parts
        size = grid.values.shape[1]
        self.support = np.eye(size, size + 1, dtype=np.bool_)
        self.trace: list[Iteration] = []
        self._round, self._stride = 0, 1.0
        spare = (grid.counts - 1).clip(0).sum(axis=0)
        between_replicates = ((grid.scatter + _FIRST_NOISE) / (spare + 1)).clip(_LEAST_NOISE)
        self.model = Model(
            weights=np.where(self.support, 0.5, 0.0),
            baselines=np.zeros((1, size)),
            process_noise=self._variance(settings.process_noise, np.ones(size), 1e-7),
            measurement_noise=self._variance(
                settings.measurement_noise, between_replicates, _EXACT
            ),
            start_mean=np.zeros(size),
            start_variance=np.ones(size),
        )
        self.states = self._expect(self.model)

    def initialise(self) -> None:
        """Fit each variable to its own past. R is held, or it would take what sources explain."""
        self.climb(_FIRST_ITERATIONS, holds_r=True)
        if nuisance.baselines_differ(self.grid, self.model, self.states):
            separate = np.repeat(self.model.baselines, self.grid.series.max() + 1, axis=0)
            self.model = replace(self.model, baselines=separate)
            self.climb(_FIRST_ITERATIONS, holds_r=True)
        self._stride = 1.0

    def evidence(self, boldness: float) -> Regression:
        regression = regress(self.grid, self.model, self.states)
        return discounted(regression, self.model, self.states, boldness)

    def adopt(self, support: Bools) -> None:
        self.support, self._round = support, self._round + 1
        model = maximise(self.grid, self.model, self.states, support, self.settings)
        self._accept(model, self._expect(model))

    def climb(self, iterations: int, *, holds_r: bool = False) -> bool:
        """EM, with ever longer strides for as long as they pay. True if it converged."""
        enough = _TOLERANCE * np.count_nonzero(self.grid.counts)
        for _ in range(iterations):
            before = self.states.log_likelihood
            plain = maximise(self.grid, self.model, self.states, self.support, self.settings)
            if holds_r:
                plain = replace(plain, measurement_noise=self.model.measurement_noise)
            model = _beyond(self.model, plain, self._stride)
            states = self._expect(model)
            if self._stride > 1 and states.log_likelihood < before + enough:
                model, states, self._stride = plain, self._expect(plain), 1.0
            self._stride = min(2 * self._stride, 16)
            self._accept(model, states)
            if states.log_likelihood < before + enough:
                return True
        return False

    def _accept(self, model: Model, states: States) -> None:
        self.model, self.states = model, states
        entries = int(np.count_nonzero(model.system))
        rescaling = float(self.grid.counts.sum(axis=0) @ np.log(self.grid.scale))
        self.trace.append(Iteration(self._round, states.log_likelihood - rescaling, entries))

    def _expect(self, model: Model) -> States:
        return expect(self.grid, model, self.parts, _LABEL)

    def _variance(self, given: float | None, otherwise: Floats, least: float) -> Floats:
        unit = self.grid.scale**2
        return otherwise if given is None else np.clip(given, least * unit, 1e8 * unit) / unit


def _beyond(old: Model, new: Model, stride: float) -> Model:
    """Lengthen the step of the two variances, on which EM is slowest."""

    def further(before: Floats, after: Floats) -> Floats:
        factor = ((after / before) ** (stride - 1)).clip(0.5, 2)
        return np.maximum(after * factor, np.minimum(after, _LEAST_NOISE))

    return replace(
        new,
        process_noise=further(old.process_noise, new.process_noise),
        measurement_noise=further(old.measurement_noise, new.measurement_noise),
    )
