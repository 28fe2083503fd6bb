"""The last round, in which the priors stand still and the chains give the answer."""

from dataclasses import dataclass, fields, replace
from functools import partial

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network import effects, noise
from tidenet.methods.network.effects import Curves, Kind
from tidenet.methods.network.rounds import Plan, by_group, in_order, sample_block
from tidenet.methods.network.sampler import Draws, Schedule
from tidenet.methods.network.terms import Design
from tidenet.methods.parts import Parts

FINAL = Schedule(12, 5, False)
DRAWS = 30  # for each chain
MOST_LEADERS = 5
LEAST_LEADING = 0.1
LEAST_SHOWN = 0.1  # a curve of pulses or drivers that is less often there joins the unexplained


@dataclass(frozen=True)
class Estimates:
    """One row per target. Values are standardised, and time is in spans."""

    probability: Floats  # targets x root groups
    size: Floats  # targets x root groups: the signed slope or push, were the group active
    error: Floats  # targets x regulators: standard error of the probability, from the chains
    switch: Floats  # targets x regulators: the probability that the edge switches, were it real
    switch_time: Ints  # which of the design's switch times is likeliest
    settings: Floats  # targets x settings


def conclude(plan: Plan, parts: Parts) -> tuple[Estimates, Curves]:
    schedule = FINAL._replace(cycles=FINAL.cycles * plan.problem.question.effort)
    plan = replace(plan, schedule=schedule, key=(*plan.key, 0), draws=DRAWS)
    blocks = plan.blocks()
    results = parts.map(partial(_conclude_block, plan), blocks, "Weighing the edges")
    estimates = Estimates(
        *(
            in_order(blocks, [getattr(result[0], field.name) for result in results])
            for field in fields(Estimates)
        )
    )
    return estimates, effects.join([c for result in results for c in result[1]])


def _conclude_block(plan: Plan, block: Ints) -> tuple[Estimates, list[Curves]]:
    sampled = sample_block(plan, block)
    design = plan.problem.design_for(plan.variables[block[0]])
    included = np.array([chain.tally.included for chain in sampled])
    coefficients = np.mean([chain.tally.coefficients for chain in sampled], axis=0)
    by_chain = by_group(plan, included)
    active = by_chain.mean(axis=0) + 1e-300

    slopes = design.slopes.mean(axis=1, dtype=np.float64)
    slopes[design.columns(slice(design.inputs.start, design.roots))] = 1.0
    size = by_group(plan, coefficients * slopes)
    size[:, design.edges] += size[:, design.bends] + size[:, design.switches]
    switches = included.mean(axis=0)[:, design.columns(design.switches)]
    switches = switches.reshape(len(block), len(design.regulators), -1)
    spread = np.minimum(by_chain[:, :, design.edges], 1.0).std(axis=0, ddof=1)
    estimates = Estimates(
        np.minimum(active[:, : design.roots], 1.0).astype(np.float32),
        (size / active)[:, : design.roots].astype(np.float32),
        (spread / np.sqrt(len(sampled))).astype(np.float32),
        np.minimum(switches.sum(axis=2) / active[:, design.edges], 1.0).astype(np.float32),
        switches.argmax(axis=2).astype(np.int8),
        np.mean([chain.tally.settings[:, 0] for chain in sampled], axis=0),
    )
    draws = Draws(
        *(np.concatenate(a, axis=1) for a in zip(*(c.draws for c in sampled), strict=True))
    )
    return estimates, [
        _curves(
            plan,
            design,
            target,
            active[i],
            estimates.settings[i],
            coefficients[i],
            Draws(*(a[i] for a in draws)),
        )
        for i, target in enumerate(block)
    ]


def _curves(
    plan: Plan,
    design: Design,
    target: int,
    active: Floats,
    settings: Floats,
    coefficients: Floats,
    draws: Draws,
) -> Curves:
    observed, layout = plan.problem.observed, plan.problem.layout
    edges = active[design.edges]
    best = np.argsort(-edges, kind="stable")
    count = max(min((edges >= LEAST_LEADING).sum(), MOST_LEADERS), (edges >= 0.5).sum(), 1)
    leaders = best[:count][plan.beliefs.rates[target, best[:count]] > 0]
    curve_of, kinds, sources = effects.curves_of_columns(design, leaders)
    solved = effects.solve_draws(layout, design.terms, observed.first, curve_of, *draws)

    is_shown = solved.any(axis=2).mean(axis=0) >= np.where(kinds >= Kind.PULSE, LEAST_SHOWN, 1e-9)
    is_shown[: len(leaders) + 1] = True
    solved = solved[:, is_shown]
    effect = solved.mean(axis=0)
    settings = settings.copy()
    settings[noise.SHARED] = -30.0
    rest = plan.targets.values[target] - effect.sum(axis=0)
    effect[0] += effects.starting_levels(layout, settings, plan.targets.weights[target], rest)
    ordered = np.sort(np.ascontiguousarray(solved.transpose(1, 2, 0), dtype=np.float32))
    low, high = (ordered[..., round(q * (len(solved) - 1))] for q in effects.BAND)
    low[0] = high[0] = np.nan

    slope = np.full_like(effect, np.nan)
    for curve, regulator in enumerate(leaders, 1):
        own = np.flatnonzero(curve_of == curve)
        slope[curve] = coefficients[own] @ design.slopes[own] / edges[regulator]
    return Curves(
        np.full(len(effect), target), kinds[is_shown], sources[is_shown], effect, low, high, slope
    )
