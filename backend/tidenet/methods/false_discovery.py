"""Control of the false discovery rate."""

import numpy as np

from tidenet.methods.arrays import Floats


def q_values(p_values: Floats) -> Floats:
    """Benjamini and Hochberg's, over the whole array. A test that is NaN does not count."""
    flat = p_values.ravel()
    order = np.argsort(flat)[: np.count_nonzero(~np.isnan(flat))]
    scaled = flat[order] * len(order) / np.arange(1, len(order) + 1)
    found = np.full(len(flat), np.nan)
    found[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return found.reshape(p_values.shape)
