"""Lone wild values, which would otherwise outweigh a variable's whole course."""

from dataclasses import replace

import numpy as np

from tidenet.methods.course import TimeCourse

SPIKE = 3.5  # standard deviations of the variable, beyond both neighbours
FEWEST_SAMPLES = 10  # in a sparser series, a lone peak may well be the response


def without_spikes(course: TimeCourse) -> tuple[TimeCourse, int]:
    """The course with its spikes missing, and their number."""
    values, is_spike = course.values, np.zeros(course.values.shape, np.bool_)
    spread = np.nanstd(values, axis=1, keepdims=True)
    for series in course.series_slices():
        if series.stop - series.start >= FEWEST_SAMPLES:
            own = values[:, series]
            rises = own[:, 1:-1] - own[:, :-2], own[:, 1:-1] - own[:, 2:]
            beyond = np.maximum(np.minimum(*rises), -np.maximum(*rises))
            is_spike[:, series][:, 1:-1] = beyond > SPIKE * spread
    # A variable that is flat but for its spikes has nothing else to show.
    is_spike &= np.nanstd(np.where(is_spike, np.nan, values), axis=1, keepdims=True) > 1e-6 * spread
    return replace(course, values=np.where(is_spike, np.nan, values)), int(is_spike.sum())
