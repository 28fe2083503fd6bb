"""From a study to its tests, as tables and words."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from tidenet.analyses.declaration import Result, Summary
from tidenet.analyses.design import MOST_SAMPLES, design_of
from tidenet.analyses.study import Study
from tidenet.errors import Refusal, examples
from tidenet.methods.changes.design import Design
from tidenet.methods.changes.f_tests import Outcome, find_changes
from tidenet.methods.changes.least_squares import Model
from tidenet.methods.parts import Parts
from tidenet.methods.sample_space import strays

PROFILES_PER_TEST = 500
_MEANINGS = {
    "time": "change over time",
    "time_by_condition": "change differently between {}",
    "condition": "differ between {}",
}


def check_changes(study: Study) -> None:
    design = design_of(study)
    if len(design.batches) > MOST_SAMPLES:
        raise Refusal(
            "data",
            f"There are {len(design.batches):,} samples; tests take up to {MOST_SAMPLES:,}.",
            "Use fewer series.",
        )
    full, flat = (Model.of(terms).freedom for terms in (design.full(), design.flat()))
    if full == flat:
        raise Refusal(
            "data",
            "The batches follow the times, so a change cannot be told from a batch effect.",
            "Leave the batches out of the sample sheet to take all of it as change.",
        )
    if full == 0:
        raise Refusal(
            "data",
            "The curves and batches use up every sample, and none is left to measure the noise.",
            "Add replicates or time points, or check that repeats were read as replicates.",
        )


def run_tests(study: Study, fdr: float, parts: Parts) -> tuple[Result, dict[str, Outcome]]:
    design = design_of(study)
    outcomes = find_changes(design, parts)
    found = {test: int((outcome.q_value <= fdr).sum()) for test, outcome in outcomes.items()}
    groups = "series" if study.conditions is None else "conditions"
    clauses = [f"{count:,} {_MEANINGS[test].format(groups)}" for test, count in found.items()]
    summary = Summary(
        findings=[
            f"Of {len(study.variables):,} variables tested, {'; '.join(clauses)} "
            f"(false discovery rate {fdr:g})."
        ],
        steps=[*_steps(design)],
        warnings=[*_warnings(study, outcomes)],
        facts={"fdr": fdr, "changing": {**found}},
    )
    changes = pl.concat([_table(study, test, outcome) for test, outcome in outcomes.items()])
    leading = changes.group_by("test").head(PROFILES_PER_TEST)["variable"].to_list()
    tables = {"changes": changes, "change_profiles": _profiles(study, set(leading))}
    return Result(tables, summary), outcomes


def _steps(design: Design) -> Iterator[str]:
    batches = ", with batch as a covariate" if design.batches.max() > 0 else ""
    yield (
        f"Tested for change by moderated F-tests on natural splines with {design.freedom} "
        f"degrees of freedom{batches}."
    )
    if design.has_subjects:
        yield "Gave each subject its own level, and errors that last over time."
    elif not design.is_replicated:
        yield "Without replicates, noise is what a smooth curve leaves: quick changes are missed."


def _warnings(study: Study, outcomes: dict[str, Outcome]) -> Iterator[str]:
    for test, outcome in outcomes.items():
        if np.isnan(outcome.p_value).all():
            yield f"The test '{test}' is not possible: samples are too few, or batches hide it."
    if odd := strays(study.course):
        names = sorted(study.samples[stray.sample] for stray in odd)
        yield f"Samples that may have failed or been swapped, see the preview: {examples(names)}."


def _table(study: Study, test: str, outcome: Outcome) -> pl.DataFrame:
    columns = {name: getattr(outcome, name) for name in ("p_value", "q_value", "statistic", "size")}
    table = pl.DataFrame({"variable": study.variables, "test": test, **columns}, nan_to_null=True)
    return table.sort("p_value", -pl.col("statistic"), nulls_last=True, maintain_order=True)


def _profiles(study: Study, names: set[str]) -> pl.DataFrame:
    part = study.take(np.flatnonzero([name in names for name in study.variables]))
    course, count = part.course, len(part.variables)
    return pl.DataFrame(
        {
            "variable": pl.Series(part.variables).gather(
                np.arange(count).repeat(len(course.times))
            ),
            **study.when(count),
            "value": course.values.ravel(),
        }
    ).fill_nan(None)
