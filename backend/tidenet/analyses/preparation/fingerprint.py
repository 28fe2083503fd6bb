"""Marks by which a later run can tell that it has some of the same measurements.

A sample's mark survives renaming, reordering and the removal of other samples. A variable's
survives reordering, the removal of other variables, and a change of scale such as a logarithm.
"""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from tidenet.tables.records import Dataset

FINGERPRINT = "fingerprint"  # among the facts of a run
MOST_MARKS = 48  # of each sort


def fingerprint(dataset: Dataset) -> str:
    names = dataset.variables
    rows = sorted(range(len(names)), key=lambda row: crc32(names[row].encode()))[:MOST_MARKS]
    marks = sorted(_sample_marks(dataset))[:MOST_MARKS] + sorted(_variable_marks(dataset, rows))
    return " ".join(marks)


def shares_measurements(dataset: Dataset, earlier: str) -> bool:
    marks = _sample_marks(dataset) | _variable_marks(dataset, range(len(dataset.variables)))
    return not marks.isdisjoint(earlier.split())


def _sample_marks(dataset: Dataset) -> set[str]:
    """The sum of the bits of its values, without the last few, which saving may change."""
    values = dataset.values
    bits = values.view(np.uint64)
    varies = np.fmax.reduce(values) > np.fmin.reduce(values)
    sums = np.add.reduce(bits >> np.uint64(29), where=np.abs(values) > 0, initial=0)
    return {f"{crc32(total.tobytes()):08x}" for total in sums[varies]}


def _variable_marks(dataset: Dataset, rows: Iterable[int]) -> set[str]:
    """Its name, and the times of its samples from the lowest value to the highest."""
    if dataset.samples.times is None:
        return set()
    times, marks = np.unique(dataset.samples.times, return_inverse=True)[1], set()
    for row in rows:
        values = dataset.values[row]
        order = times[np.lexsort((times, values))]
        steps = np.diff(order)
        # A variable that is mostly ties, or only rises or falls, does the same in any experiment.
        if 2 * len(np.unique(values)) > len(values) and steps.max(initial=0) > 0 > steps.min():
            marks.add(f"{crc32(dataset.variables[row].encode() + order.tobytes()):08x}")
    return marks
