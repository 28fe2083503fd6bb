"""Missing values, integrated out exactly.

With precision P and gaps g, the precision of what was seen is P - P[:, g] P[g, g]^-1 P[g, :].
A variable therefore costs an inverse the size of its gaps, not of its time course.
"""

from typing import NamedTuple

import numpy as np

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.compiled import compiled


class Gaps(NamedTuple):
    """Variable i lacks the times `times[starts[i]:starts[i + 1]]`."""

    starts: Ints
    times: Ints

    @classmethod
    def of(cls, missing: Bools) -> "Gaps":
        return cls(np.r_[0, np.cumsum(missing.sum(axis=1))], np.nonzero(missing)[1].copy())


class Products(NamedTuple):
    """All that a likelihood needs, for variables y, curves m and precision P."""

    own: Floats  # variables: y'Py
    cross: Floats  # variables x modules: y'Pm
    curve: Floats  # variables x modules: m'Pm
    log_determinant: Floats  # variables


class Guesses(NamedTuple):
    """What the gaps may hold. For a member of module k: filled + shifts[:, k], plus noise."""

    filled: Floats  # variables x times
    shifts: Floats  # gaps x modules
    covariances: Floats  # gaps x most gaps in one variable


@compiled
def skip_gaps(
    gaps: Gaps,
    precision: Floats,
    weighed_rows: Floats,  # variables x times: Py, with zero in the gaps of y
    weighed_curves: Floats,  # times x modules: Pm
    products: Products,
    guesses: Guesses,
) -> None:
    """Restrict `products` to what was seen, and write `guesses`, whose shifts start at zero."""
    own, cross, curve, log_determinant = products
    filled, shifts, covariances = guesses
    for row in range(len(own)):
        first = gaps.starts[row]
        count = gaps.starts[row + 1] - first
        for a in range(first, first + count):
            for b in range(count):
                covariances[a, b] = precision[gaps.times[a], gaps.times[first + b]]
        if count:
            log_determinant[row] += _invert(covariances, first, count)
        for a in range(first, first + count):
            fill = 0.0
            for b in range(count):
                time, entry = gaps.times[first + b], covariances[a, b]
                fill -= entry * weighed_rows[row, time]
                for k in range(cross.shape[1]):
                    shifts[a, k] += entry * weighed_curves[time, k]
            time = gaps.times[a]
            filled[row, time] = fill
            own[row] += fill * weighed_rows[row, time]
            for k in range(cross.shape[1]):
                cross[row, k] += fill * weighed_curves[time, k]
                curve[row, k] -= shifts[a, k] * weighed_curves[time, k]


@compiled
def add_gaps(
    gaps: Gaps,
    guesses: Guesses,
    pull: Floats,
    mass: Floats,
    sums: Floats,  # modules x times
    scatter: Floats,  # times x times; only its sum with its transpose is right
) -> None:
    """Add what the gaps hold beyond `filled` to the moments (see `Weights` for pull and mass)."""
    filled, shifts, covariances = guesses
    for row in range(len(filled)):
        first = gaps.starts[row]
        count = gaps.starts[row + 1] - first
        for a in range(first, first + count):
            time, shift = gaps.times[a], 0.0
            for k in range(len(sums)):
                sums[k, time] += mass[row, k] * shifts[a, k]
                shift += pull[row, k] * shifts[a, k]
            for other in range(filled.shape[1]):
                scatter[time, other] += 2 * shift * filled[row, other]
            for b in range(count):
                spread = covariances[a, b]
                for k in range(len(sums)):
                    spread += mass[row, k] * shifts[a, k] * shifts[first + b, k]
                scatter[time, gaps.times[first + b]] += spread


@compiled
def _invert(stack: Floats, first: int, size: int) -> float:
    """Invert one positive definite matrix of a stack in place; give its log determinant."""
    log_determinant = 0.0
    for pivot in range(size):
        lead = first + pivot
        scale = 1 / stack[lead, pivot]
        log_determinant -= np.log(scale)
        stack[lead, pivot] = 1.0
        for column in range(size):
            stack[lead, column] *= scale
        for row in range(first, first + size):
            if row != lead:
                factor, stack[row, pivot] = stack[row, pivot], 0.0
                for column in range(size):
                    stack[row, column] -= factor * stack[lead, column]
    return log_determinant
