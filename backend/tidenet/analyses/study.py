"""From a dataset as it was read to the time course that methods take."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
import polars as pl
from pydantic import Field, InstanceOf

from tidenet.analyses.arrangement import arrange, natural_order
from tidenet.analyses.declaration import Inputs, Result, Summary, Table
from tidenet.analyses.preparation.fingerprint import FINGERPRINT, fingerprint
from tidenet.analyses.preparation.recognition import recognise
from tidenet.analyses.preparation.totals import biomass_of
from tidenet.analyses.preparation.transforms import transform
from tidenet.errors import Refusal
from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.course import TimeCourse
from tidenet.methods.units import Units
from tidenet.tables.records import Dataset, Totals

FEWEST_TIMES_MEASURED = 3

VARIABLES = Table(
    "variables",
    "Every variable, with its other names.",
    {
        "variable": "Its name in the other tables.",
        "alias": "The most readable of its other names.",
        "aliases": "All of them.",
        "reason": "Why it was set aside.",
    },
)


class MatrixInputs(Inputs):
    data: Annotated[
        InstanceOf[Dataset], Field(title="Data", description="Variables measured over time.")
    ]
    totals: Annotated[
        InstanceOf[Totals] | None,
        Field(
            title="Total biomass",
            description="For microbial abundances, the total biomass of each sample.",
        ),
    ] = None


@dataclass(frozen=True)
class Study:
    """A prepared time course with its names, in an order that does not depend on the file's."""

    variables: tuple[str, ...]
    series: tuple[str, ...]
    course: TimeCourse
    set_aside: dict[str, str]  # variable: reason
    summary: Summary
    batches: tuple[str, ...] | None  # of the course's samples
    conditions: tuple[str, ...] | None  # likewise
    samples: tuple[str, ...]
    aliases: Mapping[str, tuple[str, ...]]
    is_transformed: bool
    units: Units  # that lead from the uploaded values to the course
    references: int | None  # how many variables the values are relative to, if they are

    @property
    def time_unit(self) -> str | None:
        unit = self.summary.facts["time_unit"]
        return unit if isinstance(unit, str) else None

    @property
    def size(self) -> int:
        return len(self.variables) + len(self.set_aside)

    def take(self, variables: Ints) -> "Study":
        names = tuple(self.variables[index] for index in variables)
        return replace(self, variables=names, course=self.course.take(variables))

    def when(self, repeats: int) -> dict[str, pl.Series]:
        """Series and time, for a table with this many runs through all samples."""
        return {
            "series": pl.Series(self.series).gather(np.tile(self.course.series, repeats)),
            "time": pl.Series(np.tile(self.course.times, repeats)),
        }

    def without(self, reasons: Mapping[str, Bools]) -> "Study":
        """Set variables aside, each for the first reason that applies to it."""
        kept, set_aside, steps = np.ones(len(self.variables), np.bool_), dict(self.set_aside), []
        for reason, applies in reasons.items():
            if rows := np.flatnonzero(applies & kept).tolist():
                set_aside |= {self.variables[row]: reason for row in rows}
                steps.append(f"Set aside {len(rows):,} of {self.size:,} variables ({reason}).")
                kept &= ~applies
        summary = self.summary + Summary(steps=steps)
        return replace(self, set_aside=set_aside, summary=summary).take(np.flatnonzero(kept))

    def record(self) -> Result:
        """What was done to the data, and what became of each variable."""
        names = [*self.variables, *self.set_aside]
        return Result(variables_table(names, self.aliases, self.set_aside), self.summary)


def variables_table(
    names: list[str], aliases: Mapping[str, tuple[str, ...]], reasons: Mapping[str, str]
) -> dict[str, pl.DataFrame]:
    each = [aliases.get(name, ()) for name in names]
    columns = {
        "variable": names,
        "alias": [others[0] if others else None for others in each],
        "aliases": [", ".join(others) or None for others in each],
        "reason": [reasons.get(name) for name in names],
    }
    return {VARIABLES.name: pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))}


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


def prepare(dataset: Dataset, totals: Totals | None = None) -> Study:
    """Sort, transform as the kind of values asks, and set aside what holds no time course."""
    sheet, rows, kind = dataset.samples, natural_order(dataset.variables), recognise(dataset).kind
    arranged = arrange(dataset.values[rows], sheet)
    biomass, about_totals = biomass_of(dataset, totals) if totals else (None, Summary())
    raw = arranged.course
    prepared = transform(raw, kind, None if biomass is None else biomass[arranged.columns])
    course = replace(raw, values=prepared.values)
    summary = Summary(
        steps=[*dataset.notes, *prepared.steps],
        facts={
            "series": [*arranged.series],
            "time_unit": sheet.time_unit,
            "values": kind,
            FINGERPRINT: fingerprint(dataset),
        },
    )
    means, counts = course.averaged()
    fewest = min(FEWEST_TIMES_MEASURED, len(means.times))
    study = Study(
        variables=tuple(dataset.variables[row] for row in rows.tolist()),
        series=arranged.series,
        course=course,
        set_aside={},
        summary=summary + about_totals,
        batches=arranged.labels(sheet.batches),
        conditions=arranged.labels(sheet.conditions),
        samples=tuple(sheet.names[column] for column in arranged.columns),
        aliases=dataset.aliases,
        is_transformed=prepared.is_transformed,
        units=Units("logged") if prepared.recipe.is_logged else prepared.recipe.units,
        references=int((np.abs(raw.values) > 0).sum(axis=0).max())
        if prepared.is_relative
        else None,
    ).without(
        prepared.set_aside
        | {
            f"measured at fewer than {fewest} time points": (counts > 0).sum(axis=1) < fewest,
            # Once corrected for depth, a constant would mirror the depth.
            "the same value at every time": _is_constant(means.values) | _is_constant(raw.values),
        }
    )
    if not study.variables:
        raise Refusal(
            "data",
            "No variable changes and has enough values to be analysed.",
            "Check the preview: the table may be turned the wrong way or be mostly empty.",
        )
    return study


def _is_constant(values: Floats) -> Bools:
    highest, lowest = np.fmax.reduce(values, axis=1), np.fmin.reduce(values, axis=1)
    return highest - lowest <= 1e-12 * np.abs(highest)
