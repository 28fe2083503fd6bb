"""A change too faint for a test of any curve may pass a test of the curves that others follow."""

from dataclasses import replace

import numpy as np
from scipy.special import stdtr

from tidenet.methods.arrays import Bools
from tidenet.methods.changes.design import Design
from tidenet.methods.changes.f_tests import Outcome
from tidenet.methods.changes.least_squares import Model
from tidenet.methods.k_means import group_sums, k_means

# With fewer variables behind it, a shape could be one variable's noise.
VARIABLES_PER_SHAPE, MOST_SHAPES = 30, 12
STRICTER = 0.5  # its false discoveries add to those of the first test


def follow_a_shape(design: Design, time: Outcome, fdr: float) -> Bools:
    """One-sided t-tests along the typical shapes of the variables that clearly change."""
    values, is_clear = design.course.values, time.q_value <= fdr
    count = min(int(is_clear.sum()) // VARIABLES_PER_SHAPE, MOST_SHAPES)
    if count == 0 or design.has_subjects:
        return np.zeros(len(values), np.bool_)
    flat, full = Model.of(design.flat()), Model.of(design.full())
    curves = np.nan_to_num(values - np.nanmean(values, axis=1, keepdims=True))
    curves = curves @ (flat.form - full.form)
    curves /= np.linalg.norm(curves, axis=1, keepdims=True) + 1e-300
    groups = k_means(curves[is_clear], count, np.random.default_rng(0))
    shapes = group_sums(groups, curves[is_clear])
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-300
    t = (curves @ shapes.T).max(axis=1) * time.length
    p_value = np.minimum(count * stdtr(time.freedom, -t), 1)
    # With gaps, filling them would bend the curve.
    p_value[np.isnan(values).any(axis=1)] = np.nan
    return replace(time, p_value=p_value).q_value <= STRICTER * fdr
