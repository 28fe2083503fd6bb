"""What the posterior does not doubt, though an intervention depends on it."""

from dataclasses import replace

import numpy as np

from tidenet.methods.arrays import joined
from tidenet.methods.network.equations import DECAY, INPUT, Equations
from tidenet.methods.network.shapes import SHAPES, shapes_at
from tidenet.methods.simulation.solver import ABOVE, BELOW

# The fit takes regulators' courses and their delay as exact, which biases each edge's gain.
GAIN_DOUBT = 0.3  # on the log scale
# Nothing shows how a response goes on beyond the range.
BEYOND_DOUBT = 0.6  # of its mean slope within


def with_doubt(terms: Equations, rng: np.random.Generator) -> Equations:
    """One draw, with a random gain on each edge, and a random continuation at each end."""
    pairs = (terms.target * (terms.source.max() + 1) + terms.source) * 2 + (terms.term == INPUT)
    edges, edge = np.unique(pairs, return_inverse=True)
    gain = rng.lognormal(-(GAIN_DOUBT**2) / 2, GAIN_DOUBT, len(edges))[edge]
    terms = replace(terms, coefficient=terms.coefficient * np.where(terms.term == DECAY, 1, gain))
    responses = terms.take(terms.term < SHAPES.index("bend2"))
    rises = np.diff(shapes_at(np.array([0.0, 1.0])))[responses.term, 0] * responses.coefficient
    beyond = [
        replace(
            responses,
            term=np.full(len(rises), end),
            coefficient=rises * rng.normal(0, BEYOND_DOUBT, len(rises)),
        )
        for end in (BELOW, ABOVE)
    ]
    return joined([terms, *beyond])
