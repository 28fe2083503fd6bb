"""From a time course to its modules."""

from dataclasses import dataclass, replace

import numpy as np

from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.course import TimeCourse
from tidenet.methods.modules.curves import Basis
from tidenet.methods.modules.em import Fit, Problem, in_blocks, weigh
from tidenet.methods.modules.likelihood import ByShape, ByValues
from tidenet.methods.modules.noise import Autoregression
from tidenet.methods.modules.sweep import EVENNESS, sweep
from tidenet.methods.parts import Parts

DISTINCT = 0.97  # mean probability of the likeliest module, or of none, in separate groups
BLUR = 0.05  # share of a z-score's variance that is too fine for dividing a continuum


@dataclass(frozen=True)
class Request:
    ks: range
    order: int | None  # None lets BIC choose
    allows_full: bool  # whether BIC may choose a free covariance
    by_shape: bool  # for z-scores
    seed: int


@dataclass(frozen=True)
class Modules:
    """Modules by falling size, none of them empty."""

    memberships: Floats  # variables x modules; what a row leaves of 1 is its chance to be in none
    curves: Floats  # modules x sampled times; by shape, their level and size mean nothing
    fits: list[Fit]  # the best for each K
    chosen: Fit  # among them
    shown: Fit  # behind the memberships and curves: the chosen one, except in a continuum

    @property
    def continuum(self) -> bool:
        """Whether the shapes blend into each other, and were divided by a plain mixture."""
        return self.shown is not self.chosen

    @property
    def probabilities(self) -> Floats:
        """Memberships that add up to 1: the chance to be in no module is spread evenly."""
        rest = np.maximum(1 - self.memberships.sum(axis=1, keepdims=True), 0)
        return self.memberships + rest / len(self.curves)

    @property
    def labels(self) -> Ints:
        return self.memberships.argmax(axis=1)


def search(course: TimeCourse, request: Request, parts: Parts) -> Modules:
    """Curves are NaN at times for which no variable has a value."""
    means, counts = course.averaged()
    measured = counts.any(axis=0)
    centre = np.nanmean(means.values)  # far from zero, sums of squares would lose their digits
    values = np.ascontiguousarray(means.values[:, measured]) - centre
    means = TimeCourse(values, means.times[measured], means.series[measured])
    problem = pose(means, counts[:, measured], request)

    random = np.random.default_rng(request.seed)
    problem, fits = sweep(problem, values, request.ks, random, parts.during(0, 0.9))
    chosen = shown = min(fits, key=lambda fit: (fit.used < request.ks[0], fit.cost))
    memberships = _memberships(problem, chosen)

    # A free covariance can take the main trends of a continuum of shapes for noise, and leave the
    # modules to minor ones. A plain mixture on the z-scores cuts across the main trends.
    certainty = np.maximum(memberships.max(axis=1), 1 - memberships.sum(axis=1)).mean()
    if request.by_shape and chosen.mixture.noise.kind == "full" and certainty < DISTINCT:
        plain = replace(problem, likelihood=ByValues(), blur=BLUR)
        ks = range(chosen.k, chosen.k + 1)
        plain, (shown,) = sweep(plain, values, ks, random, parts.during(0.9, 1))
        memberships = _memberships(plain, shown)

    sizes = np.bincount(memberships.argmax(axis=1))
    ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    curves = np.full((len(ranked), counts.shape[1]), np.nan)
    curves[:, measured] = shown.mixture.curves[ranked] + centre
    return Modules(memberships[:, ranked], curves, fits, chosen, shown)


def pose(means: TimeCourse, counts: Ints, request: Request) -> Problem:
    """The problem of fitting these means, each of so many replicates."""
    seen = counts > 0
    return Problem(
        in_blocks(means.values),
        len(means.values),
        Basis.of(means, request.order, request.by_shape),
        Autoregression.of(means, counts.sum(axis=0) / seen.sum(axis=0), request.by_shape),
        request.allows_full,
        ByShape.of(seen.sum(axis=1), EVENNESS[0]) if request.by_shape else ByValues(),
    )


def _memberships(problem: Problem, fit: Fit) -> Floats:
    return np.concatenate([weights.memberships for *_, weights in weigh(problem, fit.mixture)])
