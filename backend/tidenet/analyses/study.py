"""From a dataset as it was read to the time course that methods take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
import polars as pl
from pydantic import Field, InstanceOf

from tidenet.analyses.declaration import Inputs, Summary
from tidenet.errors import Refusal
from tidenet.methods.arrays import Bools, Ints
from tidenet.methods.course import TimeCourse
from tidenet.tables.records import Dataset

FEWEST_TIMES_MEASURED = 3


class MatrixInputs(Inputs):
    data: Annotated[InstanceOf[Dataset], Field(description="Variables measured over time.")]


@dataclass(frozen=True)
class Study:
    """A time course with its names, in an order that does not depend on the file's."""

    variables: tuple[str, ...]
    series: tuple[str, ...]
    course: TimeCourse
    set_aside: dict[str, str]  # variable: reason
    summary: Summary
    batches: tuple[str, ...] | None  # of the course's samples

    @property
    def time_unit(self) -> str | None:
        unit = self.summary.facts["time_unit"]
        return unit if isinstance(unit, str) else None

    def take(self, variables: Ints) -> "Study":
        names = tuple(self.variables[index] for index in variables)
        return replace(self, variables=names, course=self.course.take(variables))


def require_times(dataset: Dataset, fewest: int) -> None:
    """Refuse a dataset in which no series has this many time points."""
    sheet = dataset.samples
    if sheet.times is None:
        raise Refusal(
            "data",
            "The file does not say when its samples were taken.",
            "Put times in the header, add a time column, or give a sample sheet.",
        )
    design = pl.DataFrame({"series": sheet.series, "time": sheet.times}).unique()
    longest = design["series"].unique_counts().to_numpy().max()
    if longest < fewest:
        raise Refusal(
            "data",
            f"The longest series has {longest} time point{'s' if longest > 1 else ''}.",
            f"This analysis needs at least {fewest}; check how times and series were read.",
        )


def prepare(dataset: Dataset) -> Study:
    """Sort variables and samples, and set aside the variables that hold no time course."""
    sheet = dataset.samples
    rows = natural_order(dataset.variables)
    names = [dataset.variables[row] for row in rows]
    labels = sorted(set(sheet.series))
    labels = [labels[index] for index in natural_order(labels)]
    number = {label: index for index, label in enumerate(labels)}
    series = np.array([number[label] for label in sheet.series], dtype=np.int64)
    times = np.array(sheet.times, dtype=np.float64)
    values = dataset.values[rows]
    # Replicates have no order of their own, so their values settle it.
    columns = sorted(range(len(times)), key=lambda s: (series[s], times[s], values[:, s].tobytes()))
    course = TimeCourse(np.ascontiguousarray(values[:, columns]), times[columns], series[columns])

    reasons = _reasons_to_set_aside(course)
    usable = ~np.any(list(reasons.values()), axis=0)
    if not usable.any():
        raise Refusal(
            "data",
            "No variable changes and has enough values to be analysed.",
            "Check the preview: the table may be turned the wrong way or be mostly empty.",
        )
    set_aside = {names[row]: why for why, hit in reasons.items() for row in np.flatnonzero(hit)}
    steps = [
        f"Set aside {hit.sum():,} of {len(names):,} variables: {why}."
        for why, hit in reasons.items()
        if hit.any()
    ]
    summary = Summary(
        steps=[*dataset.notes, *steps], facts={"series": [*labels], "time_unit": sheet.time_unit}
    )
    batches = sheet.batches and tuple(sheet.batches[column] for column in columns)
    study = Study(tuple(names), tuple(labels), course, set_aside, summary, batches)
    return study.take(np.flatnonzero(usable))


def natural_order(names: Sequence[str]) -> Ints:
    """The order that puts G2 before G10."""
    name = pl.col("name")
    padded = name.str.replace_all(r"\d+", "000000000${0}").str.replace_all(r"0*(\d{10,})", "${1}")
    frame = pl.DataFrame({"name": names}, schema={"name": pl.String})
    return frame.select(pl.arg_sort_by(padded, name)).to_series().to_numpy().astype(np.int64)


def _reasons_to_set_aside(course: TimeCourse) -> dict[str, Bools]:
    means, counts = course.averaged()
    sparse = (counts > 0).sum(axis=1) < FEWEST_TIMES_MEASURED
    highest, lowest = np.fmax.reduce(means.values, axis=1), np.fmin.reduce(means.values, axis=1)
    constant = highest - lowest <= 1e-12 * np.abs(highest)
    return {
        f"measured at fewer than {FEWEST_TIMES_MEASURED} time points": sparse,
        "the same value at every time": constant & ~sparse,
    }
