"""The shapes of which a response is made, over a regulator's range from 0 to 1."""

import numpy as np

from tidenet.methods.arrays import Floats

# Four responses, then two even and two odd bends.
SHAPES = ("line", "saturating", "threshold", "sigmoid", "bend2", "bend4", "bend3", "bend5")


def shapes_at(u: Floats) -> Floats:
    """Adds the shapes as the last axis but one. Outside the range a bend goes no further."""
    bends = [np.cos(half_waves * np.pi * u.clip(0, 1)) for half_waves in (2, 4, 3, 5)]
    return np.stack([u, np.tanh(2 * u), np.tanh(2 * u - 2), np.tanh(4 * u - 2), *bends], axis=-2)
