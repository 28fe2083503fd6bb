"""From a study to its modules."""

from dataclasses import replace

import numpy as np

from tidenet.analyses.declaration import Result
from tidenet.analyses.design import batches_removed
from tidenet.analyses.modules.findings import summarise
from tidenet.analyses.modules.request import ModuleParameters
from tidenet.analyses.modules.tables import module_tables
from tidenet.analyses.study import Study
from tidenet.methods.modules.profiles import module_means, stretched, z_scaled
from tidenet.methods.modules.search import Request, search
from tidenet.methods.parts import Parts


def find_modules(
    study: Study, parameters: ModuleParameters, parts: Parts
) -> tuple[Result, Study, list[int]]:
    """The module tables, the modules as the variables of a new study, and their sizes.

    The study must have passed `check_modules`.
    """
    by_shape, asked = parameters.scale == "z", parameters.ks
    course, about_batches = batches_removed(study)
    course = z_scaled(course) if by_shape else course
    # Near one module for each variable, no noise is left to measure and BIC falls without end.
    ks = range(asked[0], min(asked[-1], max(asked[0], len(study.variables) // 2)) + 1)
    request = Request(
        ks, parameters.order, parameters.covariance == "auto", by_shape, parameters.seed
    )
    found = search(course, request, parts)

    averaged = course.averaged()[0]
    centres = module_means(averaged.values, found.memberships)
    curves = stretched(found.curves, centres) if by_shape else found.curves
    curves = np.where(np.isnan(centres), np.nan, curves)  # no member holds the curve there
    tables = module_tables(replace(study, course=averaged), found, curves)

    sizes = np.bincount(found.labels).tolist()
    names = tuple(f"M{module}" for module in range(1, len(sizes) + 1))
    means = replace(course, values=module_means(course.values, found.memberships))
    modules = replace(study, variables=names, course=means, set_aside={}, aliases={})
    return (
        Result(tables, about_batches + summarise(study.course, found, parameters)),
        modules,
        sizes,
    )
