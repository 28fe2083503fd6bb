"""The prior of the targets' settings, such as decay and noise, learned from all of them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit

from tidenet.methods.arrays import Floats
from tidenet.methods.network import noise
from tidenet.methods.network.problem import Problem

FIRST_WEIGHT = 3.0  # the first prior counts as this many targets
LEAST_DEVIATION, LEAST_SMOOTH_DEVIATION = 0.5, 1.0
STRIDE = 1.3  # EM is slow where each target says little, so it oversteps
# Were the edges' size learned, many tiny edges could stand in for the smooth error.
NOT_LEARNED = (noise.EDGE_SIZE, noise.DELAY)


@dataclass(frozen=True)
class Habits:
    """A normal prior for each setting; a deviation of 0 fixes it. Arrays are rows of `Prior`."""

    now: Floats
    first: Floats

    def learn(self, moments: Floats) -> "Habits":
        """One step of EM, from targets x (mean, mean square) x settings."""
        total, count, first = moments.sum(axis=0), len(moments), self.first
        mean = (total[0] + FIRST_WEIGHT * first[0]) / (count + FIRST_WEIGHT)
        scatter = np.maximum(total[1] - 2 * mean * total[0] + count * mean**2, 0.0)
        deviation = np.sqrt((scatter + FIRST_WEIGHT * first[1] ** 2) / (count + FIRST_WEIGHT))
        setting = np.arange(noise.SETTINGS)
        least = np.where(setting == noise.SMOOTH, LEAST_SMOOTH_DEVIATION, LEAST_DEVIATION)
        now = self.now.copy()
        is_learned = (now[1] > 0) & ~np.isin(setting, NOT_LEARNED)
        now[0, is_learned] += (STRIDE * (mean - now[0]))[is_learned]
        now[1, is_learned] = np.maximum(deviation, least)[is_learned]
        return replace(self, now=now)

    def fixing(self, setting: int, value: float) -> "Habits":
        now = self.now.copy()
        now[:2, setting] = value, 0.0
        return replace(self, now=now)


def first_habits(problem: Problem) -> Habits:
    """Values are standardised, and time is in spans."""
    observed, layout = problem.observed, problem.layout
    decay = np.log(0.8 / observed.usual_gap)
    # mean, deviation, lowest, highest, step, chance of a step
    table = {
        noise.DECAY: (decay, 1.2, -3.0, decay + 3.5, 0.4, 0.8),
        noise.MEASUREMENT: (-1.2, 1.2, -4.5, 1.5, 0.2, 0.8),
        noise.PROCESS: (-1.5, 1.5, -8.0, 1.0, 0.4, 0.8),
        noise.SMOOTH: (-2.0, 1.5, -8.0, 1.5, 0.7, 0.6),
        noise.LENGTH: (6.0, 3.0, -0.49, len(layout.kernels) - 0.51, 1.5, 0.5),
        noise.OFFSET: (-2.0, 1.5, -8.0, 1.5, 1.0, 0.4),
        noise.START: (-0.3, 1.0, -5.0, 2.0, 0.7, 0.4),
        noise.SHARED: (logit(np.clip(layout.likeness, 0.1, 0.999)) + 1, 3.0, -8.0, 12.0, 1.5, 0.8),
        noise.EDGE_SIZE: (-0.65, 0.45, -5.0, 2.0, 0.5, 0.4),
        noise.DELAY: (0.0, 1.0, -9.0, 9.0, 9.0, 1.0),
    }
    if layout.loadings.shape[1] == 0:
        table[noise.SHARED] = (-30, 0, -30, -30, 0, 0)
    if problem.question.structure is not None:  # given edges act at once, as the ODE is written
        table[noise.DELAY] = (0, 0, 0, 0, 0, 0)
    first = np.array([table[setting] for setting in range(noise.SETTINGS)]).T.copy()
    first[4] *= np.clip(200 / len(observed.times), 0.5, 9.0) ** 0.5
    return Habits(first, first)
