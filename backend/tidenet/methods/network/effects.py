"""Effect curves: how far each term has moved its target since the series began.

The effect of regulator j solves dE/dt = -a E + f(x_j(t)) - f(x_j(t0)) from E(t0) = 0. The
independent effect is the target's course had every regulator stayed at its starting level.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.special import ndtri

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network import noise
from tidenet.methods.network.likelihood import LEVEL, REGULATION, Terms, gather, solve
from tidenet.methods.network.noise import Layout
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.sampler import Draws
from tidenet.methods.network.terms import Design

BAND = (0.05, 0.95)
MOST_LEADERS, LEAST_LEADING = 5, 0.1
LEAST_SHOWN = 0.1  # a curve of pulses or drivers that is less often there joins the unexplained


class Kind(IntEnum):
    INDEPENDENT = 0
    REGULATOR = 1
    OTHER = 2  # the remaining regulators together
    INPUT = 3
    PULSE = 4
    DRIVER = 5


@dataclass(frozen=True)
class Curves:
    """One row per curve, in standard deviations of its target."""

    target: Ints
    kind: Ints
    source: Ints  # which regulator or input; otherwise 0
    effect: Floats  # curves x points, averaged over the networks that the data allow
    low: Floats  # the band of the effect
    high: Floats
    slope: Floats  # of a regulator, were the edge real: per span and deviation of the regulator


@dataclass(frozen=True)
class Solution:
    """What the chains found for one target."""

    probability: Floats  # regulators; negative where the edge is ruled out
    coefficients: Floats  # columns: means, counting zero while inactive
    active: Floats  # groups: how often it was active
    settings: Floats
    draws: Draws


def effect_curves(problem: Problem, design: Design, target: int, solution: Solution) -> Curves:
    observed, variable = problem.observed, problem.question.targets[target]
    leaders = _leaders(solution.probability)
    curve_of, kinds, sources = _curves_of_columns(design, leaders)
    solved = _solve_draws(
        problem.layout, design.terms, observed.first, curve_of, len(kinds), *solution.draws
    )

    is_shown = solved.any(axis=2).mean(axis=0) >= np.where(kinds >= Kind.PULSE, LEAST_SHOWN, 1e-9)
    is_shown[: len(leaders) + 1] = True
    solved = solved[:, is_shown]
    effect, settings = solved.mean(axis=0), solution.settings
    rest = observed.values[variable] - effect.sum(axis=0)
    effect[0] += _starting_levels(problem.layout, settings, observed.weights[variable], rest)
    ordered = np.sort(np.ascontiguousarray(solved.transpose(1, 2, 0), dtype=np.float32))
    low, high = (ordered[..., round(q * (len(solved) - 1))].astype(np.float64) for q in BAND)
    low[0] = high[0] = np.nan

    slope = np.full_like(effect, np.nan)
    for curve, regulator in enumerate(leaders, 1):
        own = np.flatnonzero(curve_of == curve)
        mean_slope = solution.coefficients[own] @ design.slopes[own]
        slope[curve] = mean_slope / solution.active[regulator]
        doubt = ndtri(BAND[1]) * _starting_error(problem, regulator, mean_slope, settings)
        low[curve] = effect[curve] - np.hypot(effect[curve] - low[curve], doubt)
        high[curve] = effect[curve] + np.hypot(high[curve] - effect[curve], doubt)
    targets = np.full(len(effect), target)
    return Curves(targets, kinds[is_shown], sources[is_shown], effect, low, high, slope)


def _starting_error(problem: Problem, regulator: int, slope: Floats, settings: Floats) -> Floats:
    """An effect counts from the response at the regulator's starting level, which the draws take
    as exact. That level is measured with error, and the response there rests on few points.
    """
    observed, variable = problem.observed, problem.design.regulators[regulator]
    first, decay = observed.first, np.exp(settings[noise.DECAY])
    variance = problem.smoothed.noise[variable] / np.maximum(observed.weights[variable, first], 1)
    by_level = np.sqrt(variance) * slope[first] / decay
    by_response = np.exp(settings[noise.MEASUREMENT])
    reached = -np.expm1(-decay * (observed.clock - observed.clock[first]))
    return np.hypot(by_level, by_response) * reached


def _leaders(probability: Floats) -> Ints:
    """The regulators that get a curve of their own: at least the best, and all probable ones."""
    likely = min((probability >= LEAST_LEADING).sum(), MOST_LEADERS)
    best = np.argsort(-probability, kind="stable")[: max(likely, (probability >= 0.5).sum(), 1)]
    return best[probability[best] >= 0]


@compiled
def _solve_draws(
    layout: Layout,
    terms: Terms,
    first: Ints,
    curve_of: Ints,
    count: int,
    settings: Floats,
    columns: Ints,
    coefficients: Floats,
) -> Floats:
    """Draws x curves x points. Column c adds to `curve_of[c]`, and to 0 what it held at t0."""
    curves = np.zeros((len(settings), count, len(first)))
    basal = terms.bounds[0] - 1
    for draw in range(len(settings)):
        used = np.full(np.count_nonzero(columns[draw]) + 1, basal)
        for c in range(1, len(used)):
            used[c] = columns[draw, c - 1]
        chosen = gather(terms, used)
        solved = solve(layout, chosen, settings[draw], 0)
        for c in range(1, len(used)):
            size, own = coefficients[draw, c - 1], curves[draw, curve_of[used[c]]]
            for n in range(len(first)):
                held = chosen.values[first[n], c]
                if chosen.roles[c] != LEVEL:
                    held *= solved[n, 0] / chosen.values[0, 0]
                if chosen.roles[c] == REGULATION:
                    held *= np.exp(settings[draw, noise.EDGE_SIZE])
                curves[draw, 0, n] += size * held
                own[n] += size * (solved[n, c] - held)
    return curves


@compiled
def _starting_levels(layout: Layout, settings: Floats, weights: Floats, rest: Floats) -> Floats:
    """The part of `rest` that is each series' own start and offset, as the error model sees it."""
    curves, elapsed = np.ones((len(rest), 3)), 0.0
    for block in range(len(layout.bounds) - 1):
        for n in range(layout.bounds[block], layout.bounds[block + 1]):
            elapsed = elapsed + layout.gaps[n] if n > layout.bounds[block] else 0.0
            curves[n, 0], curves[n, 2] = rest[n], np.exp(-np.exp(settings[noise.DECAY]) * elapsed)
    white, _ = noise.whiten(layout, settings, weights, curves, 1.0)
    levels, offset, start = np.zeros(len(rest)), 0.0, 0.0
    for block in range(len(layout.bounds) - 1):
        first, stop = layout.bounds[block], layout.bounds[block + 1]
        if layout.gaps[first] == 0:  # later blocks of a long series carry on from its first
            offset, start = 0.0, 0.0
            for n in range(first, stop):
                offset += np.exp(2 * settings[noise.OFFSET]) * white[n, 0] * white[n, 1]
                start += np.exp(2 * settings[noise.START]) * white[n, 0] * white[n, 2]
        for n in range(first, stop):
            start *= np.exp(-np.exp(settings[noise.DECAY]) * layout.gaps[n])
            levels[n] = offset + start
    return levels


def _curves_of_columns(design: Design, leaders: Ints) -> tuple[Ints, Ints, Ints]:
    """Each column's curve, and each curve's kind and source. Curve 0 is the independent effect."""
    inputs = np.arange(design.inputs.stop - design.inputs.start)
    kinds = [Kind.INDEPENDENT, *[Kind.REGULATOR] * len(leaders), Kind.OTHER]
    kinds += [*[Kind.INPUT] * len(inputs), Kind.PULSE, Kind.DRIVER]
    other = len(leaders) + 1
    by_regulator = np.full(len(design.regulators), other)
    by_regulator[leaders] = 1 + np.arange(len(leaders))
    by_group = np.empty(len(design.terms.parent), np.int64)
    for groups in (design.edges, *design.refinements):
        by_group[groups] = by_regulator
    by_group[design.inputs] = other + 1 + inputs
    by_group[design.pulses], by_group[design.drivers] = len(kinds) - 2, len(kinds) - 1
    bounds = design.terms.bounds
    by_column = np.r_[np.zeros(bounds[0], np.int64), np.repeat(by_group, np.diff(bounds))]
    return by_column, np.array(kinds), np.r_[0, leaders, 0, inputs, 0, 0].astype(np.int64)
