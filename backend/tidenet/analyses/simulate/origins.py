"""The series that are solved: those that were fitted, or new ones."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from tidenet.analyses.arrangement import arrange
from tidenet.analyses.declaration import Summary
from tidenet.analyses.names import matches, positions
from tidenet.analyses.simulate.fitted import Fitted
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Floats
from tidenet.tables.records import Dataset

STRANGE = 5.0  # standard deviations from the fitted levels, for most values


@dataclass(frozen=True)
class Origin:
    name: str
    fitted: int | None  # the fitted series that it is, or whose inputs it gets
    times: Floats
    levels: Floats  # times x variables, prepared; NaN where not measured
    is_new: bool = False


def origins_of(
    fitted: Fitted, start: Dataset | None, series: str | None
) -> tuple[list[Origin], Summary]:
    course = fitted.system.course
    origins, summary = (
        [
            Origin(name, number, course.times[points], course.values[:, points].T)
            for number, (name, points) in enumerate(
                zip(fitted.series, fitted.system.series, strict=True)
            )
        ],
        Summary(),
    )
    if start is not None:
        origins, summary = _new_origins(fitted, start)
    if series is None:
        return origins, summary
    names = [origin.name for origin in origins]
    if (at := positions([series.strip()], names)[0]) < 0:
        raise Refusal("series", f"There is no {series!r:.80}.", f"Choose from {examples(names)}.")
    return [origins[at]], summary


def _new_origins(fitted: Fitted, start: Dataset) -> tuple[list[Origin], Summary]:
    sheet, system = start.samples, fitted.system
    if sheet.times is None:  # each sample is a starting state
        first = (float(system.course.times.min()),) * len(sheet.names)
        sheet = replace(sheet, times=first, series=sheet.names)
    values, summary = _matched(fitted, start)
    arranged = arrange(_prepared(fitted, values), sheet)
    course = arranged.course.averaged()[0]
    # A new series that is named like a fitted one had its treatments.
    namesakes = positions(arranged.series, fitted.series)
    origins = [
        Origin(name, at if at >= 0 else None, course.times[own], course.values[:, own].T, True)
        for name, at, own in zip(
            arranged.series, namesakes.tolist(), course.series_slices(), strict=True
        )
    ]
    if fitted.inputs:
        summary.steps.append(
            "Gave each new series the inputs of the fitted series of its name, or else their mean."
        )
    return origins, summary


def _matched(fitted: Fitted, start: Dataset) -> tuple[Floats, Summary]:
    """The new values in the order of the network's variables."""
    values = np.full((len(fitted.variables), len(start.samples.names)), np.nan)
    for row, at in enumerate(matches(start.variables, fitted.variables, fitted.aliases)):
        if len(at) == 1:
            values[at[0]] = start.values[row]
    missing = [fitted.variables[row] for row in np.flatnonzero(np.isnan(values).all(axis=1))]
    if len(missing) == len(values):
        raise Refusal(
            "start",
            f"It has {examples(start.variables)}; the network has {examples(fitted.variables)}.",
            "Use the same names in both.",
        )
    warning = (
        f"The new series lack {counted(len(missing), fitted.noun)}, started as in the fitted "
        f"ones: {examples(missing)}."
    )
    return values, Summary(warnings=[warning] if missing else [])


def _prepared(fitted: Fitted, values: Floats) -> Floats:
    system = fitted.system
    with np.errstate(divide="ignore"):  # zero is taken for the floor
        levels = system.units.prepared(values if system.units.is_identity else values.clip(0))
    usual = np.median(system.course.values, axis=1, keepdims=True)
    excess = pl.DataFrame(
        np.where(levels > system.floor, levels - usual, np.nan), orient="row"
    ).fill_nan(None)
    depth = np.zeros((1, 1))
    if fitted.facts["is_relative"]:  # the depth of a new sample means nothing
        depth = excess.median().fill_null(0).to_numpy()
    distances = np.abs(excess.to_numpy() - depth) / system.spread[:, None]
    if np.count_nonzero(distances <= STRANGE) <= np.count_nonzero(distances > STRANGE):
        raise Refusal(
            "start",
            "Its values are far from all that the network was fitted on.",
            "Give them in the units of the fitted data.",
        )
    levels = levels - depth
    return levels if system.units.is_identity else np.maximum(levels, system.floor)
