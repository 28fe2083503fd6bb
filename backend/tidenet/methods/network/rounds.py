"""One round of sampling: every chain of every target, in independent blocks of targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network.beliefs import Beliefs
from tidenet.methods.network.likelihood import Target
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.sampler import Chains, Draws, Schedule, Tally, run_chains

BLOCK = 50
SCANNED = 50  # regulators whose every shape a scan can afford to try


@dataclass(frozen=True)
class Plan:
    problem: Problem
    targets: Target  # stacked
    variables: Ints  # which variable each target is
    beliefs: Beliefs
    chains: list[Chains]
    schedule: Schedule
    key: tuple[int, ...]  # of the round's random streams
    scanning: Sequence[int] = (0,)  # the chains whose first cycle looks at all regulators
    draws: int = 0  # for each chain

    def blocks(self) -> list[Ints]:
        """Targets of one block share a fold, and so their hidden drivers."""
        folds = self.variables % self.problem.drivers.folds
        members = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
        return [block for m in members for block in np.array_split(m, -(-len(m) // BLOCK))]


@dataclass(frozen=True)
class Sampled:
    chains: Chains
    tally: Tally
    draws: Draws


def sample_block(plan: Plan, block: Ints) -> list[Sampled]:
    """Advance each chain of these targets."""
    problem, count, sampled = plan.problem, len(block), []
    targets = plan.targets.take(block)
    prior = plan.beliefs.prior(problem.design, block)
    terms = problem.design_for(plan.variables[block[0]]).terms
    # A regulator's shapes resemble each other, so among many it is enough to try about one.
    scan = float(np.clip(SCANNED / len(problem.design.regulators), 0.25, 1.0))
    columns = count, len(terms.roles)
    for number, before in enumerate(plan.chains):
        chains = Chains(before.settings[block], before.slots[block])
        settings = chains.settings.shape[1]
        is_fixed = prior.settings[1] == 0
        chains.settings[:, is_fixed] = prior.settings[0, is_fixed]
        tally = Tally(np.zeros(columns), np.zeros(columns), np.zeros((count, 2, settings)))
        shape = count, plan.draws, terms.bounds[0] + chains.slots.shape[1]
        draws = Draws(np.zeros((*shape[:2], settings)), np.zeros(shape, np.int64), np.zeros(shape))
        schedule = plan.schedule._replace(scan=scan * (number in plan.scanning))
        rng = np.random.default_rng([*plan.key, number, block[0]])
        run_chains(problem.layout, terms, targets, prior, chains, schedule, tally, draws, rng)
        sampled.append(Sampled(chains, tally, draws))
    return sampled


def by_group(plan: Plan, columns: Floats) -> Floats:
    """Sum targets x columns within groups."""
    return np.add.reduceat(columns, plan.problem.design.terms.bounds[:-1], axis=-1)


def in_order(blocks: list[Ints], arrays: list[NDArray[Any]]) -> NDArray[Any]:
    """Stack the blocks' rows in the order of the targets."""
    stacked = np.empty((sum(map(len, blocks)), *arrays[0].shape[1:]), arrays[0].dtype)
    for block, array in zip(blocks, arrays, strict=True):
        stacked[block] = array
    return stacked
