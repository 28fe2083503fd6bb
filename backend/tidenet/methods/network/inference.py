"""Fit the sparse additive ODE to a time course."""

from dataclasses import dataclass

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.network import noise
from tidenet.methods.network.caution import caution, discounted
from tidenet.methods.network.effects import Curves
from tidenet.methods.network.equations import Equations, trusted
from tidenet.methods.network.learning import first_plan, settle
from tidenet.methods.network.observations import Observations, observe
from tidenet.methods.network.posterior import Estimates, conclude
from tidenet.methods.network.problem import Question, pose
from tidenet.methods.network.surrogates import surrogate_probabilities
from tidenet.methods.network.terms import Design
from tidenet.methods.parts import Parts


@dataclass(frozen=True)
class Network:
    observed: Observations
    design: Design
    estimates: Estimates
    curves: Curves
    equations: Equations
    levels: (
        Floats  # variables x points, standardised: the courses that the equations were fitted on
    )
    measurement: Floats  # variables: the standardised variance of one measurement
    regulator_spread: Floats
    delay: float  # in the user's unit of time
    caution: float  # the factor that was put on all odds
    surrogates: Floats  # edge probabilities of some targets that nothing acts on

    @property
    def edge_probability(self) -> Floats:
        """Targets x regulators."""
        return self.estimates.probability[:, self.design.edges]

    @property
    def edge_size(self) -> Floats:
        return self.estimates.size[:, self.design.edges]

    @property
    def decay(self) -> Floats:
        """Per unit of the user's time."""
        return np.exp(self.estimates.settings[:, noise.DECAY]) / self.observed.span

    def edges_by_chance(self, least: float) -> float:
        """How many edges would have this probability, were there none."""
        return float((self.surrogates >= least).sum(axis=1).mean() * len(self.edge_probability))


def infer(course: TimeCourse, question: Question, parts: Parts) -> Network:
    problem = pose(observe(course), question)
    plan = settle(first_plan(problem), parts.during(0, 0.5))
    estimates, curves, equations = conclude(plan, parts.during(0.5, 0.95))
    surrogates, factor = np.zeros((0, len(question.regulators))), 1.0
    if question.structure is None:
        surrogates = surrogate_probabilities(plan, parts.during(0.95, 1))
        edges = estimates.probability[:, problem.design.edges]
        factor = caution(problem, edges, surrogates, curves)
        lowered, surrogates = discounted(edges, factor), discounted(surrogates, factor)
        equations = trusted(equations, problem, (lowered + 1e-9) / (edges + 1e-9))
        edges[:] = lowered
    is_delayed = plan.beliefs.habits.now[0, noise.DELAY] > 0
    return Network(
        problem.observed,
        problem.design,
        estimates,
        curves,
        equations,
        problem.levels,
        problem.smoothed.noise,
        problem.regulator_spread,
        float(is_delayed) * problem.layout.delay * problem.observed.span,
        factor,
        surrogates,
    )
