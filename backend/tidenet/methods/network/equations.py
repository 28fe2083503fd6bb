"""The chains' draws as equations that can be solved again, in the units of the prepared values."""

from dataclasses import dataclass, replace

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints, joined
from tidenet.methods.network import noise
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.sampler import Draws
from tidenet.methods.network.shapes import SHAPES, shapes_at
from tidenet.methods.network.terms import SWITCH_SIZE

TERMS = (*SHAPES, "input", "decay")
INPUT, DECAY = TERMS.index("input"), TERMS.index("decay")
MANY_TARGETS, THINNING = 1000, 3  # beyond so many, only every third draw is kept


@dataclass(frozen=True)
class Equations:
    """One entry for each term of each target's rate of change, in each draw.

    A term is its coefficient times a shape of the source, an input, or the target's own level.
    """

    draw: Ints
    target: Ints  # a variable
    source: Ints  # a variable or, for that term, an input
    term: Ints  # index of TERMS
    coefficient: Floats
    after: Floats  # the time from which the term acts; minus infinity if always
    is_causal: Bools  # if not, it helps to forecast but passes no intervention on

    def take(self, rows: Ints | Bools | slice) -> "Equations":
        return Equations(*(array[rows] for array in vars(self).values()))


def drawn_equations(problem: Problem, variables: Ints, draws: Draws) -> Equations:
    """Of these targets. Levels, pulses and hidden drivers are left to the residual."""
    observed = problem.observed
    step = THINNING if len(problem.question.targets) > MANY_TARGETS else 1
    settings, columns, coefficients = Draws._make(array[:, ::step] for array in draws)
    decay = np.exp(settings[..., noise.DECAY])

    row, draw, slot = np.nonzero(columns)
    at, source, term, gain, after = _meanings(problem, columns[row, draw, slot])
    row, draw, slot = row[at], draw[at], slot[at]
    size = np.where(term == INPUT, 1.0, np.exp(settings[row, draw, noise.EDGE_SIZE]))
    forcing = coefficients[row, draw, slot] * gain * size
    forcing *= (decay[row, draw] + noise.SLOWEST_RESPONSE) * observed.spread[variables[row]]
    forced = _equations(draw, variables[row], source, term, forcing / observed.span)

    row, draw = np.indices(decay.shape).reshape(2, -1)
    own, rates = variables[row], -decay.ravel() / observed.span
    decaying = _equations(draw, own, own, np.full(len(own), DECAY), rates)
    return joined([decaying, replace(forced, after=after)])


def trusted(equations: Equations, problem: Problem, share: Floats) -> Equations:
    """Keep each edge causal in this share (targets x regulators) of the draws that have it."""
    question, edges = problem.question, np.flatnonzero(equations.term < INPUT)
    rows = np.searchsorted(question.targets, equations.target[edges])
    columns = np.searchsorted(question.regulators, equations.source[edges])
    # An evenly spread sequence for each edge, so that the share is met closely.
    chance = (np.sqrt(2) * rows + np.sqrt(3) * columns + np.sqrt(5) * equations.draw[edges]) % 1
    is_causal = equations.is_causal.copy()
    is_causal[edges] = chance < share[rows, columns]
    return replace(equations, is_causal=is_causal)


def _equations(draw: Ints, target: Ints, source: Ints, term: Ints, size: Floats) -> Equations:
    always = np.full(len(draw), -np.inf)
    return Equations(draw, target, source, term, size, always, np.ones(len(draw), np.bool_))


def _meanings(problem: Problem, columns: Ints) -> tuple[Ints, Ints, Ints, Floats, Floats]:
    """The terms that these columns of the design stand for: which column, and the term's source,
    kind, factor and start. A switch is two terms, and a column that is no term has none.
    """
    design, bounds = problem.design, problem.design.terms.bounds
    group = np.searchsorted(bounds, columns, side="right") - 1
    place, values = columns - bounds[group], design.terms.values

    def among(groups: slice) -> tuple[Ints, Ints]:
        at = np.flatnonzero((group >= groups.start) & (group < groups.stop))
        return at, group[at] - groups.start

    at, which = among(design.inputs)
    given = problem.question.inputs
    gain = np.zeros(0) if given is None else values[columns[at]].max(axis=1) / given[which].max(1)
    found = [(at, which, np.full(len(at), INPUT), gain, np.full(len(at), -np.inf))]

    for groups, first in ((design.edges, 0), *zip(design.refinements[:2], (4, 6), strict=True)):
        at, which = among(groups)
        shape = first + place[at]
        gain = _gains(problem, columns[at], which, shape)
        found.append((at, design.regulators[which], shape, gain, np.full(len(at), -np.inf)))

    at, which = among(design.switches)
    line, source = np.zeros(len(at), np.int64), design.regulators[which]
    gain = SWITCH_SIZE * _gains(problem, bounds[which], which, line)
    times, last = problem.observed.times, design.switch_times
    later = np.array([np.mean(times > time) for time in last])[place[at]]
    middle = np.array([(t + times[times > t].min(initial=np.inf)) / 2 for t in last])[place[at]]
    found += [
        (at, source, line, gain, middle),
        (at, source, line, -later * gain, np.full(len(at), -np.inf)),
    ]
    at, source, term, gain, after = map(np.concatenate, zip(*found, strict=True))
    return at, source, term, gain, after


def _gains(problem: Problem, columns: Ints, regulators: Ints, shapes: Ints) -> Floats:
    """How many times its shape each column is, apart from a constant."""
    terms = problem.design.terms
    columns, first, back = np.unique(columns, return_index=True, return_inverse=True)
    lines = terms.values[terms.bounds[regulators[first]]].astype(np.float64)
    u = (lines - lines.min(axis=1, keepdims=True)) / (np.ptp(lines, axis=1, keepdims=True) + 1e-30)
    plain = shapes_at(u)[np.arange(len(u)), shapes[first]]
    return (terms.values[columns].std(axis=1) / (plain.std(axis=1) + 1e-9))[back]
