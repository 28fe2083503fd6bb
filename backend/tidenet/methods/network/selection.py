"""Regulators chosen by an elastic net, and how often each is chosen under block resampling."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tidenet.methods import elastic_net
from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network.observations import Observations
from tidenet.methods.network.smoothing import smooth
from tidenet.methods.parts import Parts, blocks

FOLDS = 5
RESAMPLES = 100
PENALTIES = np.geomspace(1.0, 0.02, 25)  # as shares of the penalty that selects nothing
PATIENCE = 4  # penalties tried beyond the best before the path is given up
RESAMPLED_PENALTY = 2**0.5  # a resample adds as much chance variance as the sample has
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Request:
    regulators: Ints
    targets: Ints
    on_levels: bool  # regress levels on levels, not the rate of change on earlier levels
    mix: float  # 1 is the lasso; towards 0, ridge regression
    seed: int


@dataclass(frozen=True)
class Selection:
    frequency: Floats  # targets x regulators
    size: Floats  # the mean coefficient when selected: standardised, and for rates per span


class _Rows(NamedTuple):
    """The regression's rows: intervals, or for levels the points themselves."""

    levels: Floats  # variables x rows
    responses: Floats  # variables x rows
    weights: Floats  # variables x rows; 0 where a value is missing
    fold: Ints  # rows
    resampled: Floats  # resamples x rows: how often each is drawn


def select(observed: Observations, request: Request, parts: Parts) -> Selection:
    rows = _rows(observed, request)
    tasks = [request.targets[block] for block in blocks(len(request.targets), 25)]
    found = parts.map(partial(_select_block, rows, request), tasks, "Selecting regulators")
    frequency, size = np.concatenate(found, axis=1)
    return Selection(frequency.astype(np.float64).round(6), size)


def _rows(observed: Observations, request: Request) -> _Rows:
    values, is_seen = observed.values.copy(), observed.weights > 0
    # A regulator needs a value in every row; a target's missing rows are left out.
    gappy = np.flatnonzero(~is_seen.all(axis=1))
    filled = smooth(observed, gappy, observed.clock).curves
    values[gappy] = np.where(is_seen[gappy], values[gappy], filled)
    if request.on_levels:
        ends = starts = np.arange(values.shape[1])
        responses, trust = values, np.ones(len(ends))
    else:
        ends = np.flatnonzero(observed.gaps)
        starts = ends - 1
        trust = observed.gaps[ends]  # a rate measured over a longer interval is less noisy
        responses = (values[:, ends] - values[:, starts]) / trust

    _, first, series, lengths = np.unique(
        observed.first[ends], return_index=True, return_inverse=True, return_counts=True
    )

    # Folds are stretches of time, the same in every series, so neither neighbours in time nor
    # repeats of a trajectory leak into each other.
    clock = observed.clock[ends]
    fold = np.searchsorted(np.sort(clock), clock) * FOLDS // len(clock)
    length = np.ceil(lengths ** (1 / 3) - 0.5).astype(np.int64)[series]
    place = np.arange(len(ends)) - first[series]
    stretches, stretch = np.unique(first[series] + place // length, return_inverse=True)
    chances = np.full(len(stretches), 1 / len(stretches))
    drawn = np.random.default_rng(request.seed).multinomial(len(stretches), chances, RESAMPLES)
    levels = values[:, starts] - values[:, starts].mean(axis=1, keepdims=True)
    weights = trust * (is_seen[:, starts] & is_seen[:, ends])
    resampled = np.ascontiguousarray(drawn[:, stretch], dtype=np.float64)
    return _Rows(levels, responses, weights, fold, resampled)


def _select_block(rows: _Rows, request: Request, targets: Ints) -> NDArray[np.float32]:
    """Frequency and size, as 2 x targets x regulators."""
    count = len(request.regulators)
    # After the regulators come an intercept and the target's own level, which is its decay.
    columns = np.ones((count + 2, len(rows.fold)))
    spread = rows.levels[request.regulators].std(axis=1) + 1e-12
    columns[:count] = rows.levels[request.regulators] / spread[:, None]
    found = np.zeros((2, len(targets), count))
    for i, target in enumerate(targets):
        weights, response = rows.weights[target], rows.responses[target]
        scale = response.std()
        if np.count_nonzero(weights) < 3 or scale < 1e-9:
            continue
        columns[-1] = 0.0 if request.on_levels else rows.levels[target]
        costs = np.r_[np.where(request.regulators == target, np.inf, 1.0), 0.0, 0.0]
        fit = elastic_net.start(
            columns, costs, request.mix, weights / weights.sum(), response / scale
        )
        penalty = _choose_penalty(fit, rows.fold)
        times, sums = _resample(fit, penalty * RESAMPLED_PENALTY, rows.resampled)[:, :count]
        found[:, i] = times / RESAMPLES, sums / np.maximum(times, 1) * scale / spread
    return found.astype(np.float32)


@compiled
def _choose_penalty(fit: elastic_net.Fit, fold: Ints) -> float:
    """The largest penalty whose held-out error is within one standard error of the least.

    Leaves `fit` solved at it. Returns 0 if the model without regulators is good enough.
    """
    folds, response = np.unique(fold[fit.weights > 0]), fit.residual.copy()
    penalties = PENALTIES * elastic_net.largest_penalty(fit, TOLERANCE)
    if len(folds) < 2 or penalties[0] < 1e-9:
        return 0.0
    fits = []
    for held in folds:
        weights = fit.weights * (fold != held)
        fits.append(
            elastic_net.start(fit.columns, fit.costs, fit.mix, weights / weights.sum(), response)
        )
    previous = np.array([elastic_net.largest_penalty(one, TOLERANCE) for one in fits])
    errors, best = np.zeros((len(penalties), len(folds))), 0
    for step, penalty in enumerate(penalties):
        for f, one in enumerate(fits):
            if step:
                elastic_net.solve(one, penalty, max(previous[f], penalty), TOLERANCE)
                previous[f] = penalty
            errors[step, f] = (fit.weights * (fold == folds[f]) * one.residual**2).sum()
        if errors[step].sum() < errors[best].sum():
            best = step
        if step >= best + PATIENCE:
            break
    chosen = 0
    while True:
        excess = errors[chosen] - errors[best]
        if excess.mean() <= excess.std() / np.sqrt(len(folds) - 1):
            break
        chosen += 1
        elastic_net.solve(fit, penalties[chosen], penalties[chosen - 1], TOLERANCE)
    return penalties[chosen] if chosen else 0.0


@compiled
def _resample(fit: elastic_net.Fit, penalty: float, resampled: Floats) -> Floats:
    """How many resamples select each column, and the sum of its coefficients."""
    tally = np.zeros((2, len(fit.costs)))
    for drawn in range(len(resampled) if penalty > 0 else 0):
        weights = fit.weights * resampled[drawn]
        weights /= weights.sum() + 1e-300
        one = elastic_net.start(fit.columns, fit.costs, fit.mix, weights, fit.residual)
        for j in range(len(fit.costs)):
            one.coefficients[j] = fit.coefficients[j]
        elastic_net.solve(one, penalty, penalty, TOLERANCE)
        for j, coefficient in enumerate(one.coefficients):
            tally[0, j] += coefficient != 0
            tally[1, j] += coefficient
    return tally
