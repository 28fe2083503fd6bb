"""Further samples, put on the scale on which a dataset was prepared."""

import numpy as np

from tidenet.analyses.arrangement import arrange, natural_order
from tidenet.analyses.declaration import Summary
from tidenet.analyses.preparation.recognition import BACKGROUND, recognise
from tidenet.analyses.preparation.transforms import transform
from tidenet.errors import Refusal
from tidenet.methods.arrays import Floats
from tidenet.methods.normalisation import FEWEST_JUDGED, size_factors
from tidenet.tables.records import Dataset


def prepare_like(dataset: Dataset, values: Floats, place: str) -> tuple[Floats, Summary]:
    """`values` has the dataset's variables, in their order, and NaN for those that it lacks."""
    rows, kind = natural_order(dataset.variables), recognise(dataset).kind
    course = arrange(dataset.values[rows], dataset.samples).course
    prepared = transform(course, kind)
    recipe = prepared.recipe
    if recipe.factors is None:
        return values, Summary()
    if kind != "log" and -np.nanmin(values) > BACKGROUND * np.nanmax(values):
        raise Refusal(
            place,
            f"It has negative values, but the data are {kind}.",
            "Give the new samples in the same units as the data, without taking logarithms.",
        )
    with np.errstate(over="ignore"):
        amounts = recipe.amounts(values)
    amounts[np.isinf(amounts)] = np.nan
    factors, shared = np.ones(values.shape[1]), (amounts[rows] > 0).any(axis=1)
    summary = Summary(steps=["Prepared the new samples on the scale of the data."])
    if prepared.is_relative and shared.sum() >= min(FEWEST_JUDGED, len(rows) / 2):
        both = np.hstack([recipe.amounts(course.values[shared]), amounts[rows[shared]]])
        old, new = np.split(size_factors(both), [len(recipe.factors)])
        factors = new * np.nanmedian(recipe.factors / old)
    elif prepared.is_relative:
        summary.warnings.append(
            "The new samples have too few variables to correct for their overall level, so it "
            "was taken to be typical of the data."
        )
    with np.errstate(divide="ignore"):
        result = recipe.apply(amounts, factors)
    # Data without zeros got no floor under their logarithm.
    lowest = np.empty((len(rows), 1))
    lowest[rows, 0] = np.fmin.reduce(prepared.values, axis=1)
    return np.where(np.isneginf(result), lowest, result), summary
