"""Putting samples on one scale, and noise on one level. Values are variables x samples."""

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse

FEWEST_REFERENCES = 50
COMMON = 0.9  # share of the samples
ROUNDS = 4
FURTHEST = np.log(20)  # from the total; beyond, the references have collapsed or bloomed
SHARED = 1.5  # how much more the variables must move together than unrelated ones would
FEWEST_JUDGED, AGREEMENT = 20, 0.1  # variables, and the correlation of their signs
DISPERSIONS = (0.01, 0.25)
ANSCOMBE = 3 / 8


def size_factors(values: Floats) -> Floats:
    """Each sample's scale: a geometric mean of the steadiest common variables. NaN if it is empty.

    A total follows the few largest variables, and a median of ratios leans towards the changing
    ones where most of them go one way.
    """
    totals = np.nansum(values, axis=0)
    used = totals > 0
    presence = np.count_nonzero(values > 0, axis=1)
    common = values[presence >= min(np.median(presence[presence > 0]), COMMON * used.sum())][
        :, used
    ]
    seen = common > 0
    logs, counts = np.log(np.where(seen, common, 1.0)), seen.sum(axis=1)
    depth = scale = np.log(totals[used])
    references = max(len(logs) // 2, FEWEST_REFERENCES)
    for round_ in range(ROUNDS):
        rest = (logs - scale) * seen
        rest -= seen * (rest.sum(axis=1) / counts)[:, None]
        unsteadiness = np.einsum("vs,vs->v", rest, rest) / counts
        is_steady = unsteadiness <= np.sort(unsteadiness)[: references if round_ else None][-1]
        # Bounded, or one variable would become the reference and so steadier still.
        weights = is_steady / (unsteadiness + np.median(unsteadiness) + 1e-12)
        shift = scale - depth + weights @ rest / np.maximum(weights @ seen, 1e-300)
        scale = depth + (shift - np.median(shift)).clip(-FURTHEST, FURTHEST)
    factors = np.full(len(totals), np.nan)
    factors[used] = np.exp(scale - scale.mean())
    return factors


def move_together(values: Floats) -> bool:
    """Whether the variables jump together from sample to sample, as uneven depth makes them."""
    return _chorus(np.diff(values)) > SHARED


def replicates_differ_in_scale(course: TimeCourse) -> bool:
    """Whether one replicate lies above the next in most variables, which no biology explains."""
    jumps = np.diff(course.values)[:, np.diff(course.points()) == 0]
    return len(jumps) >= FEWEST_JUDGED and _chorus(jumps) > 1 + AGREEMENT * len(jumps)


def _chorus(jumps: Floats) -> float:
    """1 where the variables jump independently, and their number where all go the same way."""
    signs = np.nan_to_num(np.sign(jumps))
    return float((signs.sum(axis=0) ** 2).sum() / max(np.count_nonzero(signs), 1))


def lifted(counts: Floats) -> Floats:
    """Without the constant, low counts would come out lower in shallow samples."""
    return counts + ANSCOMBE * (counts > 0)


def dispersion(counts: Floats, factors: Floats) -> float:
    """The squared coefficient of variation beyond Poisson's, typical of the larger counts."""
    used = ~np.isnan(factors)
    scaled = counts[:, used] / factors[used]
    scaled = scaled[np.nansum(counts, axis=1) >= 1]
    means = np.nanmean(scaled, axis=1)
    excess = (np.nanvar(scaled, axis=1) - means * np.mean(1 / factors[used])) / means**2
    return float(np.clip(np.median(excess[means >= np.median(means)]), *DISPERSIONS))


def floor_of(values: Floats) -> float:
    """What to add before a logarithm: nothing, unless there are zeros."""
    return float(np.quantile(values[values > 0], 0.05)) / 2 if (values == 0).any() else 0.0
