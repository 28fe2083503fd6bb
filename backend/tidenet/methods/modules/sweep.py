"""The best fit for each K: every K is fitted roughly, and the leading ones with care."""

from dataclasses import replace
from functools import partial
from operator import attrgetter

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.modules.descent import descend, merged, scattered
from tidenet.methods.modules.em import Fit, Mixture, Problem, improve, in_blocks
from tidenet.methods.modules.likelihood import ByShape
from tidenet.methods.parts import Parts

SAMPLE = 2000  # starts are sought on this many variables, or on a tenth of them if that is more
SPARE = 10  # modules beyond K with which a descent starts
RESTARTS = 4
EVENNESS = (1.0, 3.0, 9.0, 27.0, 81.0)
COARSE, ROUGH, FINE = 2e-2, 4e-3, 1e-4  # gains in BIC per variable at which EM stops
TIE = 2.0  # a difference in BIC that is no evidence

by_cost = attrgetter("cost")


def sweep(
    problem: Problem, values: Floats, ks: range, random: np.random.Generator, parts: Parts
) -> tuple[Problem, list[Fit]]:
    """The problem with the likelihood that suits it best, and its fits by rising K."""
    sample = values[random.permutation(len(values))[: max(SAMPLE, len(values) // 10)]]
    small = replace(problem, blocks=in_blocks(sample), count=len(sample))
    start = scattered(small, None, ks[-1] + SPARE, random)
    trials = [small]
    if problem.by_shape:
        seen = np.concatenate([block.seen for block in problem.blocks])
        trials = [replace(small, likelihood=ByShape.of(seen, value)) for value in EVENNESS]
    pilots = parts.during(0, 0.2).map(partial(_pilot, start), trials, "Measuring the noise")
    small, pilot = min(zip(trials, pilots, strict=True), key=lambda pair: pair[1].cost)
    problem = replace(problem, likelihood=small.likelihood)

    fits = descend(small, COARSE, ks, pilot.mixture)
    leader = min(fits, key=by_cost)
    near = range(max(leader.k - 1, fits[-1].k), min(leader.k + 1, ks[-1]) + 1)
    restart = partial(_restart, small, leader.mixture, near)
    descents = parts.during(0.3, 0.5).map(restart, random.spawn(RESTARTS), "Trying other starts")
    fits = _best_by_k([fit for descent in (fits, *descents) for fit in descent], ks)
    if fits[0].used < ks[0]:  # the orders that BIC allows may tell too few shapes apart
        sharp = replace(small, basis=small.basis.highest())
        start = scattered(sharp, None, ks[0] + SPARE, random)
        fits = _best_by_k(fits + descend(sharp, COARSE, ks[:1], start), ks)

    if small.count < problem.count:
        starts = [fit.mixture for fit in fits]
        rough = partial(improve, problem, ROUGH)
        fits = parts.during(0.5, 0.8).map(rough, starts, "Fitting each number of modules")
    fits.sort(key=by_cost)
    fits[:2] = parts.during(0.8, 1).map(partial(_refine, problem), fits[:2], "Refining modules")
    return problem, _best_by_k(fits + _pruned(problem, min(fits, key=by_cost), ks[0]), ks)


def _pilot(start: Mixture, problem: Problem) -> Fit:
    return improve(problem, COARSE, start)


def _restart(problem: Problem, pilot: Mixture, ks: range, random: np.random.Generator) -> list[Fit]:
    fits = descend(problem, COARSE, ks, scattered(problem, pilot, ks[-1] + SPARE, random))
    return [*fits, improve(problem, ROUGH / 4, min(fits, key=by_cost).mixture)]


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


def _pruned(problem: Problem, leader: Fit, fewest: int) -> list[Fit]:
    """Merge for as long as that pays: a leader may be ahead only because it got more care."""
    if leader.k <= fewest:
        return []
    fewer = improve(problem, FINE, merged(leader.mixture, problem.by_shape))
    return [fewer, *_pruned(problem, fewer, fewest)] if fewer.cost < leader.cost else [fewer]


def _best_by_k(fits: list[Fit], ks: range) -> list[Fit]:
    """Fits without empty modules come first. Repeated variables may allow no K as high as asked."""
    best = {fit.k: fit for fit in sorted(fits, key=lambda fit: (fit.used, -fit.cost))}
    return [best[k] for k in ks if k in best] or [best[max(best)]]
