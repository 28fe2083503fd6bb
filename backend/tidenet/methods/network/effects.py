"""Effect curves: how far each term has moved its target since the series began.

The effect of regulator j solves dE/dt = -a E + f(x_j(t)) - f(x_j(t0)) from E(t0) = 0. The
independent effect is the target's course had every regulator stayed at its starting level.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network import noise
from tidenet.methods.network.likelihood import gather, solve
from tidenet.methods.network.noise import Layout
from tidenet.methods.network.terms import Design, Terms

BAND = (0.05, 0.95)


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


def join(curves: list[Curves]) -> Curves:
    return Curves(
        *(
            np.concatenate(arrays)
            for arrays in zip(*(vars(c).values() for c in curves), strict=True)
        )
    )


@compiled
def solve_draws(
    layout: Layout,
    terms: Terms,
    first: Ints,
    curve_of: Ints,
    settings: Floats,
    columns: Ints,
    coefficients: Floats,
) -> Floats:
    """Curves x points x draws. Column c adds to curve `curve_of[c]`, and to 0 what it held at t0."""
    curves = np.zeros((len(settings), curve_of.max() + 1, len(first)))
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
                held = chosen.end[first[n], c]
                if not chosen.is_level[c]:
                    held *= solved[n, 0] / chosen.end[0, 0]
                curves[draw, 0, n] += size * held
                own[n] += size * (solved[n, c] - held)
    return curves


@compiled
def starting_levels(layout: Layout, settings: Floats, weights: Floats, rest: Floats) -> Floats:
    """The part of `rest` that is each series' own start and offset, as the error model sees it."""
    curves, elapsed = np.ones((len(rest), 3)), 0.0
    for block in range(len(layout.bounds) - 1):
        for n in range(layout.bounds[block], layout.bounds[block + 1]):
            elapsed = elapsed + layout.gaps[n] if n > layout.bounds[block] else 0.0
            curves[n, 0], curves[n, 2] = rest[n], np.exp(-np.exp(settings[noise.DECAY]) * elapsed)
    white, _ = noise.whiten(layout, settings, weights, curves)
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


def curves_of_columns(design: Design, leaders: Ints) -> tuple[Ints, Ints, Ints]:
    """Each column's curve, and each curve's kind and source. Curve 0 is the independent effect."""
    inputs = np.arange(design.inputs.stop - design.inputs.start)
    kinds = [Kind.INDEPENDENT, *[Kind.REGULATOR] * len(leaders), Kind.OTHER]
    kinds += [*[Kind.INPUT] * len(inputs), Kind.PULSE, Kind.DRIVER]
    other = len(leaders) + 1
    by_regulator = np.full(len(design.regulators), other)
    by_regulator[leaders] = 1 + np.arange(len(leaders))
    by_group = np.empty(len(design.terms.parent), np.int64)
    by_group[design.edges] = by_group[design.bends] = by_group[design.switches] = by_regulator
    by_group[design.inputs] = other + 1 + inputs
    by_group[design.pulses], by_group[design.drivers] = len(kinds) - 2, len(kinds) - 1
    bounds = design.terms.bounds
    by_column = np.r_[np.zeros(bounds[0], np.int64), np.repeat(by_group, np.diff(bounds))]
    return by_column, np.array(kinds), np.r_[0, leaders, 0, inputs, 0, 0].astype(np.int64)
