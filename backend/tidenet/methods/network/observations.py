"""A time course as the ODE sees it: standardised, one point per series and time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.course import TimeCourse


@dataclass(frozen=True)
class Observations:
    values: Floats  # variables x points: standardised means of replicates, 0 where missing
    weights: Floats  # variables x points: how many measurements each is worth, 0 where missing
    scatter: Floats  # variables x 2: squares and degrees of freedom within replicates
    centre: Floats  # variables
    spread: Floats  # variables
    times: Floats  # points, in the user's units
    series: list[slice]
    span: float  # length of the longest series; the model's unit of time

    @cached_property
    def previous(self) -> Ints:
        """The point before each point. The first of a series is its own predecessor."""
        previous = np.arange(len(self.times)) - 1
        previous[[series.start for series in self.series]] += 1
        return previous

    @cached_property
    def first(self) -> Ints:
        """The first point of each point's series."""
        return np.concatenate([np.full(s.stop - s.start, s.start) for s in self.series])

    @cached_property
    def clock(self) -> Floats:
        """Time since the earliest sample, in spans.

        Rounded, so that a shift or change of unit gives the very same numbers and random choices.
        """
        return np.round((self.times - self.times.min()) / self.span, 9)

    @cached_property
    def gaps(self) -> Floats:
        """Time since the previous point, in spans; 0 at the start of a series."""
        return np.round(self.clock - self.clock[self.previous], 9)

    @cached_property
    def usual_gap(self) -> float:
        return float(np.median(self.gaps[self.gaps > 0]))


def observe(course: TimeCourse) -> Observations:
    means, counts = course.averaged()
    centre, spread = np.nanmean(means.values, axis=1), np.nanstd(means.values, axis=1)
    values = np.nan_to_num((means.values - centre[:, None]) / spread[:, None])
    squares = np.nansum(((course.values - centre[:, None]) / spread[:, None]) ** 2, axis=1)
    within = np.maximum(squares - (counts * values**2).sum(axis=1), 0.0)
    scatter = np.column_stack([within, np.maximum(counts - 1, 0).sum(axis=1)])
    series = means.series_slices()
    span = max(float(np.ptp(means.times[s])) for s in series)
    weights = counts.astype(np.float64)
    return Observations(values, weights, scatter, centre, spread, means.times, series, span)
