"""Taking the offsets of batches out of the values."""

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.changes.design import Design, indicators
from tidenet.methods.changes.least_squares import Model

GAP_ROUNDS = 10
LEAST_EVIDENCE = 1.0  # in samples; an offset resting on less would add more noise than it removes


def without_batches(design: Design) -> Floats:
    """Only what cannot be a curve or a series' level counts as a batch's doing."""
    values, batches = design.course.values, indicators(design.batches)
    unbatched = Design(design.course, design.conditions, np.zeros_like(design.batches))
    rest = Model.of(unbatched.full()).form @ batches
    sizes, axes = np.linalg.eigh(rest.T @ rest)
    offsets = axes / np.where(sizes > LEAST_EVIDENCE, sizes, np.inf) @ axes.T @ rest.T
    is_gap = np.isnan(values)
    filled = np.where(is_gap, np.nanmean(values, axis=1, keepdims=True), values)
    if is_gap.any():
        form = Model.of(design.full()).form
        for _ in range(GAP_ROUNDS):
            filled -= is_gap * (filled @ form)
    return values - filled @ offsets.T @ (batches - batches.mean(axis=0)).T
