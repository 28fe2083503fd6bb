"""Lower the odds of all edges where there are signs that the model's are too high."""

import numpy as np
from scipy.special import bdtrc

from tidenet.methods.arrays import Floats
from tidenet.methods.network.effects import Curves, Kind
from tidenet.methods.network.problem import Dynamics, Problem

FOUND = 0.5
# Surrogates that find this share of the real targets' edges put them all in doubt. Where each
# regulator has many targets, surrogates borrow their regulators, and only parity is suspect.
SUSPECT, SUSPECT_WITH_MANY, MANY = 0.45, 1.0, 4
LUCK = 0.025
LEAST_UNSUSPECTED = 0.15
SUSPECT_ODDS = 0.3  # what is then left of the surrogates' best odds
EXPLAINED = 0.99
CONFOUNDED, COMPOSITIONAL = 0.03, 0.1
FEWEST_REFERENCES, ENOUGH_REFERENCES = 10, 60
LEAD = 0.1


def caution(problem: Problem, probability: Floats, surrogates: Floats, curves: Curves) -> float:
    """The factor on the odds. Probabilities are targets x regulators."""
    # Stand-ins for hidden drivers are imperfect, and look-alike variables make up the rest. So
    # the more the drivers explain, the likelier an edge is their remnant.
    driven = curves.effect[curves.kind == Kind.DRIVER].var(axis=1).sum() / len(probability)
    return min(
        _beyond_chance(probability, surrogates),
        max(max(float(1 - driven), 0.0) ** 2, CONFOUNDED),
        # Every share moves all the others.
        COMPOSITIONAL if problem.question.dynamics == Dynamics.RELATIVE else 1.0,
        _among_ratios(probability, problem.question.references or np.inf),
    )


def discounted(probability: Floats, factor: float) -> Floats:
    """Keeps the order. Slight probabilities claim nothing, so they stay for ranking."""
    lowered = factor * probability / (factor * probability + (1 - probability))
    return np.maximum(lowered, probability / (1 + probability / LEAD))


def _beyond_chance(probability: Floats, surrogates: Floats) -> float:
    # A target with a near-certain regulator has little left to match by chance.
    unexplained = np.count_nonzero(probability.max(axis=1) < EXPLAINED)
    found, by_chance = (int((each >= FOUND).sum()) for each in (probability, surrogates))
    share = by_chance / len(surrogates) * unexplained / max(found, 1)
    targets, regulators = probability.shape
    if targets >= MANY * regulators:
        is_suspect = bool(share > SUSPECT_WITH_MANY)
    else:
        # A handful of edges may outnumber the surrogates' by luck.
        luck = bdtrc(found - 1, found + by_chance, unexplained / (unexplained + len(surrogates)))
        is_suspect = bool(share > SUSPECT or (found > 0 and luck > LUCK))
    factor = max(1 - float(share), LEAST_UNSUSPECTED)
    if is_suspect:
        return min(factor, _to_a_lead(float(np.clip(surrogates.max(), LEAD, 0.998))))
    return factor


def _among_ratios(probability: Floats, references: float) -> float:
    """Each variable shows in the reference of the others. With a few, they determine it."""
    factor = (references / ENOUGH_REFERENCES) ** 2
    if references >= FEWEST_REFERENCES:
        return factor
    return min(factor, _to_a_lead(float(np.clip(probability.max(), FOUND, 1 - 1e-7))))


def _to_a_lead(probability: float) -> float:
    return SUSPECT_ODDS * (1 - probability) / probability
