"""Telling counts, proportions, ratios and logarithms apart."""

from dataclasses import dataclass

import numpy as np

from tidenet.errors import Refusal
from tidenet.methods.arrays import Floats
from tidenet.tables.reading import Values
from tidenet.tables.records import Dataset

SMALL_PANEL = 150  # variables; so few were chosen by someone, and none is dropped as dull
LARGEST_LOGARITHM = 40
LARGEST_SCORE = 20  # whole numbers up to this are grades or rounded logarithms
MOST_READS = 5e8  # whole numbers with a greater sum are cells or copies
LARGEST_AMOUNT = 1e100
_LOOKED_AT = 2_000_000  # values


@dataclass(frozen=True)
class Recognised:
    kind: Values
    reason: str


def recognise(dataset: Dataset) -> Recognised:
    values, kind = dataset.values, dataset.kind
    lowest, highest = np.fmin.reduce(values, axis=None), np.fmax.reduce(values, axis=None)
    if kind == "auto":
        if lowest < 0:
            return Recognised("log", "Some are negative.")
        if not 0 < highest < LARGEST_AMOUNT:
            return Recognised("other", "None is above zero, or some are too large to be amounts.")
        return _from_zero_up(values, highest)
    is_too_low = lowest < 0 or (kind == "counts" and 0 < highest < 1)
    if kind not in ("log", "other") and (is_too_low or highest >= LARGEST_AMOUNT):
        odd = lowest if lowest < 0 else highest
        name = dataset.variables[np.flatnonzero((values == odd).any(axis=1))[0]]
        raise Refusal(
            "values",
            f"'{name}' has the value {odd:g}, so these are not {kind}.",
            "Read them as 'log' or 'other'.",
        )
    return Recognised(kind, "That is what you, or the file's format, said.")


def _from_zero_up(values: Floats, highest: float) -> Recognised:
    sums = np.nansum(values, axis=0)
    sums, is_many = sums[sums > 0], len(values) > SMALL_PANEL
    peaks, troughs = np.fmax.reduce(values, axis=1), np.fmin.reduce(values, axis=1)
    peaks, troughs = peaks[peaks > 0], troughs[peaks > 0]
    low, middle, high, top = np.quantile(peaks, [0.1, 0.5, 0.9, 0.99])
    is_even = len(sums) > 1 and len(values) > 1 and sums.min() > 0.98 * sums.max()
    for whole in (1, 100):
        is_all = is_even and abs(sums.max() / whole - 1) < 0.02
        is_most = 0.5 * whole < np.median(sums) and 0.9 * whole < sums.max() < 1.001 * whole
        if is_all or (is_most and high > 20 * low):
            amount = whole if is_all else f"at most {whole}"
            return Recognised("proportions", f"Each sample adds up to {amount}.")
    if highest > LARGEST_SCORE and sums.max() < MOST_READS and _are_whole(values):
        return Recognised("counts", "They are whole numbers from zero up.")
    has_reference = ((np.fmin.reduce(values) == 1) & (np.fmax.reduce(values) == 1)).any()
    cross_one = troughs.min() > 0 and np.mean((troughs <= 1) & (peaks >= 1)) > 0.6
    if (is_many or has_reference) and cross_one and highest > max(5, 3 * middle):
        return Recognised("ratios", "They are positive, and spread out around 1.")
    if is_many and highest > LARGEST_LOGARITHM and top > 5 * middle:
        return Recognised("abundances", "They are many, and a few are far above the rest.")
    if (
        highest <= LARGEST_LOGARITHM
        and high > 4
        and np.median((troughs / peaks)[peaks >= middle]) > 0.3
    ):
        return Recognised(
            "log", f"None is above {LARGEST_LOGARITHM}, and each variable stays near its level."
        )
    return Recognised("other", "They do not look like counts, proportions, ratios or logarithms.")


def _are_whole(values: Floats) -> bool:
    blocks = np.array_split(values, values.size // _LOOKED_AT + 1)
    return not any((np.floor(block) < block).any() for block in blocks)
