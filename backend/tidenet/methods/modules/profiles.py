"""Variables and modules on one scale."""

from dataclasses import replace

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse


def z_scaled(course: TimeCourse) -> TimeCourse:
    """Give each variable mean 0 and standard deviation 1, over all series together."""
    means = course.averaged()[0].values
    level = np.nanmean(means, axis=1, keepdims=True)
    unit = np.nanmax(np.abs(means - level), axis=1, keepdims=True)  # keeps the squares in range
    spread = unit * np.nanstd((means - level) / unit, axis=1, keepdims=True)
    return replace(course, values=(course.values - level) / spread)


def module_means(values: Floats, memberships: Floats) -> Floats:
    """Membership-weighted means (modules x samples); NaN where no member has a value."""
    seen = ~np.isnan(values)
    weights = memberships.T @ seen
    is_member = memberships == memberships.max(axis=1, keepdims=True)
    measured = is_member.T.astype(np.float64) @ seen > 0
    totals = memberships.T @ np.where(seen, values, 0.0)
    return np.divide(totals, weights, out=np.full_like(totals, np.nan), where=measured)


def stretched(curves: Floats, means: Floats) -> Floats:
    """Shift and stretch each curve, which is only a shape, to lie nearest its module's mean."""
    fitted = []
    for curve, mean in zip(curves, means, strict=True):
        seen = ~np.isnan(mean)
        design = np.column_stack([np.ones_like(curve), curve / (np.ptp(curve[seen]) or 1.0)])
        fitted.append(design @ np.linalg.lstsq(design[seen], mean[seen])[0])
    return np.array(fitted)
