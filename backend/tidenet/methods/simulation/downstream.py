"""The part of a network that an intervention can reach. Only that part needs solving."""

import numpy as np

from tidenet.methods.arrays import Ints
from tidenet.methods.simulation.solver import SHARE, Draw, Ranges, Scenario


class Downstream:
    """Of some variables and inputs, which are numbered as the sources of a draw."""

    def __init__(self, draw: Draw, ranges: Ranges, starts: Ints) -> None:
        count = len(draw.decay)
        source = np.repeat(np.arange(len(draw.bounds) - 1), np.diff(draw.bounds))
        reached = np.full(len(draw.bounds) - 1, ranges.link == SHARE)  # shares all move together
        reached[starts] = True
        while not reached[targets := draw.target[reached[source]]].all():
            reached[targets] = True
        terms, self.variables = reached[source], np.flatnonzero(reached[:count])
        sizes = (np.diff(draw.bounds) * reached)[np.r_[self.variables, count : len(reached)]]
        self.draw = Draw(
            np.r_[0, sizes.cumsum()],
            np.searchsorted(self.variables, targets),
            draw.shape[terms],
            draw.coefficient[terms],
            draw.after[terms],
            draw.decay[self.variables],
        )
        self.ranges = Ranges(ranges.link, ranges.delay, *(a[self.variables] for a in ranges[2:]))

    def within(self, scenario: Scenario) -> Scenario:
        return scenario._replace(
            reference=scenario.reference.take(self.variables, axis=1),
            held=scenario.held.take(self.variables, axis=1),
        )
