"""What a run of `modules` says in words."""

from collections.abc import Iterator

import numpy as np

from tidenet.analyses.declaration import Summary
from tidenet.analyses.modules.request import MOST_MODULES, ModuleParameters
from tidenet.analyses.wording import counted
from tidenet.methods.course import TimeCourse
from tidenet.methods.modules.search import Modules

SURE = 0.9  # probability of membership
MANY_SHAPELESS = 0.1  # share of the variables


def summarise(course: TimeCourse, found: Modules, parameters: ModuleParameters) -> Summary:
    return Summary(
        findings=[*_findings(found, parameters)],
        steps=[*_steps(course, found, parameters)],
        warnings=[*_warnings(found, parameters.ks)],
        facts={
            "k": len(found.curves),
            "order": found.shown.order,
            "covariance": found.shown.mixture.noise.kind,
            "scale": parameters.scale,
            "continuum": found.continuum,
            "converged": found.shown.converged,
        },
    )


def _findings(found: Modules, parameters: ModuleParameters) -> Iterator[str]:
    sizes = np.bincount(found.labels)
    smallest = f"{sizes[-1]:,} to " if sizes[-1] < sizes[0] else ""
    yield (
        f"Grouped by {'shape' if parameters.scale == 'z' else 'value'}, the variables form "
        f"{counted(len(sizes), 'module')} of {smallest}{counted(sizes[0], 'member')}."
    )
    if found.continuum:
        yield (
            "The shapes blend into each other, as the phases of a cycle do. The modules are "
            "slices of a continuum, and their number and borders are a convenience."
        )
    elif sizes[0] > 1 and len(sizes) > 1:
        sure = np.count_nonzero(found.probabilities.max(axis=1) >= SURE)
        yield f"{sure:,} of {sizes.sum():,} are placed with a probability of {SURE} or more."


def _steps(course: TimeCourse, found: Modules, parameters: ModuleParameters) -> Iterator[str]:
    counts = course.averaged()[1]
    if counts.max() > 1:
        yield "Averaged replicates to find modules; times with more of them count for more."
    if gaps := int(np.count_nonzero(counts == 0)):
        yield f"Skipped {counted(gaps, 'missing value')} when finding modules; none was filled in."
    if parameters.scale == "z":
        yield "Scaled each variable to mean 0 and standard deviation 1 to find modules."
    order = f"up to {found.shown.order}" if parameters.order is None else parameters.order
    noise = "AR(1)" if found.shown.mixture.noise.kind == "ar1" else "a free"
    yield f"Fitted curves of order {order}, with {noise} covariance that all modules share."
    if len(found.fits) > 1:
        fewest, most = found.fits[0].k, found.fits[-1].k
        why = ", as the variables are too few for more" if most < parameters.ks[-1] else ""
        yield f"Chose the number of modules by BIC, among {fewest} to {most}{why}."


def _warnings(found: Modules, asked: range) -> Iterator[str]:
    k, count = len(found.curves), len(found.memberships)
    if k < asked[0]:
        yield (
            f"Only {k} of the {asked[0]} modules asked for could be filled: the variables do not "
            "differ in that many ways."
        )
    elif len(found.fits) > 1 and found.chosen.k == asked[-1] < MOST_MODULES:
        yield (
            f"The best number of modules, {asked[-1]}, is the highest that was tried. More may "
            f"fit better: try a k of {asked[0]}-{min(2 * asked[-1], MOST_MODULES)}."
        )
    elif len(found.fits) > 1 and found.chosen.k == asked[0] > 1:
        yield (
            f"The best number of modules, {asked[0]}, is the lowest that was tried. The data may "
            "hold fewer groups, or none."
        )
    if found.continuum and len(found.fits) > 1:
        yield (
            "Where shapes blend, the best number of modules varies with the seed, and so would "
            "any network between them. Give one k, and compare the result with another seed's."
        )
    shapeless = np.count_nonzero(found.memberships.sum(axis=1) < 0.5)
    if shapeless > MANY_SHAPELESS * count:
        yield (
            f"For {shapeless:,} of {count:,} variables, noise alone is more probable than any "
            "module. Each is listed under its nearest module, and adds little to that module's "
            "curve. Consider keeping only variables that change."
        )
    if not found.shown.converged:
        yield (
            "The fit of the modules was still improving when it was stopped, which happens when "
            "they overlap. Try fewer modules, or compare the result with another seed's."
        )
