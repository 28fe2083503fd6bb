"""Putting samples on one scale, and noise on one level. Values are variables x samples."""

import numpy as np

from tidenet.methods.arrays import Floats

FEWEST_REFERENCES = 4
ROUNDS = 4
FURTHEST = 5  # times the total; beyond, the references have themselves collapsed or bloomed
SHARED = 1.5  # how much more the variables must move together than unrelated ones would
DISPERSIONS = (0.01, 0.25)
ANSCOMBE = 3 / 8


def size_factors(values: Floats) -> Floats:
    """Each sample's scale, from the steadier half of the common variables. NaN if it is empty.

    A total follows the few largest variables, and a median of ratios leans towards the changing
    ones where most of them go one way.
    """
    filled = np.nan_to_num(values)
    totals = filled.sum(axis=0)
    factors = np.full(len(totals), np.nan)
    used = totals > 0
    presence = np.count_nonzero(filled, axis=1)
    common = (presence > 0) & (presence >= min(used.sum() / 2, np.quantile(presence, 0.75)))
    filled, seen = filled[common][:, used], ~np.isnan(values[common][:, used])
    depth = scale = _centred(totals[used])
    for round_ in range(ROUNDS):
        level = filled @ (1 / scale) / seen.sum(axis=1)
        ratios = filled / level[:, None]
        unsteadiness = ((ratios / scale - seen) ** 2).sum(axis=1) / seen.sum(axis=1)
        count = len(level) if round_ == 0 else max(len(level) // 2, FEWEST_REFERENCES)
        is_steady = unsteadiness <= np.sort(unsteadiness)[:count][-1]
        # Bounded, or one variable would become the reference and so steadier still.
        weights = is_steady / (unsteadiness + np.median(unsteadiness[is_steady]) + 1e-12)
        found = weights @ ratios / np.maximum(weights @ seen, 1e-300)
        shift = found / depth
        scale = _centred(depth * (shift / np.median(shift[shift > 0])).clip(1 / FURTHEST, FURTHEST))
    factors[used] = scale
    return factors


def move_together(values: Floats) -> bool:
    """Whether the variables jump together from sample to sample, as uneven depth makes them."""
    jumps = np.nan_to_num(np.sign(np.diff(values)))
    return bool((jumps.sum(axis=0) ** 2).sum() > SHARED * np.count_nonzero(jumps))


def stabilised(counts: Floats, factors: Floats) -> Floats:
    """Counts on a scale where negative binomial noise is even: log2, flattening towards zero."""
    spread = dispersion(counts, factors)
    # Without the constant, low counts would come out lower in shallow samples.
    scaled = (counts + ANSCOMBE * (counts > 0)) * (spread / factors)
    return np.arcsinh(np.sqrt(scaled)) * (2 / np.log(2)) - np.log2(4 * spread)


def dispersion(counts: Floats, factors: Floats) -> float:
    """The squared coefficient of variation beyond Poisson's, typical of the larger counts."""
    used = ~np.isnan(factors)
    scaled = counts[:, used] / factors[used]
    scaled = scaled[np.nansum(scaled, axis=1) > 0]
    means = np.nanmean(scaled, axis=1)
    excess = (np.nanvar(scaled, axis=1) - means * np.mean(1 / factors[used])) / means**2
    return float(np.clip(np.median(excess[means >= np.median(means)]), *DISPERSIONS))


def logged(values: Floats) -> Floats:
    return np.log2(values + floor_of(values))


def floor_of(values: Floats) -> float:
    """What to add before a logarithm: nothing, unless there are zeros."""
    return float(np.quantile(values[values > 0], 0.05)) / 2 if (values == 0).any() else 0.0


def _centred(factors: Floats) -> Floats:
    return factors / np.exp(np.log(factors).mean())
