"""Noise often grows with the level. Choose the scale on which it does not."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.network.observations import observe
from tidenet.methods.network.smoothing import sample_of, smooth
from tidenet.methods.units import Units

LIFT = 0.01  # as a share of the mean value
CLEARLY_BETTER = 0.02  # log evidence per value; less does not pay for leaving the user's units

Name = Literal["none", "sqrt", "log"]
_LOG_SLOPES: dict[Name, Callable[[Floats], Floats]] = {
    "none": lambda x: 0 * x,
    "sqrt": lambda x: -np.log(4 * x) / 2,
    "log": lambda x: -np.log(x),
}


def named_scale(course: TimeCourse, name: Name) -> Units:
    return Units(name, 0.0 if name == "none" else LIFT * float(np.nanmean(course.values)))


def rescaled(course: TimeCourse, scale: Units) -> TimeCourse:
    return replace(course, values=scale.prepared(course.values))


def choose_scale(course: TimeCourse) -> Units:
    """The scale on which the variables are likeliest to be smooth curves with even noise."""
    if np.nanmin(course.values) < 0:
        return Units()
    sample = course.take(sample_of(len(course.values)))

    def evidence(name: Name) -> float:
        scale = named_scale(course, name)
        observed = observe(rescaled(sample, scale))
        fit = smooth(observed, np.arange(len(sample.values)), observed.clock).log_evidence
        stretch = _LOG_SLOPES[name](sample.values + scale.constant)
        total = fit.sum() + np.nansum(stretch - np.log(observed.spread)[:, None])
        return total / observed.weights.sum() + CLEARLY_BETTER * (name == "none")

    return named_scale(course, max(_LOG_SLOPES, key=evidence))
