"""The coupled equations, solved for how far each variable departs from a reference course.

Whatever moved the variables along the reference, known or not, goes on as it did. Steps are
exponential Runge-Kutta steps of the second order, so fast decay needs no short step.
"""

from typing import NamedTuple

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.compiled import compiled
from tidenet.methods.network.equations import TERMS
from tidenet.methods.network.shapes import shapes_at

# How a level becomes the activity by which a variable acts.
LEVEL, ABUNDANCE, SHARE = range(3)
REACH = 1.0  # in widths of a regulator's range: how far beyond it a response can still grow
_MARGIN, _KNOTS_PER_WIDTH = 4, 128
_AT_REST = 1e-4  # in widths; a regulator that has moved less passes nothing on


def softened(u: Floats) -> Floats:
    """Unchanged from 0 to 1, and levelling off smoothly beyond."""
    inside = u.clip(0, 1)
    return inside + REACH * np.tanh((u - inside) / REACH)


_KNOTS = np.arange(-_MARGIN * _KNOTS_PER_WIDTH, (1 + _MARGIN) * _KNOTS_PER_WIDTH + 1)
_U = softened(_KNOTS / _KNOTS_PER_WIDTH)
# After the fitted terms, of which two have no shape, come lines that begin where the range ends.
BELOW, ABOVE = len(TERMS), len(TERMS) + 1
_RESPONSES = np.vstack(
    [shapes_at(_U), 0 * _U, 0 * _U, np.minimum(_U, 0), np.maximum(_U - 1, 0)]
).T.copy()


class Draw(NamedTuple):
    """One network, with its terms sorted by source. The inputs follow the variables."""

    bounds: Ints
    target: Ints
    shape: Ints
    coefficient: Floats
    after: Floats
    decay: Floats  # variables


class Ranges(NamedTuple):
    link: int
    delay: float
    low: Floats  # variables: the least activity seen
    width: Floats
    floor: Floats  # variables: the levels between which the solution is kept
    ceiling: Floats


class Scenario(NamedTuple):
    """Arrays are times x variables, for evenly spaced times."""

    times: Floats
    reference: Floats
    held: Floats  # levels that are imposed, NaN elsewhere; minus infinity removes a taxon
    inputs: Floats  # times x inputs: their departure during the step before


@compiled
def solve(draw: Draw, ranges: Ranges, scenario: Scenario, kicks: Floats, out: Floats) -> None:
    """Write the departures into `out`, times x variables.

    Each step adds its `kicks` to the free variables. For a held one it writes there instead what
    the equations lacked to reach the imposed level.
    """
    times, reference, held, inputs = scenario
    count, step = len(draw.decay), times[1] - times[0]
    kept, early, late = np.empty(count), np.empty(count), np.empty(count)
    for i in range(count):
        kept[i], early[i], late[i] = _weights(draw.decay[i], step)
    turnover = 1 / ranges.delay if ranges.delay > 0 else 1e12 / step
    lag_kept, lag_early, lag_late = _weights(turnover, step)
    # Regulation acts through a product that follows it with the delay.
    product, made = np.zeros(count), np.zeros(count)
    before, now, pushed = np.zeros(count), np.zeros(count), np.zeros(count)
    for i in range(count):
        out[0, i] = 0.0 if np.isnan(held[0, i]) else held[0, i] - reference[0, i]
    _regulate(draw, ranges, times[0], reference[0], out[0], now)
    for i in range(count):
        product[i] = now[i] * (not np.isnan(held[0, i]))  # an imposed start is a settled one

    for n in range(1, len(times)):
        for i in range(count):
            before[i], pushed[i] = now[i], 0.0
        for k in range(inputs.shape[1]):
            for e in range(draw.bounds[count + k], draw.bounds[count + k + 1]):
                pushed[draw.target[e]] += draw.coefficient[e] * inputs[n, k]
        for stage in range(2):  # the first takes regulation as constant
            for i in range(count):
                made[i] = lag_kept * product[i]
                made[i] += turnover * (lag_early * before[i] + lag_late * now[i])
                first = product[i] if ranges.delay > 0 else before[i]
                free = kept[i] * out[n - 1, i] + early[i] * first + late[i] * made[i]
                free += (early[i] + late[i]) * pushed[i]
                if np.isnan(held[n, i]):
                    lowest = min(ranges.floor[i] - reference[n, i], 0.0)
                    highest = max(ranges.ceiling[i] - reference[n, i], 0.0)
                    out[n, i] = min(max(free + kicks[n, i], lowest), highest)
                else:
                    out[n, i] = held[n, i] - reference[n, i]
                    kicks[n, i] = out[n, i] - free
            if stage == 0:
                _regulate(draw, ranges, times[n], reference[n], out[n], now)
        _regulate(draw, ranges, times[n], reference[n], out[n], now)
        for i in range(count):
            product[i] = made[i]


@compiled
def _weights(rate: float, step: float) -> tuple[float, float, float]:
    """One exact step of dx/dt = -rate x + f: the factors of x, and of f at its two ends."""
    lost = -np.expm1(-rate * step)
    late = 1 - lost / (rate * step)
    return 1 - lost, (lost - late) / rate, late / rate


@compiled
def _regulate(
    draw: Draw, ranges: Ranges, time: float, reference: Floats, moved: Floats, out: Floats
) -> None:
    """How far the departures have changed each variable's regulation."""
    total, new_total = 1.0, 1.0
    if ranges.link == SHARE:
        total, new_total = 0.0, 0.0
        for j in range(len(out)):
            total += np.exp(reference[j])
            new_total += np.exp(reference[j] + moved[j])
    for i in range(len(out)):
        out[i] = 0.0
    for j in range(len(out)):
        if draw.bounds[j] == draw.bounds[j + 1] or (moved[j] == 0 and ranges.link != SHARE):
            continue
        old, new = reference[j], reference[j] + moved[j]
        if ranges.link != LEVEL:
            old, new = np.exp(old) / total, np.exp(new) / new_total
        if abs(new - old) < _AT_REST * ranges.width[j]:
            continue
        was, was_part = _knot((old - ranges.low[j]) / ranges.width[j])
        at, part = _knot((new - ranges.low[j]) / ranges.width[j])
        for e in range(draw.bounds[j], draw.bounds[j + 1]):
            s = draw.shape[e]
            change = (1 - part) * _RESPONSES[at, s] + part * _RESPONSES[at + 1, s]
            change -= (1 - was_part) * _RESPONSES[was, s] + was_part * _RESPONSES[was + 1, s]
            out[draw.target[e]] += draw.coefficient[e] * change * (time > draw.after[e])


@compiled
def _knot(u: float) -> tuple[int, float]:
    position = min(max((u + _MARGIN) * _KNOTS_PER_WIDTH, 0.0), len(_RESPONSES) - 1.001)
    return int(position), position - int(position)
