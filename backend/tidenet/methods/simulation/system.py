"""A fitted network, with the courses that it was fitted on."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np

from tidenet.methods.arrays import Bools, Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.network.equations import DECAY, INPUT, Equations
from tidenet.methods.network.problem import Dynamics, activity_of
from tidenet.methods.simulation import solver
from tidenet.methods.simulation.solver import Draw, Ranges
from tidenet.methods.units import Units

FEWEST_STEPS, MOST_STEPS = 60, 400  # in the longest series
FURTHEST = 4.0  # from a variable's range, in widths of it or of a usual one
BEYOND = 0.1  # of its range: from here on, responses to a variable are guesses
MOST_FOLD = 10.0  # of its highest amount
_LINKS = {
    Dynamics.ADDITIVE: solver.LEVEL,
    Dynamics.ABSOLUTE: solver.ABUNDANCE,
    Dynamics.RELATIVE: solver.SHARE,
}


@dataclass(frozen=True)
class System:
    course: TimeCourse  # prepared levels, without gaps or replicates
    inputs: Floats  # inputs x points: the mean over the interval before the point
    noise: Floats  # variables: the standard deviation of a measurement
    equations: Equations  # sorted by draw
    dynamics: Dynamics
    delay: float
    units: Units
    floor: float  # the level that stands for none at all

    @cached_property
    def series(self) -> list[slice]:
        return self.course.series_slices()

    @cached_property
    def span(self) -> float:
        return max(float(np.ptp(self.course.times[one])) for one in self.series)

    @cached_property
    def step(self) -> float:
        """A whole fraction of the usual gap, where that allows."""
        gaps = np.diff(self.course.times)[np.diff(self.course.series) == 0]
        gap = float(np.median(gaps))
        return max(
            gap / max(2, ceil(FEWEST_STEPS * gap / self.span - 1e-6)), self.span / MOST_STEPS
        )

    @property
    def draws(self) -> int:
        return int(self.equations.draw[-1]) + 1

    @cached_property
    def has_equation(self) -> Bools:
        """A variable that was only a regulator has none, so nothing can be said of its response."""
        return np.bincount(self.equations.target, minlength=len(self.noise)) > 0

    @cached_property
    def spread(self) -> Floats:
        return self.course.values.std(axis=1) + 1e-300

    @cached_property
    def ranges(self) -> Ranges:
        levels, activity = self.course.values, self.activity(self.course.values)
        low, high = levels.min(axis=1), levels.max(axis=1)
        room = FURTHEST * (high - low)
        ceiling = high + room
        if not self.units.is_identity:  # on a log scale, a few widths are a vast amount
            ceiling = np.minimum(ceiling, np.maximum(self.scaled(high, MOST_FOLD), high))
        return Ranges(
            _LINKS[self.dynamics],
            self.delay,
            activity.min(axis=1),
            np.ptp(activity, axis=1) + 1e-300,
            np.maximum(low - room, self.floor),
            ceiling,
        )

    def activity(self, levels: Floats) -> Floats:
        return activity_of(levels, self.dynamics)

    def uploaded(self, levels: Floats) -> Floats:
        """Noise cannot take an amount below zero."""
        return levels.clip(0) if self.units.name == "none" else self.units.uploaded(levels)

    def is_outside(self, levels: Floats) -> Bools:
        """Variables x times: whether the levels are clearly beyond the observed ones."""
        u = (self.activity(levels) - self.ranges.low[:, None]) / self.ranges.width[:, None]
        return np.abs(u - 0.5) > 0.5 + BEYOND

    def scaled(self, levels: Floats, fold: float) -> Floats:
        """The levels of `fold` times as much. Values with no true zero are taken for log2."""
        if self.dynamics != Dynamics.ADDITIVE:
            return levels + np.log(fold)
        if self.units.name == "logged":
            return levels + np.log2(fold)
        return self.units.prepared(fold * self.units.uploaded(levels))

    def thinned(self, draws: int) -> "System":
        """With about this many of its draws, evenly spaced."""
        stride = max(self.draws // draws, 1)
        kept = self.equations.take(self.equations.draw % stride == 0)
        return replace(self, equations=replace(kept, draw=kept.draw // stride))

    def terms(self, draw: int) -> Equations:
        return self.equations.take(slice(*np.searchsorted(self.equations.draw, [draw, draw + 1])))

    def arranged(self, terms: Equations) -> Draw:
        count, is_decay = len(self.noise), terms.term == DECAY
        # A regulator that was no target has no equation: it stays on its reference.
        decay = np.full(count, 1 / self.span)
        decay[terms.target[is_decay]] = -terms.coefficient[is_decay]
        terms = terms.take(~is_decay)
        source = terms.source + count * (terms.term == INPUT)
        terms = terms.take(np.argsort(source, kind="stable"))
        bounds = np.r_[0, np.bincount(source, minlength=count + len(self.inputs)).cumsum()]
        return Draw(bounds, terms.target, terms.term, terms.coefficient, terms.after, decay)

    def inputs_at(self, series: int | None, times: Floats) -> Floats:
        """Times x inputs, during the step before each time: in one series, or the mean of all.

        They stay as they were at the end.
        """
        middles = times - (times[1] - times[0]) / 2
        each = [
            self.inputs[:, points].T[np.searchsorted(self.course.times[points][:-1], middles)]
            for points in (self.series if series is None else [self.series[series]])
        ]
        return np.ascontiguousarray(np.mean(each, axis=0))


def between(times: Floats, rows: Floats, wanted: Floats) -> Floats:
    """Linear interpolation of rows, one for each time."""
    position = np.interp(wanted, times, np.arange(len(times)))
    before = position.astype(np.int64)
    part = (position - before)[:, None]
    return (1 - part) * rows[before] + part * rows[np.minimum(before + 1, len(times) - 1)]
