"""What is predicted from what, and which of it is held out together."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.course import TimeCourse


@dataclass(frozen=True)
class Cases:
    """One case for each time point that is predicted."""

    outcomes: Floats  # variables x cases
    predictors: Floats  # see `stack`
    points: Ints  # the time point of each case
    earlier: Ints  # the point before it in its series, or -1
    step: float  # the median gap

    def split(self, folds: Ints, fold: int) -> tuple[Bools, Bools]:
        """The cases to learn from, which touch no held-out point, and those to score."""
        is_held_out = folds[self.points] == fold
        follows_one = (self.earlier >= 0) & (folds[self.earlier] == fold)
        return ~is_held_out & ~follows_one, is_held_out


def stack(regulators: Floats, past: Floats, gaps: Floats) -> Floats:
    """Rows of predictors: each variable as a regulator, each one's past, and the gap in steps."""
    return np.vstack([regulators, past, gaps])


def cases_of(course: TimeCourse, is_ahead: bool) -> Cases:
    """The course has one sample for each time point."""
    has_past = np.diff(course.series, prepend=-1) == 0
    points = np.flatnonzero(has_past | (not is_ahead))
    earlier = np.where(has_past[points], points - 1, -1)
    gaps = np.diff(course.times, prepend=0)
    step = float(np.median(gaps[has_past])) if has_past.any() else 1.0
    outcomes = course.values[:, points]
    past = np.where(earlier >= 0, course.values[:, earlier], np.nan)
    steps = np.where(earlier >= 0, gaps[points] / step, 1.0).round(6)
    return Cases(
        outcomes, stack(past if is_ahead else outcomes, past, steps), points, earlier, step
    )


def series_folds(course: TimeCourse, count: int) -> Ints:
    """The fold of each point. Whole series go, longest first, to the emptiest fold."""
    lengths = np.bincount(course.series)
    sizes, folds = np.zeros(min(count, len(lengths))), np.zeros_like(lengths)
    for series in np.argsort(-lengths, kind="stable"):
        folds[series] = sizes.argmin()
        sizes[folds[series]] += lengths[series]
    return folds[course.series]


def time_folds(course: TimeCourse, count: int) -> Ints:
    """The fold of each point. Every series is cut into consecutive blocks."""
    lengths = np.bincount(course.series)
    count = min(count, lengths.max())
    return np.concatenate([np.arange(length) * count // length for length in lengths])
