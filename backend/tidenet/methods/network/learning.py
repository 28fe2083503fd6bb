"""The rounds in which the chains settle and the targets learn their priors from each other."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network import noise
from tidenet.methods.network.beliefs import Beliefs, Round, first_beliefs, learn
from tidenet.methods.network.delay import is_delayed
from tidenet.methods.network.likelihood import Target
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.rounds import Plan, by_group, in_order, sample_block
from tidenet.methods.network.sampler import Chains, Schedule
from tidenet.methods.parts import Parts

CHAINS = 3
# No model of real data is exact, and its faults weigh more as data grow. So the likelihood is
# tempered to count n points as COARSENESS n / (COARSENESS + n) (Miller and Dunson, 2019).
COARSENESS = 800
SPARE_SLOTS = 18
WARM_UP, LEARNING = Schedule(2, 0), Schedule(1, 4)
GIVEN = Schedule(2, 1)  # with the edges known, the work lies in the settings
WARM_UP_ROUNDS, ROUNDS = 4, 20
DELAY_SHARE = 0.3  # of the rounds, after which all targets share one delay
USUAL_WORK = 25_000  # about targets x points
FEW_POINTS = 28
LEAST_DILIGENCE, MOST_DILIGENCE = 0.5, 4.0


def first_plan(problem: Problem) -> Plan:
    observed, variables = problem.observed, problem.question.targets
    temper = COARSENESS / (COARSENESS + len(observed.times))
    targets = Target(observed.values, observed.weights, observed.scatter, temper).take(variables)
    beliefs = first_beliefs(problem)
    chains = [first_chains(problem, variables, beliefs)] * CHAINS
    return Plan(problem, targets, variables, beliefs, chains, WARM_UP, (problem.question.seed,))


def first_chains(problem: Problem, variables: Ints, beliefs: Beliefs) -> Chains:
    mean, _, lowest, highest = beliefs.habits.now[:4]
    settings, smoothed = np.tile(mean, (len(variables), 1)), problem.smoothed
    settings[:, noise.MEASUREMENT] = np.log(smoothed.noise[variables]) / 2
    settings[:, noise.SMOOTH] = np.log(np.minimum(smoothed.signal[variables], 1.0)) / 2 - 0.5
    likely = (beliefs.rates > 0.5).sum(axis=1).max()
    slots = np.zeros((len(variables), SPARE_SLOTS + 2 * likely), np.int64)
    return Chains(np.clip(settings, lowest, highest), slots)


def settle(plan: Plan, parts: Parts) -> Plan:
    key, problem = plan.key, plan.problem
    rounds = round(ROUNDS * diligence(problem) ** 0.5)
    is_given = problem.question.structure is not None
    decided = round(rounds * DELAY_SHARE)
    for number in range(-WARM_UP_ROUNDS, rounds):
        # Once they have settled, the chains take turns at the costly look at every regulator.
        turn = [number // 2 % CHAINS] if number % 2 == 0 else []
        plan = replace(
            plan,
            schedule=GIVEN if is_given else LEARNING if number >= 0 else WARM_UP,
            scanning=range(CHAINS) if number in (0, 2, decided + 1) else turn,
            key=(*key, number + WARM_UP_ROUNDS),
        )
        plan, found = advance(
            plan, parts.during(max(number, 0) / rounds, max(number + 1, 0) / rounds)
        )
        habits = plan.beliefs.habits.learn(found.settings)
        if number == decided and not is_given:
            habits = habits.fixing(noise.DELAY, float(is_delayed(plan)))
        beliefs = learn(plan.beliefs, problem, found) if number >= 0 else plan.beliefs
        plan = replace(plan, beliefs=replace(beliefs, habits=habits))
    return plan


def diligence(problem: Problem) -> float:
    """How much longer than usual to sample.

    Small problems can afford more. Large ones need less, as many targets learn their priors fast,
    unless they have so few points that many regulators stay in play.
    """
    question, points = problem.question, len(problem.observed.times)
    affordable = (USUAL_WORK / (len(question.targets) * (points + 40))) ** 0.5
    needed = min(max(FEW_POINTS / points, LEAST_DILIGENCE), 2.0)
    most = MOST_DILIGENCE if question.structure is None else 1.0
    return question.effort * min(max(affordable, needed), most)


def advance(plan: Plan, parts: Parts) -> tuple[Plan, Round]:
    """Run the plan's schedule once."""
    blocks = plan.blocks()
    results = parts.map(partial(_advance_block, plan), blocks, "Searching for regulators")
    found = Round(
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
