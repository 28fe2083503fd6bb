"""Variances borrow strength from each other (Smyth 2004), along a trend with the level."""

import numpy as np
from scipy.special import digamma, polygamma

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.changes.design import natural_spline

FEWEST_VARIABLES = 4
VARIABLES_PER_BEND, MOST_BENDS = 50, 4  # of the trend
EXACT = 1e-10  # a variance this far below the median is rounding, and says nothing of the others


def moderated(variances: Floats, freedom: Ints, levels: Floats) -> tuple[Floats, Floats]:
    """Each variable's posterior variance and its degrees of freedom."""
    from scipy.optimize import brentq  # slow to import

    used = (freedom > 0) & (variances > 0)
    if used.sum() >= FEWEST_VARIABLES:
        used &= variances > EXACT * np.median(variances[used])
    if used.sum() < FEWEST_VARIABLES:
        return variances, freedom.astype(np.float64)
    half = freedom[used] / 2
    logs = np.log(variances[used]) - digamma(half) + np.log(half)
    bends = min(int(used.sum()) // VARIABLES_PER_BEND, MOST_BENDS)
    basis = natural_spline(levels.clip(levels[used].min(), levels[used].max()), bends)
    trend = basis @ np.linalg.lstsq(basis[used], logs)[0]
    scatter = ((logs - trend[used]) ** 2).sum() / (len(logs) - basis.shape[1])
    excess = scatter - polygamma(1, half).mean()

    # The prior cannot be surer than all the variables together.
    prior = half.sum()
    if excess > polygamma(1, prior):
        prior = brentq(lambda guess: polygamma(1, guess) - excess, 1e-6, prior)
    usual = np.exp(trend + digamma(prior) - np.log(prior))
    total = 2 * prior + freedom
    return (2 * prior * usual + freedom * variances) / total, total
