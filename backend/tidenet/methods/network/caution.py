"""Lower the odds of all edges where there are signs that the model's are too high."""

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.network.effects import Curves, Kind

FOUND, EXPLAINED = 0.5, 0.95
LEAST_FACTOR = 0.1


def caution(probability: Floats, surrogates: Floats, curves: Curves) -> float:
    """The factor on the odds. Probabilities are targets x regulators."""
    # Stand-ins for hidden drivers are imperfect, and look-alike variables make up the rest. So
    # the more the drivers explain, the likelier an edge is their remnant.
    driven = curves.effect[curves.kind == Kind.DRIVER].var(axis=1).sum() / len(probability)
    return max(min(_matching_chance(probability, surrogates), float(1 - driven)), LEAST_FACTOR)


def discounted(probability: Floats, factor: float) -> Floats:
    return factor * probability / (factor * probability + (1 - probability))


def _matching_chance(probability: Floats, surrogates: Floats) -> float:
    """The factor at which the model expects as many false edges as the surrogates show."""
    # A target with a near-certain regulator has little left to match by chance.
    unexplained = np.count_nonzero(probability.max(axis=1) < EXPLAINED)
    by_chance = (surrogates >= FOUND).sum(axis=1).mean() * unexplained
    found = probability[probability >= FOUND].astype(np.float64)
    factors = np.geomspace(1.0, LEAST_FACTOR, 25).tolist()
    return next((f for f in factors if (1 - discounted(found, f)).sum() >= by_chance), LEAST_FACTOR)
