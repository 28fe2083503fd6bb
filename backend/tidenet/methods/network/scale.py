"""Noise often grows with the level. Choose the scale on which it does not."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.network.observations import observe
from tidenet.methods.network.smoothing import sample_of, smooth

LIFT = 0.01  # as a share of the mean value
CLEARLY_BETTER = 0.02  # log evidence per value; less does not pay for leaving the user's units

Name = Literal["none", "sqrt", "log"]
# Each function, and the logarithm of its derivative.
_FUNCTIONS: dict[Name, tuple[Callable[[Floats], Floats], Callable[[Floats], Floats]]] = {
    "none": (lambda x: x, lambda x: 0 * x),
    "sqrt": (np.sqrt, lambda x: -np.log(4 * x) / 2),
    "log": (np.log, lambda x: -np.log(x)),
}


@dataclass(frozen=True)
class Scale:
    name: Name = "none"
    offset: float = 0.0

    def apply(self, course: TimeCourse) -> TimeCourse:
        return replace(course, values=_FUNCTIONS[self.name][0](course.values + self.offset))


def named_scale(course: TimeCourse, name: Name) -> Scale:
    return Scale(name, 0.0 if name == "none" else LIFT * float(np.nanmean(course.values)))


def choose_scale(course: TimeCourse) -> Scale:
    """The scale on which the variables are likeliest to be smooth curves with even noise."""
    if np.nanmin(course.values) < 0:
        return Scale()
    sample = course.take(sample_of(len(course.values)))

    def evidence(scale: Scale) -> float:
        observed = observe(scale.apply(sample))
        fit = smooth(observed, np.arange(len(sample.values)), observed.clock).log_evidence
        stretch = _FUNCTIONS[scale.name][1](sample.values + scale.offset)
        total = fit.sum() + np.nansum(stretch - np.log(observed.spread)[:, None])
        return total / observed.weights.sum() + CLEARLY_BETTER * (scale.name == "none")

    return max((named_scale(course, name) for name in _FUNCTIONS), key=evidence)
