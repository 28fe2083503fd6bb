"""The last round, in which the priors stand still and the chains give the answer."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tidenet.methods.arrays import Floats, Ints, joined
from tidenet.methods.network.beliefs import REFINED_FROM
from tidenet.methods.network.effects import Curves, Solution, effect_curves
from tidenet.methods.network.equations import Equations, drawn_equations
from tidenet.methods.network.learning import diligence
from tidenet.methods.network.rounds import Plan, Sampled, by_group, in_order, sample_block
from tidenet.methods.network.sampler import Draws, Schedule
from tidenet.methods.parts import Parts

FINAL = Schedule(12, 5)
EARLIER_CYCLES = 6  # what the learning rounds' evidence is worth beside the final cycles
DRAWS = 30  # for each chain


@dataclass(frozen=True)
class Estimates:
    """One row per target. Values are standardised, and time is in spans."""

    probability: Floats  # targets x root groups
    size: Floats  # targets x root groups: the signed slope or push, were the group active
    error: Floats  # targets x regulators: standard error of the probability, from the chains
    switch: Floats  # targets x regulators: the probability that the edge switches, were it real
    switch_time: Ints  # which of the design's switch times is likeliest
    settings: Floats  # targets x settings


def conclude(plan: Plan, parts: Parts) -> tuple[Estimates, Curves, Equations]:
    schedule = FINAL._replace(cycles=round(FINAL.cycles * diligence(plan.problem)))
    plan = replace(plan, schedule=schedule, scanning=(0,), key=(*plan.key, 0), draws=DRAWS)
    blocks = plan.blocks()
    results = parts.map(partial(_conclude_block, plan), blocks, "Weighing the edges")
    fields = zip(*(vars(estimates).values() for estimates, _, _ in results), strict=True)
    curves = dict(zip(np.concatenate(blocks), (c for _, cs, _ in results for c in cs), strict=True))
    return (
        Estimates(*(in_order(blocks, list(arrays)) for arrays in fields)),
        joined([curves[target] for target in sorted(curves)]),
        joined([equations for _, _, equations in results]),
    )


def _conclude_block(plan: Plan, block: Ints) -> tuple[Estimates, list[Curves], Equations]:
    sampled = sample_block(plan, block)
    design = plan.problem.design_for(plan.variables[block[0]])
    included = np.mean([chain.tally.included for chain in sampled], axis=0)
    coefficients = np.mean([chain.tally.coefficients for chain in sampled], axis=0)
    active = by_group(plan, included) + 1e-300
    estimates = _estimates(plan, block, sampled, included, coefficients)
    if plan.beliefs.support is not None:
        edges = estimates.probability[:, design.edges]
        share = EARLIER_CYCLES / (EARLIER_CYCLES + plan.schedule.cycles)
        edges += share * (plan.beliefs.edge_probability(design, block) - edges)

    draws = [np.concatenate(a, axis=1) for a in zip(*(c.draws for c in sampled), strict=True)]
    is_allowed = plan.beliefs.rates[block][:, design.edges] > 0
    probability = np.where(is_allowed, estimates.probability[:, design.edges], -1.0)
    curves = []
    for i, target in enumerate(block):
        solution = Solution(
            probability[i],
            coefficients[i],
            active[i],
            estimates.settings[i],
            Draws(*(array[i] for array in draws)),
        )
        curves.append(effect_curves(plan.problem, design, int(target), solution))
    return estimates, curves, drawn_equations(plan.problem, plan.variables[block], Draws(*draws))


def _estimates(
    plan: Plan, block: Ints, sampled: list[Sampled], included: Floats, coefficients: Floats
) -> Estimates:
    design, active = plan.problem.design, by_group(plan, included) + 1e-300
    slopes = design.slopes.mean(axis=1, dtype=np.float64)
    slopes[design.columns(slice(design.inputs.start, design.roots))] = 1.0
    size = by_group(plan, coefficients * slopes)
    size[:, design.edges] += sum(size[:, groups] for groups in design.refinements)
    switches = included[:, design.columns(design.switches)]
    switches = switches.reshape(len(included), len(design.regulators), -1)
    # Switches are tried only for edges in play; of the others, the data say too little.
    was_tried = plan.beliefs.recent[block][:, design.edges] >= REFINED_FROM
    switch = np.minimum(switches.sum(axis=2) / active[:, design.edges], 1.0)
    by_chain = [by_group(plan, chain.tally.included)[:, design.edges] for chain in sampled]
    error = np.minimum(by_chain, 1.0).std(axis=0, ddof=1) / np.sqrt(len(sampled))
    return Estimates(
        np.minimum(active[:, : design.roots], 1.0).astype(np.float32),
        (size / active)[:, : design.roots].astype(np.float32),
        error.astype(np.float32),
        np.where(was_tried, switch, plan.beliefs.refinement_rates[-1]).astype(np.float32),
        switches.argmax(axis=2).astype(np.int8),
        np.mean([chain.tally.settings[:, 0] for chain in sampled], axis=0),
    )
