"""Priors that the targets learn from each other between rounds.

Regulators are often hubs, an experiment pushes many variables at once, and responses have similar
shapes.
"""

from dataclasses import dataclass, replace

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network import noise
from tidenet.methods.network.habits import Habits, first_habits
from tidenet.methods.network.hubs import hub_rates, witness_weights
from tidenet.methods.network.problem import Problem
from tidenet.methods.network.sampler import Prior
from tidenet.methods.network.terms import PULSE_ENDS, Design

REGULATORS_PER_TARGET = 2.0
CERTAIN = 1 - 1e-9  # the prior probability of an edge that is given
KNOWN_RATE = 0.3  # and, at first, of one in a prior network
MOST_KNOWN_RATE = 0.45  # even a known edge needs evidence to become probable
PULSE_RATE, INPUT_RATE, DRIVER_RATE = 0.02, 0.3, 0.05
REFINEMENT_RATES = (0.1, 0.1, 0.03)  # two bends, and the switch
MEMORY = 0.9  # the share of earlier rounds' evidence that a round keeps
RECENCY = 0.3
REFINED_FROM = 0.25
ALWAYS_OFFERED_FROM = 0.03
LONG_SHOTS = 6  # improbable regulators on offer in each cycle


@dataclass(frozen=True)
class Round:
    """What the chains found in one round, as means over them."""

    probability: Floats  # targets x root groups
    columns: Floats  # columns: probability, summed over targets
    settings: Floats  # targets x 2 x settings: mean and mean square


@dataclass(frozen=True)
class Beliefs:
    rates: Floats  # targets x root groups: prior probability
    recent: Floats  # targets x root groups: posterior probability in the last rounds
    support: tuple[Floats, Floats] | None  # for and against each edge: the ratio is a Bayes factor
    witness: Floats  # targets: how much its evidence counts for others
    shares: Floats  # columns: its share of its group's prior
    refinement_rates: tuple[float, ...]
    habits: Habits

    def prior(self, design: Design, targets: Ints) -> Prior:
        rates, recent = self.rates[targets].astype(np.float64), self.recent[targets]
        refined = (recent[:, design.edges] >= REFINED_FROM).astype(np.float64)
        rates = np.hstack([rates, *(np.full_like(refined, r) for r in self.refinement_rates)])
        least = min(1.0, LONG_SHOTS / len(design.regulators))
        offer = np.clip(recent / ALWAYS_OFFERED_FROM, least, 1.0)
        offer = np.hstack([offer, *[refined] * len(self.refinement_rates)])
        return Prior(rates / (1 - rates), offer, self.shares, self.habits.now)

    def edge_probability(self, design: Design, targets: Ints) -> Floats:
        """By the evidence of the learning rounds."""
        assert self.support is not None
        rates = self.rates[targets][:, design.edges]
        favour = rates * self.support[0][targets]
        return favour / (favour + (1 - rates) * self.support[1][targets])

    def for_strangers(self, targets: Ints) -> "Beliefs":
        """For new targets that take the place of these, and of which nothing is known yet."""
        return replace(self, rates=self.rates[targets], recent=self.rates[targets])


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
    rates[:, design.drivers] = DRIVER_RATE
    sizes = np.diff(design.terms.bounds)
    return Beliefs(
        rates=rates,
        recent=rates.astype(np.float32),
        support=None,
        witness=witness_weights(problem.observed.values[targets]),
        shares=np.r_[np.zeros(design.terms.bounds[0]), np.repeat(1 / sizes, sizes)],
        refinement_rates=REFINEMENT_RATES,
        habits=first_habits(problem),
    )


def learn(beliefs: Beliefs, problem: Problem, found: Round) -> Beliefs:
    design, probability, rates = problem.design, found.probability, beliefs.rates.copy()
    pulses = probability[:, design.pulses]
    by_kind = np.bincount(design.pulse_kinds, pulses.sum(axis=0), len(PULSE_ENDS))
    offered = np.bincount(design.pulse_kinds, minlength=len(PULSE_ENDS)) * len(pulses)
    kind_rates = (by_kind + 0.1) / (offered + 0.1 / PULSE_RATE)
    rates[:, design.pulses] = _rates_among_others(pulses, kind_rates[design.pulse_kinds], 0.1)
    rates[:, design.inputs] = _rates_among_others(probability[:, design.inputs], INPUT_RATE, 1.0)
    learned = _learn_shapes(beliefs, design, found)
    if problem.question.structure is not None:
        return replace(learned, rates=rates, recent=np.maximum(probability, ALWAYS_OFFERED_FROM))

    rates[:, design.drivers] = _rates_among_others(probability[:, design.drivers], DRIVER_RATE, 1.0)
    recent = beliefs.recent + RECENCY * (probability - beliefs.recent)
    if beliefs.habits.now[1, noise.DELAY] > 0:  # hubs that suit the wrong delay would stay for good
        return replace(learned, rates=rates, recent=recent)

    support = _add_support(beliefs, design, probability[:, design.edges])
    factors, known = support[0] / support[1], problem.question.known
    if known is not None:  # these edges have a rate of their own, and say nothing of hubs
        factors[known] = 1.0
    edges = hub_rates(factors, beliefs.witness, _base_rate(design))
    if known is not None:
        found_known = probability[:, design.edges][known].sum(dtype=np.float64)
        rate = min((found_known + 3 * KNOWN_RATE) / (known.sum() + 3), MOST_KNOWN_RATE)
        edges[known] = np.maximum(edges[known], rate)
    rates[:, design.edges] = np.where(rates[:, design.edges] > 0, edges, 0)
    return replace(learned, rates=rates, recent=recent, support=support)


def _base_rate(design: Design) -> float:
    return min(REGULATORS_PER_TARGET / len(design.regulators), 0.3)


def _add_support(beliefs: Beliefs, design: Design, probability: Floats) -> tuple[Floats, Floats]:
    # A few sweeps cannot vouch for more extreme probabilities than these.
    probability, prior = np.clip(probability, 1e-6, 0.995), beliefs.rates[:, design.edges]
    prior = np.where(prior > 0, prior, probability)
    favour, against = probability / prior, (1 - probability) / (1 - prior)
    if beliefs.support is not None:
        favour += MEMORY * beliefs.support[0]
        against += MEMORY * beliefs.support[1]
    return favour, against


def _learn_shapes(beliefs: Beliefs, design: Design, found: Round) -> Beliefs:
    """Which responses and switching times are common, and how often an edge needs refining."""
    shares, count = beliefs.shares.copy(), len(design.regulators)
    for groups in (design.edges, design.switches):
        uses = found.columns[design.columns(groups)].reshape(count, -1).sum(axis=0) + 3
        shares[design.columns(groups)] = np.tile(uses / uses.sum(), count)
    is_refinable = beliefs.recent[:, design.edges] >= REFINED_FROM
    refinable = found.probability[:, design.edges][is_refinable].sum(dtype=np.float64)
    refinement_rates = tuple(
        min((found.columns[design.columns(groups)].sum() + 10 * first) / (refinable + 10), 0.45)
        for groups, first in zip(design.refinements, REFINEMENT_RATES, strict=True)
    )
    return replace(beliefs, shares=shares, refinement_rates=refinement_rates)


def _rates_among_others(probability: Floats, first: Floats | float, weight: float) -> Floats:
    """How often each group is active in the other targets, shrunk to its first rate."""
    others = probability.sum(axis=0) - probability
    return np.clip((weight + others) / (weight / first + len(probability) - 1), 1e-5, 0.95)
