"""From a time course to its modules: every K is fitted roughly, and the best ones with care."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.modules.curves import Basis
from tidenet.methods.modules.em import Fit, Problem, improve, in_blocks, weigh
from tidenet.methods.modules.likelihood import ByShape, ByValues
from tidenet.methods.modules.noise import Autoregression, Covariance
from tidenet.methods.modules.starts import one_module, starts
from tidenet.methods.parts import Parts

EVENNESS = (1.0, 3.0, 9.0, 27.0, 81.0)
PILOT_VARIABLES = 2000
RESTARTS = 3
ROUGH, FINE = 4e-3, 1e-4  # gains in BIC per variable at which EM stops


@dataclass(frozen=True)
class Request:
    ks: range
    order: int | None  # None lets BIC choose
    covariance: Covariance | None  # likewise
    by_shape: bool
    seed: int


@dataclass(frozen=True)
class Modules:
    """Modules by falling size, none of them empty."""

    memberships: Floats  # variables x modules
    curves: Floats  # modules x sampled times
    chosen: Fit
    fits: list[Fit]  # the best for each K


def search(course: TimeCourse, request: Request, parts: Parts) -> Modules:
    means, counts = course.averaged()
    centre = np.zeros(1) if request.by_shape else np.nanmean(means.values)
    values = means.values - centre
    replicates = np.maximum(counts.sum(axis=0), 1) / np.maximum((counts > 0).sum(axis=0), 1)
    seen = (counts > 0).sum(axis=1)
    problem = Problem(
        in_blocks(values),
        len(values),
        Basis.of(means, request.order, request.by_shape),
        Autoregression.of(means, replicates, request.by_shape),
        request.covariance,
        ByShape.of(seen, 3.0) if request.by_shape else ByValues(),
    )
    ks, seed = request.ks, request.seed

    sample = values[np.random.default_rng(seed).permutation(len(values))[:PILOT_VARIABLES]]
    small = replace(problem, blocks=in_blocks(sample), count=len(sample), covariance="ar1")
    start = starts(small, one_module(small), ks[-1:], (seed, 0))[0]
    trials = [small]
    if request.by_shape:
        trials = [replace(small, likelihood=ByShape.of(seen, evenness)) for evenness in EVENNESS]
    pilots = [improve(trial, 5 * ROUGH * small.count, start) for trial in trials]
    best = int(np.argmin([pilot.bic for pilot in pilots]))
    pilot, problem = pilots[best].mixture, replace(problem, likelihood=trials[best].likelihood)

    rough = partial(improve, problem, ROUGH * problem.count)
    first = starts(problem, pilot, ks, (seed, 1))
    fits = _best_by_k(parts.during(0.05, 0.7).map(rough, first, "Trying each number of modules"))
    leader = min(fits, key=_merit)
    near = [k for k in ks if abs(k - leader.k) <= 1]
    again = [s for r in range(RESTARTS) for s in starts(problem, pilot, near, (seed, 2 + r))]
    fits = _best_by_k(fits + parts.during(0.7, 0.9).map(rough, again, "Trying other starts"))
    leaders = [fit.mixture for fit in sorted(fits, key=_merit)[:2]]
    fine = partial(improve, problem, FINE * problem.count)
    fits = _best_by_k(fits + parts.during(0.9, 1).map(fine, leaders, "Refining the modules"))
    chosen = min(fits, key=_merit)

    memberships = np.concatenate([w.memberships for *_, w in weigh(problem, chosen.mixture)])
    sizes = np.bincount(memberships.argmax(axis=1), minlength=chosen.k)
    ranked = np.argsort(-sizes, kind="stable")[: chosen.used]
    memberships = memberships[:, ranked]
    memberships /= memberships.sum(axis=1, keepdims=True)
    return Modules(memberships, chosen.mixture.curves[ranked] + centre, chosen, fits)


def _merit(fit: Fit) -> float:
    return fit.bic


def _best_by_k(fits: list[Fit]) -> list[Fit]:
    best = {fit.k: fit for fit in sorted(fits, key=lambda f: (f.used, -f.bic))}
    return [best[k] for k in sorted(best)]
