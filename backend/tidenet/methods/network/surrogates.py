"""How many confident edges appear by chance.

Some targets have their series dealt out anew, which keeps their smoothness, noise and shapes but
cuts their ties. They face the real regulators, under the priors learned from the real targets.
"""

from dataclasses import replace

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network.learning import advance, diligence, first_chains
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.rounds import Plan
from tidenet.methods.network.sampler import Schedule
from tidenet.methods.parts import Parts

FEWEST, MOST, SHARE = 30, 500, 0.2
SCHEDULES = (Schedule(4, 0), Schedule(6, 3), Schedule(12, 3))


def surrogate_probabilities(plan: Plan, parts: Parts) -> Floats:
    """Surrogate targets x regulators."""
    problem, total = plan.problem, len(plan.variables)
    rows = (
        np.linspace(
            0, total - 1, int(np.clip(SHARE * total, FEWEST * min(diligence(problem), 2), MOST))
        )
        .round()
        .astype(int)
    )
    variables, key = plan.variables[rows], (*plan.key, 1)
    own = plan.targets.take(rows)
    points = _dealt(problem, len(rows))
    values, weights = (np.take_along_axis(array, points, 1) for array in (own.values, own.weights))
    beliefs = plan.beliefs.for_strangers(rows)
    plan = replace(
        plan,
        targets=own._replace(values=values, weights=weights),
        variables=variables,
        beliefs=beliefs,
        chains=[first_chains(problem, variables, beliefs)],
    )
    for number, schedule in enumerate(SCHEDULES):
        stretch = parts.during(number / len(SCHEDULES), (number + 1) / len(SCHEDULES))
        plan, found = advance(replace(plan, schedule=schedule, key=(*key, number)), stretch)
    return found.probability[:, problem.design.edges]


def _dealt(problem: Problem, count: int) -> Ints:
    """Surrogates x points: where each value comes from.

    Each series takes the course of another. Where they are alike, or there is one, that would cut
    no tie, so time is also reversed.
    """
    series = problem.observed.series
    is_reversed = len(series) == 1 or problem.layout.loadings.shape[1] > 0
    turns = []
    for turn in range(1, max(len(series), 2))[:count]:
        points = [
            np.linspace(other.start, other.stop - 1, own.stop - own.start).round().astype(np.int64)
            for own, other in zip(series, series[turn:] + series[:turn], strict=True)
        ]
        turns.append(np.concatenate([one[:: -1 if is_reversed else 1] for one in points]))
    return np.array(turns)[np.arange(count) % len(turns)]
