"""The tests: for time, for time by condition, and for condition."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.special import fdtrc

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.changes.design import Design, indicators
from tidenet.methods.changes.least_squares import Model
from tidenet.methods.changes.moderation import moderated
from tidenet.methods.changes.subjects import whitener
from tidenet.methods.false_discovery import q_values
from tidenet.methods.parts import Parts, blocks

MANY_CONDITIONS = 4
BLOCK = 2000  # variables


@dataclass(frozen=True)
class Outcome:
    """Of one test. NaN for a variable with too few values for it."""

    statistic: Floats
    p_value: Floats
    size: Floats  # the root mean square of what the tested terms explain
    length: Floats  # of what they explain, in standard errors
    freedom: Floats  # behind the variance

    @cached_property
    def q_value(self) -> Floats:
        return q_values(self.p_value)

    def either(self, other: "Outcome") -> "Outcome":
        """The better of two tests, with Bonferroni's price for the choice."""
        is_better = other.p_value < np.nan_to_num(self.p_value, nan=np.inf)
        pairs = zip(astuple(other), astuple(self), strict=True)
        better = Outcome(*(np.where(is_better, *pair) for pair in pairs))
        return replace(better, p_value=np.minimum(2 * better.p_value, 1))


def find_changes(design: Design, parts: Parts) -> dict[str, Outcome]:
    values, nulls = design.course.values, {"time": design.flat()}
    has_conditions = design.conditions.max() > 0
    if has_conditions:
        nulls["time_by_condition"] = design.parallel()
    if has_conditions and not design.has_subjects:
        nulls["condition"] = design.identical()
    white = whitener(design) if design.has_subjects else None
    outcomes = f_tests(values, design.full(), nulls, white, parts)
    if design.conditions.max() + 1 >= MANY_CONDITIONS:
        # Among so many curves, a slight change that all of them share would be lost.
        shared = f_tests(values, design.parallel(), {"": nulls["time"]}, white, parts.during(1, 1))
        outcomes["time"] = outcomes["time"].either(shared[""])
    if has_conditions and design.has_subjects:
        outcomes |= _between_subjects(design, parts.during(1, 1))
    return outcomes


def f_tests(
    values: Floats, full: Floats, nulls: dict[str, Floats], white: Floats | None, parts: Parts
) -> dict[str, Outcome]:
    """Every model must hold the constant."""
    levels = np.nanmean(values, axis=1)
    unit = np.nanmax(np.abs(values - levels[:, None])) or 1.0  # keeps the squares in range
    models = [Model.of(terms, white) for terms in (full, *nulls.values())]
    pieces = [(values[rows] - levels[rows, None]) / unit for rows in blocks(len(values), BLOCK)]
    fits = parts.map(partial(_residuals, models), pieces, "Testing for change")
    squares = np.hstack([[fit[0] for fit in piece] for piece in fits])
    freedom = np.hstack([[fit[1] for fit in piece] for piece in fits])
    variance, behind = moderated(squares[0] / freedom[0].clip(1), freedom[0], levels / unit)
    counts = np.count_nonzero(~np.isnan(values), axis=1)

    def outcome(null: int) -> Outcome:
        gain, terms = (squares[null] - squares[0]).clip(0), freedom[null] - freedom[0]
        gain[(terms < 1) | (behind == 0)] = np.nan
        statistic = gain / terms.clip(1) / np.maximum(variance, 1e-30)
        size = unit * np.sqrt(gain / counts)
        return Outcome(
            statistic, fdtrc(terms, behind, statistic), size, np.sqrt(statistic * terms), behind
        )

    return {name: outcome(null) for null, name in enumerate(nulls, start=1)}


def _residuals(models: list[Model], values: Floats) -> list[tuple[Floats, Ints]]:
    return [model.residuals(values) for model in models]


def _between_subjects(design: Design, parts: Parts) -> dict[str, Outcome]:
    """Subjects differ in level, so each is one witness to the level of its condition."""
    course = design.course
    means = replace(course, times=np.zeros_like(course.times)).averaged()[0].values
    members = indicators(course.series)
    conditions, *offsets = (
        members.T @ indicators(labels) / members.sum(axis=0)[:, None]
        for labels in (design.conditions, design.batches, design.donors)
        if labels is not None
    )
    null = np.hstack(offsets)
    return f_tests(means, np.c_[conditions, null], {"condition": null}, None, parts)
