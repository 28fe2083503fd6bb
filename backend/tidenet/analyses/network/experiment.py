"""What was done to the samples, as curves that the model can use: declared inputs and batches."""

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.names import positions
from tidenet.analyses.study import Study
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse
from tidenet.tables.records import Schedule
from tidenet.tables.times import in_unit

MOST_INPUTS = 50


def input_curves(study: Study, schedule: Schedule | None) -> tuple[dict[str, Floats], Summary]:
    """For each input, the share of the interval before each time point in which it was on."""
    if schedule is None:
        return {}, Summary()
    points = study.course.take(np.arange(0)).averaged()[0]
    ends = points.times
    starts = np.where(np.diff(points.series, prepend=-1) == 0, np.roll(ends, 1), ends)
    factor = in_unit(schedule.time_unit, study.time_unit)
    named = sorted({event.series for event in schedule.events if event.series is not None})
    numbers = dict(zip(named, positions(named, study.series), strict=True))
    curves = {name: np.zeros(len(ends)) for name in sorted({e.name for e in schedule.events})}
    for event in schedule.events:
        on = np.minimum(ends, event.end * factor) - np.maximum(starts, event.start * factor)
        applies = event.series is None or points.series == numbers[event.series]
        curves[event.name] += (
            applies * np.maximum(on, 0) / np.where(ends > starts, ends - starts, 1)
        )

    idle = [name for name, curve in curves.items() if not curve.any()]
    strangers = [name for name in named if numbers[name] < 0]
    if named and len(strangers) == len(named):
        raise Refusal(
            "inputs",
            f"It names the series {examples(named)}; the data have {examples(study.series)}.",
            "Use the same names, or leave the column out if the input applies to every series.",
        )
    if len(idle) == len(curves):
        raise Refusal(
            "inputs",
            f"No input is on while samples were taken, from {ends.min():g} to {ends.max():g}.",
            "Give starts and ends on the same clock as the samples' times.",
        )
    if len(curves) > MOST_INPUTS:
        raise Refusal("inputs", f"It has {len(curves):,} inputs.", f"Give up to {MOST_INPUTS}.")
    misses = {"inputs that are never on during a series": idle, "series not in the data": strangers}
    used = {name: np.minimum(curve, 1.0) for name, curve in curves.items() if name not in idle}
    return used, Summary(
        steps=[*schedule.notes, f"Allowed for the inputs {examples(list(used))}."],
        warnings=[
            f"Left out {what}: {examples(names)}." for what, names in misses.items() if names
        ],
    )


def batch_curves(study: Study) -> tuple[Floats | None, Summary]:
    """Batches x time points: the share of each point's samples that belong to the batch."""
    labels, batch = np.unique(study.batches or (), return_inverse=True)
    if len(labels) < 2:
        return None, Summary()
    members = (batch == np.arange(len(labels))[:, None]).astype(np.float64)
    shares = TimeCourse(members, study.course.times, study.course.series).averaged()[0].values
    return shares, Summary(steps=[f"Gave each of the {len(labels):,} batches an offset."])
