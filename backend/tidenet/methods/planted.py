"""Random regulatory systems with a known answer, for examples, tests and benchmarks."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from tidenet.methods.arrays import Floats

STEPS_PER_UNIT = 20


@dataclass(frozen=True)
class System:
    """dx_i/dt = -decay_i x_i + sum over j of weights_ij tanh(x_j - threshold_j)."""

    weights: Floats  # targets x regulators; the regulators are the first variables
    decay: Floats
    threshold: Floats

    def regulation(self, state: Floats) -> Floats:
        """Each regulator's activity, for states whose last axis is the variables."""
        return np.tanh(state[..., : len(self.threshold)] - self.threshold)

    def rate(self, time: float, state: Floats) -> Floats:
        return self.regulation(state) @ self.weights.T - self.decay * state


def random_system(rng: Generator, variables: int, regulators: int) -> System:
    """Each variable has one to three regulators, of which a few are hubs."""
    weights, appeal = np.zeros((variables, regulators)), rng.gamma(1.0, size=regulators) + 0.05
    decay = rng.uniform(0.4, 1.2, variables)
    for target, row in enumerate(weights):
        chances = appeal * (np.arange(regulators) != target)
        count = min(rng.choice([1, 2, 3], p=[0.5, 0.35, 0.15]), regulators - 1)
        chosen = rng.choice(regulators, count, replace=False, p=chances / chances.sum())
        row[chosen] = rng.choice([-1, 1], count) * rng.uniform(1.0, 2.0, count) * decay[target]
    return System(weights, decay, rng.normal(0, 0.4, regulators))


def integrate(rate: Callable[[float, Floats], Floats], start: Floats, times: Floats) -> Floats:
    """Times x the shape of `start`, by the classical Runge-Kutta method."""
    states = [start]
    for begin, gap in zip(times, np.diff(times), strict=False):
        state, steps = states[-1], int(np.ceil(gap * STEPS_PER_UNIT))
        h = gap / steps
        for t in begin + h * np.arange(steps):
            k1 = rate(t, state)
            k2 = rate(t + h / 2, state + h / 2 * k1)
            k3 = rate(t + h / 2, state + h / 2 * k2)
            state = state + h / 6 * (k1 + 2 * k2 + 2 * k3 + rate(t + h, state + h * k3))
        states.append(state)
    return np.array(states)
