"""The prior of the targets' settings, such as decay and noise, learned from all of them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit, ndtr

from tidenet.methods.arrays import Floats
from tidenet.methods.network import noise
from tidenet.methods.network.problem import Problem

FIRST_WEIGHT = 3.0  # the first prior counts as this many targets
LEAST_DEVIATION, LEAST_SMOOTH_DEVIATION = 0.5, 1.0
STRIDE, DELAY_STRIDE = 1.3, 2.0  # EM is slow where each target says little, so it oversteps
DENSE_GAP = 0.1  # in spans; coarser sampling cannot show a delay of the usual size
DENSE_SHARE, COARSE_SHARE = 0.2, 0.7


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
        stride = np.where(setting == noise.DELAY, DELAY_STRIDE, STRIDE)
        now = self.now.copy()
        # Were the edges' size learned, many tiny edges could stand in for the smooth error.
        is_learned = (now[1] > 0) & (setting != noise.EDGE_SIZE)
        now[0, is_learned] += (stride * (mean - now[0]))[is_learned]
        now[1, is_learned] = np.maximum(deviation, least)[is_learned]
        return replace(self, now=now)

    def with_one_delay(self, problem: Problem) -> "Habits":
        """Decide for all targets whether regulators act at once.

        A target's siblings mimic its regulator without delay, so even where there is one, many
        targets prefer none. With coarse sampling, it takes a clear majority.
        """
        now = self.now.copy()
        mean, deviation = now[:2, noise.DELAY]
        share = ndtr(mean / deviation) if deviation else 0.0
        if TRACE:
            print("   delay", round(share, 2))
        is_dense = problem.observed.usual_gap <= DENSE_GAP
        now[:2, noise.DELAY] = share > (DENSE_SHARE if is_dense else COARSE_SHARE), 0.0
        return replace(self, now=now)


TRACE = 0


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
        noise.DELAY: (-0.3, 1.0, -9.0, 9.0, 9.0, 1.0),
    }
    if layout.loadings.shape[1] == 0:
        table[noise.SHARED] = (noise.NOT_SHARED, 0, noise.NOT_SHARED, noise.NOT_SHARED, 0, 0)
    if problem.question.structure is not None:  # given edges act at once, as the ODE is written
        table[noise.DELAY] = (0, 0, 0, 0, 0, 0)
    first = np.array([table[setting] for setting in range(noise.SETTINGS)]).T.copy()
    first[4] *= np.clip(200 / len(observed.times), 0.5, 9.0) ** 0.5
    return Habits(first, first)
