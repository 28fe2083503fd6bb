"""What every method says of each mechanism."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.mechanism.forms import Form


@dataclass(frozen=True)
class Verdict:
    form: Form  # the mechanism's likeliest
    probability: float
    p_value: float
    settings: Floats  # parameter and second setting
    interval: tuple[float, float] | None  # None if the mechanism cannot make so many or few edges
    parameters: Floats  # of some simulated networks
    statistics: Floats  # of the same


def rank_p_value(scores: Floats) -> float:
    """The share of networks that score at least as high as the first, which is the target."""
    return float(np.mean(scores >= scores[0] - 1e-9 * abs(scores[0])))


def chart(groups: list[Floats], target: Floats) -> tuple[list[Floats], Floats]:
    """Places on the two axes that best tell the groups of networks, and the target, apart."""
    from scipy.linalg import eigh

    pooled = np.vstack([*groups, target])
    centre, scale = pooled.mean(axis=0), pooled.std(axis=0) + 0.01
    groups, target = [(group - centre) / scale for group in groups], (target - centre) / scale
    residuals = np.vstack([group - group.mean(axis=0) for group in groups])
    within = residuals.T @ residuals / len(residuals)
    means = np.vstack([*(group.mean(axis=0) for group in groups), target])
    between = np.cov(means.T) + 0.01 * within  # so that one group has two axes too
    axes = eigh(between, within + 0.3 * np.eye(len(within)))[1][:, :-3:-1]
    return [group @ axes for group in groups], target @ axes
