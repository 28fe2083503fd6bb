"""The times at which the model has a state: those sampled, and steps that fill longer gaps."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.course import TimeCourse

LONGEST_GAP = 24  # steps; after a longer gap a series starts afresh
SHORTEST_STEP, LONGEST_STEP = 1e-3, 1.25  # as shares of a full step
_SLACK = 0.02  # of a step: times are often rounded, as 0.33 for 20 minutes


@dataclass(frozen=True)
class Grid:
    """Standardised values. Arrays have a row for each point and a column for each variable."""

    step: float
    times: Floats
    series: Ints
    lengths: Floats  # of the step that leads to each point, as a share of a full one; 0 at a start
    sampled: Bools
    values: Floats  # the mean of the replicates, or 0 without any
    counts: Ints
    scatter: Floats  # variables: the sum of squares of replicates about their means
    centre: Floats  # variables
    scale: Floats  # variables

    @property
    def arrivals(self) -> Ints:
        """The points that a step leads to."""
        return np.flatnonzero(self.lengths)

    @property
    def starts(self) -> Ints:
        return np.flatnonzero(self.lengths == 0)

    def stretches(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise([*self.starts.tolist(), len(self.times)])]

    def clock(self, times: Floats) -> Floats:
        """Time, standardised like a variable."""
        return (times - self.times.mean()) / self.times.std()

    def without_replicates(self) -> "Grid":
        return replace(self, counts=self.counts.clip(max=1), scatter=np.zeros_like(self.scatter))


def gaps_of(course: TimeCourse) -> Floats:
    gaps = np.diff(course.times)[np.diff(course.series) == 0]
    return gaps[gaps > 0]


def usual_step(gaps: Floats) -> float:
    """The shortest gap if it is common and the others are its multiples, or else the median."""
    shortest = gaps[gaps <= (1 + 2 * _SLACK) * gaps.min()]
    multiples = gaps / shortest.mean()
    if 5 * len(shortest) >= len(gaps) and _is_whole(multiples).all():
        return float(f"{shortest.mean():.6g}")
    return float(f"{np.quantile(gaps, 0.5, method='lower'):.6g}")


def lay_out(course: TimeCourse, step: float) -> Grid:
    means, counts = course.averaged()
    gaps = np.diff(means.times, prepend=means.times[0]) / step
    is_start = (np.diff(means.series, prepend=-1) != 0) | (gaps > LONGEST_GAP + 0.5)
    pieces = np.where(is_start, 1, np.ceil(gaps + 1 - LONGEST_STEP).clip(1)).astype(np.int64)
    lengths = np.where(_is_whole(gaps), 1.0, (gaps / pieces).clip(SHORTEST_STEP)) * ~is_start

    owner = np.repeat(np.arange(len(pieces)), pieces)  # the sample that each point leads up to
    to_go = (np.cumsum(pieces) - 1)[owner] - np.arange(len(owner))
    sampled = to_go == 0
    centre, scale = np.nanmean(course.values, axis=1), np.nanstd(course.values, axis=1)
    deviations = (course.values - means.values[:, course.points()]) / scale[:, None]
    return Grid(
        step=step,
        times=means.times[owner] - to_go * (step * gaps / pieces)[owner],
        series=means.series[owner],
        lengths=lengths[owner],
        sampled=sampled,
        values=np.nan_to_num((means.values.T - centre) / scale)[owner] * sampled[:, None],
        counts=counts.T[owner] * sampled[:, None],
        scatter=np.nansum(deviations**2, axis=1),
        centre=centre,
        scale=scale,
    )


def _is_whole(steps: Floats) -> Bools:
    nearest = steps.round()
    return (nearest > 0) & (np.abs(steps - nearest) <= np.minimum(2 * _SLACK * nearest, 0.2))
