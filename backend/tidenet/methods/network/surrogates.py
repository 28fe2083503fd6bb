"""How many confident edges appear by chance.

Some targets are replaced by random curves with the same smoothness, noise, gaps and likeness
between series. They face the real regulators, under the priors learned from the real targets.
"""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network.learning import advance, diligence, first_chains
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.rounds import Plan
from tidenet.methods.network.sampler import Schedule
from tidenet.methods.parts import Parts

FEWEST, MOST, SHARE = 30, 500, 0.1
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
    replaced = plan.targets.take(rows)
    values = _draw(problem, variables, replaced.weights, np.random.default_rng(key))
    beliefs = plan.beliefs.for_strangers(rows)
    plan = replace(
        plan,
        targets=replaced._replace(values=values),
        variables=variables,
        beliefs=beliefs,
        chains=[first_chains(problem, variables, beliefs)],
    )
    for number, schedule in enumerate(SCHEDULES):
        stretch = parts.during(number / len(SCHEDULES), (number + 1) / len(SCHEDULES))
        plan, found = advance(replace(plan, schedule=schedule, key=(*key, number)), stretch)
    return found.probability[:, problem.design.edges]


def _draw(problem: Problem, variables: Ints, weights: Floats, rng: Generator) -> Floats:
    observed, smoothed, loadings = problem.observed, problem.smoothed, problem.layout.loadings
    series = np.unique(observed.first, return_inverse=True)[1]
    own = np.sqrt(np.maximum(1 - (loadings**2).sum(axis=1), 0.0))
    mix = np.hstack([own[:, None] * np.eye(series.max() + 1)[series], loadings])
    values = np.empty_like(weights)
    for row, variable in enumerate(variables):
        # Random Fourier features: the spectrum of a Matern-3/2 process is Student's t.
        rates = rng.standard_t(3, 40) / smoothed.lengths[variable]
        angles = problem.pace[:, None] * rates
        waves = np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(len(rates))
        curve = (mix * (waves @ rng.standard_normal((2 * len(rates), mix.shape[1])))).sum(axis=1)
        error = rng.standard_normal(len(curve)) / np.sqrt(np.maximum(weights[row], 1.0))
        values[row] = (
            np.sqrt(smoothed.signal[variable]) * curve + np.sqrt(smoothed.noise[variable]) * error
        )
    values -= values.mean(axis=1, keepdims=True)
    return values / values.std(axis=1, keepdims=True) * (weights > 0)
