"""Priors that the targets learn from each other between rounds.

Regulators are often hubs, an experiment pushes many variables at once, and noise is alike across
variables. No target's own evidence enters its own prior.
"""

from dataclasses import dataclass, replace

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network import noise
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.sampler import Prior
from tidenet.methods.network.terms import PULSE_ENDS, Design
from tidenet.methods.parts import blocks

REGULATORS_PER_TARGET = 2.0
HUB_RATES = np.array([0.0005, 0.002, 0.005, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.4, 0.6])
PULSE_RATE, INPUT_RATE, DRIVER_RATE, BEND_RATE, SWITCH_RATE = 0.02, 0.3, 0.2, 0.1, 0.03
LEAST_DEVIATION = 0.4
MEMORY = 0.7  # the share of earlier rounds' evidence that a round keeps
REFINED_FROM = 0.25
CERTAIN = 1 - 1e-9  # the prior probability of an edge that is given
KNOWN_RATE = 0.3
EDGE, PULSE, SMOOTH0, STARTSD, ALIKE, OFFER, SHAPE, EDGESD, FLOOR = (
    -1.0,
    0.3,
    -1.5,
    0.0,
    4,
    30,
    0.5,
    0.0,
    6,
)
DELAY0, DELAYSD = 0.8, 1.2


@dataclass(frozen=True)
class Round:
    """What the chains found in one round, as means over them."""

    cycles: int
    probability: Floats  # targets x root groups
    columns: Floats  # columns: probability, summed over targets
    settings: Floats  # targets x 2 x settings: mean and mean square


@dataclass(frozen=True)
class Beliefs:
    rates: Floats  # targets x root groups: prior probability
    recent: Floats  # targets x root groups: posterior probability in the last rounds
    support: Floats  # 2 x targets x regulators: for and against; their ratio is a Bayes factor
    witness: Floats  # targets: how much its evidence counts for others
    shares: Floats  # columns
    refinement_rates: tuple[float, float]  # bend, switch
    settings: Floats
    first_settings: Floats

    def prior(self, design: Design, targets: Ints) -> Prior:
        rates, recent = self.rates[targets].astype(np.float64), self.recent[targets]
        count = len(design.regulators)
        refined = (recent[:, design.edges] >= REFINED_FROM).astype(np.float64)
        rates = np.hstack([rates, *(np.full_like(refined, r) for r in self.refinement_rates)])
        offer = np.clip(OFFER * recent, min(1.0, FLOOR / count), 1.0)
        offer = np.hstack([offer, refined, refined])
        return Prior(rates / (1 - rates), offer, self.shares, self.settings)

    def for_strangers(self, targets: Ints) -> "Beliefs":
        """For new targets that take the place of these, and of which nothing is known yet."""
        rates = self.rates[targets]
        return replace(self, rates=rates, recent=rates)


def first_beliefs(problem: Problem) -> Beliefs:
    design, question = problem.design, problem.question
    targets, structure = question.targets, question.structure
    rates = np.zeros((len(targets), design.roots), np.float32 if structure is None else np.float64)
    rates[:, design.edges] = _base_rate(design) if structure is None else CERTAIN * structure
    if question.known is not None:
        rates[:, design.edges][question.known] = KNOWN_RATE
    rates[:, design.edges] *= design.regulators != targets[:, None]
    rates[:, design.inputs] = INPUT_RATE
    rates[:, design.pulses] = PULSE_RATE
    rates[:, design.drivers] = DRIVER_RATE * (structure is None)
    sizes = np.diff(design.terms.bounds)
    settings = _first_settings(problem)
    return Beliefs(
        rates=rates,
        recent=np.full(rates.shape, 0.1, np.float32) if structure is None else rates,
        support=np.zeros((2, len(targets), len(design.regulators)), np.float32),
        witness=_witness(problem.observed.values[targets]),
        shares=np.r_[np.zeros(design.terms.bounds[0]), np.repeat(1 / sizes, sizes)],
        refinement_rates=(BEND_RATE, SWITCH_RATE),
        settings=settings,
        first_settings=settings,
    )


def _base_rate(design: Design) -> float:
    return min(REGULATORS_PER_TARGET / len(design.regulators), 0.3)


def _first_settings(problem: Problem) -> Floats:
    """Rows as in `Prior.settings`. Values are standardised, and time is in spans."""
    observed, shares = problem.observed, problem.layout.loadings.shape[1] > 0
    decay, is_free = np.log(0.35 / observed.usual_gap), problem.question.structure is None
    table = {
        noise.DECAY: (decay, 1.2, -3.0, decay + 4.5, 0.4, 1.0),
        noise.MEASUREMENT: (-1.2, 1.2, -4.5, 1.5, 0.2, 1.0),
        noise.PROCESS: (-1.5, 1.5, -8.0, 1.0, 0.4, 1.0),
        noise.SMOOTH: (SMOOTH0, 1.5, -8.0, 1.5, 0.7, 0.6),
        noise.LENGTH: (6.0, 3.0, -0.49, len(problem.layout.kernels) - 0.51, 1.5, 0.6),
        noise.OFFSET: (-2.0, 1.5, -8.0, 1.5, 1.0, 0.3),
        noise.START: (0.3, STARTSD, -5.0, 2.0, 0.5, 0.3),
        noise.SHARED: (1.0, 3.0, -8.0, 12.0, 1.5, 1.0)
        if shares
        else (-30.0, 0, -30.0, -30.0, 0, 0),
        noise.EDGE_SIZE: (EDGE, EDGESD, -5.0, 2.0, 0.5, 0.5),
        noise.PULSE_SIZE: (PULSE, 0.0, -5.0, 2.0, 0.4, 0.5),
        # Given edges act at once, as the ODE is written.
        noise.DELAY: (DELAY0, DELAYSD, -3.0, 5.0, 1.0, 1.0) if is_free else (0, 0, 0, 0, 0, 0),
    }
    settings = np.array([table[setting] for setting in range(noise.SETTINGS)]).T.copy()
    settings[4] *= np.clip(200 / len(observed.times), 0.5, 9.0) ** 0.5
    return settings


def _witness(values: Floats) -> Floats:
    """Look-alike targets repeat the same accident, so together they count as about one."""
    unit = values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-12)
    others = unit[:: max(1, len(unit) // 2000)]
    alike = np.concatenate(
        [
            ((unit[block] @ others.T) ** 2).__pow__(ALIKE / 2).sum(axis=1)
            for block in blocks(len(unit), 1000)
        ]
    )
    return 1 / np.maximum(alike * len(unit) / len(others), 1.0)


def learn_settings(beliefs: Beliefs, found: Round) -> Beliefs:
    first, weight = beliefs.first_settings, 3.0  # the first prior counts as this many targets
    total, count = found.settings.sum(axis=0), len(found.settings)
    mean = (total[0] + weight * first[0]) / (count + weight)
    scatter = np.maximum(total[1] - 2 * mean * total[0] + count * mean**2, 0.0)
    deviation = np.sqrt((scatter + weight * first[1] ** 2) / (count + weight))
    settings = first.copy()
    is_free = first[1] > 0
    settings[:2, is_free] = mean[is_free], np.maximum(deviation, LEAST_DEVIATION)[is_free]
    return replace(beliefs, settings=settings)


def learn(beliefs: Beliefs, problem: Problem, found: Round) -> Beliefs:
    design, known = problem.design, problem.question.known
    probability, rates = found.probability, beliefs.rates.copy()
    pulses = probability[:, design.pulses]
    by_kind = np.bincount(design.pulse_kinds, pulses.sum(axis=0), len(PULSE_ENDS))
    offered = np.bincount(design.pulse_kinds, minlength=len(PULSE_ENDS)) * len(pulses)
    kind_rates = (by_kind + 0.1) / (offered + 0.1 / PULSE_RATE)
    rates[:, design.pulses] = _rates_among_others(pulses, kind_rates[design.pulse_kinds], 0.1)
    rates[:, design.inputs] = _rates_among_others(probability[:, design.inputs], INPUT_RATE, 1.0)
    support = beliefs.support
    if problem.question.structure is None:
        drivers = probability[:, design.drivers]
        rates[:, design.drivers] = _rates_among_others(drivers, DRIVER_RATE, 1.0)
        old, edges = rates[:, design.edges], np.clip(probability[:, design.edges], 1e-6, 0.995)
        is_open = old > 0
        old = np.where(is_open, old, edges)
        support = MEMORY * support + found.cycles * np.stack([edges / old, (1 - edges) / (1 - old)])
        factors = support[0] / support[1]
        if known is not None:
            known_rate = (edges[known].sum() + 3 * KNOWN_RATE) / (known.sum() + 3)
            factors[known] = 1.0
        hubs = _hub_rates(factors, beliefs.witness, _base_rate(design))
        if known is not None:
            hubs[known] = np.maximum(hubs[known], known_rate)
        rates[:, design.edges] = is_open * hubs

    is_first = not beliefs.support.any()
    recent = probability if is_first else (beliefs.recent + probability) / 2
    shares = beliefs.shares.copy()
    for groups in (design.edges, design.switches):
        counts = found.columns[design.columns(groups)].reshape(len(design.regulators), -1)
        counts = counts.sum(axis=0) + 3
        shares[design.columns(groups)] = np.tile(counts / counts.sum(), len(design.regulators))
    refined = (
        probability[:, design.edges] * (beliefs.recent[:, design.edges] >= REFINED_FROM)
    ).sum()
    bend, switch = (
        min((found.columns[design.columns(groups)].sum() + 10 * first) / (refined + 10), 0.5)
        for groups, first in ((design.bends, BEND_RATE), (design.switches, SWITCH_RATE))
    )
    return replace(
        beliefs,
        rates=rates,
        recent=recent,
        support=support,
        shares=shares,
        refinement_rates=(bend, switch),
    )


def _rates_among_others(probability: Floats, first: Floats | float, weight: float) -> Floats:
    """How often each group is active in the other targets, shrunk to its first rate."""
    others = probability.sum(axis=0) - probability
    return np.clip((weight + others) / (weight / first + len(probability) - 1), 1e-5, 0.95)


def _hub_rates(factors: Floats, witness: Floats, base: float) -> Floats:
    """Each regulator's share of targets, given the other targets' Bayes factors.

    The share has a discrete prior, itself fitted to all regulators.
    """
    shares = HUB_RATES.astype(np.float32)
    chunks = blocks(len(factors), max(1, 200_000 // factors.shape[1]))

    def log_support(chunk: slice) -> Floats:
        factor = 1 + shares * (factors[chunk, :, None] - 1)
        return witness[chunk, None, None].astype(np.float32) * np.log(factor)

    total = sum(log_support(chunk).sum(axis=0, dtype=np.float64) for chunk in chunks)
    likelihood = np.exp(total - total.max(axis=1, keepdims=True))
    first = HUB_RATES**SHAPE * np.exp(-SHAPE * HUB_RATES / base) + 1e-30
    prior = first = first / first.sum()
    for _ in range(20):
        posterior = likelihood * prior
        posterior /= posterior.sum(axis=1, keepdims=True)
        prior = (posterior.sum(axis=0) + 5 * first) / (len(posterior) + 5)
    rates = np.empty_like(factors)
    for chunk in chunks:
        without = posterior.astype(np.float32) * np.exp(-log_support(chunk))
        rates[chunk] = (without @ shares) / without.sum(axis=2)
    return rates
