"""The linear models that the tests compare. Each is a matrix of samples x terms."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.course import TimeCourse

USUAL_FREEDOM, MOST_FREEDOM = 5, 12  # of a curve


@dataclass(frozen=True)
class Design:
    course: TimeCourse
    conditions: Ints  # of each sample; each holds one series or more
    batches: Ints
    donors: Ints | None = None  # where each was followed under several conditions

    @property
    def has_subjects(self) -> bool:
        return bool(self.course.series.max() > self.conditions.max())

    @property
    def is_replicated(self) -> bool:
        """Whether most samples share their condition and time with another."""
        cells = np.unique(np.c_[self.conditions, self.course.times], axis=0, return_counts=True)[1]
        return bool(2 * cells[cells > 1].sum() > cells.sum())

    @property
    def freedom(self) -> int:
        """Of each condition's curve. Without replicates, the other half must measure the noise."""
        times = max(
            len(np.unique(self.course.times[self.conditions == condition]))
            for condition in np.unique(self.conditions)
        )
        least = min(USUAL_FREEDOM, times - 1) if self.is_replicated else 1
        return min(max(times // 2, least), MOST_FREEDOM)

    def flat(self) -> Floats:
        return np.c_[indicators(self.course.series), indicators(self.batches)]

    def parallel(self) -> Floats:
        """One curve for all conditions."""
        return np.c_[self.flat(), self._curve()]

    def full(self) -> Floats:
        curves = indicators(self.conditions)[:, :, None] * self._curve()[:, None]
        return np.c_[self.flat(), curves.reshape(len(curves), -1)]

    def identical(self) -> Floats:
        """One curve and one level for all conditions."""
        return np.c_[indicators(self.batches), self._curve()]

    def _curve(self) -> Floats:
        return natural_spline(self.course.times, self.freedom)


def indicators(labels: Ints) -> Floats:
    return (labels[:, None] == np.unique(labels)).astype(np.float64)


def natural_spline(points: Floats, freedom: int) -> Floats:
    """A basis that includes the constant, with knots at even quantiles of the distinct points."""
    from scipy.interpolate import CubicSpline  # slow to import, and most runs test nothing

    knots = np.unique(np.quantile(np.unique(points), np.linspace(0, 1, freedom + 1)))
    if len(knots) < 2:
        return np.ones((len(points), 1))
    return CubicSpline(knots, np.eye(len(knots)), bc_type="natural")(points)
