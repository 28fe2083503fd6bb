"""From a time course to its modules: every K is fitted roughly, and the best ones with care."""

from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.modules.curves import Basis
from tidenet.methods.modules.descent import descend, scattered
from tidenet.methods.modules.em import Fit, Mixture, Problem, improve, in_blocks, weigh
from tidenet.methods.modules.likelihood import ByShape, ByValues
from tidenet.methods.modules.noise import Autoregression
from tidenet.methods.parts import Parts

SAMPLE = 2000  # starts are sought on this many variables, or on a tenth of them if that is more
SPARE = 10  # modules beyond K with which a descent starts
RESTARTS = 2
EVENNESS = (1.0, 3.0, 9.0, 27.0, 81.0)
COARSE, ROUGH, FINE = 2e-2, 4e-3, 1e-4  # gains in BIC per variable at which EM stops
TIE = 2.0  # a difference in BIC that is no evidence
DISTINCT = 0.9  # mean probability of membership from which modules count as separate groups
BLUR = 0.2  # share of a z-score's variance that is too fine for dividing a continuum

DBG = []
by_cost = attrgetter("cost")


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

    memberships: Floats  # variables x modules
    curves: Floats  # modules x sampled times; by shape, their level and size mean nothing
    fits: list[Fit]  # the best for each K
    chosen: Fit
    continuum: bool  # the shapes blend into each other, and were divided by distance


def search(course: TimeCourse, request: Request, parts: Parts) -> Modules:
    means, counts = course.averaged()
    centre = np.nanmean(means.values)  # far from zero, sums of squares would lose their digits
    values, seen = means.values - centre, counts > 0
    replicates = np.maximum(counts.sum(axis=0), 1) / np.maximum(seen.sum(axis=0), 1)
    problem = Problem(
        in_blocks(values),
        len(values),
        Basis.of(means, request.order, request.by_shape),
        Autoregression.of(means, replicates, request.by_shape),
        request.allows_full,
        ByShape.of(seen.sum(axis=1), EVENNESS[0]) if request.by_shape else ByValues(),
    )
    random = np.random.default_rng(request.seed)
    sample = values[random.permutation(len(values))[: max(SAMPLE, len(values) // 10)]]
    problem, fits = _fit_each_k(problem, sample, request.ks, random, parts.during(0, 0.9))
    chosen = shown = min(fits, key=by_cost)
    memberships = _memberships(problem, chosen.mixture)

    # A free covariance can take the main trends of a continuum of shapes for noise, and leave the
    # modules to minor ones. A plain mixture on the z-scores cuts across the main trends.
    blurred = memberships.max(axis=1).sum() < DISTINCT * memberships.sum()
    DBG.append((memberships.max(axis=1).sum() / memberships.sum(), memberships.sum() / len(values)))
    continuum = bool(request.by_shape and chosen.mixture.noise.kind == "full" and blurred)
    if continuum:
        problem = replace(problem, likelihood=ByValues(), blur=BLUR)
        ks = range(chosen.k, chosen.k + 1)
        problem, (shown,) = _fit_each_k(problem, sample, ks, random, parts.during(0.9, 1))
        memberships = _memberships(problem, shown.mixture)

    sizes = np.bincount(memberships.argmax(axis=1))
    ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    memberships = memberships[:, ranked]
    memberships += np.maximum(1 - memberships.sum(axis=1, keepdims=True), 0) / len(ranked)
    return Modules(memberships, shown.mixture.curves[ranked] + centre, fits, chosen, continuum)


def _fit_each_k(
    problem: Problem, sample: Floats, ks: range, random: np.random.Generator, parts: Parts
) -> tuple[Problem, list[Fit]]:
    """The best fits, and the problem with the likelihood that they were fitted under."""
    small = replace(problem, blocks=in_blocks(sample), count=len(sample))
    start = scattered(small, None, ks[-1] + SPARE, random)
    trials = [small]
    if problem.by_shape:
        seen = np.concatenate([block.seen for block in problem.blocks])
        trials = [replace(small, likelihood=ByShape.of(seen, value)) for value in EVENNESS]
    pilots = parts.during(0, 0.1).map(partial(_pilot, start), trials, "Measuring the noise")
    small, pilot = min(zip(trials, pilots, strict=True), key=lambda pair: pair[1].cost)
    problem = replace(problem, likelihood=small.likelihood)

    fits = _best_by_k(descend(small, COARSE, ks[0], pilot.mixture), ks)
    leader = min(fits, key=by_cost)
    near = range(max(leader.k - 1, ks[0]), min(leader.k + 1, ks[-1]) + 1)
    restart = partial(_restart, small, leader.mixture, near)
    descents = parts.during(0.2, 0.4).map(restart, random.spawn(RESTARTS), "Trying other starts")
    fits = _best_by_k([fit for descent in (fits, *descents) for fit in descent], ks)

    if small.count < problem.count:
        starts = [fit.mixture for fit in fits]
        rough = partial(improve, problem, ROUGH)
        fits = parts.during(0.4, 0.9).map(rough, starts, "Fitting each number of modules")
    fits.sort(key=by_cost)
    fits[:2] = parts.during(0.9, 1).map(partial(_refine, problem), fits[:2], "Refining modules")
    return problem, _best_by_k(fits, ks)


def _pilot(start: Mixture, problem: Problem) -> Fit:
    return improve(problem, COARSE, start)


def _restart(problem: Problem, pilot: Mixture, ks: range, random: np.random.Generator) -> list[Fit]:
    fits = descend(problem, COARSE, ks[0], scattered(problem, pilot, ks[-1] + SPARE, random))
    return [*fits, improve(problem, ROUGH / 4, min(_best_by_k(fits, ks), key=by_cost).mixture)]


def _refine(problem: Problem, fit: Fit) -> Fit:
    """Run EM to the end.

    In a small module a borderline member pulls the curve its way, and stays wherever it started.
    Where BIC cannot tell such optima apart, it goes to the curve that is nearest to the eye.
    """
    fit = improve(problem, FINE, fit.mixture)
    if problem.count > SAMPLE:
        return fit
    variance = np.linalg.pinv(fit.mixture.noise.precision, 1e-12, hermitian=True).diagonal().mean()
    plain = replace(fit.mixture, noise=problem.autoregression.uncorrelated(variance))
    other = improve(problem, FINE, plain)
    return other if other.cost < fit.cost + TIE and other.used >= fit.used else fit


def _best_by_k(fits: list[Fit], ks: range) -> list[Fit]:
    """Fits without empty modules come first. Repeated variables may allow no K as high as asked."""
    best = {fit.k: fit for fit in sorted(fits, key=lambda fit: (fit.used, -fit.cost))}
    return [best[k] for k in ks if k in best] or [best[max(best)]]


def _memberships(problem: Problem, mixture: Mixture) -> Floats:
    return np.concatenate([weights.memberships for *_, weights in weigh(problem, mixture)])
