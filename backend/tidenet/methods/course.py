"""The time course that every method starts from."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class TimeCourse:
    """Samples sorted by series, then time. Samples that share both are replicates."""

    values: Floats  # variables x samples, NaN where missing
    times: Floats  # samples
    series: Ints  # samples, numbered from 0

    def take(self, variables: Ints | Bools) -> "TimeCourse":
        return replace(self, values=self.values[variables])

    def series_slices(self) -> list[slice]:
        bounds = [0, *(np.flatnonzero(np.diff(self.series)) + 1).tolist(), len(self.series)]
        return [slice(start, stop) for start, stop in pairwise(bounds)]

    def points(self) -> Ints:
        """For each sample, a number that it shares with its replicates alone."""
        return np.cumsum(np.r_[False, (np.diff(self.series) != 0) | (np.diff(self.times) != 0)])

    def averaged(self) -> tuple["TimeCourse", Ints]:
        """One sample per series and time, and how many values (variables x samples) are in each."""
        first = np.flatnonzero(np.diff(self.points(), prepend=-1))
        seen = ~np.isnan(self.values)
        counts = np.add.reduceat(seen, first, axis=1, dtype=np.int64)
        totals = np.add.reduceat(np.where(seen, self.values, 0.0), first, axis=1)
        means = np.divide(totals, counts, out=np.full_like(totals, np.nan), where=counts > 0)
        return TimeCourse(means, self.times[first], self.series[first]), counts
