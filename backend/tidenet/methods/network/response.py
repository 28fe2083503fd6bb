"""Response functions: what each level of a regulator adds to its target's rate of change."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.network.effects import BAND
from tidenet.methods.network.equations import Equations
from tidenet.methods.network.shapes import SHAPES, shapes_at

STEPS = 15
_GRID = np.linspace(0, 1, STEPS)
_SHAPES_ON_GRID = shapes_at(_GRID)


@dataclass(frozen=True)
class Response:
    """Each array runs over evenly spaced levels, from the regulator's lowest to its highest."""

    level: Floats
    rate: Floats
    low: Floats
    high: Floats
    points: Ints  # how many time points lie nearest this level


def response_function(terms: Equations, activity: Floats, times: Floats, used: Ints) -> Response:
    """Of one edge, averaged over the draws that have it and over the `used` time points.

    `activity` is the regulator's course. The data cannot tell a constant in the response from the
    target's basal rate, so each draw is centred on the points used.
    """
    low, width = activity.min(), np.ptp(activity)
    nearest = np.rint((STEPS - 1) * (activity[used] - low) / (width + 1e-300)).astype(np.int64)
    points = np.bincount(nearest, minlength=STEPS)
    share_on = 1 - np.searchsorted(np.sort(times[used]), terms.after, side="right") / len(used)
    draws, draw = np.unique(terms.draw, return_inverse=True)
    coefficients = np.zeros((len(draws), len(SHAPES)))
    np.add.at(coefficients, (draw, terms.term), terms.coefficient * share_on)
    rates = coefficients @ _SHAPES_ON_GRID
    rates -= (rates @ points / len(used))[:, None]
    ordered = np.sort(rates, axis=0)
    lower, upper = (ordered[round(q * (len(draws) - 1))] for q in BAND)
    return Response(low + width * _GRID, rates.mean(axis=0), lower, upper, points)
