"""An order of variables and samples that does not depend on the file's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.course import TimeCourse
from tidenet.tables.records import SampleSheet


@dataclass(frozen=True)
class Arrangement:
    course: TimeCourse
    series: tuple[str, ...]  # the names of the course's series
    columns: Ints  # where each of its samples stands in the sheet

    def labels(self, labels: Sequence[str] | None) -> tuple[str, ...] | None:
        return None if labels is None else tuple(labels[column] for column in self.columns)


def arrange(values: Floats, sheet: SampleSheet) -> Arrangement:
    """Samples by series and time. Without times, they stay in the order of the file."""
    labels = sorted(set(sheet.series))
    labels = [labels[index] for index in natural_order(labels)]
    number = {label: index for index, label in enumerate(labels)}
    series = np.array([number[label] for label in sheet.series], dtype=np.int64)
    times = np.array(sheet.times or range(len(series)), dtype=np.float64)
    # Replicates have no order of their own, so their values settle it.
    samples = np.ascontiguousarray(values.T)
    order = sorted(range(len(times)), key=lambda s: (series[s], times[s], samples[s].tobytes()))
    columns = np.array(order)
    course = TimeCourse(values.take(columns, axis=1), times[columns], series[columns])
    return Arrangement(course, tuple(labels), columns)


def natural_order(names: Sequence[str]) -> Ints:
    """The order that puts G2 before G10."""
    name = pl.col("name")
    padded = name.str.replace_all(r"\d+", "000000000${0}").str.replace_all(r"0*(\d{10,})", "${1}")
    frame = pl.DataFrame({"name": names}, schema={"name": pl.String})
    return frame.select(pl.arg_sort_by(padded, name)).to_series().to_numpy().astype(np.int64)
