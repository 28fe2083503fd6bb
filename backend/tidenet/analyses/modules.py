"""The `modules` analysis: groups of variables that follow one curve."""

import re
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
import polars as pl
from pydantic import BeforeValidator, Field

from tidenet.analyses.declaration import Analysis, Parameters, Result, Summary, Table
from tidenet.analyses.study import MatrixInputs, Study, prepare, require_times
from tidenet.errors import Refusal
from tidenet.methods.arrays import Floats
from tidenet.methods.course import TimeCourse
from tidenet.methods.modules.profiles import module_means, stretched, z_scaled
from tidenet.methods.modules.search import Modules, Request, search
from tidenet.methods.parts import Parts

FEWEST_TIMES = 3
MOST_MODULES = 200
MOST_TIMES = 2000  # over all series
LEAST_MEMBERSHIP = 0.01
PROFILES_PER_MODULE = 100


class ModuleParameters(Parameters):
    k: Annotated[str, BeforeValidator(lambda k: str(k) if isinstance(k, int) else k)] = Field(
        "2-20",
        description="How many modules: a number such as 10, or a range such as 2-20 from which "
        "the best is chosen by BIC.",
    )
    order: int | None = Field(
        None,
        ge=1,
        description="Degree of each module's polynomial curve; higher follows sharper turns. "
        "Chosen by BIC if not given.",
    )
    scale: Literal["z", "none"] = Field(
        "z",
        description="'z' groups variables by the shape of their curves, whatever their level and "
        "size. 'none' groups them by their values.",
    )
    covariance: Literal["auto", "ar1"] = Field(
        "auto",
        description="How members stray from their curve. With 'ar1', nearer times stray more "
        "alike; 'auto' also allows any other pattern, where BIC prefers it.",
    )

    @property
    def ks(self) -> range:
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", self.k)
        ks = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not ks or ks[0] < 1 or ks[-1] > MOST_MODULES:
            raise Refusal(
                "k",
                f"'{self.k[:40]}' is not a number of modules from 1 to {MOST_MODULES}, or a "
                "rising range of them.",
                "Give a number such as 10, or a range such as 2-20.",
            )
        return ks


def check_modules(study: Study, parameters: ModuleParameters) -> None:
    """Refuse what `find_modules` cannot do."""
    count, fewest = len(study.variables), parameters.ks[0]
    if fewest > count:
        raise Refusal(
            "k",
            f"{fewest} modules need as many variables, and {count} can be analysed.",
            f"Choose a k of {count} or less.",
        )
    lengths = np.bincount(study.course.take(np.arange(0)).averaged()[0].series)
    if parameters.order is not None and parameters.order >= lengths.max():
        raise Refusal(
            "order",
            f"A curve of order {parameters.order} needs {parameters.order + 1} time points, and "
            f"the longest series has {lengths.max()}.",
            f"Choose an order of {lengths.max() - 1} or less, or leave it to be chosen.",
        )
    if lengths.sum() > MOST_TIMES:
        raise Refusal(
            "data",
            f"The series have {lengths.sum():,} time points in all; modules are found for up to "
            f"{MOST_TIMES:,}.",
            "Read series that repeat one experiment as replicates, or use fewer of them.",
        )


def find_modules(
    study: Study, parameters: ModuleParameters, parts: Parts
) -> tuple[Result, Study, list[int]]:
    """The module tables, the modules as the variables of a new study, and their sizes."""
    check_modules(study, parameters)
    by_shape = parameters.scale == "z"
    course = z_scaled(study.course) if by_shape else study.course
    asked = parameters.ks
    most = min(asked[-1], max(asked[0], len(study.variables) // 2))
    allows_full = parameters.covariance == "auto"
    ks = range(asked[0], most + 1)
    found = search(
        course, Request(ks, parameters.order, allows_full, by_shape, parameters.seed), parts
    )

    averaged = course.averaged()[0]
    curves = found.curves
    if by_shape:
        curves = stretched(curves, module_means(averaged.values, found.memberships))
    sizes = np.bincount(found.memberships.argmax(axis=1)).tolist()
    scaled = replace(study, course=averaged)
    tables = {
        "modules": _modules_table(study, found.memberships),
        "memberships": _memberships_table(study, found.memberships),
        "module_curves": _curves_table(scaled, found.memberships, curves),
        "profiles": _profiles_table(scaled, found.memberships),
        "bic": _bic_table(found),
    }
    names = tuple(f"M{module}" for module in range(1, len(sizes) + 1))
    means = replace(course, values=module_means(course.values, found.memberships))
    modules = replace(study, variables=names, course=means, set_aside={})
    return Result(tables, _summary(found, sizes, parameters)), modules, sizes


def _summary(found: Modules, sizes: list[int], parameters: ModuleParameters) -> Summary:
    k, mixture, asked = len(sizes), found.chosen.mixture, parameters.ks
    return Summary(
        findings=[f"{sum(sizes):,} variables form {k} modules."],
        facts={
            "k": k,
            "order": found.chosen.order,
            "covariance": mixture.noise.kind,
            "scale": parameters.scale,
        },
    )


def _modules_table(study: Study, memberships: Floats) -> pl.DataFrame:
    placed = pl.DataFrame(
        {
            "variable": study.variables,
            "module": memberships.argmax(axis=1) + 1,
            "probability": memberships.max(axis=1),
        }
    )
    aside = pl.DataFrame(
        [(name, 0, reason) for name, reason in study.set_aside.items()],
        schema={"variable": pl.String, "module": pl.Int64, "reason": pl.String},
        orient="row",
    )
    return pl.concat([placed, aside], how="diagonal")


def _memberships_table(study: Study, memberships: Floats) -> pl.DataFrame:
    rows, modules = np.nonzero(memberships >= LEAST_MEMBERSHIP)
    return pl.DataFrame(
        {
            "variable": pl.Series(study.variables).gather(rows),
            "module": modules + 1,
            "probability": memberships[rows, modules],
        }
    )


def _curves_table(study: Study, memberships: Floats, curves: Floats) -> pl.DataFrame:
    labels = memberships.argmax(axis=1)
    frames = []
    for module, curve in enumerate(curves):
        members = study.course.values[labels == module]
        # Series in which no member was measured have no percentiles.
        seen = ~np.isnan(members).all(axis=0)
        low, high = band = np.full((2, len(curve)), np.nan)
        band[:, seen] = np.nanpercentile(members[:, seen], [10, 90], axis=0)
        columns = {"module": module + 1, "size": len(members), **_times(study, 1)}
        frames.append(pl.DataFrame(columns | {"mean": curve, "low": low, "high": high}))
    return pl.concat(frames).cast({"module": pl.Int64, "size": pl.Int64}).fill_nan(None)


def _profiles_table(study: Study, memberships: Floats) -> pl.DataFrame:
    labels = memberships.argmax(axis=1)
    order = np.lexsort((-memberships.max(axis=1), labels))
    ranks = np.arange(len(order)) - np.searchsorted(labels[order], labels[order]) + 1
    shown, ranks = order[ranks <= PROFILES_PER_MODULE], ranks[ranks <= PROFILES_PER_MODULE]
    times = len(study.course.times)
    return pl.DataFrame(
        {
            "module": np.repeat(labels[shown] + 1, times),
            "member_rank": np.repeat(ranks, times),
            "variable": pl.Series(study.variables).gather(np.repeat(shown, times)),
            **_times(study, len(shown)),
            "value": study.course.values[shown].ravel(),
        }
    ).fill_nan(None)


def _times(study: Study, repeats: int) -> dict[str, pl.Series]:
    course: TimeCourse = study.course
    return {
        "series": pl.Series(study.series).gather(np.tile(course.series, repeats)),
        "time": pl.Series(np.tile(course.times, repeats)),
    }


def _bic_table(found: Modules) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "k": fit.k,
            "order": fit.order,
            "covariance": fit.mixture.noise.kind,
            "log_likelihood": fit.log_likelihood,
            "parameters": fit.parameters,
            "bic": fit.bic,
            "chosen": fit is found.chosen,
        }
        for fit in found.fits
    )


def _check(inputs: MatrixInputs, parameters: ModuleParameters) -> None:
    require_times(inputs.data, FEWEST_TIMES)
    check_modules(prepare(inputs.data), parameters)


def _run(inputs: MatrixInputs, parameters: ModuleParameters, parts: Parts) -> Result:
    study = prepare(inputs.data)
    return Result(summary=study.summary) + find_modules(study, parameters, parts)[0]


_MODULE = {"module": "The module's number; 1 is the largest."}
_WHEN = {"series": "The series' name.", "time": "A time at which the series was sampled."}

MODULES = Analysis(
    name="modules",
    title="Find modules",
    summary="Group variables that rise and fall together.",
    citation="Functional clustering as in DynamicNet 0.1.0 (Zhenyu Yang, 2022).",
    inputs=MatrixInputs,
    parameters=ModuleParameters,
    tables=(
        Table(
            "modules",
            "Every variable and its module.",
            {
                "variable": "The variable's name.",
                "module": "Its most probable module; 1 is the largest, and 0 means set aside.",
                "probability": "The probability that it belongs to this module.",
                "reason": "Why it was set aside.",
            },
        ),
        Table(
            "memberships",
            f"Every membership with a probability of {LEAST_MEMBERSHIP} or more.",
            {
                "variable": "The variable's name.",
                **_MODULE,
                "probability": "The probability that the variable belongs to the module.",
            },
        ),
        Table(
            "module_curves",
            "Each module's curve, and the spread of its members.",
            {
                **_MODULE,
                "size": "How many members it has.",
                **_WHEN,
                "mean": "The fitted curve.",
                "low": "The 10th percentile of the members.",
                "high": "The 90th percentile of the members.",
            },
        ),
        Table(
            "profiles",
            f"The time courses of each module's {PROFILES_PER_MODULE} most probable members.",
            {
                **_MODULE,
                "member_rank": "1 for the module's most probable member.",
                "variable": "The member's name.",
                **_WHEN,
                "value": "Its value as scaled, with replicates averaged.",
            },
        ),
        Table(
            "bic",
            "The best fit for each number of modules.",
            {
                "k": "The number of modules.",
                "order": "The degree of the curves.",
                "covariance": "'ar1' or 'full'.",
                "log_likelihood": "Of the data under the mixture.",
                "parameters": "How many were fitted.",
                "bic": "The Bayesian information criterion; lower is better.",
                "chosen": "Whether the other tables show this fit.",
            },
        ),
    ),
    check=_check,
    run=_run,
)
