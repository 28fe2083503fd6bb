"""Classifying by distance to simulated networks, as netcom does, but with valid tests."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.mechanism import alignment, properties
from tidenet.methods.mechanism.bits import packed, unpacked
from tidenet.methods.mechanism.forms import MECHANISMS, Form, Size
from tidenet.methods.mechanism.statistics import statistics
from tidenet.methods.mechanism.verdicts import Verdict, rank_p_value
from tidenet.methods.parts import Parts, blocks

_REFERENCES = 12  # networks of the grid that stand for one value of the parameter
_VOTERS = 15  # the nearest simulated networks, whose mechanisms give the probabilities
_SMOOTHING = 0.03  # of the range of the parameter
_COVERAGE = 0.9
_BLOCK = 32
_AVERAGES: dict[str, Callable[..., Floats]] = {
    "mean": np.mean,
    "median": np.median,
    "min": np.min,
    "max": np.max,
}


@dataclass(frozen=True)
class ByProperties:
    weights: Mapping[str, float]
    max_norm: bool = False

    def describe(self, networks: Ints) -> dict[str, Floats]:
        stacks = (unpacked(networks[some]) for some in blocks(len(networks), _BLOCK))
        found = [properties.properties(stack.astype(float), [*self.weights]) for stack in stacks]
        return {name: np.vstack([some[name] for some in found]) for name in self.weights}

    def between(self, first: dict[str, Floats], second: dict[str, Floats]) -> Floats:
        by_property = properties.differences(first, second, self.max_norm)
        return properties.distance(by_property, self.weights)


@dataclass(frozen=True)
class ByAlignment:
    diffusion: alignment.Diffusion

    def describe(self, networks: Ints) -> Floats:
        stacks = (unpacked(networks[some]) for some in blocks(len(networks), _BLOCK))
        return np.vstack([alignment.profiles(x.astype(float), self.diffusion) for x in stacks])

    def between(self, first: Floats, second: Floats) -> Floats:
        return alignment.scores(first, second)


@dataclass(frozen=True)
class Search:
    metric: Any  # ByProperties or ByAlignment
    optimise: bool = False
    resolution: int = 50
    reps: int = 3
    average: str = "mean"
    null_reps: int = 99


@dataclass(frozen=True)
class Fit:
    form: Form
    settings: Floats
    interval: tuple[float, float]
    p_values: dict[str, float]  # by test
    distances: Floats  # from the target to the null networks
    parameters: Floats  # of those
    statistics: Floats


def classify(
    adjacency: Bools,
    size: Size,
    forms: list[Form],
    search: Search,
    test: str,
    seed: int,
    parts: Parts,
) -> list[Verdict]:
    """One form stands for each mechanism."""
    each = partial(fit, adjacency=adjacency, size=size, search=search, seed=seed)
    fits = parts.map(each, forms, "Simulating networks")
    reach = np.sort(np.concatenate([one.distances for one in fits]))[:_VOTERS][-1]
    votes = np.array([np.sum(one.distances <= reach) for one in fits])
    return [
        Verdict(
            one.form,
            float(share),
            one.p_values[test],
            one.settings,
            one.interval,
            one.parameters,
            one.statistics,
        )
        for one, share in zip(fits, votes / votes.sum(), strict=True)
    ]


def fit(form: Form, adjacency: Bools, size: Size, search: Search, seed: int) -> Fit:
    rng = np.random.default_rng([seed, MECHANISMS.index(form.mechanism)])
    metric, grid = search.metric, np.linspace(0.01, 0.99, search.resolution)
    quantiles = np.repeat(grid, search.reps)
    library = metric.describe(form.simulate(size, form.settings(quantiles, rng), rng)[0])
    target = metric.describe(packed(adjacency)[None])
    from_target = metric.between(target, library)

    # The parameter is uncertain, so null networks take those of the networks nearest the target.
    drawn = rng.choice(quantiles[np.argsort(from_target[0])[:_REFERENCES]], search.null_reps)
    # Each null network is fitted afresh and judged at its own estimate, just as the target is.
    settings = form.settings(drawn, rng)
    nulls = form.simulate(size, settings, rng)[0]
    described = metric.describe(nulls)
    distances = np.vstack([from_target, metric.between(described, library)])
    estimates = np.array([_best(row, grid, search) for row in distances])
    among = metric.between(library, library)
    misfits = []
    for row, estimate in zip(distances, estimates, strict=True):
        near = np.argsort(np.abs(quantiles - estimate), kind="stable")[:_REFERENCES]
        misfits.append(
            _misfits(row[near], among[np.ix_(near, near)][np.triu_indices(len(near), 1)])
        )
    p_values = {test: rank_p_value(np.array([one[test] for one in misfits])) for test in misfits[0]}

    best, errors = estimates[0], np.abs(estimates[1:] - drawn)
    reach = np.quantile(errors, _COVERAGE) + (grid[1] - grid[0]) / 2
    low, high = form.parameter.at(np.clip([best - reach, best + reach], 0, 1)).tolist()
    to_nulls = metric.between(target, described)[0]
    fitted, seen = form.settings(estimates[:1], rng)[0], statistics(nulls, size.directed)
    return Fit(form, fitted, (low, high), p_values, to_nulls, settings[:, 0], seen)


def _best(distances: Floats, grid: Floats, search: Search) -> float:
    """The quantile of the parameter whose networks are nearest."""
    from scipy.optimize import minimize_scalar

    curve = _AVERAGES[search.average](distances.reshape(len(grid), -1), axis=1)
    if not search.optimise:
        return float(grid[curve.argmin()])
    step = grid[1] - grid[0]

    def smoothed(quantile: float) -> float:
        weights = np.exp(-0.5 * ((grid - quantile) / max(_SMOOTHING, step / 2)) ** 2)
        return float(weights @ curve / weights.sum())

    start = min(grid, key=smoothed)
    bounds = (max(start - step, grid[0]), min(start + step, grid[-1]))
    return float(minimize_scalar(smoothed, bounds=bounds, options={"xatol": 1e-3}).x)


def _misfits(to_references: Floats, among: Floats) -> dict[str, float]:
    """Each test's statistic: by how much a network is further from the references than they are."""
    own, among = np.sort(to_references), np.sort(among)
    below = np.searchsorted(among, own) / len(among)
    ties = np.searchsorted(among, own, "right") / len(among) - below
    ratio = own.mean() / (among.mean() + 1e-12)
    # Rank statistics soon reach their greatest value; the ratio then decides.
    tie_break = 1e-4 * ratio / (1 + ratio)
    return {
        "empirical": ratio,
        "ks": np.max(below - np.arange(len(own)) / len(own)) + tie_break,
        "rank-sum": np.mean(below + ties / 2) + tie_break,
    }
