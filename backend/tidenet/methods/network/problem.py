"""What is asked, and everything that the chains share in answering it."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.special import softmax

from tidenet.methods.arrays import Bools, Floats, Ints
from tidenet.methods.network.drivers import Drivers, hidden_drivers, no_drivers
from tidenet.methods.network.layout import lay_out
from tidenet.methods.network.noise import Layout
from tidenet.methods.network.observations import Observations
from tidenet.methods.network.smoothing import Smoothed, choose_pace, smooth, without_batches
from tidenet.methods.network.terms import Design, build_design

ROUGHNESS = 0.5


class Dynamics(Enum):
    ADDITIVE = auto()
    # Lotka-Volterra: values are logarithms, and taxa act in proportion to their abundance.
    ABSOLUTE = auto()
    RELATIVE = auto()  # the same for log-ratios, where taxa act in proportion to their share


def activity_of(levels: Floats, dynamics: Dynamics) -> Floats:
    """What the variables, on the first axis, act by."""
    if dynamics == Dynamics.ADDITIVE:
        return levels
    return np.exp(levels) if dynamics == Dynamics.ABSOLUTE else softmax(levels, axis=0)


@dataclass(frozen=True)
class Question:
    targets: Ints
    regulators: Ints
    dynamics: Dynamics = Dynamics.ADDITIVE
    inputs: Floats | None = None  # inputs x points: the mean over the interval before the point
    batches: Floats | None = None  # batches x points
    references: int | None = None  # how many variables the values are ratios to, if they are
    known: Bools | None = None  # targets x regulators: a prior network, to be weighed
    structure: Bools | None = None  # targets x regulators: the edges, if they are given
    seed: int = 1
    effort: int = 1


@dataclass(frozen=True)
class Problem:
    question: Question
    observed: Observations
    smoothed: Smoothed
    levels: Floats  # variables x points: the standardised courses by which regulators act
    pace: Floats
    layout: Layout
    design: Design
    drivers: Drivers
    regulator_spread: Floats  # the unit of each regulator in the design, on the user's scale

    def design_for(self, target: int) -> Design:
        return self.design.with_drivers(self.drivers.of(target))


def pose(observed: Observations, question: Question) -> Problem:
    pace = choose_pace(observed)
    cleaned = (
        observed if question.batches is None else without_batches(observed, question.batches, pace)
    )
    smoothed = smooth(cleaned, np.arange(len(observed.values)), pace)
    # Smoothing removes a variable's own accidents with the noise, but its targets respond to them.
    rough = (observed.weights > 0) * (cleaned.values - smoothed.curves)
    curves = smoothed.curves + ROUGHNESS * rough
    levels, activity, spread = curves, curves, observed.spread
    if question.dynamics != Dynamics.ADDITIVE:
        levels = smoothed.curves
        logs = observed.centre[:, None] + observed.spread[:, None] * levels
        activity = activity_of(logs, question.dynamics)
        spread = activity.std(axis=1) + 1e-300
        activity = activity / spread[:, None]
    none, regulators = np.zeros((0, len(observed.times))), question.regulators
    inputs = none if question.inputs is None else question.inputs
    is_given = question.structure is not None
    drivers = no_drivers(len(pace)) if is_given else hidden_drivers(observed, curves, inputs)
    design = build_design(
        observed,
        regulators,
        activity[regulators],
        # A regulator that barely moves, on the scale of the others, can do less.
        np.clip((spread[regulators] / np.sqrt(np.mean(spread**2))) ** 0.7, 0.35, 2.0),
        inputs=inputs,
        batches=none if question.batches is None else question.batches,
        drivers=drivers,
        linear=question.dynamics != Dynamics.ADDITIVE,
    )
    layout = lay_out(observed, smoothed.curves, pace)
    return Problem(
        question, observed, smoothed, levels, pace, layout, design, drivers, spread[regulators]
    )
