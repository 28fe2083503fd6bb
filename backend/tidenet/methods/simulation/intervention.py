"""What-if experiments: each series is solved again with an intervention, in each draw."""

from dataclasses import dataclass, field
from functools import partial
from math import ceil

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.network.problem import Dynamics
from tidenet.methods.parts import Parts, blocks
from tidenet.methods.simulation.doubt import with_doubt
from tidenet.methods.simulation.downstream import Downstream
from tidenet.methods.simulation.solver import Draw, Scenario, solve
from tidenet.methods.simulation.system import System

INTERVALS = 20  # between the times that are reported
BLOCK = 5  # interventions
BAND = (0.05, 0.95)
NOTICEABLE = 0.25  # standard deviations


@dataclass(frozen=True)
class Intervention:
    folds: dict[int, float] = field(default_factory=dict)  # variable: how much of it; 0 for none
    inputs: dict[int, float] = field(default_factory=dict)  # input: 1 for on, 0 for off


@dataclass(frozen=True)
class Responses:
    """Courses are variables x times, in the uploaded units."""

    variables: Ints
    unperturbed: Floats
    change: Floats
    low: Floats
    high: Floats
    size: Floats  # the change on the prepared scale, in standard deviations
    probability: Floats  # variables: of a noticeable change that way at the end
    is_extrapolated: Bools  # variables: whether it leaves its observed range

    def take(self, rows: Ints) -> "Responses":
        return Responses(*(array[rows] for array in vars(self).values()))


def grid(system: System, horizon: float) -> Floats:
    """Times since the intervention began."""
    return np.linspace(0, horizon, INTERVALS * ceil(horizon / system.step / INTERVALS - 1e-6) + 1)


def respond(
    system: System,
    baselines: list[Scenario],
    interventions: list[Intervention],
    least: float,
    seed: int,
    parts: Parts,
) -> list[Responses]:
    """Responses are averaged over the baselines, whose `inputs` are those that they had.

    Variables whose size stays under `least` are left out, as are those without an equation.
    """
    rng, drawn = np.random.default_rng(seed), map(system.terms, range(system.draws))
    draws = [system.arranged(with_doubt(terms.take(terms.is_causal), rng)) for terms in drawn]
    work = partial(_respond_block, system, draws, baselines, least)
    pieces = [interventions[block] for block in blocks(len(interventions), BLOCK)]
    return [one for block in parts.map(work, pieces, "Solving the equations") for one in block]


def _respond_block(
    system: System,
    draws: list[Draw],
    baselines: list[Scenario],
    least: float,
    interventions: list[Intervention],
) -> list[Responses]:
    stride = (len(baselines[0].times) - 1) // INTERVALS
    unperturbed = np.mean([baseline.reference[::stride] for baseline in baselines], axis=0)
    responses = []
    for intervention in interventions:
        departures = np.zeros((len(draws), *unperturbed.shape))
        scenarios = [_perturbed(system, baseline, intervention) for baseline in baselines]
        inputs = [len(system.noise) + which for which in intervention.inputs]
        for draw, total in zip(draws, departures, strict=True):
            part = Downstream(draw, system.ranges, np.array([*intervention.folds, *inputs]))
            for scenario in map(part.within, scenarios):
                kicks, moved = np.zeros((2, *scenario.held.shape))
                solve(part.draw, part.ranges, scenario, kicks, moved)
                total[:, part.variables] += moved[::stride]
        departures /= len(baselines)
        found = _summary(system, unperturbed.T, departures.T, least)
        is_known = system.has_equation[found.variables]
        is_set = np.isin(found.variables, list(intervention.folds))
        responses.append(found.take(np.flatnonzero(is_known | is_set)))
    return responses


def _perturbed(system: System, baseline: Scenario, intervention: Intervention) -> Scenario:
    held, inputs = np.full_like(baseline.reference, np.nan), np.zeros_like(baseline.inputs)
    none = system.floor if system.dynamics == Dynamics.ADDITIVE else -np.inf
    for variable, fold in intervention.folds.items():
        own = baseline.reference[:, variable]
        wanted = np.maximum(system.scaled(own, fold), system.floor) if fold else none
        held[:, variable] = np.minimum(wanted, own) if fold < 1 else wanted
    for which, state in intervention.inputs.items():
        inputs[:, which] = state - baseline.inputs[:, which]
    return baseline._replace(held=held, inputs=inputs)


def _summary(system: System, unperturbed: Floats, departures: Floats, least: float) -> Responses:
    """Arrays are variables x times, and `departures` has draws as a third axis."""
    # The mean goes first, as one more draw. Taken after leaving a log scale, it would follow the
    # few draws that bloom, even where most fall.
    departures = np.dstack([departures.mean(axis=2), departures])
    is_outside = system.is_outside(unperturbed + departures[..., 0])
    before = unperturbed[..., None]
    if system.dynamics == Dynamics.RELATIVE:  # when one taxon goes, every share grows
        whole = (system.activity(before) * np.exp(departures)).sum(axis=0)
        departures = departures - np.log(whole)
    size = np.maximum(departures, np.minimum(system.floor - before, 0))
    size /= system.spread[:, None, None]
    mean_size = size[..., 0]
    variables = np.flatnonzero(np.abs(mean_size).max(axis=1) >= least)
    kept = np.arange(len(size)) if system.dynamics == Dynamics.RELATIVE else variables
    usual = system.uploaded(before[kept])
    change = system.uploaded(before[kept] + departures[kept]) - usual
    usual, change = (array[np.searchsorted(kept, variables)] for array in (usual, change))
    mean = change[..., 0]
    low, high = np.quantile(change[..., 1:], BAND, axis=2, method="weibull")
    is_that_way = size[variables, -1, 1:] * np.sign(mean[:, -1:]) >= NOTICEABLE
    return Responses(
        variables,
        usual[..., 0],
        mean,
        low,
        high,
        mean_size[variables],
        is_that_way.mean(axis=1),
        is_outside[variables].sum(axis=1) > 0,
    )
