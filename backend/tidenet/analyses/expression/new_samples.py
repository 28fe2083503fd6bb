"""The predictors of further samples."""

from dataclasses import dataclass

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.expression.request import ExpressionInputs
from tidenet.analyses.expression.task import Task
from tidenet.analyses.modules.request import MOST_MAGNITUDE
from tidenet.analyses.names import matches, positions
from tidenet.analyses.preparation.further import prepare_like
from tidenet.errors import Refusal, examples
from tidenet.methods.arrays import Floats, Ints
from tidenet.tables.records import Dataset

PLACE = "new_samples"
MOST_PREDICTIONS = 10_000_000
FAR = 0.2  # share of the values that lie more than the data's range outside it


@dataclass(frozen=True)
class NewSamples:
    names: tuple[str, ...]
    values: Floats  # the study's variables x samples, prepared
    summary: Summary


def new_samples(inputs: ExpressionInputs, task: Task) -> NewSamples | None:
    new, data, study = inputs.new_samples, inputs.data, task.study
    if new is None:
        return None
    if inputs.totals:
        raise Refusal(
            PLACE,
            "They have no totals, so they cannot be put on the scale of the data.",
            "Leave out the totals, or give absolute abundances in both files.",
        )
    names, values = new.samples.names, new.values
    rows, turned = _rows(new.variables, new.aliases, data), _rows(names, {}, data)
    if (turned >= 0).sum() > (rows >= 0).sum():  # without times, a table may be read either way
        names, values, rows = new.variables, values.T, turned
    values = np.where(rows[:, None] >= 0, values[rows], np.nan)
    values[np.abs(values) > MOST_MAGNITUDE] = np.nan
    sources, targets = map(np.unique, task.between_variables(task.edges))
    in_study = positions(study.variables, data.variables)
    is_absent = np.isnan(values[in_study[sources]]).all(axis=1)
    absent = [study.variables[at] for at in sources[is_absent]]
    if is_absent.all():
        raise Refusal(
            PLACE,
            f"It has none of the regulators, such as {examples(absent)}. It has "
            f"{examples(new.variables)}.",
            "Name its variables as in the data.",
        )
    if len(targets) * len(names) > MOST_PREDICTIONS:
        raise Refusal(
            PLACE,
            f"It has {len(names):,} samples; with {len(targets):,} targets the limit is "
            f"{MOST_PREDICTIONS // len(targets):,}.",
            "Give them in several files.",
        )
    values, summary = prepare_like(data, values, PLACE)
    values = values[in_study]
    if absent:
        summary.warnings.append(
            f"The new samples lack the regulators {examples(absent)}, which were taken to be at "
            "their means."
        )
    if (share := _share_far(values[sources], study.course.values[sources])) > FAR:
        summary.warnings.append(
            f"In the new samples, {share:.0%} of the regulators' values lie far outside the range "
            "of the data, so their predictions are extrapolations. Check that the units agree."
        )
    return NewSamples(names, values, summary)


def _rows(names: tuple[str, ...], aliases: dict[str, tuple[str, ...]], data: Dataset) -> Ints:
    """Where each variable of the data is among these names, by the aliases of either; or -1."""
    found = matches(data.variables, names, aliases)
    rows = np.array([at[0] if len(at) == 1 else -1 for at in found])
    for row, at in enumerate(matches(names, data.variables, data.aliases)):
        if len(at) == 1 and rows[at[0]] < 0:
            rows[at[0]] = row
    return rows


def _share_far(values: Floats, known: Floats) -> float:
    low, high = np.nanmin(known, axis=1)[:, None], np.nanmax(known, axis=1)[:, None]
    is_far = np.abs(values - (low + high) / 2) > 1.5 * (high - low)
    return is_far.sum() / max(np.count_nonzero(~np.isnan(values)), 1)
