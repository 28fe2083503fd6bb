"""Whether regulators act at once or through a product, decided for all targets together."""

import numpy as np

from tidenet.methods.network import noise
from tidenet.methods.network.likelihood import gather, log_likelihood
from tidenet.methods.network.rounds import Plan
from tidenet.methods.network.smoothing import sample_of

DENSE_GAP = 0.1  # in spans
# The log likelihood per target that the delay must gain. A target's siblings mimic its regulator
# without delay, so even a real delay loses a little. Coarse sampling rarely shows one.
DENSE_GAIN, COARSE_GAIN = -1.8, 1.0


def is_delayed(plan: Plan) -> bool:
    """From chains in which each target has been free to choose."""
    problem, gains = plan.problem, []
    for row in sample_of(len(plan.variables)):
        terms, target = problem.design_for(plan.variables[row]).terms, plan.targets.take(row)
        for settings, slots in ((c.settings[row].copy(), c.slots[row]) for c in plan.chains):
            columns = gather(terms, np.r_[: terms.bounds[0], slots[slots > 0]])
            gains.append(0.0)
            for sign in (1.0, -1.0):
                settings[noise.DELAY] = sign
                gains[-1] += sign * log_likelihood(problem.layout, target, columns, settings)
    is_dense = problem.observed.usual_gap <= DENSE_GAP
    return bool(np.mean(gains) > (DENSE_GAIN if is_dense else COARSE_GAIN))
