"""The rounds in which the chains settle and the targets learn their priors from each other."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network import noise
from tidenet.methods.network.beliefs import Beliefs, Round, first_beliefs, learn, learn_settings
from tidenet.methods.network.likelihood import Target
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.rounds import Plan, by_group, in_order, sample_block
from tidenet.methods.network.sampler import Chains, Schedule
from tidenet.methods.parts import Parts

CHAINS = 3
TEMPER = 0.8
SPARE_SLOTS = 18
WARM_UP = Schedule(6, 0, False)
SCANNING, LEARNING = Schedule(3, 4, True), Schedule(3, 4, False)
ROUNDS = [WARM_UP, SCANNING, SCANNING, LEARNING, LEARNING, LEARNING, LEARNING]


def first_plan(problem: Problem) -> Plan:
    observed, variables = problem.observed, problem.question.targets
    arrays = observed.values, observed.weights, observed.scatter
    targets = Target(*(array[variables] for array in arrays), TEMPER)
    beliefs = first_beliefs(problem)
    chains = [first_chains(problem, variables, beliefs)] * CHAINS
    return Plan(problem, targets, variables, beliefs, chains, WARM_UP, (problem.question.seed,))


def first_chains(problem: Problem, variables: Ints, beliefs: Beliefs) -> Chains:
    mean, _, lowest, highest = beliefs.settings[:4]
    settings, smoothed = np.tile(mean, (len(variables), 1)), problem.smoothed
    settings[:, noise.MEASUREMENT] = np.log(smoothed.noise[variables]) / 2
    settings[:, noise.SMOOTH] = np.log(np.minimum(smoothed.signal[variables], 1.0)) / 2 - 0.5
    likely = (beliefs.rates > 0.5).sum(axis=1).max()
    slots = np.zeros((len(variables), SPARE_SLOTS + 2 * likely), np.int64)
    return Chains(np.clip(settings, lowest, highest), slots)


def settle(plan: Plan, parts: Parts) -> Plan:
    key, effort = plan.key, plan.problem.question.effort
    for number, schedule in enumerate(ROUNDS):
        longer = schedule._replace(cycles=round(schedule.cycles * effort**0.5))
        stretch = parts.during(number / len(ROUNDS), (number + 1) / len(ROUNDS))
        plan, found = advance(replace(plan, schedule=longer, key=(*key, number)), stretch)
        if schedule.sweeps:
            plan = replace(plan, beliefs=learn(plan.beliefs, plan.problem, found))
        plan = replace(plan, beliefs=learn_settings(plan.beliefs, found))
    return plan


def advance(plan: Plan, parts: Parts) -> tuple[Plan, Round]:
    """Run the plan's schedule once."""
    blocks = plan.blocks()
    results = parts.map(partial(_advance_block, plan), blocks, "Searching for regulators")
    found = Round(
        plan.schedule.cycles,
        in_order(blocks, [result.probability for result in results]),
        np.sum([result.columns for result in results], axis=0),
        in_order(blocks, [result.settings for result in results]),
    )
    chains = [
        Chains(
            in_order(blocks, [result.chains[chain].settings for result in results]),
            in_order(blocks, [result.chains[chain].slots for result in results]),
        )
        for chain in range(len(plan.chains))
    ]
    return replace(plan, chains=chains), found


@dataclass(frozen=True)
class _Advanced:
    chains: list[Chains]
    probability: Floats
    columns: Floats
    settings: Floats


def _advance_block(plan: Plan, block: Ints) -> _Advanced:
    sampled = sample_block(plan, block)
    included = np.mean([chain.tally.included for chain in sampled], axis=0)
    probability = by_group(plan, included)[:, : plan.problem.design.roots]
    return _Advanced(
        [chain.chains for chain in sampled],
        np.minimum(probability, 1.0).astype(np.float32),
        included.sum(axis=0),
        np.mean([chain.tally.settings for chain in sampled], axis=0),
    )
