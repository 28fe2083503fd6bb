"""Telling counts, proportions, ratios and logarithms apart."""

from dataclasses import dataclass

import numpy as np

from tidenet.analyses.arrangement import arrange, natural_order
from tidenet.errors import Refusal
from tidenet.methods.arrays import Floats
from tidenet.methods.normalisation import replicates_differ_in_scale
from tidenet.tables.reading import Values
from tidenet.tables.records import Dataset

SMALL_PANEL = 150  # variables; so few were chosen by someone, and none is dropped as dull
LARGEST_LOGARITHM = 40
LARGEST_SCORE = 20  # whole numbers up to this are grades or rounded logarithms
LARGEST_AMOUNT = 1e100
MOST_READS = 5e8  # whole numbers with a greater sum are cells or copies
WHOLE = 0.3  # share of the values; programs that estimate counts split some reads
BACKGROUND = 0.02  # of the highest value: how far below zero a subtracted background may reach
NOISE_BELOW_ZERO = 0.15  # of the highest value, and of the values: how far noise takes amounts
_FEWEST_SMALL, _NEARLY_WHOLE = 20, 0.85  # by chance, 40% of small values are near 1 or 2
_CELLS_AT_ONCE = 2_000_000
_VARIABLES_COMPARED = 1000


@dataclass(frozen=True)
class Recognised:
    kind: Values
    reason: str


def recognise(dataset: Dataset) -> Recognised:
    values, kind = dataset.values, dataset.kind
    lowest, highest = np.fmin.reduce(values, axis=None), np.fmax.reduce(values, axis=None)
    is_signed = lowest < 0 and (highest <= LARGEST_LOGARITHM or -lowest > BACKGROUND * highest)
    if kind == "auto":
        if is_signed and max(highest, -lowest) <= LARGEST_LOGARITHM:
            if has_true_zero(values) and not _stay_near_their_levels(values):
                return Recognised("other", "They look like amounts that noise takes below zero.")
            return Recognised("log", "Some are negative.")
        if is_signed or not 0 < highest < LARGEST_AMOUNT:
            return Recognised("other", "They are neither amounts nor their logarithms.")
        return _from_zero_up(dataset, highest)
    is_too_low = is_signed or (kind == "counts" and 0 < highest < 1)
    if kind not in ("log", "other") and (is_too_low or highest >= LARGEST_AMOUNT):
        odd = lowest if is_signed else highest
        name = dataset.variables[np.flatnonzero((values == odd).any(axis=1))[0]]
        raise Refusal(
            "values",
            f"'{name}' has the value {odd:g}, so these are not {kind}.",
            "Read them as 'log' or 'other'.",
        )
    return Recognised(kind, "That is what you, or the file's format, said.")


def has_true_zero(values: Floats) -> bool:
    """Whether negative values are so few and so slight that noise on amounts explains them."""
    lowest, highest = np.fmin.reduce(values, axis=None), np.fmax.reduce(values, axis=None)
    are_few = np.count_nonzero(values < 0) <= NOISE_BELOW_ZERO * np.count_nonzero(values >= 0)
    return bool(are_few and -lowest <= NOISE_BELOW_ZERO * highest)


def _from_zero_up(dataset: Dataset, highest: float) -> Recognised:
    values = dataset.values
    sums, is_many = np.nansum(values, axis=0), len(values) > SMALL_PANEL
    peaks, troughs = np.fmax.reduce(values, axis=1), np.fmin.reduce(values, axis=1)
    peaks, troughs = peaks[peaks > 0], troughs[peaks > 0]
    low, middle, high, top = np.quantile(peaks, [0.1, 0.5, 0.9, 0.99])
    if len(values) > 1 and (amount := _constant_sum(sums[sums > 0], high > 20 * low)):
        return Recognised("proportions", f"Each sample adds up to {amount}.")
    if highest > LARGEST_SCORE and sums.max() < MOST_READS:
        whole = _whole_share(values)
        if whole == 1:
            return Recognised("counts", "They are whole numbers.")
        if whole > WHOLE and highest > LARGEST_LOGARITHM:
            return Recognised("counts", "Many are whole numbers, as in estimated counts.")
    has_reference = ((np.fmin.reduce(values) == 1) & (np.fmax.reduce(values) == 1)).any()
    cross_one = np.mean(troughs > 0) > 0.9 and np.mean((troughs <= 1) & (peaks >= 1)) > 0.6
    if (is_many or has_reference) and cross_one and highest > max(5, 3 * middle):
        return Recognised("ratios", "They are positive, and spread out around 1.")
    if highest > LARGEST_LOGARITHM:
        if is_many and top > 5 * middle:
            return Recognised("abundances", "They are many, and a few are far above the rest.")
        rows = natural_order(dataset.variables)[:: len(values) // _VARIABLES_COMPARED + 1]
        if replicates_differ_in_scale(arrange(values[rows], dataset.samples).course):
            return Recognised("abundances", "Replicates are high or low in all variables at once.")
        if _are_nearly_whole(values):
            return Recognised("counts", "The small ones are nearly whole, as in rescaled counts.")
    elif _stay_near_their_levels(values):
        reason = f"None is above {LARGEST_LOGARITHM}, and each variable stays near its level."
        return Recognised("log", reason)
    return Recognised("other", "They do not look like counts, proportions, ratios or logarithms.")


def _stay_near_their_levels(values: Floats) -> bool:
    """As the logarithms of well-measured amounts do."""
    peaks, troughs = np.fmax.reduce(values, axis=1), np.fmin.reduce(values, axis=1)
    peaks, troughs = peaks[peaks > 0], troughs[peaks > 0]
    middle, high = np.quantile(peaks, [0.5, 0.9])
    return bool(high > 4 and np.median((troughs / peaks)[peaks >= middle]) > 0.3)


def _are_nearly_whole(values: Floats) -> bool:
    """Rounded shares times a depth, or counts that were slightly rescaled, still show one read."""
    small = values[(values > 0) & (values < 2.5)]
    are_near = np.abs(small - small.round().clip(1)) < 0.25
    return bool(len(small) >= _FEWEST_SMALL and are_near.mean() > _NEARLY_WHOLE)


def _constant_sum(sums: Floats, may_lack_some: bool) -> str | None:
    """Very unequal variables may be proportions of which the rare ones were removed."""
    for whole in (1, 100) if len(sums) > 1 else ():
        if np.abs(sums / whole - 1).max() < 0.02:
            return str(whole)
        if may_lack_some and np.median(sums) > 0.5 * whole and 0.9 < sums.max() / whole < 1.001:
            return f"at most {whole}"
    return None


def _whole_share(values: Floats) -> float:
    """Among the values above zero."""
    blocks = np.array_split(values, values.size // _CELLS_AT_ONCE + 1)
    fractions = sum(np.count_nonzero((np.floor(block) < block) & (block > 0)) for block in blocks)
    return 1 - fractions / np.count_nonzero(values > 0)
